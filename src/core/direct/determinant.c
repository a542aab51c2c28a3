// SPDX-License-Identifier: GPL-3.0-or-later
// The pivots of a sparse matrix, where they can be trusted for its determinant.
#include "core/array/parts.h"
#include "core/direct/direct.h"
#include "core/direct/factors.h"
#include "core/sparse/sparse.h"

// Refinement mends a solution but not the pivots, so these factors must be accurate by themselves.
static gla_status check_lu(gla_call *call, const gla_sparse_factors *f, gla_matrix rows) {
  enum { MOST_ERROR = 1000 };
  gla_probe_result probe = {0};
  if (!f->has_zero_pivot)
    GLA_TRY(gla_probe_factors(call, &probe, f, rows, 0));
  return f->has_zero_pivot || probe.backward_error > MOST_ERROR
             ? GLA_FALL_BACK("the sparse matrix needs pivots from outside its fronts")
             : GLA_OK;
}

gla_status gla_direct_pivots(gla_call *call, gla_matrix *column, gla_matrix a) {
  GLA_TRY(gla_require_direct(call, &a));
  GLA_TRY(gla_find_shape(call, &a));
  if (a.shape != GLA_FULL)
    return gla_sparse_diagonal(call, column, a);
  gla_sparse_factors f;
  gla_matrix rows;
  GLA_TRY(gla_find_sparse_factors(call, &f, &rows, &a, true));
  if (f.may_be_singular || f.method == GLA_BY_OCTAVES_LU)
    return GLA_FALL_BACK("the sparse matrix is nearly singular, or needs pivots from outside its "
                         "fronts");
  gla_array parts[2] = {gla_array_of(f.parts[GLA_PIVOTS])}, both = parts[0];
  if (f.method == GLA_BY_LU) {
    GLA_TRY(check_lu(call, &f, rows));
    GLA_TRY(gla_with_number(call, &parts[1], GLA_POWER, gla_array_of(f.parts[GLA_ROW_SCALES]), -1));
    GLA_TRY(gla_concatenate(call, &both, parts, 2, 0, false));
  }
  *column = a.conjugate ? gla_conjugated(both.matrix) : both.matrix;
  return GLA_OK;
}
