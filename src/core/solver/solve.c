// SPDX-License-Identifier: GPL-3.0-or-later
// x = a \ b for a full matrix a.
#include "core/solver/factors.h"

gla_status gla_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b) {
  const gla_type type = gla_common_type(a.type, b.type);
  if (!gla_is_sparse(a) && (gla_is_empty(a) || gla_is_empty(b)))
    return gla_new_zeros(call, x, gla_real_type(type), a.cols, b.cols);
  GLA_TRY(gla_require_solver(call, a));
  gla_factors f;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_factorize_for_solve(call, &f, a, gla_is_single(type)));
  if (a.rows == a.cols)
    gla_warn_of_condition(call, &f);
  return gla_apply_factors(call, x, &f, b);
}
