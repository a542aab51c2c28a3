// SPDX-License-Identifier: GPL-3.0-or-later
// Matrices that matrix_type or linsolve has declared triangular, where the host does the work.
#pragma once

#include "oct/methods/arguments.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {

// The fallback, with that triangle of argument `at` written out, or no answer if `shape` is full.
// Octave itself may read the other triangle, and writes past the end unless the matrix is square.
inline Answer on_host_with_triangle(const Call &call, octave_value_list args, int at,
                                    gla_shape shape, int nargout) {
  if (shape == GLA_FULL)
    return {};
  args(at) = apply(shape == GLA_LOWER ? "tril" : "triu", ovl(args(at)))(0);
  return apply_on_host(call.name(), args, nargout);
}

} // namespace gla::oct
