// SPDX-License-Identifier: GPL-3.0-or-later
// Matrices that matrix_type or linsolve has declared triangular, where the host does the work.
#pragma once

#include "oct/methods/arguments.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {

// Declines if `shape` is full. Otherwise runs the fallback with the other triangle of argument `at`
// zeroed, since Octave may read that one, and writes past the end unless the matrix is square.
inline Answer on_host_with_triangle(const Call &call, Declined declined, octave_value_list args,
                                    int at, gla_shape shape, int nargout) {
  if (shape == GLA_FULL)
    return declined;
  const std::string reason = declined.reason; // the core's next reason overwrites its last
  args(at) = apply(shape == GLA_LOWER ? "tril" : "triu", ovl(args(at)))(0);
  return apply_on_host(call.name(), args, nargout, reason.c_str());
}

} // namespace gla::oct
