// SPDX-License-Identifier: GPL-3.0-or-later
// One large dense factor along its mode, by matrix products.
#include <stddef.h>

#include "core/dense/dense.h"
#include "core/kronop/parts.h"
#include "gla/pages.h"

// A product has no scale, so the factor gets it.
static gla_status scale_factor(gla_call *call, gla_matrix *a, double re, double im) {
  if (re == 1 && im == 0)
    return GLA_OK;
  const gla_dense values = gla_values_view(*a);
  gla_matrix scaled;
  GLA_TRY(gla_new_like(call, &scaled, *a, a->type));
  a->storage = scaled.storage;
  return gla_add_multiple(call, gla_values_view(scaled), false, re, a->conjugate ? -im : im,
                          values);
}

// Y = A * X, with the fibres as columns.
static gla_status multiply_fibres(gla_call *call, void *y, gla_dense a, void *x, int64_t fibres,
                                  gla_update update) {
  const gla_dense to = gla_column_major(y, a.type, a.rows, fibres);
  const gla_dense from = gla_column_major(x, a.type, a.cols, fibres);
  return call->backend->dense->multiply(&to, &a, &from, update);
}

// Y(:, :, k) = X(:, :, k) * A.'
static gla_status multiply_slices(gla_call *call, const gla_vectors *vectors, gla_mode mode,
                                  gla_dense a, gla_update update) {
  gla_dense y = gla_column_major(vectors->y, a.type, mode.inner, a.rows);
  gla_dense x = gla_column_major((void *)vectors->x, a.type, mode.inner, a.cols);
  gla_dense at = gla_dense_transposed(a);
  y.pages = (gla_paging){mode.outer, y.rows * y.cols, NULL};
  x.pages = (gla_paging){mode.outer, x.rows * x.cols, NULL};
  at.pages = (gla_paging){mode.outer, 0, NULL};
  const gla_large_page_ops *all_at_once = call->backend->pages->large;
  if (all_at_once && mode.outer > 1)
    return all_at_once->dense->multiply(&y, &x, &at, update);
  for (int64_t k = 0; k < mode.outer; k++) {
    const gla_dense views[] = {gla_page(y, k), gla_page(x, k), gla_page(at, k)};
    GLA_TRY(gla_poll());
    GLA_TRY(call->backend->dense->multiply(&views[0], &views[1], &views[2], update));
  }
  return GLA_OK;
}

// Moves the few inner entries to the outside and back, an eighth of the outer ones at a time.
static gla_status multiply_transposed(gla_call *call, const gla_vectors *vectors, gla_mode mode,
                                      gla_dense a, gla_update update) {
  const int64_t inner = mode.inner;
  const int64_t share = mode.outer / 8 + 1;
  const gla_dense x = gla_column_major((void *)vectors->x, a.type, inner, a.cols * mode.outer);
  const gla_dense y = gla_column_major(vectors->y, a.type, inner, a.rows * mode.outer);
  gla_matrix x_work;
  gla_matrix y_work;
  GLA_TRY(gla_new_dense(call, &x_work, a.type, a.cols * share, inner));
  GLA_TRY(gla_new_dense(call, &y_work, a.type, a.rows * share, inner));
  for (int64_t first = 0; first < mode.outer; first += share) {
    const int64_t slices = gla_min(share, mode.outer - first);
    const gla_dense x_part = gla_dense_block(x, 0, first * a.cols, inner, slices * a.cols);
    const gla_dense y_part = gla_dense_block(y, 0, first * a.rows, inner, slices * a.rows);
    const gla_dense from =
        gla_column_major(gla_dense_view(x_work).data, a.type, x_part.cols, inner);
    const gla_dense to = gla_column_major(gla_dense_view(y_work).data, a.type, y_part.cols, inner);
    GLA_TRY(gla_copy(call, from, gla_dense_transposed(x_part)));
    if (update == GLA_SUBTRACT)
      GLA_TRY(gla_copy(call, to, gla_dense_transposed(y_part)));
    GLA_TRY(multiply_fibres(call, to.data, a, from.data, slices * inner, update));
    GLA_TRY(gla_copy(call, y_part, gla_dense_transposed(to)));
  }
  return GLA_OK;
}

static gla_status multiply(gla_call *call, const gla_vectors *vectors, gla_mode mode,
                           gla_matrix a) {
  const double sign = vectors->accumulate ? -1 : 1;
  const gla_update update = vectors->accumulate ? GLA_SUBTRACT : GLA_ASSIGN;
  gla_masked masked;
  GLA_TRY(gla_mask(call, &masked, a, gla_any_triangle, vectors->type));
  GLA_TRY(scale_factor(call, &masked.matrix, sign * vectors->re, sign * vectors->im));
  const gla_dense view = gla_masked_view(masked);
  if (mode.inner == 1)
    return multiply_fibres(call, vectors->y, view, (void *)vectors->x, mode.outer, update);
  if (mode.inner >= call->backend->tuning()->kronop.least_inner || mode.outer == 1)
    return multiply_slices(call, vectors, mode, view, update);
  return multiply_transposed(call, vectors, mode, view, update);
}

gla_status gla_apply_large(gla_call *call, const gla_vectors *vectors, gla_mode mode,
                           gla_matrix a) {
  GLA_TRY(gla_poll());
  const struct gla_held *mark = call->held;
  GLA_TRY(multiply(call, vectors, mode, a));
  gla_discard_since(call, mark);
  return GLA_OK;
}
