// SPDX-License-Identifier: GPL-3.0-or-later
// The rules in which versions of Octave differ, found by asking the one that is running.
#pragma once

#include "oct/type/call.hpp"

namespace gla::oct {

gla_dialect running_dialect();

} // namespace gla::oct
