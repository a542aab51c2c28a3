// SPDX-License-Identifier: GPL-3.0-or-later
// gpuArray methods for the functions of Octave's that only the host can do.
#pragma once

#include "oct/call.hpp"

namespace gla::oct {

void install_host_methods(octave::interpreter &interpreter);

} // namespace gla::oct
