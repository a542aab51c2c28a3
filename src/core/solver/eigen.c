// SPDX-License-Identifier: GPL-3.0-or-later
// The eigenvalues and eigenvectors of a Hermitian matrix, or of a definite pair.
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

gla_status gla_is_hermitian(gla_call *call, bool *hermitian, gla_matrix a) {
  GLA_TRY(gla_require_gpu(call, a));
  if (a.type == GLA_LOGICAL)
    return GLA_FALL_BACK("the matrix is logical; use double (A)");
  *hermitian = false;
  if (a.rows != a.cols)
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, &a));
  const gla_dense view = gla_dense_view(a);
  return call->backend->dense->is_hermitian(&view, hermitian);
}

// Narrows it too, since a real matrix has real eigenvectors.
static gla_status require_hermitian(gla_call *call, gla_matrix *a) {
  bool hermitian = false;
  GLA_TRY(gla_require_gpu(call, *a));
  GLA_TRY(gla_narrow(call, a));
  GLA_TRY(gla_make_dense(call, a));
  GLA_TRY(gla_is_hermitian(call, &hermitian, *a));
  return hermitian ? GLA_OK : GLA_FALL_BACK("the matrix is not Hermitian");
}

static gla_status decompose(gla_call *call, gla_matrix *values, gla_matrix *vectors, gla_matrix a) {
  bool is_graded = false;
  gla_matrix unwanted;
  GLA_TRY(gla_is_graded(call, &is_graded, a, 0));
  if (is_graded && !vectors)
    vectors = &unwanted;
  GLA_TRY(gla_normwise_eigen(call, values, vectors, a));
  if (is_graded)
    GLA_TRY(gla_refine_small_eigenvalues(call, values, vectors, a));
  // In a cluster, refined values and cuSOLVER's can be out of order by a rounding error.
  gla_array ascending;
  GLA_TRY(gla_scan(call, &ascending, NULL, GLA_MAXIMUM, gla_array_of(*values), 0));
  *values = ascending.matrix;
  return GLA_OK;
}

gla_status gla_hermitian_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                               gla_matrix a) {
  GLA_TRY(require_hermitian(call, &a));
  return decompose(call, values, vectors, a);
}

gla_status gla_divide_on_both_sides(gla_call *call, gla_matrix *c, gla_masked l, gla_matrix a) {
  GLA_TRY(gla_dense_substitute(call, c, l, a, false));
  const gla_dense view = gla_dense_view(*c);
  GLA_TRY(gla_solve_in_place(call->backend->dense, gla_dense_view(gla_conjugated(l.matrix)),
                             gla_dense_transposed(view)));
  return call->backend->dense->mirror(&view, true);
}

// With B = L * L', the pair has the eigenvalues of C = L \ A / L', and V = L' \ (C's eigenvectors).
gla_status gla_definite_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors, gla_matrix a,
                              gla_matrix b) {
  if (a.rows != b.rows)
    return GLA_FALL_BACK("the sizes of A and B differ");
  if (gla_is_single(b.type) && !gla_is_single(a.type)) // Octave 7 then takes the precision of A
    return GLA_FALL_BACK("B is single and A is double; give them one class");
  GLA_TRY(require_hermitian(call, &a));
  GLA_TRY(require_hermitian(call, &b));
  GLA_TRY(gla_require_finite(call, &b));
  GLA_TRY(gla_convert(call, &b, gla_common_type(a.type, b.type)));
  gla_masked l = {0};
  int64_t failed_pivot = 0;
  GLA_TRY(gla_cholesky(call, &l.matrix, &failed_pivot, b, GLA_LOWER));
  if (failed_pivot != 0)
    return GLA_FALL_BACK("B is not positive definite");

  gla_matrix c;
  GLA_TRY(gla_divide_on_both_sides(call, &c, l, a));
  GLA_TRY(decompose(call, values, vectors, c));
  if (!vectors)
    return GLA_OK;
  GLA_TRY(gla_dense_substitute(call, vectors, gla_masked_adjoint(l), *vectors, false));
  return GLA_OK;
}
