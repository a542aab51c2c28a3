// SPDX-License-Identifier: GPL-3.0-or-later
// Cumulative sums, products and extremes along a dimension, and differences.
#include <stddef.h>

#include "core/array/parts.h"

gla_status gla_scan(gla_call *call, gla_array *out, gla_array *positions, gla_reduction reduction,
                    gla_array x, int dim) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  const bool is_min_max = reduction == GLA_MAXIMUM || reduction == GLA_MINIMUM;
  if (is_min_max)
    GLA_TRY(gla_narrow(call, &x.matrix));
  GLA_TRY(gla_make_dense(call, &x.matrix));
  const gla_type type = x.matrix.type;
  GLA_TRY(gla_take_line_operand(call, &x, reduction));
  gla_lines lines = gla_lines_along(call, reduction, x, gla_resolved_dim(&x.dims, dim));
  lines.by_parts = gla_is_wide(type);
  GLA_TRY(gla_new_array(call, out,
                        reduction == GLA_WHOLE_SUM ? GLA_COMPLEX_DOUBLE
                        : is_min_max               ? x.matrix.type
                                                   : gla_common_type(x.matrix.type, GLA_LOGICAL),
                        x.dims));
  out->matrix.transposed = x.matrix.transposed;
  lines.out = gla_strided_view(*out);
  if (positions) {
    GLA_TRY(gla_new_array(call, positions, GLA_DOUBLE, x.dims));
    positions->matrix.transposed = x.matrix.transposed;
    lines.positions = gla_strided_view(*positions).data;
  }
  GLA_TRY(call->backend->array->scan(&lines));
  return gla_keeps_integers(reduction) ? gla_from_holder(call, out, type) : GLA_OK;
}

gla_status gla_difference(gla_call *call, gla_array *out, gla_array x, int64_t order, int dim) {
  GLA_TRY(gla_require_array(call, x.matrix));
  const int along = gla_resolved_dim(&x.dims, dim);
  const bool leaves_none = order >= gla_size(&x.dims, along);
  // With no dimension given, Octave would go on along the next.
  const bool needs_next_dim = leaves_none && dim == GLA_FIRST_LONG_DIM;
  GLA_TRY(gla_require_nonempty(x.matrix));
  if (along >= x.dims.rank)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  if (needs_next_dim)
    return GLA_FALL_BACK("the order is not below the length of the dimension; give DIM");
  const gla_known entries = {.type = x.matrix.type};
  const gla_map_plan plan = gla_plan_map(call, GLA_MINUS, entries, entries);
  const gla_type type = plan.result;
  if (leaves_none)
    return gla_new_array(call, out, type, gla_resized(x.dims, along, 0));
  GLA_TRY(gla_make_dense(call, &x.matrix));
  GLA_TRY(gla_array_map1(call, out, GLA_COPY, x));
  for (int64_t done = 0; done < order; ++done) {
    x = *out;
    gla_map map = {.function = GLA_MINUS,
                   .working = plan.working,
                   .dims = gla_resized(x.dims, along, x.dims.size[along] - 1),
                   .y = gla_strided_view(x)};
    map.x = gla_advanced(map.y, along, 1);
    GLA_TRY(gla_new_array(call, out, type, map.dims));
    out->matrix.transposed = x.matrix.transposed;
    map.out = gla_strided_view(*out);
    GLA_TRY(gla_run_map(call, &map, NULL));
    if (done > 0)
      gla_discard(call, x.matrix);
  }
  return GLA_OK;
}
