// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/divisors.h"

#include <math.h>

#include "core/operators/triangle.h"
#include "core/solver/factors.h"
#include "gla/kronop.h"

gla_status gla_divide_by_steps(gla_call *call, gla_matrix *x, gla_matrix a, const gla_divisors *d,
                               bool transposed) {
  if (d->count == 0)
    return gla_divide_by_factor(call, x, gla_transposed_if(transposed, a));
  for (int i = 0; i < d->count; ++i) {
    const gla_matrix step = transposed ? gla_transposed(d->steps[d->count - 1 - i]) : d->steps[i];
    GLA_TRY(gla_divide_by_factor(call, x, step));
  }
  return GLA_OK;
}

// A zero stays, which gives the solution of least norm.
static gla_status invert_diagonal(gla_call *call, gla_divisors *d, gla_matrix a) {
  gla_diagonal_range range;
  double norm = 0;
  GLA_TRY(gla_factor_norm(call, &norm, a));
  GLA_TRY(gla_to_backend(call, &a));
  const gla_dense values = gla_values_view(a);
  GLA_TRY(call->backend->dense->measure_diagonal(&values, &range));
  d->rcond = range.smallest == 0 ? 0 : range.smallest / norm;
  const gla_recipe ones = {.type = gla_real_type(a.type), .constant = 1};
  GLA_TRY(gla_create(call, &d->inverse, ones, a.rows, 1));
  GLA_TRY(gla_divide_by_factor(call, &d->inverse, a));
  d->inverse = gla_on_diagonal(d->inverse, a.rows, a.rows);
  return GLA_OK;
}

static gla_status invert_square(gla_call *call, gla_matrix *inverse, gla_matrix a) {
  GLA_TRY(gla_make_dense(call, &a));
  const gla_status status = gla_invert_by_factors(call, inverse, NULL, a, GLA_FULL);
  return status == GLA_UNSUPPORTED ? gla_ask_octave(call, "inv", inverse, 1, &a, 1) : status;
}

// pinv (A) = pinv (A.').', so the identity has the order of the shorter side.
static gla_status invert_rectangle(gla_call *call, gla_matrix *inverse, gla_matrix a) {
  const bool is_tall = a.rows > a.cols;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_new_identity(call, inverse, a.type, gla_min(a.rows, a.cols)));
  GLA_TRY(gla_make_dense(call, inverse));
  GLA_TRY(gla_divide_by_factor(call, inverse, gla_transposed_if(is_tall, a)));
  *inverse = gla_transposed_if(is_tall, *inverse);
  return GLA_OK;
}

static gla_status invert_full(gla_call *call, gla_divisors *d, gla_matrix a) {
  const gla_backend *place = NULL;
  GLA_TRY(gla_choose_solver(call, &place, GLA_LU, a.rows, a.cols));
  if (a.rows == a.cols)
    GLA_TRY_ON(call, place, invert_square(call, &d->inverse, a));
  else
    GLA_TRY(invert_rectangle(call, &d->inverse, a));
  double norms[2];
  GLA_TRY(gla_factor_norm(call, &norms[0], a));
  GLA_TRY_ON(call, d->inverse.storage->backend, gla_factor_norm(call, &norms[1], d->inverse));
  d->rcond = isinf(norms[1]) ? 0 : 1 / (norms[0] * norms[1]);
  return gla_to_backend(call, &d->inverse);
}

typedef struct sparse_factor {
  gla_matrix a;
  const gla_divisors *divisors;
} sparse_factor;

static gla_status divide_for_estimate(gla_call *call, gla_matrix *x, const void *factors,
                                      bool adjoint) {
  const sparse_factor *const f = factors;
  *x = adjoint ? gla_conjugated(*x) : *x;
  GLA_TRY(gla_divide_by_steps(call, x, f->a, f->divisors, adjoint));
  *x = adjoint ? gla_conjugated(*x) : *x;
  return GLA_OK;
}

// With a zero pivot the factor itself divides, which leaves least squares to Octave.
static gla_status factor_sparse(gla_call *call, gla_divisors *d, gla_matrix a) {
  enum { UPPER_STEP = 2 };
  GLA_TRY(gla_find_shape(call, &a));
  gla_masked pivots = {a, false};
  if (a.shape == GLA_FULL) {
    gla_describe_fallback("only the host has the LU factors of an operator's large sparse factor");
    d->count = GLA_MOST_DIVISORS;
    GLA_TRY(gla_ask_octave(call, "sparse_lu", d->steps, d->count, &a, 1));
    pivots.matrix = d->steps[UPPER_STEP];
  }
  gla_diagonal_range range;
  GLA_TRY(gla_measure_diagonal(call, &range, pivots));
  if (range.smallest == 0) {
    *d = (gla_divisors){.rcond = 0};
    return GLA_OK;
  }
  const sparse_factor f = {a, d};
  return gla_estimate_rcond(call, &d->rcond, (gla_masked){a, false},
                            (gla_inverse){divide_for_estimate, &f}, 0);
}

static gla_status make(gla_call *call, gla_divisors *d, gla_matrix a) {
  *d = (gla_divisors){.has_inverse =
                          gla_max(a.rows, a.cols) <= GLA_SMALL_ORDER || !gla_is_sparse(a)};
  if (d->has_inverse)
    return invert_full(call, d, a);
  return a.rows == a.cols ? factor_sparse(call, d, a) : GLA_OK;
}

// The record is that of one view of the storage.
typedef struct kept_divisors {
  bool transposed, conjugate;
  gla_divisors divisors;
} kept_divisors;

gla_status gla_find_divisors(gla_call *call, gla_divisors *out, gla_matrix a) {
  *out = (gla_divisors){.has_inverse = true, .inverse = gla_transposed(a), .rcond = 1};
  if (gla_is_identity(a) || a.kind == GLA_KIND_PERMUTATION)
    return GLA_OK;
  if (a.kind == GLA_KIND_DIAGONAL)
    return invert_diagonal(call, out, a);

  void *record = NULL;
  GLA_TRY(gla_find_record(call, &record, a, GLA_CACHED_DIVISORS));
  const kept_divisors *const found = record;
  const bool is_kept =
      found && found->transposed == a.transposed && found->conjugate == a.conjugate;
  if (is_kept)
    *out = found->divisors;
  else
    GLA_TRY(make(call, out, a));
  gla_matrix matrices[GLA_MOST_DIVISORS + 1] = {out->inverse};
  for (int i = 0; i < out->count; ++i)
    matrices[i + 1] = out->steps[i];
  for (int i = 0; i <= out->count; ++i)
    GLA_TRY(gla_hold(call, matrices[i]));
  const kept_divisors kept = {a.transposed, a.conjugate, *out};
  return is_kept ? GLA_OK
                 : gla_keep_record(call, a, GLA_CACHED_DIVISORS,
                                   (gla_record){&kept, sizeof kept, matrices, out->count + 1});
}
