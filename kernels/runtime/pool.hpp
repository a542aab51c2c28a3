// SPDX-License-Identifier: GPL-3.0-or-later
// The caching pool behind memory_ops. The runtime's own allocator is slow, and waits for the GPU.
#pragma once

#include <cstdint>

#include "gla/status.h"

namespace gla {

// Every block is aligned to 256 bytes.
gla_status pool_allocate(void **data, int64_t bytes, int64_t alignment);
void pool_release(void *data, int64_t bytes, int64_t alignment);

// Gives the idle blocks back to the runtime.
void trim_pool();
// The same, with what the core keeps to save time. Whoever finds the card out of memory calls it.
void reclaim_memory();
// What arrays can still take, with what reclaim_memory frees. An integrated device may take more.
gla_status available_bytes(int64_t *bytes);
int64_t blocks_given_back();

// What the pool leaves free for loading kernels.
int64_t room_for_code();
// Frees that many bytes for the runtime's own use, or fails.
gla_status make_room(int64_t bytes);

// Repeats an attempt that ran out of memory, if that made the pool give some back.
template <typename Attempt>
gla_status retry_with_room(Attempt attempt) {
  const int64_t before = blocks_given_back();
  const gla_status status = attempt();
  return status == GLA_OUT_OF_MEMORY && blocks_given_back() > before ? attempt() : status;
}

} // namespace gla
