// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's own operations on host values, steered round the faults that some versions have, so that
// a gpuArray gets the same answer on the host as on a card.
#pragma once

#include <octave/oct.h>

namespace gla::oct {

// The function `name`, or indexing if that is "index".
octave_value_list call_octave(const std::string &name, const octave_value_list &args, int nargout);

// target(indices) = source, which deletes if the source is a literal [].
void assign_in_octave(octave_value &target, const octave_value_list &indices,
                      const octave_value &source);

} // namespace gla::oct
