// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions, scans and medians over several dimensions at once, backwards, or without the NaNs.
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"

// merge (mask, number, x)
static gla_status replace(gla_call *call, gla_array *x, gla_array mask, double number) {
  gla_matrix replacement;
  GLA_TRY(gla_new_number(call, &replacement, gla_real_type(x->matrix.type), number));
  return gla_merge(call, x, mask, gla_array_of(replacement), *x);
}

static gla_status count_non_nan(gla_call *call, gla_array *count, gla_array is_nan, int dim) {
  GLA_TRY(gla_array_map1(call, count, GLA_NOT, is_nan));
  return gla_array_reduce(call, count, NULL, GLA_COUNT_NONZERO, *count, dim);
}

// Sorting puts NaNs last. If the two middle entries' sum overflows, their halves are added.
static gla_status median(gla_call *call, gla_array *out, gla_array x, int dim, bool omit_nan) {
  const gla_type type = x.matrix.type;
  gla_array is_nan, count, starts, middle[2];
  GLA_TRY(gla_sort(call, &x, NULL, x, dim, false));
  GLA_TRY(gla_array_map1(call, &is_nan, GLA_IS_NAN, x));
  GLA_TRY(count_non_nan(call, &count, is_nan, dim));
  GLA_TRY(gla_line_starts(call, &starts, x.dims, dim));
  const double length = (double)gla_size(&x.dims, dim);
  GLA_TRY(gla_with_number(call, &is_nan, GLA_LESS, count, omit_nan ? 1 : length));
  GLA_TRY(replace(call, &count, is_nan, 2 * length - 1)); // selects the last entry
  GLA_TRY(gla_with_number(call, &count, GLA_MINUS, count, 1));
  GLA_TRY(gla_with_number(call, &count, GLA_DIVIDE, count, 2));
  for (int k = 0; k < 2; ++k) {
    gla_array at;
    GLA_TRY(gla_array_map1(call, &at, k == 0 ? GLA_FLOOR : GLA_CEIL, count));
    GLA_TRY(gla_with_number(call, &at, GLA_TIMES, at, (double)gla_span(&x.dims, 0, dim)));
    GLA_TRY(gla_array_map2(call, &at, GLA_PLUS, at, starts));
    const gla_subscript places = gla_listed(at);
    GLA_TRY(gla_array_index(call, &middle[k], x, &places, 1));
    GLA_TRY(gla_reshape_array(call, &middle[k], middle[k], at.dims));
  }
  if (type == GLA_LOGICAL) {
    *out = middle[1];
    return GLA_OK;
  }
  gla_array overflows;
  GLA_TRY(gla_array_map2(call, out, GLA_PLUS, middle[0], middle[1]));
  GLA_TRY(gla_array_map1(call, &overflows, GLA_IS_INF, *out));
  GLA_TRY(gla_with_number(call, out, GLA_DIVIDE, *out, 2));
  for (int k = 0; k < 2; ++k)
    GLA_TRY(gla_with_number(call, &middle[k], GLA_DIVIDE, middle[k], 2));
  GLA_TRY(gla_array_map2(call, middle, GLA_PLUS, middle[0], middle[1]));
  GLA_TRY(gla_merge(call, out, overflows, middle[0], *out));
  return replace(call, out, is_nan, NAN);
}

static bool measures_dispersion(gla_reduction reduction) {
  return reduction == GLA_VARIANCE || reduction == GLA_BIASED_VARIANCE ||
         reduction == GLA_DEVIATION || reduction == GLA_BIASED_DEVIATION;
}

