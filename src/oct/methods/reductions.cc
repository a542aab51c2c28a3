// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions, and what runs along a dimension.
#include <cfloat>
#include <cmath>
#include <numeric>

#include <octave/parse.h>

#include "oct/methods/octave_files.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

// Versions of Octave differ in the options that they accept and in the result's class, so the
// running one is tried on an array of two entries. That has the operand's rank, or Octave 7's var
// would refuse a list of dimensions.
octave_value trial_result(const Call &call, Arguments args) {
  dim_vector dims = dim_vector(1, 1).redim(args(0).ndims());
  dims(dims.ndims() - 1) = 2;
  const octave_value entries = octave::feval(
      apply("underlyingType", ovl(args(0)))(0).string_value(), ovl(NDArray(dims, 1)), 1)(0);
  return octave::feval(call.name(),
                       gather_all(call.name(), arguments_from(args, 1)).prepend(entries), 1)(0);
}

// A reduction with option words, or with a list of dimensions as argument `dim_at`.
Answer with_options(Call &call, Arguments args, gla_along along, int dim_at) {
  if (!is_gpu_array(args(0)) || args(0).issparse() || call.core()->backend->array == nullptr)
    return decline("options and lists of dimensions need a full gpuArray as the first argument");
  const bool is_min_max = along.reduction == GLA_MAXIMUM || along.reduction == GLA_MINIMUM;
  for (int i = 1; i < args.length(); ++i) {
    const auto is_one_of = [&](const char *words) {
      const std::vector<std::string> names = names_in(words);
      return std::any_of(names.begin(), names.end(),
                         [&](const std::string &name) { return is_word(args(i), name.c_str()); });
    };
    along.omit_nan |= is_one_of("omitnan");
    along.reverse |= is_one_of("reverse");
    if (is_one_of("all")) {
      along.dims.rank = std::min<int>(args(0).ndims(), GLA_MAX_RANK);
      std::iota(along.dims.size, along.dims.size + along.dims.rank, 1);
    } else if (i == dim_at && !args(i).is_string()) {
      along.dims = integer_list(args(i));
    } else if (args(i).is_string() ? !is_one_of("omitnan reverse forward native double default") &&
                                         (is_min_max || !is_one_of("includenan"))
                                   : i > dim_at) {
      return decline(
          R"(only the options "all", "omitnan", "reverse", "native" and "double" have a device version)");
    }
  }
  const octave_value model = trial_result(call, args);
  if (model.islogical() && (along.reduction == GLA_SUM || along.reduction == GLA_SUM_OF_SQUARES))
    along.reduction = GLA_MAXIMUM;
  else if (model.islogical() && along.reduction == GLA_PRODUCT)
    along.reduction = GLA_MINIMUM;
  gla_array x = exact_operand(call, args(0));
  if (model.is_double_type())
    call.check(gla_change_class(call.core(), &x, GLA_DOUBLE, x));
  return answer(call, gla_apply_along, x, along);
}

// The dimension, if given, is argument number `dim_at`.
Handler along(gla_line_operation operation, gla_reduction reduction, int dim_at = 1) {
  return [=](Call &call, Arguments given, int nargout) -> Answer {
    gla_along plain = {operation, reduction, {}, false, false};
    octave_value_list args = given;
    if (args(0).isinteger() && reduction != GLA_MAXIMUM && reduction != GLA_MINIMUM) {
      if (call.core()->backend->array == nullptr || operation == GLA_MEDIAN)
        return decline(left_to_file);
      if (!trial_result(call, args).isinteger())
        args(0) = apply("double", ovl(args(0)))(0);
      else if (reduction == GLA_SUM)
        plain.reduction = GLA_WHOLE_SUM;
      else
        return decline("its result would be an integer; convert X with double");
    }
    const bool has_dim = args.length() > dim_at;
    if (args(args.length() - 1).is_string() || args.length() > dim_at + 1 ||
        (has_dim && args(dim_at).numel() != 1))
      return nargout > 1
                 ? decline(
                       "a second output has no device version with options or a list of dimensions")
                 : with_options(call, args, plain, dim_at);
    const int dim = dim_argument(args, dim_at);
    if (operation == GLA_REDUCE && dim_at == 1 && nargout < 2)
      return answer(call, gla_reduce_term, plain.reduction, term_operand(call, args(0)), dim);
    const gla_array x = exact_operand(call, args(0));
    if (reduction == GLA_MAXIMUM || reduction == GLA_MINIMUM)
      return answers(call, nargout, operation == GLA_SCAN ? gla_scan : gla_reduce, reduction, x,
                     dim);
    if (nargout > 1)
      return decline("only its first output has a device version");
    plain.dims = {has_dim ? 1 : 0, {dim + 1}};
    return answer(call, gla_apply_along, x, plain);
  };
}

Handler reducing(gla_reduction reduction) {
  return along(GLA_REDUCE, reduction);
}

