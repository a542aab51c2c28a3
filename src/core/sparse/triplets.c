// SPDX-License-Identifier: GPL-3.0-or-later
// sparse (i, j, v)
#include "core/sparse/parts.h"

// Repeats a scalar subscript `count` times. False if a longer one has another length.
static bool broadcast_to(gla_list *list, int64_t count) {
  if (list->count == 1)
    *list = (gla_list){.first = list->first, .count = count};
  return list->count == count;
}

gla_status gla_sparse_from_triplets(gla_call *call, gla_matrix *out, gla_triplets triplets) {
  GLA_TRY(gla_require_array_kernels(call));
  const gla_subscript subscripts[2] = {gla_listed(triplets.i), gla_listed(triplets.j)};
  gla_indices at[2];
  GLA_TRY(gla_sparse_subscripts(call, at, 0, 0, subscripts, 2));
  const int64_t rows = triplets.rows < 0 ? at[0].extent : triplets.rows;
  const int64_t cols = triplets.cols < 0 ? at[1].extent : triplets.cols;
  const int64_t count = at[at[0].list.count == 1].list.count;
  // CSR is preferred, since products need it.
  gla_places places = {at[0].list, at[1].list, 0, gla_by_columns(cols == 1, rows, cols, count)};
  gla_matrix v = triplets.values;
  if (at[0].extent > rows || at[1].extent > cols || !broadcast_to(&places.rows, count) ||
      !broadcast_to(&places.cols, count) || (!gla_is_scalar(v) && v.rows * v.cols != count))
    return GLA_FALL_BACK("the sizes do not agree, or a subscript is out of range");

  GLA_TRY(gla_make_dense(call, &v));
  GLA_TRY(gla_widen(call, &v));
  GLA_TRY(gla_assemble(call, out, rows, cols, places, v, triplets.merging));
  return gla_finish_sparse(call, out);
}
