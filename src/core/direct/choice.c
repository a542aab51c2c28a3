// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the method for a matrix, and keeping its factors in the cache.
#include <string.h>

#include "core/direct/factors.h"

gla_status gla_keep_sparse_factors(gla_call *call, const gla_sparse_factors *f, gla_matrix owner,
                                   gla_cached_kind kind) {
  gla_matrix all[GLA_FACTOR_PARTS + GLA_TABLES];
  memcpy(all, f->parts, sizeof f->parts);
  memcpy(all + GLA_FACTOR_PARTS, f->analysis.tables, sizeof f->analysis.tables);
  return gla_keep_record(call, owner, kind,
                         (gla_record){f, sizeof *f, all, GLA_FACTOR_PARTS + GLA_TABLES});
}

// A tiny pivot, which LU may have replaced, says little if it was only badly chosen. That was so if
// refinement makes up for it, with a right-hand side that a singular matrix could not reach.
static gla_status factor_by_lu(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                               const gla_structure *structure) {
  const double largest_safe_condition = 0x1p44;
  gla_probe_result probe;
  GLA_TRY(gla_factor_by_fronts(call, f, a, structure, GLA_FULL, GLA_LEAST_FILL));
  if (!f->may_be_singular && !f->is_badly_scaled)
    return GLA_OK;
  GLA_TRY(gla_probe_factors(call, &probe, f, a, GLA_MOST_REFINEMENTS));
  f->may_be_singular = probe.backward_error > GLA_ACCEPTED_ERROR;
  f->is_badly_scaled = probe.condition > largest_safe_condition;
  return GLA_OK;
}

static gla_status factorize(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                            const gla_structure *structure, bool needs_pivots) {
  if (structure->below + structure->above <= GLA_WIDEST_BAND && !needs_pivots)
    return gla_factor_band(call, f, a, structure);
  // With its rows in a scrambled order, the pattern of A + A' has nothing to do with A's factors.
  if (structure->diagonal < a.rows / 2 && structure->unmatched > a.storage->count / 2) {
    *f = (gla_sparse_factors){GLA_NO_METHOD, a.type, .may_be_singular = true};
    return GLA_OK;
  }
  if (structure->unequal == 0 && structure->positive == a.rows) {
    const struct gla_held *mark = call->held;
    GLA_TRY(gla_factor_by_fronts(call, f, a, structure, GLA_UPPER, GLA_LEAST_FILL));
    if (!f->has_zero_pivot)
      return GLA_OK;
    gla_discard_since(call, mark);
  }
  return factor_by_lu(call, f, a, structure);
}

static gla_status find_kept(gla_call *call, const gla_sparse_factors **f, gla_matrix a) {
  void *record = NULL;
  GLA_TRY(gla_find_record(call, &record, a, gla_factors_kind(a)));
  *f = record;
  return GLA_OK;
}

// The transpose of a Hermitian matrix is its conjugate, which needs no other copy or factors.
static gla_matrix as_stored(gla_matrix a) {
  return a.transposed ? gla_adjoint(a) : a;
}

gla_status gla_find_sparse_factors(gla_call *call, gla_sparse_factors *f, gla_matrix *rows,
                                   gla_matrix *a, bool needs_pivots) {
  const gla_sparse_factors *kept = NULL;
  gla_structure structure;
  GLA_TRY(gla_require_direct(call, a));
  gla_facts *const facts = &a->storage->facts;
  if (a->transposed && !facts->symmetry_known) {
    *rows = gla_transposed(*a);
    GLA_TRY(gla_prepare_rows(call, &structure, rows));
    facts->hermitian = structure.unequal == 0;
    facts->symmetry_known = true;
  }
  *rows = *a = facts->hermitian ? as_stored(*a) : *a;
  rows->conjugate = false;
  GLA_TRY(find_kept(call, &kept, *a));
  const bool serves = kept && !(needs_pivots && kept->method == GLA_BY_BAND);
  GLA_TRY(gla_prepare_rows(call, serves ? NULL : &structure, rows));
  if (serves) {
    *f = *kept;
    return GLA_OK;
  }
  GLA_TRY(factorize(call, f, *rows, &structure, needs_pivots));
  return gla_keep_sparse_factors(call, f, *a, gla_factors_kind(*a));
}
