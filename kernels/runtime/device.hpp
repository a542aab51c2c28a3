// SPDX-License-Identifier: GPL-3.0-or-later
// The state of the selected GPU, for the rest of the runtime.
#pragma once

#include "gla/backend.h"
#include "platform/host.hpp"
#include "runtime/launch.hpp"

namespace gla {

extern gla_device_ops device_ops;

// Fails if the GPU has been lost, or belongs to the process that forked this one.
gla_status check_usable();

// Only for downloads that do not wait for the kernels.
hipStream_t side_stream();

int device_index();
const hipDeviceProp_t &current_card();
int64_t total_bytes();

// Waits for all queued work, or for Ctrl-C.
gla_status wait_for_stream();

} // namespace gla
