// SPDX-License-Identifier: GPL-3.0-or-later
// Bracket expressions such as [A, G; B], turned into calls of "horzcat" and "vertcat".
#pragma once

#include "oct/type/call.hpp"

namespace gla::oct {

// What Octave will resize to the size of the result and then fill. `empty` is an empty gpuArray.
octave_value open_brackets(const octave_value &empty);

void install_brackets(octave::type_info &types);

} // namespace gla::oct
