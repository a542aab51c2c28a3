// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/pool.hpp"

#include <cinttypes>
#include <map>
#include <unordered_map>
#include <vector>

#include "gla/faults.h"
#include "runtime/device.hpp"

namespace gla {
namespace {

constexpr int64_t smallest_block = 512;
constexpr int64_t page_bytes = 2 << 20;

struct Block {
  int64_t capacity;
  uint64_t generation;
};

struct Pool {
  std::unordered_map<void *, Block> blocks; // in use or idle
  std::multimap<int64_t, void *> idle;      // by capacity
  int64_t idle_bytes = 0;
  std::vector<void *> stale; // released after their device was left
  int64_t blocks_given_back = 0;
};

// Never destroyed, because Octave releases arrays during exit.
Pool &pool() {
  static Pool &instance = *new Pool;
  return instance;
}

// Powers of two up to a page, and whole pages beyond.
int64_t capacity_for(int64_t bytes) {
  if (bytes > page_bytes)
    return ceil_div(bytes, page_bytes) * page_bytes;
  int64_t capacity = smallest_block;
  while (capacity < bytes)
    capacity *= 2;
  return capacity;
}

// The smallest idle block that fits, unless more than a fifth of it would be wasted.
void *reuse(int64_t capacity) {
  const auto found = pool().idle.lower_bound(capacity);
  if (found == pool().idle.end() || found->first > capacity + capacity / 4)
    return nullptr;
  void *const data = found->second;
  pool().idle_bytes -= found->first;
  pool().idle.erase(found);
  return data;
}

void free_block(void *data) {
  ignore(hipFree(data));
  pool().blocks.erase(data);
  ++pool().blocks_given_back;
}

gla_status refuse(int64_t bytes) {
  gla_device_info info;
  GLA_TRY(device_ops.describe(&info));
  return GLA_FAIL(GLA_OUT_OF_MEMORY,
                  "out of GPU memory: %" PRId64 " bytes needed, %" PRId64 " free", bytes,
                  info.available_bytes);
}

gla_status grow(void **data, int64_t bytes) {
  // Other processes may want the card too.
  if (pool().idle_bytes > total_bytes() / 4 || !pool().stale.empty())
    trim_pool();
  const int64_t capacity = capacity_for(bytes);
  const gla_status status = retry_with_room([&] { return check(hipMalloc(data, capacity)); });
  if (status == GLA_OK)
    pool().blocks[*data] = {capacity, device_ops.generation()};
  return status == GLA_OUT_OF_MEMORY ? refuse(bytes) : status;
}

} // namespace

gla_status pool_allocate(void **data, int64_t bytes, int64_t /*alignment*/) {
  *data = nullptr;
  GLA_TRY(check_usable());
  if (bytes < 0 || bytes > total_bytes() || gla_fault_due(GLA_FAULT_ALLOCATION))
    return refuse(bytes);
  void *block = reuse(capacity_for(bytes));
  if (block == nullptr)
    GLA_TRY(grow(&block, bytes));
  mark_in_use(block, bytes);
  gla_count_live_bytes(bytes);
  *data = block;
  return GLA_OK;
}

// Never calls the runtime, which may have been lost, left behind by a fork, or shut down.
void pool_release(void *data, int64_t bytes, int64_t /*alignment*/) {
  if (data == nullptr)
    return;
  const Block block = pool().blocks[data];
  mark_idle(data, bytes);
  gla_count_live_bytes(-bytes);
  if (block.generation != device_ops.generation()) {
    pool().stale.push_back(data);
    return;
  }
  // The block used last goes out first, while it may still be in the GPU's cache.
  pool().idle.emplace_hint(pool().idle.lower_bound(block.capacity), block.capacity, data);
  pool().idle_bytes += block.capacity;
}

void trim_pool() {
  for (const auto &entry : pool().idle)
    free_block(entry.second);
  for (void *data : pool().stale)
    free_block(data);
  pool().idle.clear();
  pool().stale.clear();
  pool().idle_bytes = 0;
}

int64_t idle_bytes() {
  return pool().idle_bytes;
}

int64_t blocks_given_back() {
  return pool().blocks_given_back;
}

} // namespace gla
