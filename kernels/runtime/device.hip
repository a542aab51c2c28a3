// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing a GPU, waiting for it, and knowing when it can no longer be used.
#include "runtime/device.hpp"

#include <chrono>
#include <cstdio>
#include <pthread.h>
#include <thread>

#include "gla/faults.h"
#include "runtime/pool.hpp"

namespace gla {
namespace {

// Plain data, so that nothing here is destroyed while Octave still releases arrays during exit.
struct State {
  int index = -1;
  hipStream_t stream = nullptr, side_stream = nullptr;
  hipDeviceProp_t properties = {};
  uint64_t generation = 1;
  bool runtime_started = false;
  bool forked = false;
  const char *fatal_fault = nullptr;
} state;

__global__ void do_nothing() {}

// The runtime's threads and its link to the driver stay with the parent.
void note_fork() {
  state.forked = true;
  ++state.generation;
}

gla_status lose_device(const char *cause) {
  if (state.fatal_fault == nullptr) {
    state.fatal_fault = cause;
    ++state.generation;
  }
  return check_usable();
}

gla_status count_devices(int *count) {
  *count = 0;
  GLA_TRY(check_usable());
  if (!state.runtime_started) {
    GLA_TRY(check_runtime_can_start());
    state.runtime_started = pthread_atfork(nullptr, nullptr, note_fork) == 0;
  }
  GLA_TRY(check(hipGetDeviceCount(count)));
  return *count > 0 ? GLA_OK : GLA_FAIL(GLA_DEVICE_ERROR, "no GPU is present");
}

// Asking about a kernel loads the binary's code for the current card, without running any.
gla_status check_code_exists(const hipDeviceProp_t &card) {
  hipFuncAttributes attributes;
  const hipError_t error =
      hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(do_nothing));
  if (!means_no_code(error))
    return check(error);
  (void)hipGetLastError();
  return GLA_FAIL(GLA_DEVICE_ERROR,
                  "this build has no code for the %s (%s); install the package again with "
                  "GPULINALG_ARCH=%s",
                  card.name, hipGetErrorString(error), architecture_of(card).c_str());
}

gla_status open_device(int index, hipDeviceProp_t *properties, hipStream_t (&opened)[2]) {
  GLA_TRY(check(hipGetDeviceProperties(properties, index)));
  GLA_TRY(check(hipSetDevice(index)));
  GLA_TRY(check_code_exists(*properties));
  for (hipStream_t &each :
       opened) // of the kind that waits for the null stream, which rocSPARSE uses
    GLA_TRY(check(hipStreamCreate(&each)));
  return GLA_OK;
}

gla_status select_device(int index) {
  GLA_TRY(check_usable());
  if (index == state.index && index >= 0)
    return GLA_OK;
  int count = 0;
  GLA_TRY(count_devices(&count));
  if (index < 0 || index >= count)
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "there is no device %d; the last one is %d", index + 1,
                    count);
  const bool switching = state.index >= 0;
  if (switching)
    GLA_TRY(wait_for_stream());

  hipDeviceProp_t properties;
  hipStream_t opened[2] = {};
  const gla_status status = open_device(index, &properties, opened);
  if (status != GLA_OK) {
    if (switching)
      ignore(hipSetDevice(state.index));
    return status;
  }
  if (switching) {
    trim_pool();
    ignore(hipStreamDestroy(state.stream));
    ignore(hipStreamDestroy(state.side_stream));
    ++state.generation;
  }
  state.index = index;
  state.properties = properties;
  state.stream = opened[0];
  state.side_stream = opened[1];
  return GLA_OK;
}

gla_status describe(gla_device_info *info) {
  GLA_TRY(check_usable());
  (void)std::snprintf(info->name, sizeof info->name, "%s", state.properties.name);
  (void)std::snprintf(info->capability, sizeof info->capability, "%s",
                      capability_of(state.properties).c_str());
  info->index = state.index;
  info->total_bytes = total_bytes();
  return available_bytes(&info->available_bytes);
}

uint64_t generation() {
  return state.generation;
}

} // namespace

hipStream_t stream() {
  return state.stream;
}

hipStream_t side_stream() {
  return state.side_stream;
}

int device_index() {
  return state.index;
}

const hipDeviceProp_t &current_card() {
  return state.properties;
}

int64_t total_bytes() {
  return static_cast<int64_t>(state.properties.totalGlobalMem);
}

int multiprocessor_count() {
  return state.properties.multiProcessorCount;
}

gla_status check_usable() {
  if (state.forked)
    return GLA_FAIL(GLA_DEVICE_ERROR, "a forked process cannot use the GPU once its parent has");
  if (state.fatal_fault != nullptr)
    return GLA_FAIL(GLA_DEVICE_ERROR,
                    "the GPU and its arrays were lost (%s); restart Octave to use it again",
                    state.fatal_fault);
  return GLA_OK;
}

gla_status check(hipError_t error) {
  if (error == hipSuccess)
    return GLA_OK;
  (void)hipGetLastError(); // or the next launch would report it again
  const char *words = hipGetErrorString(error);
  if (error == hipErrorOutOfMemory) {
    reclaim_memory();
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of GPU memory: %s", words);
  }
  // A fault that poisons the context makes every later call fail too.
  if (state.index >= 0 && hipStreamSynchronize(state.stream) != hipSuccess)
    return lose_device(words);
  return GLA_FAIL(GLA_DEVICE_ERROR, "%s", words);
}

gla_status before_launch() {
  if (gla_fault_due(GLA_FAULT_FATAL))
    return lose_device("a planned fault");
  if (gla_fault_due(GLA_FAULT_LAUNCH))
    return GLA_FAIL(GLA_DEVICE_ERROR, "a planned fault stopped a kernel");
  return check_usable();
}

// Spins at first, for the sake of short waits, and then naps for a small part of the time so far.
gla_status wait_for_stream() {
  using std::chrono::steady_clock;
  constexpr std::chrono::milliseconds spin_time{20};
  GLA_TRY(check_usable());
  for (const auto start = steady_clock::now();;) {
    const hipError_t error = hipStreamQuery(state.stream);
    if (error != hipErrorNotReady)
      return check(error);
    (void)hipGetLastError(); // ROCm 5 records "not ready" as an error
    const auto waited = steady_clock::now() - start;
    if (waited > spin_time) {
      GLA_TRY(gla_poll());
      std::this_thread::sleep_for(std::min<steady_clock::duration>(waited / 1024, spin_time));
    }
  }
}

gla_device_ops device_ops = {
    .count = count_devices,
    .select = select_device,
    .describe = describe,
    .wait = wait_for_stream,
    .generation = generation,
};

} // namespace gla
