// SPDX-License-Identifier: GPL-3.0-or-later
// P * A = L * U, with partial pivoting.
#include <stddef.h>

#include "core/reorder/reorder.h"
#include "core/solver/parts.h"

// Where the rows end up is worked out on the host, since each swap depends on those before it.
static gla_status new_host_permutation(gla_call *call, gla_matrix *p, int64_t **rows,
                                       int64_t order) {
  GLA_TRY_ON(call, call->host, gla_new_permutation(call, p, order));
  *rows = gla_positions_view(*p).data;
  for (int64_t i = 0; i < order; ++i)
    (*rows)[i] = i;
  return GLA_OK;
}

gla_status gla_factor_lu(gla_call *call, gla_lu_factors *lu, gla_matrix a) {
  const int64_t count = gla_min(a.rows, a.cols);
  gla_matrix room;
  int64_t *swaps = NULL;
  int64_t *rows = NULL;
  *lu = (gla_lu_factors){0};
  GLA_TRY(gla_working_copy(call, &lu->packed, a));
  GLA_TRY(new_host_permutation(call, &room, &swaps, count));
  GLA_TRY(new_host_permutation(call, &lu->p, &rows, a.rows));
  const gla_dense packed = gla_dense_view(lu->packed);
  GLA_TRY(call->backend->solver->lu(&packed, swaps, &lu->has_zero_pivot));
  for (int64_t i = 0; i < count; ++i) {
    const int64_t other = swaps[i] - 1;
    if (other < i || other >= a.rows) // a search among NaN may find anything
      return GLA_FALL_BACK("the factors overflow");
    const int64_t row = rows[other];
    rows[other] = rows[i];
    rows[i] = row;
    lu->is_odd ^= other != i;
  }
  return call->backend->solver->lu_may_race ? gla_check_lu(call, lu, a) : GLA_OK;
}

static gla_status as_vector(gla_call *call, gla_matrix *vector, gla_matrix p) {
  GLA_TRY(gla_to_backend(call, &p));
  GLA_TRY(gla_new_dense(call, vector, GLA_DOUBLE, p.rows, 1));
  const gla_positions rows = gla_positions_view(p);
  return call->backend->reorder->format(gla_values_view(*vector).data, &rows);
}

gla_status gla_lu(gla_call *call, gla_matrix outputs[3], gla_matrix a, gla_lu_form form) {
  const gla_backend *solver = NULL;
  gla_lu_factors lu;
  GLA_TRY(gla_require_solver(call, a));
  GLA_TRY(gla_open_solver(call, &solver, GLA_LU, a.rows, a.cols));
  GLA_TRY_ON(call, solver, gla_factor_lu(call, &lu, a));

  GLA_TRY(gla_to_backend(call, &lu.packed));
  outputs[0] = lu.packed;
  if (form == GLA_LU_PACKED)
    return GLA_OK;
  GLA_TRY(gla_unpack_lu(call, &outputs[0], lu.packed, GLA_LOWER));
  GLA_TRY(gla_unpack_lu(call, &outputs[1], lu.packed, GLA_UPPER));
  outputs[2] = lu.p;
  if (form == GLA_LU_PERMUTED)
    return gla_permutation_product(call, &outputs[0], gla_transposed(lu.p), outputs[0]);
  return form == GLA_LU_VECTOR || a.rows == 1 ? as_vector(call, &outputs[2], lu.p) : GLA_OK;
}
