// SPDX-License-Identifier: GPL-3.0-or-later
// Turning the HIP runtime's errors into statuses.
#pragma once

#include "runtime/card.hpp"

namespace gla {

// The status carries the runtime's own message. Running out of memory also calls reclaim_memory.
gla_status check(hipError_t error);
// Waits for all queued work, or for Ctrl-C.
gla_status wait_for_stream();

} // namespace gla
