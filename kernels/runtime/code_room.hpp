// SPDX-License-Identifier: GPL-3.0-or-later
// Kernels are loaded on first use, and CUDA never again starts one that it had no room to load. So
// before any new code runs, these free that room or fail.
#pragma once

#include "gla/status.h"

namespace gla {

gla_status make_room_for_code();
// The same, but only the first time that it sees `code` on this device.
gla_status make_room_to_load(const void *code);

} // namespace gla
