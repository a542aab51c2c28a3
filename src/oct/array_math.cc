// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions, scaling, class conversions and reductions of gpuArrays that are not
// sparse.
#include <octave/parse.h>

#include "oct/array_args.hpp"
#include "oct/fallback.hpp"

namespace gla::oct {
namespace {

Answer map_one(Call &call, const octave_value_list &args, gla_function function) {
  if (!are_only_operands(call, args, 1))
    return {};
  gla_array out;
  call.check(gla_map1(call.core(), &out, function, array_operand(call, args(0))));
  return ovl(array_result(call, out));
}

Answer map_two(Call &call, const octave_value_list &args, gla_function function, int first = 0) {
  if (!are_only_operands(call, args, 2))
    return {};
  gla_array out;
  call.check(gla_map2(call.core(), &out, function, array_operand(call, args(first)),
                      array_operand(call, args(1 - first))));
  return ovl(array_result(call, out));
}

template <gla_function function>
Answer of_one(Call &call, const octave_value_list &args, int /*nargout*/) {
  return map_one(call, args, function);
}

template <gla_function function>
Answer of_two(Call &call, const octave_value_list &args, int nargout) {
  return nargout > 1 ? Answer() : map_two(call, args, function);
}

Answer ldivide_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  return map_two(call, args, GLA_DIVIDE, 1);
}

Answer scalar_power_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  const bool scalars = args.length() == 2 && args(0).numel() == 1 && args(1).numel() == 1;
  return scalars ? map_two(call, args, GLA_POWER) : Answer();
}

bool only_scales(const octave_value &factor, const octave_value &other) {
  return factor.numel() == 1 || (factor.is_diag_matrix() && !other.is_perm_matrix());
}

template <gla_scaling scaling>
Answer scaling_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_only_operands(call, args, 2) ||
      !((scaling != GLA_RIGHT_QUOTIENT && only_scales(args(0), args(1))) ||
        (scaling != GLA_LEFT_QUOTIENT && only_scales(args(1), args(0)))))
    return {};
  gla_array out;
  call.check(gla_scale(call.core(), &out, scaling, array_operand(call, args(0)),
                       array_operand(call, args(1))));
  return ovl(array_result(call, out));
}

// Octave 7 writes past the end of a quotient by a tall diagonal matrix, but not of its transpose.
Answer right_quotient_case(Call &call, const octave_value_list &args, int nargout) {
  if (Answer answer = scaling_case<GLA_RIGHT_QUOTIENT>(call, args, nargout))
    return answer;
  if (args.length() != 2 || !args(1).is_diag_matrix() || args(1).rows() <= args(1).columns() ||
      !fits_gpu_array(args(0)) || args(0).ndims() > 2 || args(0).columns() != args(1).columns())
    return {};
  const auto turned = [](const octave_value &a) { return apply("transpose", ovl(a))(0); };
  return ovl(turned(apply("mldivide", ovl(turned(args(1)), turned(args(0))))(0)));
}

template <gla_conversion conversion>
Answer conversion_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_only_operands(call, args, 1))
    return {};
  gla_array a = array_operand(call, args(0));
  call.check(gla_convert_array(call.core(), &a, conversion));
  return ovl(array_result(call, a));
}

// What an empty array reduces to differs between versions of Octave, and no data need move to ask.
octave_value_list reduce_empty(Call &call, const octave_value_list &args, int nargout) {
  return put_back(call.name(), octave::feval(call.name(), gather_all(call.name(), args), nargout));
}

// The dimension, if given, is argument number `dim_at`.
Answer reduce_along(Call &call, const octave_value_list &args, int nargout, gla_reduction reduction,
                    int dim_at) {
  if (!are_array_operands(call, args, 0, 1) || (args.length() != 1 && args.length() != dim_at + 1))
    return {};
  if (args(0).isempty())
    return reduce_empty(call, args, nargout);
  const int dim = args.length() == 1 ? GLA_FIRST_LONG_DIM : dim_argument(args(dim_at));
  gla_array out;
  gla_array positions;
  call.check(gla_reduce(call.core(), &out, nargout == 2 ? &positions : nullptr, reduction,
                        array_operand(call, args(0)), dim));
  const octave_value values = array_result(call, out);
  return nargout == 2 ? ovl(values, array_result(call, positions)) : ovl(values);
}

template <gla_reduction reduction>
Answer reduction_case(Call &call, const octave_value_list &args, int nargout) {
  return nargout > 1 ? Answer() : reduce_along(call, args, nargout, reduction, 1);
}

template <gla_reduction reduction>
Answer extreme_case(Call &call, const octave_value_list &args, int nargout) {
  if (nargout > 2 || (args.length() == 3 && !args(1).isempty()))
    return {};
  return reduce_along(call, args, nargout, reduction, 2);
}

Answer nnz_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_only_operands(call, args, 1))
    return {};
  gla_array out;
  call.check(gla_reduce_all(call.core(), &out, GLA_COUNT_NONZERO, array_operand(call, args(0))));
  return ovl(array_result(call, out));
}

