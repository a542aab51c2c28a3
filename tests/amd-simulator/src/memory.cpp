// SPDX-License-Identifier: GPL-3.0-or-later
#include "memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace sim {
namespace {

constexpr size_t alignment = 256;
constexpr size_t gap = 256; // so that running off one allocation does not land in the next

size_t device_bytes = 0;

std::map<u64, Allocation> &allocations() {
  static auto &instance = *new std::map<u64, Allocation>;
  return instance;
}

} // namespace

u64 release_count = 0;

char *allocate(size_t bytes, Use use) {
  if (use == Use::device && bytes > free_device_bytes())
    return nullptr;
  void *data = nullptr;
  if (bytes > SIZE_MAX / 2 || posix_memalign(&data, alignment, bytes + gap) != 0)
    return nullptr;
  std::fill_n(static_cast<u32 *>(data), (bytes + gap) / 4, poison);
  allocations()[u64(data)] = {u64(data), u64(data) + bytes, use};
  if (use == Use::device)
    device_bytes += bytes;
  return static_cast<char *>(data);
}

bool release(void *data) {
  const auto found = allocations().find(u64(data));
  if (found == allocations().end())
    return false;
  if (found->second.use == Use::device)
    device_bytes -= found->second.end - found->second.begin;
  allocations().erase(found);
  ++release_count;
  std::free(data);
  return true;
}

Allocation allocation_near(u64 address) {
  const auto above = allocations().upper_bound(address);
  return above == allocations().begin() ? Allocation{} : std::prev(above)->second;
}

size_t free_device_bytes() {
  return settings().memory_bytes - device_bytes;
}

} // namespace sim
