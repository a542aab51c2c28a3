// SPDX-License-Identifier: GPL-3.0-or-later
// x = a \ b for a full matrix a.
#include <math.h>

#include "core/solver/factors.h"

// x += a \ (b - a * x). Q' * b is rounded relative to all of b, which swamps the part that a large
// offset or a heavy row leaves to the other unknowns. The residual has lost that bulk.
static gla_status refine(gla_call *call, gla_matrix *x, const gla_factors *f, gla_matrix a,
                         gla_matrix b) {
  gla_matrix fitted, correction;
  gla_array residual, sum;
  GLA_TRY(gla_dense_product(call, &fitted, a, gla_whole, *x, gla_whole));
  GLA_TRY(gla_array_map2(call, &residual, GLA_MINUS, gla_array_of(b), gla_array_of(fitted)));
  gla_discard(call, fitted);
  GLA_TRY(gla_apply_factors(call, &correction, f, residual.matrix));
  GLA_TRY(gla_array_map2(call, &sum, GLA_PLUS, gla_array_of(*x), gla_array_of(correction)));
  *x = sum.matrix;
  return GLA_OK;
}

gla_status gla_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b) {
  const gla_type type = gla_common_type(a.type, b.type);
  if (!gla_is_sparse(a) && (gla_is_empty(a) || gla_is_empty(b)))
    return gla_new_zeros(call, x, gla_real_type(type), a.cols, b.cols);
  GLA_TRY(gla_require_solver(call, a));
  gla_factors f;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_make_dense(call, &b));
  GLA_TRY(gla_factorize_for_solve(call, &f, a, gla_is_single(type)));
  if (a.rows == a.cols && !isnan(f.rcond))
    gla_warn_of_condition(call, f.rcond, f.type);
  GLA_TRY(gla_apply_factors(call, x, &f, b));
  return a.rows != a.cols || f.is_singular ? refine(call, x, &f, a, b) : GLA_OK;
}
