// SPDX-License-Identifier: GPL-3.0-or-later
// A solve with sparse factors, and its iterative refinement.
#include <float.h>
#include <math.h>

#include "core/array/parts.h"
#include "core/dense/dense.h"
#include "core/direct/factors.h"
#include "core/reorder/reorder.h"
#include "core/sparse/sparse.h"

static gla_status apply_octaves(gla_call *call, gla_matrix *x, const gla_matrix *parts,
                                gla_matrix b) {
  gla_array scaled;
  GLA_TRY(gla_array_map2(call, &scaled, GLA_TIMES, gla_array_of(parts[GLA_ROW_SCALES]),
                         gla_array_of(b)));
  GLA_TRY(gla_permutation_product(call, x, parts[GLA_P], scaled.matrix));
  GLA_TRY(gla_sparse_substitute(call, x, parts[GLA_L], *x));
  GLA_TRY(gla_sparse_substitute(call, x, parts[GLA_U], *x));
  GLA_TRY(gla_permutation_product(call, x, parts[GLA_Q], *x));
  return gla_make_plain(call, x);
}

gla_status gla_apply_sparse_factors(gla_call *call, gla_matrix *x, const gla_sparse_factors *f,
                                    gla_matrix b) {
  if (f->method == GLA_BY_OCTAVES_LU)
    return apply_octaves(call, x, f->parts, b);
  const gla_direct_ops *const ops = call->backend->direct;
  GLA_TRY(gla_new_dense(call, x, b.type, b.rows, b.cols));
  const gla_dense to = gla_dense_view(*x), from = gla_dense_view(b);
  if (f->method == GLA_BY_BAND)
    return ops->solve_band(&to, &f->band, &from);
  GLA_TRY(ops->sweep(&to, &f->fronts, GLA_LOWER, &from));
  return ops->sweep(&to, &f->fronts, GLA_UPPER, &to);
}

// In units of eps, for the worst column. Either bounds norm (r) / (norm (A) * norm (x) + norm (b)).
typedef struct backward_errors {
  double componentwise, normwise;
} backward_errors;

static double worse(double a, double b) {
  return isnan(b) ? INFINITY : fmax(a, b);
}

static gla_status find_residual(gla_call *call, gla_matrix *r, backward_errors *errors,
                                gla_matrix a, gla_matrix x, gla_matrix b) {
  gla_matrix sizes;
  GLA_TRY(gla_new_dense(call, r, b.type, b.rows, b.cols));
  GLA_TRY(
      gla_new_dense(call, &sizes, GLA_DOUBLE, sizeof(gla_residual_sizes) / sizeof(double), b.cols));
  const gla_csr rows = gla_csr_view(a);
  const gla_dense views[] = {gla_dense_view(*r), gla_dense_view(x), gla_dense_view(b)};
  GLA_TRY(call->backend->direct->residual(&views[0], gla_values_view(sizes).data, &rows, &views[1],
                                          &views[2]));
  GLA_TRY(gla_download(call, &sizes));
  const gla_residual_sizes *const found = gla_values_view(sizes).data;
  *errors = (backward_errors){0};
  for (const gla_residual_sizes *column = found; column < found + b.cols; ++column) {
    const double componentwise = worse(0, column->componentwise / DBL_EPSILON);
    const double normwise = worse(0, column->scaled / column->solution / DBL_EPSILON);
    errors->componentwise = fmax(errors->componentwise, componentwise);
    errors->normwise = fmax(errors->normwise, fmin(componentwise, normwise));
  }
  return GLA_OK;
}

// Only the componentwise error shows the small entries of x. It cannot always be made small, as
// where x should have zeros, so refinement also ends when neither error has halved.
gla_status gla_solve_and_refine(gla_call *call, gla_matrix *x, double *backward_error,
                                const gla_sparse_factors *f, gla_matrix a, gla_matrix b,
                                int most_steps) {
  const struct gla_held *mark = call->held;
  backward_errors last = {INFINITY, INFINITY}, now;
  GLA_TRY(gla_apply_sparse_factors(call, x, f, b));
  for (int step = 0;; ++step, last = now) {
    gla_matrix r;
    gla_array sum;
    GLA_TRY(find_residual(call, &r, &now, a, *x, b));
    *backward_error = now.normwise;
    const bool gains = now.componentwise < last.componentwise / 2 ||
                       (now.normwise > GLA_ACCEPTED_ERROR && now.normwise < last.normwise / 2);
    const bool is_enough = now.componentwise <= GLA_ACCEPTED_ERROR && (step > 0 || !f->must_refine);
    if (is_enough || !gains || step == most_steps)
      return GLA_OK;
    GLA_TRY(gla_apply_sparse_factors(call, &r, f, r));
    GLA_TRY(gla_array_map2(call, &sum, GLA_PLUS, gla_array_of(*x), gla_array_of(r)));
    *x = sum.matrix;
    GLA_TRY(gla_discard_all_but(call, mark, *x));
  }
}

gla_status gla_probe_factors(gla_call *call, gla_probe_result *result, const gla_sparse_factors *f,
                             gla_matrix a, int most_steps) {
  const struct gla_held *mark = call->held;
  gla_matrix probe, x;
  gla_array b;
  GLA_TRY(gla_new_probe(call, &probe, f->type, a.rows));
  GLA_TRY(gla_array_map2(call, &b, GLA_DIVIDE, gla_array_of(probe),
                         gla_array_of(f->parts[GLA_ROW_SCALES])));
  GLA_TRY(gla_solve_and_refine(call, &x, &result->backward_error, f, a, b.matrix, most_steps));
  GLA_TRY(gla_reduce_to_number(call, &result->condition, GLA_LARGEST_MODULUS, gla_array_of(x)));
  gla_discard_since(call, mark);
  return GLA_OK;
}
