// SPDX-License-Identifier: GPL-3.0-or-later
// Taking device memory, while leaving enough free to load kernels.
#pragma once

#include "runtime/check.hpp"
#include "runtime/pool.hpp"

namespace gla {

// An idle block of the pool, or else a new one. Every block is aligned to 256 bytes.
gla_status pool_allocate(void **data, int64_t bytes, int64_t alignment);
// What arrays can still take, with what reclaim_memory frees. An integrated device may take more.
gla_status available_bytes(int64_t *bytes);

// Kernels are loaded on first use, and CUDA never again starts one that it had no memory to load.
// So before any new code runs, this frees that memory or fails.
gla_status make_room_for_code();
// Calls make_room_for_code the first time that it sees `code` on this device.
gla_status make_room_to_load(const void *code);

} // namespace gla
