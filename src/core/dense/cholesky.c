// SPDX-License-Identifier: GPL-3.0-or-later
// A = L * L', by recursion over the back end's leaf, the solve and the product.
#include "core/dense/dense.h"

#include <stddef.h>

// L11 = chol (A11),  L21 = A21 / L11',  L22 = chol (A22 - L21 * L21'), all in the lower triangle.
gla_status gla_cholesky_in_place(const gla_dense_ops *ops, gla_dense a, int64_t offset,
                                 int64_t *failure) {
  if (a.rows <= ops->cholesky_leaf_order())
    return ops->cholesky_leaf(&a, offset, failure);

  const int64_t n1 = gla_first_half(a.rows);
  const int64_t n2 = a.rows - n1;
  gla_dense a11 = gla_dense_block(a, 0, 0, n1, n1);
  const gla_dense a21 = gla_dense_block(a, n1, 0, n2, n1);
  const gla_dense a22 = gla_dense_block(a, n1, n1, n2, n2);
  gla_dense a12 = gla_dense_transposed(a21);
  GLA_TRY(gla_cholesky_in_place(ops, a11, offset, failure));
  a11.conjugate = gla_is_complex(a.type);
  GLA_TRY(gla_solve_in_place(ops, a11, a12));
  a12.conjugate = gla_is_complex(a.type);
  GLA_TRY(ops->multiply(&a22, &a21, &a12, GLA_SUBTRACT));
  return gla_cholesky_in_place(ops, a22, offset + n1, failure);
}

// A failed pivot is noted on the back end and fetched once, so that the recursion never waits.
static gla_status run_recursion(gla_call *call, int64_t *failed_pivot, gla_dense lower) {
  const gla_memory_ops *memory = call->backend->memory;
  void *failure = NULL;
  GLA_TRY(gla_new_zeroed_scratch(call, &failure, 1, sizeof *failed_pivot));
  GLA_TRY(gla_cholesky_in_place(call->backend->dense, lower, 0, failure));
  return memory->download(failed_pivot, failure, sizeof *failed_pivot);
}

// What a NaN pivot means depends on Octave's LAPACK, which is left to say.
static gla_status keep_leading_block(gla_call *call, gla_matrix *factor, gla_matrix a,
                                     int64_t order) {
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, &a));
  if (findings & GLA_NOT_FINITE)
    return GLA_FALL_BACK("the matrix holds Inf or NaN");
  const gla_dense leading = gla_dense_block(gla_dense_view(*factor), 0, 0, order, order);
  return gla_copy_of(call, factor, leading);
}

gla_status gla_cholesky(gla_call *call, gla_matrix *factor, int64_t *failed_pivot, gla_matrix a,
                        gla_shape side) {
  if (!call->backend->dense->cholesky_leaf || gla_is_empty(a) || a.rows != a.cols)
    return GLA_FALL_BACK("the matrix is empty or not square, or there is no GPU");
  gla_matrix work;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_new_dense(call, &work, gla_common_type(a.type, a.type), a.rows, a.cols));
  gla_dense given = gla_dense_view(a);
  given.shape = side;
  GLA_TRY(gla_copy(call, gla_dense_view(work), given));
  work.shape = side;

  // A = R' * R is A.' = R.' * (R.')', so the upper factor is the lower one of the transposed view.
  GLA_TRY(run_recursion(call, failed_pivot,
                        gla_dense_view(side == GLA_LOWER ? work : gla_transposed(work))));
  if (*failed_pivot != 0)
    GLA_TRY(keep_leading_block(call, &work, a, *failed_pivot - 1));
  work.shape = side;
  *factor = work;
  return GLA_OK;
}
