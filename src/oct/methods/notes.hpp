// SPDX-License-Identifier: GPL-3.0-or-later
// Reading what Octave code has worked out about a matrix.
#pragma once

#include <string>

#include <octave/ov.h>

namespace gla::oct {

// Undefined if there is none, or a reset has taken part of it.
octave_value kept_note(const octave_value &host_cache, const octave_value &matrix,
                       const std::string &topic);

} // namespace gla::oct
