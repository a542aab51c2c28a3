// SPDX-License-Identifier: GPL-3.0-or-later
// The arguments and results of the array operations, between Octave and the core.
#pragma once

#include "oct/dispatch.hpp"

namespace gla::oct {

// Whether the back end has the array operations, and these `count` arguments can be operands.
bool are_array_operands(Call &call, const octave_value_list &args, int first, int count);
// The same, where there are no other arguments.
bool are_only_operands(Call &call, const octave_value_list &args, int count);

gla_array array_operand(Call &call, const octave_value &value);
octave_value array_result(Call &call, const gla_array &array);

// These throw Unsupported for anything else, which Octave's own function then accepts or refuses.

int64_t integer_argument(const octave_value &value, int64_t least);
// A dimension, counted from 0.
int dim_argument(const octave_value &value);
gla_norm_kind norm_kind_argument(const octave_value &p);
// From "m, n, ...", "[m, n, ...]" or "n", which is n x n. In the first form [] is -1, if allowed.
gla_dims size_arguments(const octave_value_list &args, bool allow_unknown = false);

} // namespace gla::oct
