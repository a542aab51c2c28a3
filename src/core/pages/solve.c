// SPDX-License-Identifier: GPL-3.0-or-later
// Solves, inverses and determinants of pages.
#include "core/pages/parts.h"

// X = A \ B, or with `turn` X.' = A.' \ B.'. Without B it is the identity.
static gla_status solve_pages(gla_call *call, gla_array *out, gla_dims dims, gla_array a,
                              const gla_array *b, gla_transposition turn) {
  const gla_pages_ops *ops = call->backend->pages;
  const gla_type type = gla_common_type(a.matrix.type, (b ? *b : a).matrix.type);
  GLA_TRY(gla_new_array(call, out, type, dims));
  if (gla_is_empty(out->matrix))
    return GLA_OK;

  gla_dense x = gla_pages_turned(gla_pages_of(*out), turn);
  gla_dense distinct, given = x;
  GLA_TRY(gla_take_pages(call, &distinct, a, type));
  distinct = gla_pages_turned(distinct, turn);
  gla_dense matrix = distinct;
  GLA_TRY(gla_repeat_pages(call, &matrix.pages, &a.dims, &dims));
  given.data = NULL;
  if (b) {
    GLA_TRY(gla_take_pages(call, &given, *b, type));
    GLA_TRY(gla_repeat_pages(call, &given.pages, &b->dims, &dims));
    given = gla_pages_turned(given, turn);
    gla_join_pages(&x, &matrix, &given);
  }

  // Small pages are screened each time that they serve, and large ones once.
  const gla_dims *screened =
      ops->is_small(type, matrix.rows, x.cols) && matrix.pages.count > 1 ? &dims : &a.dims;
  const int64_t count = gla_page_count(screened);
  gla_matrix flags = {0};
  gla_pivot_report report = {0};
  bool any = false;
  if (call->warns_of_singularity()) {
    GLA_TRY(gla_new_dense(call, &flags, GLA_LOGICAL, count, 2));
    report.singular = gla_dense_view(flags).data;
    report.doubtful = report.singular + count;
  }
  GLA_TRY(gla_solve_each_page(call, x, distinct, matrix.pages, given, report, &any));
  return any ? gla_warn_of_pages(call, distinct, &a.dims, flags, screened) : GLA_OK;
}

gla_status gla_page_divide(gla_call *call, gla_array *out, gla_array a, gla_array b, bool right) {
  const int64_t order = a.dims.size[0], rows = b.dims.size[0], cols = b.dims.size[1];
  GLA_TRY(gla_require_square_pages(a));
  if (order != 1 && order != (right ? cols : rows))
    return right ? gla_pages_do_not_conform(rows, cols, order, order)
                 : gla_pages_do_not_conform(order, order, rows, cols);
  gla_dims dims = {0};
  GLA_TRY(gla_broadcast_pages(&dims, &a.dims, &b.dims));
  if (order != 1)
    return solve_pages(call, out, gla_with_pages(dims, rows, cols), a, &b,
                       right ? GLA_TRANSPOSE : GLA_AS_IT_IS);

  // A scalar divides a page of any size, which is read as a row.
  GLA_TRY(gla_reshape_pages(call, &b, 1, rows * cols));
  GLA_TRY(solve_pages(call, out, gla_with_pages(dims, 1, rows * cols), a, &b, GLA_AS_IT_IS));
  return gla_reshape_pages(call, out, rows, cols);
}

gla_status gla_page_inverse(gla_call *call, gla_array *out, gla_array a) {
  GLA_TRY(gla_require_square_pages(a));
  return solve_pages(call, out, a.dims, a, NULL, GLA_AS_IT_IS);
}

gla_status gla_page_determinant(gla_call *call, gla_array *out, gla_array a) {
  const gla_type type = gla_common_type(a.matrix.type, a.matrix.type);
  const gla_dims dims = gla_with_pages(a.dims, 1, 1);
  GLA_TRY(gla_require_square_pages(a));
  if (gla_is_empty(a.matrix))
    return gla_fill(call, out, gla_real_type(type), dims, 1);

  gla_dense matrix;
  GLA_TRY(gla_take_pages(call, &matrix, a, type));
  GLA_TRY(gla_new_array(call, out, type, dims));
  gla_dense nothing = matrix;
  nothing.data = NULL;
  nothing.cols = 0;
  return gla_solve_each_page(call, nothing, matrix, matrix.pages, nothing,
                             (gla_pivot_report){.determinants = gla_pages_of(*out).data}, NULL);
}
