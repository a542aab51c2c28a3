// SPDX-License-Identifier: GPL-3.0-or-later
// The selected GPU, its streams, and whether it can still be used.
#pragma once

#include <cstdint>

#include "gla/status.h"
#include "platform/api.hpp"

namespace gla {

// Must succeed before the first call of the HIP runtime.
gla_status prepare_runtime();
void set_current_card(int index, const hipDeviceProp_t &properties, hipStream_t main_stream,
                      hipStream_t download_stream);

// All kernels and uploads are queued on this stream.
hipStream_t stream();
// Only for downloads that do not wait for the kernels.
hipStream_t side_stream();
int device_index(); // -1 until a GPU is selected
const hipDeviceProp_t &current_card();
int64_t total_bytes();
int multiprocessor_count();
// Changes whenever earlier allocations are lost: on a switch of device, a fatal fault or a fork.
uint64_t device_generation();

// Fails if the GPU has been lost, or belongs to the process that forked this one.
gla_status check_usable();
// Records a fatal fault, and fails as check_usable does from then on. `cause` must be static.
gla_status lose_device(const char *cause);
// Fails if no kernel may start. Calls into a library that starts kernels need it too.
gla_status before_launch();

// For clean-up that may fail. The runtime would keep the error, and the next launch report it.
inline void ignore(hipError_t error) {
  if (error != hipSuccess)
    (void)hipGetLastError();
}

} // namespace gla
