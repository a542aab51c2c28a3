// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions, norms, and what runs along a dimension.
#include <cmath>

#include <octave/parse.h>

#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

using Along = gla_status (*)(gla_call *, gla_array *, gla_array *, gla_reduction, gla_array, int);

// The dimension, if given, is argument number `dim_at`.
Answer along_dim(Call &call, Arguments args, int nargout, Along operation, gla_reduction reduction,
                 int dim_at = 1) {
  if (!has_count(args, 1, dim_at + 1))
    return {};
  return answers(call, nargout, operation, reduction, array_operand(call, args(0)),
                 dim_argument(args, dim_at));
}

// Versions of Octave differ in the words that may follow, and in the class that then results, so
// the running one is asked about a single entry.
Answer with_word(Call &call, Arguments given, Along operation, gla_reduction reduction) {
  const octave_value &word = given(given.length() - 1);
  octave_value_list args = given.slice(0, given.length() - 1);
  const bool of_all = is_exactly(word, "all") && args.length() == 1 && operation == gla_reduce;
  if (!is_gpu_array(args(0)) || args(0).issparse() ||
      !(of_all || is_exactly(word, "native") || is_exactly(word, "double")))
    return {};
  const octave_value entry =
      octave::feval(apply("underlyingType", ovl(args(0)))(0).string_value(), ovl(1), 1)(0);
  const octave_value model = octave::feval(call.name(), ovl(entry, word), 1)(0);
  if (of_all)
    args(0) = args(0).reshape(dim_vector(args(0).numel(), 1));
  else if (model.is_double_type())
    args(0) = apply("double", ovl(args(0)))(0);
  else if (model.islogical() && operation == gla_reduce && reduction != GLA_MEAN)
    reduction = reduction == GLA_SUM ? GLA_ANY : GLA_ALL;
  else if (model.islogical())
    return {};
  return along_dim(call, args, 1, operation, reduction);
}

Handler reducing(gla_reduction reduction, Along operation = gla_reduce) {
  return [=](Call &call, Arguments args, int nargout) -> Answer {
    if (nargout > 1)
      return {};
    return args.length() > 1 && args(args.length() - 1).is_string()
               ? with_word(call, args, operation, reduction)
               : along_dim(call, args, 1, operation, reduction);
  };
}

Handler running_extreme(gla_reduction reduction) {
  return [reduction](Call &call, Arguments args, int nargout) {
    return along_dim(call, args, nargout, gla_scan, reduction);
  };
}

Answer differences(Call &call, Arguments args, int) {
  if (!has_count(args, 1, 3))
    return {};
  const bool has_order = args.length() > 1 && args(1).dims() != dim_vector(0, 0);
  return answer(call, gla_difference, array_operand(call, args(0)),
                has_order ? integer_argument(args(1), 0) : 1, dim_argument(args, 2));
}

// var (x, w, dim) for a w of 0 or 1. Weights are left to Octave's file.
Handler spread(gla_reduction unbiased, gla_reduction biased) {
  const Handler handler = or_octaves_file([=](Call &call, Arguments args, int nargout) -> Answer {
    const int64_t w = args.length() > 1 && !args(1).isempty() ? integer_argument(args(1), 0) : 0;
    if (!has_count(args, 1, 3) || nargout > 1 || w > 1)
      return {};
    return answer(call, gla_variance, w == 1 ? biased : unbiased, array_operand(call, args(0)),
                  dim_argument(args, 2));
  });
  return [handler](Call &call, Arguments given, int nargout) {
    octave_value_list args = given;
    if (args.length() > 2)
      args(2) = gather(args(2));
    return handler(call, args, nargout);
  };
}

// max (A), max (A, [], dim) and max (A, B)
Handler choosing(gla_reduction along, gla_function of_two) {
  return [=](Call &call, Arguments args, int nargout) -> Answer {
    if (args.length() == 2 && nargout < 2)
      return answer(call, gla_map2, of_two, array_operand(call, args(0)),
                    array_operand(call, args(1)));
    if (args.length() == 2 || (args.length() == 3 && !args(1).isempty()))
      return {};
    return along_dim(call, args, nargout, gla_reduce, along, 2);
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

double norm_order(const octave_value &p) {
  if (is_word(p, "inf") || is_word(p, "-inf"))
    return is_word(p, "inf") ? HUGE_VAL : -HUGE_VAL;
  if (is_word(p, "fro"))
    return 2;
  return p.isnumeric() && p.numel() == 1 && p.isreal() ? p.double_value() : throw Unsupported();
}

// norm (A, p, "rows" or "columns"), with either or both of those.
Answer array_norm(Call &call, Arguments args, int) {
  const octave_value &last = args(args.length() - 1);
  const int dim = is_word(last, "rows")                               ? 1
                  : is_word(last, "columns") || is_word(last, "cols") ? 0
                                                                      : GLA_FIRST_LONG_DIM;
  const octave_idx_type count = args.length() - (dim == GLA_FIRST_LONG_DIM ? 0 : 1);
  if (count < 1 || count > 2)
    return {};
  const gla_array x = array_operand(call, args(0));
  const double p = count == 2 ? norm_order(args(1)) : 2;
  if (dim != GLA_FIRST_LONG_DIM || (p != 1 && p != 2 && p != HUGE_VAL))
    return answer(call, gla_vector_norms, x, p, dim);
  return answer(call, gla_norm, x,
                is_word(last, "fro") ? GLA_NORM_FRO
                : p == 1             ? GLA_NORM_1
                : p == 2             ? GLA_NORM_2
                                     : GLA_NORM_INF);
}

const Methods reductions = {
    {"all", reducing(GLA_ALL)},
    {"any", reducing(GLA_ANY)},
    {"cummax", running_extreme(GLA_MAXIMUM)},
    {"cummin", running_extreme(GLA_MINIMUM)},
    {"cumprod", reducing(GLA_PRODUCT, gla_scan),
     "Partial products neither overflow nor underflow."},
    {"cumsum", reducing(GLA_SUM, gla_scan), "The result has the same bits on every run."},
    {"diff", differences},
    {"dot", dot_product},
    {"max", choosing(GLA_MAXIMUM, GLA_LARGER)},
    {"mean", reducing(GLA_MEAN)},
    {"min", choosing(GLA_MINIMUM, GLA_SMALLER)},
    {"nnz", of_array(gla_count_nonzeros)},
    {"norm", array_norm},
    {"prod", reducing(GLA_PRODUCT), "Partial products neither overflow nor underflow."},
    {"std", spread(GLA_DEVIATION, GLA_BIASED_DEVIATION)},
    {"sum", reducing(GLA_SUM), "The result has the same bits on every run."},
    {"sumsq", reducing(GLA_SUM_OF_SQUARES)},
    {"trace", of_array(gla_trace)},
    {"var", spread(GLA_VARIANCE, GLA_BIASED_VARIANCE)},
};

const OctaveFiles
    reducing_files("bounds center corr cov cross cumtrapz gradient range trapz vecnorm zscore");

} // namespace
} // namespace gla::oct
