// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's operators on gpuArrays, routed to the rows of their function names.
#pragma once

#include "oct/type/call.hpp"

namespace gla::oct {

// For gpuArray with itself and with every type registered before it.
void install_operators(octave::type_info &types);

} // namespace gla::oct
