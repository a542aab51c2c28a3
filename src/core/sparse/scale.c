// SPDX-License-Identifier: GPL-3.0-or-later
// The cases of *, \ and / that only scale the entries of a sparse matrix, or by a sparse scalar.
#include "core/sparse/parts.h"

// Whether `factor` scales the entries of the sparse `a` from that side.
static bool scales(gla_matrix factor, gla_matrix a, gla_side where) {
  const int64_t order = where == GLA_ON_THE_LEFT ? a.rows : a.cols;
  return gla_is_sparse(a) &&
         (gla_is_scalar(factor) || (factor.kind == GLA_KIND_DIAGONAL && factor.rows == order &&
                                    factor.cols == order && !gla_is_scalar(a)));
}

// A sparse scalar, such as a trace, acts as a full one. `other` is the operand that it scales.
static gla_status by_sparse_scalar(gla_call *call, gla_matrix *out, gla_scaling scaling,
                                   gla_matrix scalar, gla_matrix other) {
  if (!gla_is_scalar(scalar))
    return GLA_FALL_BACK("the diagonal factor of a sparse matrix is not square; try sparse (D)");
  if (gla_is_sparse(other))
    return gla_map_stored(call, out, scaling == GLA_MULTIPLY ? GLA_TIMES : GLA_DIVIDE, other,
                          scalar, GLA_ON_THE_RIGHT);
  GLA_TRY(gla_make_dense(call, &scalar));
  return gla_array_scale(call, out, scaling, other, scalar);
}

static gla_status quotient(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix divisor,
                           gla_side where) {
  if (!gla_is_sparse(divisor) && !scales(divisor, a, where))
    return GLA_FALL_BACK("the diagonal divisor of a sparse matrix is not square");
  if (!gla_is_sparse(divisor))
    return gla_map_stored(call, out, gla_is_scalar(divisor) ? GLA_DIVIDE : GLA_DIVIDE_OR_ZERO, a,
                          divisor, where);
  if (!gla_is_sparse(a) &&
      (gla_is_scalar(a) || a.kind != GLA_KIND_DENSE)) // Octave changes their kind
    return GLA_FALL_BACK("a scalar or diagonal matrix is divided by a sparse scalar; try full (S)");
  return by_sparse_scalar(call, out, GLA_RIGHT_DIVIDE, divisor, a);
}

gla_status gla_sparse_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                            gla_matrix b) {
  if (scaling == GLA_LEFT_DIVIDE)
    return quotient(call, out, b, a, GLA_ON_THE_LEFT);
  if (scaling == GLA_RIGHT_DIVIDE)
    return quotient(call, out, a, b, GLA_ON_THE_RIGHT);
  GLA_TRY(gla_check_sparse_scalar(call, &a, &b));
  if (scales(a, b, GLA_ON_THE_LEFT))
    return gla_map_stored(call, out, GLA_TIMES, b, a, GLA_ON_THE_LEFT);
  if (scales(b, a, GLA_ON_THE_RIGHT))
    return gla_map_stored(call, out, GLA_TIMES, a, b, GLA_ON_THE_RIGHT);
  return gla_is_sparse(a) ? by_sparse_scalar(call, out, scaling, a, b)
                          : by_sparse_scalar(call, out, scaling, b, a);
}
