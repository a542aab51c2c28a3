// SPDX-License-Identifier: GPL-3.0-or-later
// x = a \ b. Where our factors fall short Octave's are made, and where those do Octave solves.
#include "core/direct/direct.h"
#include "core/direct/factors.h"
#include "core/sparse/sparse.h"

typedef struct sparse_system {
  gla_matrix a, rows;
  gla_sparse_factors *f;
} sparse_system;

#define NEARLY_SINGULAR                                                                            \
  GLA_FALL_BACK("the sparse matrix is singular, nearly so, or very badly scaled")

static gla_status take_octaves_factors(gla_call *call, const sparse_system *s) {
  GLA_TRY(gla_factor_on_host(call, s->f, s->rows));
  return gla_keep_sparse_factors(call, s->f, s->a, gla_factors_kind(s->a));
}

static bool is_doubtful(const gla_sparse_factors *f) {
  return f->may_be_singular || f->is_badly_scaled;
}

static gla_status solve_plain(gla_call *call, gla_matrix *x, const void *system, gla_matrix b) {
  const sparse_system *const s = system;
  if (s->f->method == GLA_BY_CHOLESKY) // which is always backward stable
    return gla_apply_sparse_factors(call, x, s->f, b);
  double backward_error = 0;
  GLA_TRY(gla_solve_and_refine(call, x, &backward_error, s->f, s->rows, b, GLA_MOST_REFINEMENTS));
  if (backward_error <= GLA_ACCEPTED_ERROR)
    return GLA_OK;
  GLA_TRY(gla_require_finite(call, x));
  if (s->f->method == GLA_BY_OCTAVES_LU)
    return NEARLY_SINGULAR;
  GLA_TRY(take_octaves_factors(call, s));
  return is_doubtful(s->f) ? NEARLY_SINGULAR : solve_plain(call, x, s, b);
}

static gla_status solve(gla_call *call, gla_matrix *x, const sparse_system *s, gla_matrix b) {
  if (gla_is_empty(b))
    return gla_new_dense(call, x, GLA_DOUBLE, b.rows, b.cols);
  return gla_apply_to_columns(call, x,
                              (gla_column_action){solve_plain, s, s->f->type, s->a.conjugate}, b);
}

// Through the zeros of the fronts, Inf or NaN would reach unknowns that do not depend on them.
static gla_status prepare(gla_call *call, sparse_system *s, gla_matrix *b) {
  GLA_TRY(gla_require_direct(call, &s->a));
  GLA_TRY(gla_require_finite(call, b));
  GLA_TRY(gla_make_dense(call, b));
  return gla_find_sparse_factors(call, s->f, &s->rows, &s->a, false);
}

gla_status gla_direct_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b) {
  gla_sparse_factors f;
  sparse_system s = {a, .f = &f};
  GLA_TRY(prepare(call, &s, &b));
  // Pivots that were chosen within the fronts alone can make a sound matrix look doubtful.
  if (is_doubtful(&f) && (f.method == GLA_BY_LU || f.method == GLA_NO_METHOD))
    GLA_TRY(take_octaves_factors(call, &s));
  return is_doubtful(&f) ? NEARLY_SINGULAR : solve(call, x, &s, b);
}

gla_status gla_try_direct_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b) {
  gla_sparse_factors f;
  sparse_system s = {a, .f = &f};
  GLA_TRY(prepare(call, &s, &b));
  return f.may_be_singular ? NEARLY_SINGULAR : solve(call, x, &s, b);
}
