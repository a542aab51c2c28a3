// SPDX-License-Identifier: GPL-3.0-or-later
// The host memory that kernels may touch. Callers hold the runtime's lock.
#pragma once

#include "base.hpp"

namespace sim {

enum class Use { device, pinned, internal };

struct Allocation {
  u64 begin = 0, end = 0;
  Use use = Use::internal;

  bool holds(u64 address, u64 bytes) const {
    return address >= begin && address <= end && bytes <= end - address;
  }
};

// Poisoned memory, or null if there is no room.
char *allocate(size_t bytes, Use use);
// False unless `data` came from allocate.
bool release(void *data);
// The allocation around an address, or else the nearest below it, or else an empty one.
Allocation allocation_near(u64 address);
size_t free_device_bytes();

// Grows with each release, which makes remembered allocations stale.
extern u64 release_count;

} // namespace sim
