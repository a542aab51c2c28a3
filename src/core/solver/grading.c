// SPDX-License-Identifier: GPL-3.0-or-later
// The sizes of a matrix's rows and columns.
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

static gla_status largest_moduli(gla_call *call, gla_array *out, gla_matrix a, int dim) {
  GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, a.type)));
  return gla_array_reduce(call, out, NULL, GLA_LARGEST_MODULUS, gla_array_of(a), dim);
}

// eps (x) / eps is the largest power of two up to x, and for 0 the smallest normal number.
gla_status gla_column_scales(gla_call *call, gla_array *scales, gla_matrix a) {
  GLA_TRY(largest_moduli(call, scales, a, 0));
  GLA_TRY(gla_array_map1(call, scales, GLA_SPACING, *scales));
  return gla_with_number(call, scales, GLA_DIVIDE, *scales, gla_epsilon(a.type));
}

gla_status gla_is_graded(gla_call *call, bool *is_graded, gla_matrix a, int dim) {
  gla_array sizes;
  GLA_TRY(largest_moduli(call, &sizes, a, dim));
  gla_diagonal_range range;
  gla_dense column = gla_values_view(sizes.matrix);
  GLA_TRY(call->backend->dense->measure_diagonal(&column, &range));
  if (range.smallest == 0) { // 0 / 0 is NaN, which the range leaves out
    gla_array signs;
    GLA_TRY(gla_array_map1(call, &signs, GLA_SIGN, sizes));
    GLA_TRY(gla_array_map2(call, &sizes, GLA_DIVIDE, sizes, signs));
    column = gla_values_view(sizes.matrix);
    GLA_TRY(call->backend->dense->measure_diagonal(&column, &range));
  }
  *is_graded = range.largest / GLA_HARMLESS_SPREAD > range.smallest;
  return GLA_OK;
}

gla_status gla_sort_by_size(gla_call *call, gla_matrix *a, gla_array *places, int dim) {
  gla_array sizes, order, sorted;
  GLA_TRY(largest_moduli(call, &sizes, *a, dim));
  GLA_TRY(gla_sort(call, &sizes, &order, sizes, 1 - dim, true));
  GLA_TRY(gla_index_along(call, &sorted, gla_array_of(*a), 1 - dim, gla_listed(order)));
  *a = sorted.matrix;
  return gla_sort(call, &order, places, order, 1 - dim, false);
}
