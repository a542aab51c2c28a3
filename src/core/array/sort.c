// SPDX-License-Identifier: GPL-3.0-or-later
// Sorting along a dimension, and by rows.
#include <stddef.h>

#include "core/array/parts.h"

// Exchanges the first two dimensions of `a` seen as rows x cols x the rest, and gives it `dims`.
static gla_status transpose_pages(gla_call *call, gla_array *a, int64_t rows, int64_t cols,
                                  gla_dims dims) {
  GLA_TRY(gla_reshape_array(call, a, *a, (gla_dims){3, {rows, cols, -1}}));
  GLA_TRY(gla_permute_dims(call, a, *a, (gla_dims){3, {2, 1, 3}}, false));
  return gla_reshape_array(call, a, *a, dims);
}

gla_status gla_sort(gla_call *call, gla_array *out, gla_array *positions, gla_array x, int dim,
                    bool descending) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  dim = gla_resolved_dim(&x.dims, dim);
  const int64_t inner = gla_span(&x.dims, 0, dim), length = gla_size(&x.dims, dim);
  GLA_TRY(gla_narrow(call, &x.matrix));
  GLA_TRY(transpose_pages(call, &x, inner, length, x.dims));
  const gla_type type = x.matrix.type;
  GLA_TRY(gla_to_holder(call, &x));
  GLA_TRY(gla_new_array(call, out, x.matrix.type, x.dims));
  gla_sorting sorting = {.length = length,
                         .lines = gla_count(x) / length,
                         .out = gla_strided_view(*out),
                         .x = gla_strided_view(x),
                         .descending = descending,
                         .by_parts = gla_is_wide(type)};
  if (positions) {
    GLA_TRY(gla_new_array(call, positions, GLA_DOUBLE, x.dims));
    sorting.positions = gla_strided_view(*positions).data;
  }
  GLA_TRY(call->backend->array->sort(&sorting));
  GLA_TRY(gla_from_holder(call, out, type));
  if (positions)
    GLA_TRY(transpose_pages(call, positions, length, inner, x.dims));
  return transpose_pages(call, out, length, inner, x.dims);
}

gla_status gla_nth_element(gla_call *call, gla_array *out, gla_array x, gla_subscript places,
                           int dim) {
  dim = gla_resolved_dim(&x.dims, dim);
  GLA_TRY(gla_sort(call, &x, NULL, x, dim, false));
  return gla_index_along(call, out, x, dim, places);
}

// Each sort is stable, so the column that is sorted last counts most.
static gla_status sort_by_column(gla_call *call, gla_array order, gla_array x, int64_t col,
                                 bool descending, bool narrows) {
  const struct gla_held *mark = call->held;
  const gla_subscript entries[] = {gla_listed(order), gla_run_of(col, 1)};
  gla_array keys, moves, moved;
  GLA_TRY(gla_array_index(call, &keys, x, entries, 2));
  keys.matrix.narrowable = keys.matrix.narrowable && narrows;
  GLA_TRY(gla_sort(call, &keys, &moves, keys, 0, descending));
  GLA_TRY(gla_index_along(call, &moved, order, 0, gla_listed(moves)));
  GLA_TRY(gla_copy(call, gla_dense_view(order.matrix), gla_dense_view(moved.matrix)));
  gla_discard_since(call, mark);
  return GLA_OK;
}

static gla_status start_order(gla_call *call, gla_array *order, gla_array *x) {
  GLA_TRY(gla_require_array(call, x->matrix));
  GLA_TRY(gla_require_nonempty(x->matrix));
  GLA_TRY(gla_require_2d(*x));
  GLA_TRY(gla_narrow(call, &x->matrix));
  GLA_TRY(gla_make_dense(call, &x->matrix));
  return gla_count_along(call, order, 1, x->matrix.rows, 0);
}

// As in Octave, this orders a real column of a complex matrix by modulus; gla_sort_rows, by value.
gla_status gla_order_rows(gla_call *call, gla_array *order, gla_array x, bool descending) {
  GLA_TRY(start_order(call, order, &x));
  for (int64_t col = x.matrix.cols - 1; col >= 0; --col)
    GLA_TRY(sort_by_column(call, *order, x, col, descending, false));
  return GLA_OK;
}

gla_status gla_sort_rows(gla_call *call, gla_array *out, gla_array *positions, gla_array x,
                         gla_dims columns) {
  gla_array order;
  GLA_TRY(start_order(call, &order, &x));
  for (int k = columns.rank - 1; k >= 0; --k) {
    const int64_t col = columns.size[k];
    if (col == 0)
      return GLA_FALL_BACK("a column number is 0");
    GLA_TRY(sort_by_column(call, order, x, gla_max(col, -col) - 1, col < 0, true));
  }
  if (positions)
    *positions = order;
  return gla_index_along(call, out, x, 0, gla_listed(order));
}

// A stable sort moves nothing that is in order.
gla_status gla_is_sorted(gla_call *call, bool *sorted, gla_array x, bool by_rows, bool descending) {
  if (!by_rows && !gla_is_vector(x))
    return GLA_FALL_BACK("an operand is not a vector");
  gla_array order, places;
  double moved = 0;
  if (!by_rows)
    GLA_TRY(gla_reshape_array(call, &x, x, (gla_dims){2, {gla_count(x), 1}}));
  GLA_TRY(gla_order_rows(call, &order, x, descending));
  GLA_TRY(gla_count_along(call, &places, 1, gla_count(order), 0));
  GLA_TRY(gla_array_map2(call, &places, GLA_NOT_EQUAL, order, places));
  GLA_TRY(gla_reduce_to_number(call, &moved, GLA_ANY, places));
  *sorted = moved == 0;
  return GLA_OK;
}
