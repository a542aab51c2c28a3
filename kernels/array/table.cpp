// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the array family.
#include "array/entries.hpp"

namespace gla {

gla_array_ops array_ops = {
    .evaluate = array::evaluate,
    .reduce = array::reduce,
    .reduce_program = array::reduce_program,
    .scan = array::scan,
    .sort = array::sort,
    .search = array::search,
    .accumulate = array::accumulate,
    .permute = array::permute,
    .convolve = array::convolve,
    .filter = array::filter,
    .interpolate = array::interpolate,
    .gather = array::gather,
    .scatter = array::scatter,
    .drop_repeats = array::drop_repeats,
    .find = array::find,
    .ramp = array::ramp,
};

} // namespace gla
