// SPDX-License-Identifier: GPL-3.0-or-later
// Which back end does the work, and what the back ends need from Octave.
#pragma once

#include <functional>

#include "gla/backend.h"

namespace gla::oct {

// The CPU back end, whose memory is Octave's.
const gla_backend *host_backend();

// The back end that GPULINALG_BACKEND asks for, chosen at first use and started on `first_device`.
// `name` starts the error or warning if there is no GPU.
const gla_backend *working_backend(const char *name, int first_device = 0);

// The GPUs that working_backend could use. Starts none, and raises nothing if there are none.
int usable_gpu_count(const char *name);

// Whether working_backend is or would be a GPU's. Starts the GPU, but raises nothing without one.
bool can_use_gpu(const char *name);

// Runs Octave's code for the core, whose C frames no exception may pass. If it throws, the status
// is GLA_INTERRUPTED.
gla_status deferring_exceptions(const std::function<void()> &work);
// Throws the interrupt or error that was caught while the core was running.
[[noreturn]] void rethrow_interrupt();

} // namespace gla::oct
