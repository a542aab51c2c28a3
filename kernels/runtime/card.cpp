// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/card.hpp"

#include <pthread.h>

#include "gla/faults.h"
#include "platform/host.hpp"

namespace gla {
namespace {

// Plain data, so that nothing here is destroyed while Octave still releases arrays during exit.
struct State {
  int index = -1;
  hipStream_t stream = nullptr, side_stream = nullptr;
  hipDeviceProp_t properties = {};
  uint64_t generation = 1;
  bool forked = false;
  const char *fatal_fault = nullptr;
} state;

// The runtime's threads and its link to the driver stay with the parent.
void note_fork() {
  state.forked = true;
  ++state.generation;
}

} // namespace

gla_status prepare_runtime() {
  static bool is_prepared = false;
  if (!is_prepared) {
    GLA_TRY(check_runtime_can_start());
    is_prepared = pthread_atfork(nullptr, nullptr, note_fork) == 0;
  }
  return GLA_OK;
}

void set_current_card(int index, const hipDeviceProp_t &properties, hipStream_t main_stream,
                      hipStream_t download_stream) {
  if (state.index >= 0)
    ++state.generation;
  state.index = index;
  state.properties = properties;
  state.stream = main_stream;
  state.side_stream = download_stream;
}

uint64_t device_generation() {
  return state.generation;
}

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

gla_status lose_device(const char *cause) {
  if (state.fatal_fault == nullptr) {
    state.fatal_fault = cause;
    ++state.generation;
  }
  return check_usable();
}

gla_status before_launch() {
  if (gla_fault_due(GLA_FAULT_FATAL))
    return lose_device("a planned fault");
  if (gla_fault_due(GLA_FAULT_LAUNCH))
    return GLA_FAIL(GLA_DEVICE_ERROR, "a planned fault stopped a kernel");
  return check_usable();
}

} // namespace gla
