// SPDX-License-Identifier: GPL-3.0-or-later
// norm and vecnorm.
#include <cmath>

#include <octave/parse.h>

#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

double norm_order(const octave_value &p) {
  if (is_word(p, "inf") || is_word(p, "-inf"))
    return is_word(p, "inf") ? HUGE_VAL : -HUGE_VAL;
  if (is_word(p, "fro"))
    return 2;
  return p.isnumeric() && p.numel() == 1 && p.isreal()
             ? p.double_value()
             : throw decline(R"(P is not a real number, "inf" or "fro")");
}

// norm (A, p, "rows" or "columns"), where p and the word are optional.
Answer array_norm(Call &call, Arguments args, int) {
  const octave_value &last = args(args.length() - 1);
  const int dim = is_word(last, "rows")                               ? 1
                  : is_word(last, "columns") || is_word(last, "cols") ? 0
                                                                      : GLA_FIRST_LONG_DIM;
  const octave_idx_type count = args.length() - (dim == GLA_FIRST_LONG_DIM ? 0 : 1);
  if (count < 1 || count > 2)
    return decline(bad_call);
  const gla_term term = term_operand(call, args(0));
  const double p = count == 2 ? norm_order(args(1)) : 2;
  if (term.pending != nullptr && dim == GLA_FIRST_LONG_DIM && args(0).dims().isvector() &&
      args(0).isfloat() && (p == 1 || p == 2 || p == HUGE_VAL))
    return answer(call, gla_reduce_term, gla_reduction_for_norm(p), term, dim);
  const gla_array x = array_operand(call, args(0));
  if (dim != GLA_FIRST_LONG_DIM || (p != 1 && p != 2 && p != HUGE_VAL)) {
    const bool has_lines =
        dim == GLA_FIRST_LONG_DIM ? args(0).dims().isvector() : args(0).ndims() == 2;
    return has_lines
               ? answer(call, gla_vector_norms, x, p, dim)
               : decline(R"(this norm of a matrix has no device version; use 1, 2, Inf or "fro")");
  }
  return answer(call, gla_norm, x,
                is_word(last, "fro") ? GLA_NORM_FRO
                : p == 1             ? GLA_NORM_1
                : p == 2             ? GLA_NORM_2
                                     : GLA_NORM_INF);
}

Answer vector_norms(Call &call, Arguments args, int) {
  static const bool passes_over_nan =
      !std::isnan(octave::feval("vecnorm", ovl(RowVector(2, 1.0).fill(NAN, 0, 0), HUGE_VAL), 1)(0)
                      .double_value());
  const double p = args.length() < 2 ? 2 : args(1).is_string() ? 0 : norm_order(args(1));
  if (args.length() > 3 || !(p > 0) || args(0).islogical())
    return decline(args(0).islogical() ? "X is logical; convert it with double" : bad_call);
  gla_array x = array_operand(call, args(0));
  if (p != HUGE_VAL || !passes_over_nan)
    return answer(call, gla_vector_norms, x, p, dim_argument(args, 2));
  call.check(gla_map1(call.core(), &x, GLA_ABS, x));
  return answers(call, 1, gla_reduce, GLA_MAXIMUM, x, dim_argument(args, 2));
}

const Methods norms = {{"norm", array_norm}, {"vecnorm", vector_norms}};
const OctaveFiles norm_files("normest");

} // namespace
} // namespace gla::oct
