// SPDX-License-Identifier: GPL-3.0-or-later
// Substitution with a triangle that is known to be one.
#include "core/dense/dense.h"

int64_t gla_first_half(int64_t order) {
  const int64_t grain = order > 4 * GLA_TILE_ORDER ? 2 * GLA_TILE_ORDER : GLA_TILE_ORDER;
  return (order / 2 + grain - 1) / grain * grain;
}

// With T = [T11, 0; T21, T22]:  X1 = T11 \ X1,  X2 -= T21 * X1,  X2 = T22 \ X2.
// An upper triangle takes the same steps from the bottom.
gla_status gla_solve_in_place(const gla_dense_ops *ops, gla_dense t, gla_dense x) {
  GLA_TRY(gla_poll());
  if (t.rows <= ops->leaf_order(x.cols))
    return ops->solve_leaf(&t, &x, &x);

  const int64_t half = gla_first_half(t.rows);
  const bool upper = t.shape == GLA_UPPER;
  const int64_t at1 = upper ? half : 0;
  const int64_t at2 = upper ? 0 : half;
  const int64_t n1 = upper ? t.rows - half : half;
  const int64_t n2 = t.rows - n1;
  const gla_dense x1 = gla_dense_block(x, at1, 0, n1, x.cols);
  const gla_dense x2 = gla_dense_block(x, at2, 0, n2, x.cols);
  const gla_dense t21 = gla_dense_block(t, at2, at1, n2, n1);
  GLA_TRY(gla_solve_in_place(ops, gla_dense_block(t, at1, at1, n1, n1), x1));
  GLA_TRY(ops->multiply(&x2, &t21, &x1, GLA_SUBTRACT));
  return gla_solve_in_place(ops, gla_dense_block(t, at2, at2, n2, n2), x2);
}

// A small solve reads B where it is, since a copy would take as long.
static gla_status solve_columns(gla_call *call, const void *job, int64_t left, int64_t count) {
  const gla_dense_ops *ops = call->backend->dense;
  const gla_dense *views = job;
  const gla_dense t = views[0], x = gla_dense_block(views[1], 0, left, t.rows, count);
  gla_dense b = views[2];
  b.shape = GLA_FULL;
  b = gla_dense_block(b, 0, left, t.rows, count);
  if (t.rows <= ops->leaf_order(count) && b.type == x.type && !b.conjugate)
    return ops->solve_leaf(&t, &x, &b);
  if (b.data != x.data)
    GLA_TRY(gla_copy(call, x, b));
  return gla_solve_in_place(ops, t, x);
}

// X * T = B is T.' * X.' = B.', so the right side needs no code of its own.
gla_status gla_dense_substitute(gla_call *call, gla_matrix *x, gla_masked t, gla_matrix b,
                                bool right) {
  t.matrix = gla_transposed_if(right, t.matrix);
  const gla_storage *given = b.storage;
  GLA_TRY(gla_make_dense(call, &b));
  if (b.storage != given && b.type == t.matrix.type && !b.conjugate) { // nothing else refers to it
    *x = b;
    x->shape = GLA_FULL;
  } else {
    GLA_TRY(gla_new_dense(call, x, t.matrix.type, b.rows, b.cols));
  }
  *x = gla_transposed_if(right, *x);
  const gla_dense views[] = {gla_masked_view(t), gla_dense_view(*x),
                             gla_dense_view(gla_transposed_if(right, b))};
  GLA_TRY(gla_make_by_panels(call, x, solve_columns, views));
  *x = gla_transposed_if(right, *x);
  return GLA_OK;
}
