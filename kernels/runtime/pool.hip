// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/pool.hpp"

#include <cinttypes>
#include <map>
#include <unordered_map>
#include <vector>

#include "gla/faults.h"
#include "gla/reclaim.h"
#include "runtime/device.hpp"
#include "runtime/host_memory.hpp"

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

// What large blocks leave free, so that there is still room for code after a few small ones.
int64_t reserve() {
  return 2 * room_for_code();
}

gla_status query_free(int64_t *bytes) {
  size_t free_bytes = 0;
  size_t all_bytes = 0;
  GLA_TRY(check(hipMemGetInfo(&free_bytes, &all_bytes)));
  *bytes = static_cast<int64_t>(free_bytes);
  return GLA_OK;
}

// A device that shares the host's memory can take more than it reports: AMD's may count only the
// part that the firmware set aside, and NVIDIA's leave out what the host would take back from its
// file cache. There the runtime is asked for whatever the host could spare.
gla_status query_obtainable(int64_t *bytes) {
  GLA_TRY(query_free(bytes));
  if (current_card().integrated)
    *bytes = std::max(*bytes, available_host_bytes());
  return GLA_OK;
}

bool could_ever_fit(int64_t bytes) {
  return bytes <= total_bytes() || (current_card().integrated && bytes <= total_host_bytes());
}

gla_status refuse(int64_t bytes) {
  int64_t available = 0;
  GLA_TRY(available_bytes(&available));
  return GLA_FAIL(GLA_OUT_OF_MEMORY,
                  "out of GPU memory: %" PRId64 " bytes needed, %" PRId64 " free", bytes,
                  available);
}

gla_status grow(void **data, int64_t bytes) {
  // Other processes may want the card too.
  if (pool().idle_bytes > total_bytes() / 4 || !pool().stale.empty())
    trim_pool();
  const int64_t capacity = capacity_for(bytes);
  gla_status status = capacity < page_bytes ? GLA_OK : make_room(bytes + reserve());
  if (status == GLA_OK)
    status = retry_with_room([&] { return check(hipMalloc(data, capacity)); });
  if (status == GLA_OK)
    pool().blocks[*data] = {capacity, device_ops.generation()};
  return status == GLA_OUT_OF_MEMORY ? refuse(bytes) : status;
}

} // namespace

gla_status pool_allocate(void **data, int64_t bytes, int64_t /*alignment*/) {
  *data = nullptr;
  GLA_TRY(check_usable());
  if (bytes < 0 || !could_ever_fit(bytes) || gla_fault_due(GLA_FAULT_ALLOCATION))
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

void reclaim_memory() {
  gla_reclaim();
  trim_pool();
}

int64_t room_for_code() {
  return std::min(int64_t{64} << 20, total_bytes() / 64);
}

gla_status make_room(int64_t bytes) {
  int64_t free_bytes = 0;
  GLA_TRY(query_obtainable(&free_bytes));
  for (const auto give_back : {trim_pool, reclaim_memory}) {
    if (free_bytes >= bytes)
      break;
    give_back();
    GLA_TRY(query_obtainable(&free_bytes));
  }
  return free_bytes < bytes ? GLA_FAIL(GLA_OUT_OF_MEMORY,
                                       "out of GPU memory: %" PRId64
                                       " bytes needed to load kernels, %" PRId64 " free",
                                       bytes, free_bytes)
                            : GLA_OK;
}

gla_status available_bytes(int64_t *bytes) {
  GLA_TRY(query_free(bytes));
  *bytes += pool().idle_bytes + gla_reclaimable_bytes() - reserve();
  *bytes = std::clamp<int64_t>(*bytes, 0, total_bytes());
  return GLA_OK;
}

int64_t blocks_given_back() {
  return pool().blocks_given_back;
}

} // namespace gla
