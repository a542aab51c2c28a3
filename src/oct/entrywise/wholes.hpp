// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise work on whole arrays: gpuArrays on a GPU, and Octave's own arrays on the CPU back
// end.
#pragma once

#include "oct/type/table.hpp"

namespace gla::oct {

// A value in the form that these functions take. Scalars are on the host.
octave_value as_whole(const octave_value &value);

octave_value whole_function(const char *name, const octave_value_list &args);

// The array repeated along its dimensions of 1, up to `dims`.
octave_value expanded(const octave_value &array, const dim_vector &dims);

// False if the sizes do not agree.
bool broadcast_into(dim_vector &dims, const dim_vector &other);

// merge (mask, x, y) with broadcasting. It raises an error if x and y differ in class.
octave_value selected(const octave_value &mask, const octave_value &x, const octave_value &y);

} // namespace gla::oct
