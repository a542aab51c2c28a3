// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/pool.hpp"

#include <map>
#include <unordered_map>
#include <vector>

#include "gla/faults.h"
#include "gla/reclaim.h"
#include "platform/host.hpp"
#include "runtime/card.hpp"

namespace gla {
namespace {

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

void free_block(void *data) {
  ignore(hipFree(data));
  pool().blocks.erase(data);
  ++pool().blocks_given_back;
}

} // namespace

void *take_idle_block(int64_t capacity) {
  const auto found = pool().idle.lower_bound(capacity);
  if (found == pool().idle.end() || found->first > capacity + capacity / 4)
    return nullptr;
  void *const data = found->second;
  pool().idle_bytes -= found->first;
  pool().idle.erase(found);
  return data;
}

void add_to_pool(void *data, int64_t capacity) {
  pool().blocks[data] = {capacity, device_generation()};
}

// Never calls the runtime, which may have been lost, left behind by a fork, or shut down.
void pool_release(void *data, int64_t bytes, int64_t /*alignment*/) {
  if (data == nullptr)
    return;
  const Block block = pool().blocks[data];
  mark_idle(data, bytes);
  gla_count_live_bytes(-bytes);
  if (block.generation != device_generation()) {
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

// Other processes may want the card too.
void trim_pool_if_wasteful() {
  if (pool().idle_bytes > total_bytes() / 4 || !pool().stale.empty())
    trim_pool();
}

void reclaim_memory() {
  gla_reclaim();
  trim_pool();
}

int64_t idle_bytes() {
  return pool().idle_bytes;
}

int64_t blocks_given_back() {
  return pool().blocks_given_back;
}

} // namespace gla