// The mean, variance or standard deviation of the entries that are not NaN.
static gla_status moments_without_nan(gla_call *call, gla_array *out, gla_reduction reduction,
                                      gla_array x, gla_array is_nan, int dim) {
  gla_array count, divisor;
  GLA_TRY(count_non_nan(call, &count, is_nan, dim));
  GLA_TRY(gla_array_reduce(call, out, NULL, GLA_SUM, x, dim));
  GLA_TRY(gla_array_map2(call, out, GLA_DIVIDE, *out, count));
  if (reduction == GLA_MEAN)
    return GLA_OK;
  GLA_TRY(gla_array_map2(call, &x, GLA_MINUS, x, *out));
  GLA_TRY(replace(call, &x, is_nan, 0));
  GLA_TRY(gla_array_reduce(call, out, NULL, GLA_SUM_OF_SQUARES, x, dim));
  GLA_TRY(gla_with_number(call, &divisor, GLA_MINUS, count,
                          reduction == GLA_VARIANCE || reduction == GLA_DEVIATION));
  GLA_TRY(gla_with_number(call, &divisor, GLA_LARGER, divisor, 1));
  GLA_TRY(gla_array_map2(call, &divisor, GLA_SMALLER, divisor, count));
  GLA_TRY(gla_array_map2(call, out, GLA_DIVIDE, *out, divisor));
  return reduction == GLA_DEVIATION || reduction == GLA_BIASED_DEVIATION
             ? gla_array_map1(call, out, GLA_SQRT, *out)
             : GLA_OK;
}

static gla_status flip(gla_call *call, gla_array *x, int dim) {
  const int64_t length = gla_size(&x->dims, dim);
  const gla_subscript backwards = {
      .kind = GLA_RANGE, .first = length - 1, .step = -1, .count = length};
  return length == 1 ? GLA_OK : gla_index_along(call, x, *x, dim, backwards);
}

static gla_status along_one(gla_call *call, gla_array *out, gla_array x, gla_along along, int dim) {
  gla_reduction reduction = along.reduction;
  if (along.operation == GLA_MEDIAN)
    return median(call, out, x, dim, along.omit_nan);
  if (along.omit_nan && gla_is_floating(x.matrix.type) && reduction != GLA_MAXIMUM &&
      reduction != GLA_MINIMUM) {
    gla_array is_nan;
    GLA_TRY(gla_array_map1(call, &is_nan, GLA_IS_NAN, x));
    GLA_TRY(replace(call, &x, is_nan, reduction == GLA_PRODUCT));
    if (reduction == GLA_MEAN || measures_dispersion(reduction))
      return moments_without_nan(call, out, reduction, x, is_nan, dim);
  }
  if (measures_dispersion(reduction) && gla_size(&x.dims, dim) == 1)
    reduction = GLA_BIASED_VARIANCE; // gives 0, or NaN for Inf and NaN
  if (along.operation == GLA_REDUCE)
    return gla_array_reduce(call, out, NULL, reduction, x, dim);
  if (!along.reverse)
    return gla_scan(call, out, NULL, reduction, x, dim);
  GLA_TRY(flip(call, &x, dim));
  GLA_TRY(gla_scan(call, out, NULL, reduction, x, dim));
  return flip(call, out, dim);
}

// Several dimensions are brought to the front, in their own order, and folded into one.
gla_status gla_apply_along(gla_call *call, gla_array *out, gla_array x, gla_along along) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  if (measures_dispersion(along.reduction))
    GLA_TRY(gla_require_numeric(x.matrix));
  if (along.dims.rank == 0)
    return along_one(call, out, x, along, gla_resolved_dim(&x.dims, GLA_FIRST_LONG_DIM));
  bool chosen[GLA_MAX_RANK] = {false};
  for (int k = 0; k < along.dims.rank; ++k) {
    if (along.dims.size[k] < 1)
      return GLA_FALL_BACK("DIM is not positive");
    if (along.dims.size[k] <= x.dims.rank)
      chosen[along.dims.size[k] - 1] = true;
  }
  gla_dims order = {0}, reduced = x.dims;
  int64_t length = 1;
  for (int d = 0; d < x.dims.rank; ++d) {
    if (chosen[d]) {
      order.size[order.rank++] = d + 1;
      length *= x.dims.size[d];
      reduced.size[d] = 1;
    }
  }
  if (order.rank == 1)
    return along_one(call, out, x, along, (int)order.size[0] - 1);
  if (order.rank > 1 && along.operation == GLA_SCAN)
    return GLA_FALL_BACK("it runs along several dimensions at once; try one at a time");
  for (int d = 0; d < x.dims.rank; ++d) {
    if (!chosen[d])
      order.size[order.rank++] = d + 1;
  }
  GLA_TRY(gla_permute_dims(call, &x, x, order, false));
  GLA_TRY(gla_reshape_array(call, &x, x, (gla_dims){2, {length, -1}}));
  GLA_TRY(along_one(call, out, x, along, 0));
  return gla_reshape_array(call, out, *out, reduced);
}