Answer trace_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_only_operands(call, args, 1))
    return {};
  gla_array out;
  call.check(gla_trace(call.core(), &out, array_operand(call, args(0))));
  return ovl(array_result(call, out));
}

Answer dot_case(Call &call, const octave_value_list &args, int nargout) {
  if (!are_array_operands(call, args, 0, 2) || args.length() > 3)
    return {};
  if (args(0).isempty() && args(1).isempty())
    return reduce_empty(call, args, nargout);
  const int dim = args.length() == 2 ? GLA_FIRST_LONG_DIM : dim_argument(args(2));
  gla_array out;
  call.check(
      gla_dot(call.core(), &out, array_operand(call, args(0)), array_operand(call, args(1)), dim));
  return ovl(array_result(call, out));
}

Answer norm_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_array_operands(call, args, 0, 1) || args.length() > 2)
    return {};
  const gla_norm_kind kind = args.length() == 1 ? GLA_NORM_2 : norm_kind_argument(args(1));
  gla_array out;
  call.check(gla_norm(call.core(), &out, array_operand(call, args(0)), kind));
  return ovl(array_result(call, out));
}

const Method array_math_methods[] = {
    {"uplus", of_one<GLA_COPY>},
    {"uminus", of_one<GLA_NEGATE>},
    {"not", of_one<GLA_NOT>},
    {"real", of_one<GLA_REAL>},
    {"imag", of_one<GLA_IMAG>},
    {"conj", of_one<GLA_CONJ>},
    {"abs", of_one<GLA_ABS>},
    {"arg", of_one<GLA_ARG>},
    {"angle", of_one<GLA_ARG>},
    {"signum", of_one<GLA_SIGN>},
    {"floor", of_one<GLA_FLOOR>},
    {"ceil", of_one<GLA_CEIL>},
    {"round", of_one<GLA_ROUND>},
    {"fix", of_one<GLA_FIX>},
    {"sqrt", of_one<GLA_SQRT>},
    {"log", of_one<GLA_LOG>},
    {"log2", of_one<GLA_LOG2>},
    {"log10", of_one<GLA_LOG10>},
    {"exp", of_one<GLA_EXP>},
    {"sin", of_one<GLA_SIN>},
    {"cos", of_one<GLA_COS>},
    {"tan", of_one<GLA_TAN>},
    {"sinh", of_one<GLA_SINH>},
    {"cosh", of_one<GLA_COSH>},
    {"tanh", of_one<GLA_TANH>},
    {"isnan", of_one<GLA_IS_NAN>},
    {"isinf", of_one<GLA_IS_INF>},
    {"isfinite", of_one<GLA_IS_FINITE>},
    {"logical", of_one<GLA_TRUTH>},

    {"plus", of_two<GLA_PLUS>},
    {"minus", of_two<GLA_MINUS>},
    {"times", of_two<GLA_TIMES>},
    {"rdivide", of_two<GLA_DIVIDE>},
    {"ldivide", ldivide_case},
    {"power", of_two<GLA_POWER>},
    {"mpower", scalar_power_case},
    {"mod", of_two<GLA_MOD>},
    {"rem", of_two<GLA_REM>},
    {"max", of_two<GLA_LARGER>},
    {"min", of_two<GLA_SMALLER>},
    {"complex", of_two<GLA_MAKE_COMPLEX>},
    {"lt", of_two<GLA_LESS>},
    {"le", of_two<GLA_LESS_EQUAL>},
    {"gt", of_two<GLA_GREATER>},
    {"ge", of_two<GLA_GREATER_EQUAL>},
    {"eq", of_two<GLA_EQUAL>},
    {"ne", of_two<GLA_NOT_EQUAL>},
    {"and", of_two<GLA_AND>},
    {"or", of_two<GLA_OR>},

    {"mtimes", scaling_case<GLA_PRODUCT>},
    {"mldivide", scaling_case<GLA_LEFT_QUOTIENT>},
    {"mrdivide", right_quotient_case},

    {"double", conversion_case<GLA_TO_DOUBLE>},
    {"single", conversion_case<GLA_TO_SINGLE>},
    {"complex", conversion_case<GLA_TO_COMPLEX>},
    {"full", conversion_case<GLA_TO_FULL>},

    {"sum", reduction_case<GLA_SUM>},
    {"sumsq", reduction_case<GLA_SUM_OF_SQUARES>},
    {"mean", reduction_case<GLA_MEAN>},
    {"any", reduction_case<GLA_ANY>},
    {"all", reduction_case<GLA_ALL>},
    {"max", extreme_case<GLA_MAXIMUM>},
    {"min", extreme_case<GLA_MINIMUM>},
    {"nnz", nnz_case},
    {"trace", trace_case},
    {"dot", dot_case},
    {"norm", norm_case},
};

} // namespace
} // namespace gla::oct
