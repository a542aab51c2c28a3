// SPDX-License-Identifier: GPL-3.0-or-later
// A function of scalars, applied to whole arrays.
//
// It is called once for each path through its branches that some entry takes, and the results are
// joined by masks. Where there are too many paths, or one raises an error, the entries are split by
// the first branch and each part is taken by itself.
#pragma once

#include "oct/type/table.hpp"

namespace gla::oct {

// The outputs of f for every entry of `arrays`, which broadcast to `dims` and are not empty. Unless
// `as_scalars`, f must give the same for whole columns. Declines with the cause if it cannot.
Answer traced(const octave_value &f, const octave_value_list &arrays, const dim_vector &dims,
              int outputs, bool as_scalars);

} // namespace gla::oct
