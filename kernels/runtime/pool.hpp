// SPDX-License-Identifier: GPL-3.0-or-later
// The caching pool behind memory_ops. The runtime's own allocator is slow, and waits for the GPU.
#pragma once

#include <cstdint>

#include "gla/status.h"

namespace gla {

// The smallest idle block that fits, or null if more than a fifth of that one would be wasted.
void *take_idle_block(int64_t capacity);
// Records a block that has just come from the runtime, and is in use.
void add_to_pool(void *data, int64_t capacity);
void pool_release(void *data, int64_t bytes, int64_t alignment);

// Gives the idle blocks back to the runtime.
void trim_pool();
// Trims if the idle blocks exceed a quarter of the card's memory, or belong to an earlier device.
void trim_pool_if_wasteful();
// Drops what the core caches, and then trims. Whoever runs out of device memory calls it.
void reclaim_memory();
int64_t idle_bytes();
int64_t blocks_given_back();

// Repeats an attempt that ran out of memory, if that made the pool give some back.
template <typename Attempt>
gla_status retry_with_room(Attempt attempt) {
  const int64_t before = blocks_given_back();
  const gla_status status = attempt();
  return status == GLA_OUT_OF_MEMORY && blocks_given_back() > before ? attempt() : status;
}

} // namespace gla
