// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/staging.hpp"

#include <algorithm>
#include <atomic>
#include <sched.h>
#include <system_error>
#include <thread>

#include "gla/faults.h"
#include "runtime/check.hpp"
#include "runtime/rounding.hpp"

namespace gla {
namespace {

constexpr int max_threads = 16;
constexpr int64_t pieces_per_thread = 2; // fewer take less time than starting a thread

// Kept for the life of the process: pinning memory costs more than most transfers.
Stage stages[max_threads];

int threads_for(int64_t pieces) {
  cpu_set_t processors;
  if (pieces < 2 * pieces_per_thread || sched_getaffinity(0, sizeof processors, &processors) != 0)
    return 1;
  return static_cast<int>(
      std::min<int64_t>({pieces / pieces_per_thread, CPU_COUNT(&processors), max_threads}));
}

// The pieces of one transfer, which its threads take in turn until one of them fails.
class Team {
public:
  Team(int64_t pieces, const std::function<hipError_t(Stage &, int64_t)> &move)
      : pieces_(pieces), move_(move) {}

  bool move_one(Stage &stage) {
    const int64_t piece = next_++;
    return piece < pieces_ && succeeded(move_(stage, piece));
  }

  void help(Stage &stage) {
    for (bool more = succeeded(hipSetDevice(device_index())); more;)
      more = move_one(stage);
  }

  void stop() { next_ = pieces_; }
  hipError_t error() const { return error_; }

private:
  bool succeeded(hipError_t error) {
    if (error != hipSuccess) {
      error_.store(error);
      stop();
    }
    return error == hipSuccess;
  }

  const int64_t pieces_;
  const std::function<hipError_t(Stage &, int64_t)> &move_;
  std::atomic<int64_t> next_{0};
  std::atomic<hipError_t> error_{hipSuccess};
};

} // namespace

gla_status Stage::open() {
  if (generation_ == device_generation())
    return GLA_OK;
  if (memory_ == nullptr) {
    void *pinned = nullptr;
    GLA_TRY(check(hipHostMalloc(&pinned, 2 * piece_bytes, coherent_pinned_memory)));
    memory_ = static_cast<char *>(pinned);
  }
  for (hipEvent_t &event : drained_) { // events belong to one device
    if (event != nullptr)
      ignore(hipEventDestroy(event));
    event = nullptr;
    GLA_TRY(check(hipEventCreateWithFlags(&event, hipEventDisableTiming)));
  }
  generation_ = device_generation();
  return GLA_OK;
}

hipError_t Stage::reserve(void **buffer, int64_t bytes) {
  if (used_ + bytes > piece_bytes) {
    if (const hipError_t error = hipEventRecord(drained_[half_], stream()))
      return error;
    if (const hipError_t error = hipEventSynchronize(drained_[1 - half_]))
      return error;
    half_ = 1 - half_;
    used_ = 0;
  }
  *buffer = memory_ + half_ * piece_bytes + used_;
  used_ += round_up(bytes, 256);
  return hipSuccess;
}

// The caller has synchronised, so no queued upload still reads this half, and all of it is free.
hipError_t Stage::receive(const void **buffer, const void *from, int64_t bytes, hipStream_t by) {
  char *const half = memory_ + half_ * piece_bytes;
  *buffer = half;
  if (const hipError_t error = hipMemcpyAsync(half, from, bytes, hipMemcpyDeviceToHost, by))
    return error;
  if (const hipError_t error = hipEventRecord(drained_[half_], by))
    return error;
  used_ = 0;
  return hipEventSynchronize(drained_[half_]);
}

gla_status move_pieces(int64_t pieces, const std::function<hipError_t(Stage &, int64_t)> &move) {
  GLA_TRY(check_usable());
  if (gla_fault_due(GLA_FAULT_COPY))
    return GLA_FAIL(GLA_DEVICE_ERROR, "a planned fault stopped a transfer");
  const int threads = threads_for(pieces);
  for (int thread = 0; thread < threads; ++thread)
    GLA_TRY(stages[thread].open());
  if (pieces == 1)
    return check(move(stages[0], 0));

  // Threads last for one transfer, so that none is left to trouble a fork or an exit.
  Team team(pieces, move);
  std::thread helpers[max_threads];
  try {
    for (int thread = 1; thread < threads; ++thread)
      helpers[thread] = std::thread(&Team::help, &team, std::ref(stages[thread]));
  } catch (const std::system_error &) { // those that did start will do the work
  }
  gla_status status = GLA_OK;
  while (status == GLA_OK && team.move_one(stages[0]))
    status = gla_poll();
  team.stop();
  for (std::thread &helper : helpers)
    if (helper.joinable())
      helper.join();
  return status == GLA_OK ? check(team.error()) : status;
}

} // namespace gla
