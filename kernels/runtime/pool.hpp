// SPDX-License-Identifier: GPL-3.0-or-later
// The caching pool behind memory_ops. The runtime's own allocator is slow, and waits for the GPU.
#pragma once

#include <cstdint>

#include "gla/status.h"

namespace gla {

// Every block is aligned to 256 bytes.
gla_status pool_allocate(void **data, int64_t bytes, int64_t alignment);
void pool_release(void *data, int64_t bytes, int64_t alignment);

// Gives the idle blocks back to the runtime. Whoever finds the card out of memory calls it.
void trim_pool();
int64_t idle_bytes();
int64_t blocks_given_back();

// Repeats an attempt that ran out of memory, if that made the pool give some back. Besides
// hipMalloc, the libraries need room, and so does any kernel when it is first loaded.
template <typename Attempt>
gla_status retry_with_room(Attempt attempt) {
  const int64_t before = blocks_given_back();
  const gla_status status = attempt();
  return status == GLA_OUT_OF_MEMORY && blocks_given_back() > before ? attempt() : status;
}

} // namespace gla
