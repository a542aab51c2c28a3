// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions, norms and comparisons of whole arrays.
#include <cmath>

#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

// The dimension, if given, is argument number `dim_at`.
Answer reduce(Call &call, Arguments args, bool with_positions, gla_reduction reduction,
              int dim_at) {
  gla_array out, positions;
  if (!has_count(args, 1, dim_at + 1) ||
      !call.is_done(gla_reduce(call.core(), &out, with_positions ? &positions : nullptr, reduction,
                               array_operand(call, args(0)), dim_argument(args, dim_at))))
    return {};
  return with_positions ? ovl(call.result(out), call.result(positions)) : ovl(call.result(out));
}

Handler reducing(gla_reduction reduction) {
  return [reduction](Call &call, Arguments args, int nargout) {
    return nargout > 1 ? Answer() : reduce(call, args, false, reduction, 1);
  };
}

// max (A), max (A, [], dim) and max (A, B)
Handler choosing(gla_reduction along, gla_function of_two) {
  return [=](Call &call, Arguments args, int nargout) -> Answer {
    if (args.length() == 2 && nargout < 2)
      return answer(call, gla_map2, of_two, array_operand(call, args(0)),
                    array_operand(call, args(1)));
    if (nargout > 2 || args.length() == 2 || (args.length() == 3 && !args(1).isempty()))
      return {};
    return reduce(call, args, nargout == 2, along, 2);
  };
}

Handler of_array(gla_status (*operation)(gla_call *, gla_array *, gla_array)) {
  return [operation](Call &call, Arguments args, int) {
    return args.length() == 1 ? answer(call, operation, array_operand(call, args(0))) : Answer();
  };
}

Answer dot_product(Call &call, Arguments args, int) {
  if (!has_count(args, 2, 3))
    return {};
  return answer(call, gla_dot, array_operand(call, args(0)), array_operand(call, args(1)),
                dim_argument(args, 2));
}

gla_norm_kind norm_kind(const octave_value &p) {
  const double order = p.isfloat() && p.numel() == 1 && p.isreal() ? p.double_value() : 0;
  if (order == 1 || order == 2)
    return order == 1 ? GLA_NORM_1 : GLA_NORM_2;
  if (order == HUGE_VAL || is_word(p, "inf"))
    return GLA_NORM_INF;
  return is_word(p, "fro") ? GLA_NORM_FRO : throw Unsupported();
}

Answer array_norm(Call &call, Arguments args, int) {
  if (!has_count(args, 1, 2))
    return {};
  return answer(call, gla_norm, array_operand(call, args(0)),
                args.length() == 1 ? GLA_NORM_2 : norm_kind(args(1)));
}

Answer are_equal(Call &call, Arguments args, int) {
  const std::vector<gla_array> arrays = array_operands(call, args);
  bool equal = false;
  if (arrays.size() < 2 || !call.is_done(gla_are_equal(call.core(), &equal, arrays.data(),
                                                       static_cast<int>(arrays.size()))))
    return {};
  return ovl(equal);
}

const Methods reductions = {
    {"all", reducing(GLA_ALL)},
    {"any", reducing(GLA_ANY)},
    {"dot", dot_product},
    {"isequal", are_equal, "The answer is a host value.", Results::on_host},
    {"max", choosing(GLA_MAXIMUM, GLA_LARGER)},
    {"mean", reducing(GLA_MEAN)},
    {"min", choosing(GLA_MINIMUM, GLA_SMALLER)},
    {"nnz", of_array(gla_count_nonzeros)},
    {"norm", array_norm, "P = 1, Inf and \"fro\" stay on the device, and for a vector 2."},
    {"prod", reducing(GLA_PRODUCT), "Partial products neither overflow nor underflow."},
    {"sum", reducing(GLA_SUM), "The result has the same bits on every run."},
    {"sumsq", reducing(GLA_SUM_OF_SQUARES)},
    {"trace", of_array(gla_trace)},
};

} // namespace
} // namespace gla::oct
