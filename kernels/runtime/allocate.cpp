// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/allocate.hpp"

#include <algorithm>
#include <cinttypes>
#include <unordered_map>

#include "gla/faults.h"
#include "gla/reclaim.h"
#include "gla/system.h"
#include "platform/host.hpp"
#include "runtime/rounding.hpp"

namespace gla {
namespace {

constexpr int64_t smallest_block = 512;
constexpr int64_t page_bytes = 2 << 20;

// Powers of two up to a page, and whole pages beyond.
int64_t capacity_for(int64_t bytes) {
  if (bytes > page_bytes)
    return round_up(bytes, page_bytes);
  int64_t capacity = smallest_block;
  while (capacity < bytes)
    capacity *= 2;
  return capacity;
}

// What must be free before kernels are loaded.
int64_t room_for_code() {
  return std::min(int64_t{64} << 20, total_bytes() / 64);
}

// The memory that large allocations leave free, so that kernels can still be loaded after a few
// small ones.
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
    *bytes = std::max(*bytes, gla_meminfo_bytes("MemAvailable:", 0));
  return GLA_OK;
}

bool could_ever_fit(int64_t bytes) {
  return bytes <= total_bytes() ||
         (current_card().integrated && bytes <= gla_meminfo_bytes("MemTotal:", 0));
}

gla_status refuse(int64_t bytes) {
  int64_t available = 0;
  GLA_TRY(available_bytes(&available));
  return GLA_FAIL(GLA_OUT_OF_MEMORY,
                  "out of GPU memory: %" PRId64 " bytes needed, %" PRId64 " free", bytes,
                  available);
}

// Makes that many bytes free for the runtime's own use, or fails.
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

gla_status grow(void **data, int64_t bytes) {
  trim_pool_if_wasteful();
  const int64_t capacity = capacity_for(bytes);
  gla_status status = capacity < page_bytes ? GLA_OK : make_room(bytes + reserve());
  if (status == GLA_OK)
    status = retry_with_room([&] { return check(hipMalloc(data, capacity)); });
  if (status == GLA_OK)
    add_to_pool(*data, capacity);
  return status == GLA_OUT_OF_MEMORY ? refuse(bytes) : status;
}

} // namespace

gla_status pool_allocate(void **data, int64_t bytes, int64_t /*alignment*/) {
  *data = nullptr;
  GLA_TRY(check_usable());
  if (bytes < 0 || !could_ever_fit(bytes) || gla_fault_due(GLA_FAULT_ALLOCATION))
    return refuse(bytes);
  void *block = take_idle_block(capacity_for(bytes));
  if (block == nullptr)
    GLA_TRY(grow(&block, bytes));
  mark_in_use(block, bytes);
  gla_count_live_bytes(bytes);
  *data = block;
  return GLA_OK;
}

gla_status available_bytes(int64_t *bytes) {
  GLA_TRY(query_free(bytes));
  *bytes += idle_bytes() + gla_reclaimable_bytes() - reserve();
  *bytes = std::clamp<int64_t>(*bytes, 0, total_bytes());
  return GLA_OK;
}

gla_status make_room_for_code() {
  return make_room(room_for_code());
}

gla_status make_room_to_load(const void *code) {
  // Never destroyed, because a script may still compute during exit.
  static auto &loaded_in = *new std::unordered_map<const void *, uint64_t>;
  uint64_t &generation = loaded_in[code];
  if (generation != device_generation()) {
    GLA_TRY(make_room_for_code());
    generation = device_generation();
  }
  return GLA_OK;
}

} // namespace gla
