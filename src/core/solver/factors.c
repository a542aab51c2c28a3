// SPDX-License-Identifier: GPL-3.0-or-later
// Solving with factors.
#include "core/solver/factors.h"

#include "core/reorder/reorder.h"

static gla_status take_step(gla_call *call, gla_matrix *x, gla_step step, gla_matrix b) {
  const gla_matrix by = step.by.matrix;
  if (by.kind == GLA_KIND_PERMUTATION)
    return gla_permutation_product(call, x, by, b);
  if (!step.divides)
    return gla_dense_product(call, x, by, gla_whole, b, gla_whole);
  const gla_type type = gla_common_type(by.type, b.type);
  if (type != by.type)
    GLA_TRY(gla_write_out(call, &step.by.matrix, step.by, type));
  GLA_TRY(gla_dense_substitute(call, x, step.by, b, false));
  if (type != by.type)
    gla_discard(call, step.by.matrix);
  return GLA_OK;
}

gla_status gla_apply_factors(gla_call *call, gla_matrix *x, const gla_factors *f, gla_matrix b) {
  GLA_TRY(gla_make_dense(call, &b));
  *x = b;
  for (int i = 0; i < f->count; ++i) {
    const gla_matrix previous = *x;
    GLA_TRY(take_step(call, x, f->steps[i], previous));
    if (i > 0)
      gla_discard(call, previous);
  }
  return GLA_OK;
}

// A permutation does not change the norm of the inverse.
static gla_status divide_by_triangles(gla_call *call, gla_matrix *x, const void *factors,
                                      bool adjoint) {
  const gla_factors *f = factors;
  const gla_dense column = gla_dense_view(*x);
  for (int i = 0; i < f->count; ++i) {
    const gla_step step = f->steps[adjoint ? f->count - 1 - i : i];
    if (step.divides)
      GLA_TRY(gla_solve_in_place(call->backend->dense,
                                 gla_masked_view(adjoint ? gla_masked_adjoint(step.by) : step.by),
                                 column));
  }
  return GLA_OK;
}

gla_status gla_estimate_from_factors(gla_call *call, gla_factors *f, gla_masked a, double enough) {
  return gla_estimate_rcond(call, &f->rcond, a, (gla_inverse){divide_by_triangles, f}, enough);
}
