// SPDX-License-Identifier: GPL-3.0-or-later
// chol of a sparse matrix. The factor keeps its fronts in the cache, for fast solves.
#include "core/direct/direct.h"
#include "core/direct/factors.h"
#include "core/reorder/reorder.h"
#include "core/sparse/sparse.h"

#define NOT_DEFINITE GLA_FALL_BACK("the sparse matrix is not positive definite, or only just")

// L as a sparse matrix, with its rows and columns in the order of elimination.
static gla_status write_out(gla_call *call, gla_matrix *l, const gla_sparse_factors *f) {
  const int64_t order = f->analysis.tree.order;
  GLA_TRY(gla_new_sparse(call, l, f->type, order, order, f->analysis.entries));
  const gla_csr columns = gla_csr_view(*l);
  GLA_TRY(call->backend->direct->write_factor(&columns, &f->fronts));
  *l = gla_transposed(*l);
  return gla_finish_sparse(call, l);
}

// The upper triangle of a matrix that is stored by columns is the lower one of its adjoint.
static gla_status factor_upper(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                               gla_ordering ordering) {
  const gla_shape part = a.transposed ? GLA_LOWER : GLA_UPPER;
  gla_structure structure;
  a = a.transposed ? gla_adjoint(a) : a;
  GLA_TRY(gla_prepare_rows(call, &structure, &a));
  if (structure.positive < a.rows)
    return NOT_DEFINITE;
  GLA_TRY(gla_factor_by_fronts(call, f, a, &structure, part, ordering));
  return f->may_be_singular ? NOT_DEFINITE : GLA_OK;
}

// Fronts reorder the unknowns only within the elimination tree, which leaves L's entries the same.
gla_status gla_sparse_cholesky(gla_call *call, gla_matrix *l, gla_matrix *p, gla_matrix a) {
  gla_sparse_factors f;
  GLA_TRY(gla_require_direct(call, &a));
  GLA_TRY(factor_upper(call, &f, a, p ? GLA_LEAST_FILL : GLA_AS_GIVEN));
  GLA_TRY(write_out(call, l, &f));
  if (p) {
    *p = f.analysis.tables[GLA_UNKNOWNS];
    f.fronts.tree.unknowns = NULL;
  } else {
    const gla_matrix back = gla_transposed(f.analysis.tables[GLA_UNKNOWNS]);
    GLA_TRY(gla_reorder(call, l, *l, &back, &back));
  }
  l->shape = GLA_LOWER;
  return gla_keep_sparse_factors(call, &f, *l, GLA_CACHED_FRONTS);
}

typedef struct triangle {
  const gla_fronts *fronts;
  gla_shape shape;
} triangle;

static gla_status sweep(gla_call *call, gla_matrix *x, const void *context, gla_matrix b) {
  const triangle *const t = context;
  GLA_TRY(gla_new_dense(call, x, b.type, b.rows, b.cols));
  const gla_dense to = gla_dense_view(*x), from = gla_dense_view(b);
  return call->backend->direct->sweep(&to, t->fronts, t->shape, &from);
}

gla_status gla_substitute_by_fronts(gla_call *call, bool *is_done, gla_matrix *x, gla_matrix t,
                                    gla_matrix b) {
  void *record = NULL;
  unsigned findings = 0;
  if (gla_find_cached(t.storage, GLA_CACHED_FRONTS)) {
    GLA_TRY(gla_find_record(call, &record, t, GLA_CACHED_FRONTS));
    GLA_TRY(gla_survey(call, &findings, &b));
  }
  *is_done = record && !(findings & GLA_NOT_FINITE);
  if (!*is_done)
    return GLA_OK;
  // The upper sweep is with L', and the storage holds L unconjugated.
  const gla_sparse_factors *const f = record;
  const triangle side = {&f->fronts, t.shape & GLA_LOWER ? GLA_LOWER : GLA_UPPER};
  const bool conjugate = t.conjugate != (side.shape == GLA_UPPER);
  return gla_apply_to_columns(call, x, (gla_column_action){sweep, &side, f->type, conjugate}, b);
}
