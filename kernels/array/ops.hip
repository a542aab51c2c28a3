// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the array family.
#include "array/array.hpp"

namespace gla {

gla_array_ops array_ops = {array::map,     array::reduce,       array::gather,
                           array::scatter, array::drop_repeats, array::find};

} // namespace gla