// Octave 11 finds a mean even if the sum overflows. Matching that synchronises, so it is done only
// under such a version.
Answer means(Call &call, Arguments args, int nargout) {
  static const bool avoids_overflow =
      std::isfinite(octave::feval("mean", ovl(RowVector(2, DBL_MAX)), 1)(0).double_value());
  constexpr double scale = 0x1p64;
  const Handler plain_mean = reducing(GLA_MEAN);
  Answer plain = plain_mean(call, args, nargout);
  if (!plain || !avoids_overflow || !args(0).is_double_type())
    return plain;
  const octave_value first = apply("full", *plain)(0);
  const octave_value is_finite = apply("isfinite", ovl(first))(0);
  if (is_finite.is_true())
    return plain;
  octave_value_list scaled = args;
  scaled(0) = apply("times", ovl(args(0), 1 / scale))(0);
  Answer small = plain_mean(call, scaled, nargout);
  if (!small)
    return small;
  const octave_value second = apply("times", apply("full", *small).append(scale))(0);
  const octave_value_list merged = apply("merge", ovl(is_finite, first, second));
  return (*plain)(0).issparse() ? apply("sparse", merged) : merged;
}

Answer differences(Call &call, Arguments args, int) {
  if (!has_count(args, 1, 3))
    return decline(bad_call);
  const bool has_order = args.length() > 1 && args(1).dims() != dim_vector(0, 0);
  return answer(call, gla_difference, exact_operand(call, args(0)),
                has_order ? integer_argument(args(1), 0) : 1, dim_argument(args, 2));
}

// var (x, w, dim) for a w of 0 or 1. Weights are left to Octave's file.
Handler variance_or_deviation(gla_reduction unbiased, gla_reduction biased) {
  return [=](Call &call, Arguments args, int nargout) {
    const bool has_w = args.length() > 1 && !args(1).is_string() && !args(1).isempty();
    if (has_w && args(1).numel() > 1)
      return run_with_uploaded(2)(call, args, nargout);
    return or_octaves_file([&](Call &, Arguments, int) {
      const int64_t w = has_w ? integer_argument(args(1), 0) : 0;
      return w > 1 ? decline(left_to_file)
                   : along(GLA_REDUCE, w == 1 ? biased : unbiased, 2)(call, args, nargout);
    })(call, args, nargout);
  };
}

// max (A), max (A, [], dim) and max (A, B)
Handler min_max(gla_reduction reduction, gla_function of_two) {
  return [=](Call &call, Arguments args, int nargout) -> Answer {
    if (args.length() == 2 && nargout < 2)
      return mapped(call, of_two, args(0), &args(1));
    if (args.length() == 2 || (args.length() > 2 && !args(1).isempty()))
      return decline("options have no device version when two arrays are compared");
    return along(GLA_REDUCE, reduction, 2)(call, args, nargout);
  };
}

Handler of_array(gla_status (*operation)(gla_call *, gla_array *, gla_array), OperandReader read) {
  return [=](Call &call, Arguments args, int) {
    return args.length() == 1 ? answer(call, operation, read(call, args(0))) : decline(bad_call);
  };
}

Answer dot_product(Call &call, Arguments args, int) {
  if (!has_count(args, 2, 3))
    return decline(bad_call);
  return answer(call, gla_dot, array_operand(call, args(0)), array_operand(call, args(1)),
                dim_argument(args, 2));
}

const Methods reductions = {
    {"all", reducing(GLA_ALL)},
    {"any", reducing(GLA_ANY)},
    {"cummax", along(GLA_SCAN, GLA_MAXIMUM)},
    {"cummin", along(GLA_SCAN, GLA_MINIMUM)},
    {"cumprod", along(GLA_SCAN, GLA_PRODUCT), "A GPU keeps partial products in range."},
    {"cumsum", along(GLA_SCAN, GLA_SUM), "The result has the same bits on every run."},
    {"diff", differences},
    {"dot", dot_product},
    {"max", min_max(GLA_MAXIMUM, GLA_LARGER)},
    {"mean", means},
    {"min", min_max(GLA_MINIMUM, GLA_SMALLER)},
    {"nnz", of_array(gla_count_nonzeros, index_operand)},
    {"median", or_octaves_file(along(GLA_MEDIAN, GLA_MEAN))},
    {"prod", reducing(GLA_PRODUCT), "A GPU keeps partial products in range."},
    {"std", variance_or_deviation(GLA_DEVIATION, GLA_BIASED_DEVIATION)},
    {"sum", reducing(GLA_SUM), "The result has the same bits on every run."},
    {"sumsq", reducing(GLA_SUM_OF_SQUARES)},
    {"trace", or_octaves_file(of_array(gla_trace, array_operand))},
    {"var", variance_or_deviation(GLA_VARIANCE, GLA_BIASED_VARIANCE)},
};

const OctaveFiles reducing_files(
    "bounds center corr corrcoef cov cross cumtrapz del2 gradient range rescale trapz zscore");

} // namespace
} // namespace gla::oct
