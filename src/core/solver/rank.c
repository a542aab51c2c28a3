// SPDX-License-Identifier: GPL-3.0-or-later
// What the singular values tell: the 2-norm, the rank and the pseudo-inverse.
#include <math.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

static double default_share(gla_matrix a) {
  return (double)gla_max(a.rows, a.cols) * gla_epsilon(a.type);
}

// Octave compares single values with a single tolerance.
static double rounded_for(gla_matrix a, double tolerance) {
  return gla_is_single(a.type) ? (float)tolerance : tolerance;
}

// Octave's norm and pinv give NaN for a matrix with Inf or NaN, where its LAPACK gets that far.
static gla_status is_finite(gla_call *call, bool *finite, gla_matrix *a) {
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, a));
  *finite = !(findings & GLA_NOT_FINITE);
  return GLA_OK;
}

gla_status gla_spectral_norm(gla_call *call, gla_matrix *norm, gla_matrix a) {
  if (a.type == GLA_LOGICAL)
    return GLA_FALL_BACK("the matrix is logical; use double (A)");
  bool finite = false;
  GLA_TRY(is_finite(call, &finite, &a));
  if (!finite)
    return gla_new_number(call, norm, gla_real_type(a.type), NAN);
  gla_array largest;
  gla_matrix values = a;
  if (a.kind != GLA_KIND_DIAGONAL)
    GLA_TRY(gla_singular_values(call, &values, a));
  GLA_TRY(gla_reduce_all(call, &largest, GLA_LARGEST_MODULUS, gla_array_of(values)));
  *norm = largest.matrix;
  return GLA_OK;
}

gla_status gla_rank(gla_call *call, int64_t *rank, gla_matrix a, const double *tolerance) {
  gla_matrix values;
  GLA_TRY(gla_singular_values(call, &values, a));
  GLA_TRY(gla_to_host(call, &values));
  const double bound =
      rounded_for(a, tolerance ? *tolerance : default_share(a) * gla_value_at(values, 0));
  *rank = 0;
  while (*rank < values.rows && gla_value_at(values, *rank) > bound)
    ++*rank;
  return GLA_OK;
}

int64_t gla_count_reaching(gla_matrix values, double bound) {
  bound = rounded_for(values, bound);
  if (bound == 0)
    bound = gla_realmin(values.type);
  int64_t count = 0;
  while (count < values.rows && gla_value_at(values, count) >= bound)
    ++count;
  return count;
}

// pinv (A) = V / S * U', where a diagonal divisor makes 0 of the columns that meet its zeros.
gla_status gla_split_pseudo_inverse(gla_call *call, gla_matrix *left, gla_matrix *right,
                                    gla_svd_factors f, int64_t rank) {
  const int64_t count = f.values.rows;
  const gla_dense dropped = gla_dense_block(gla_values_view(f.values), rank, 0, count - rank, 1);
  GLA_TRY(call->host->memory->clear(dropped.data, dropped.rows * gla_type_size(dropped.type)));

  *left = gla_adjoint(f.u);
  GLA_TRY(gla_to_backend(call, left));
  if (rank == 0)
    return gla_new_zeros(call, right, f.v.type, f.v.rows, count);
  return gla_array_scale(call, right, GLA_RIGHT_DIVIDE, f.v,
                         gla_on_diagonal(f.values, count, count));
}

// D \ I is the pseudo-inverse of a diagonal D, once its small entries are 0.
static gla_status of_diagonal(gla_call *call, gla_matrix *out, gla_matrix d, double tolerance) {
  GLA_TRY(gla_require_finite(call, &d));
  const gla_array values = gla_diagonal_values(d);
  gla_array kept;
  GLA_TRY(gla_array_map1(call, &kept, GLA_ABS, values));
  GLA_TRY(gla_with_number(call, &kept, GLA_GREATER_EQUAL, kept, tolerance));
  GLA_TRY(gla_array_map2(call, &kept, GLA_TIMES, kept, values));
  return gla_divide_identity(call, out, gla_on_diagonal(kept.matrix, d.rows, d.cols));
}

gla_status gla_pseudo_inverse(gla_call *call, gla_matrix *out, gla_matrix a,
                              const double *tolerance) {
  GLA_TRY(gla_require_solver(call, a));
  if (a.type == GLA_LOGICAL || (tolerance && !(*tolerance >= 0)))
    return GLA_FALL_BACK("the matrix is logical, or the tolerance negative or NaN");
  *out = gla_transposed(a);
  if (a.kind == GLA_KIND_PERMUTATION)
    return GLA_OK;
  const double given = tolerance ? *tolerance : 0;
  if (a.kind == GLA_KIND_DIAGONAL) // for which Octave's default tolerance is 0
    return of_diagonal(call, out, a, given);
  bool finite = false;
  GLA_TRY(is_finite(call, &finite, &a));
  if (!finite) {
    const gla_recipe not_a_number = {.type = gla_real_type(a.type), .constant = NAN};
    GLA_TRY(gla_create(call, out, not_a_number, a.cols, a.rows));
    return gla_convert(call, out, a.type);
  }
  gla_svd_factors f;
  gla_matrix left, right;
  GLA_TRY(gla_svd_to_invert(call, &f, a));
  const double bound = given > 0 ? given : default_share(a) * gla_value_at(f.values, 0);
  GLA_TRY(gla_split_pseudo_inverse(call, &left, &right, f, gla_count_reaching(f.values, bound)));
  return gla_dense_product(call, out, right, gla_whole, left, gla_whole);
}
