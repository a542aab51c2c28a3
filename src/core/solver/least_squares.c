// SPDX-License-Identifier: GPL-3.0-or-later
// The least-squares solution of least norm. For a tall A = Q * R, pinv (A) = pinv (R) * Q'.
//
// The hard part is the rank. A small singular value may be what rounding has made of a zero, or be
// real, as with columns in unlike units, heavy rows and polynomials of high degree.
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/factors.h"

// The largest share of the norm that the factorisation's rounding makes of a zero singular value.
static double noise_level(gla_matrix tall) {
  const double most = gla_is_single(tall.type) ? 1e-6 : 1e-12;
  return fmin((double)gla_max(tall.rows, 8) * gla_epsilon(tall.type), most);
}

// Householder's method errs in each column relative to that column, so their sizes do not count.
static gla_status has_clearly_full_rank(gla_call *call, bool *is_full, gla_matrix r, double noise) {
  const double doubtful = 4 * noise; // the estimate is for another norm
  gla_array scaled;
  GLA_TRY(gla_column_scales(call, &scaled, r));
  GLA_TRY(gla_array_map2(call, &scaled, GLA_DIVIDE, gla_array_of(r), scaled));
  gla_factors f = {
      .type = r.type, .count = 1, .steps = {gla_dividing(scaled.matrix, GLA_UPPER, false)}};
  GLA_TRY(gla_estimate_from_factors(call, &f, f.steps[0].by, doubtful));
  gla_discard(call, scaled.matrix);
  *is_full = f.rcond > doubtful;
  return GLA_OK;
}

// abs (diag (U' * A * V)), on the host.
static gla_status bilinear_forms(gla_call *call, gla_matrix *out, gla_matrix u, gla_matrix a,
                                 gla_matrix v) {
  gla_matrix product;
  gla_array forms;
  GLA_TRY(gla_dense_product(call, &product, a, gla_whole, v, gla_whole));
  GLA_TRY(gla_dot(call, &forms, gla_array_of(u), gla_array_of(product), 0));
  gla_discard(call, product);
  GLA_TRY(gla_array_map1(call, &forms, GLA_ABS, forms));
  *out = forms.matrix;
  return gla_to_host(call, out);
}

// Raises *rank, up to `most`, past the singular values that are real. Measured on A itself, as
// u' * A * v, a real one is much as computed, and larger than rounding A's entries could make it.
static gla_status add_real_values(gla_call *call, int64_t *rank, int64_t most, gla_matrix a,
                                  gla_matrix q, gla_svd_factors of_r) {
  enum { ROUNDINGS = 8 }; // that the entries may have been through
  const int64_t first = *rank;
  gla_array u, v, moduli;
  GLA_TRY(gla_index_along(call, &u, gla_array_of(of_r.u), 1, gla_run_of(first, most - first)));
  GLA_TRY(gla_index_along(call, &v, gla_array_of(of_r.v), 1, gla_run_of(first, most - first)));
  GLA_TRY(gla_dense_product(call, &u.matrix, q, gla_whole, u.matrix, gla_whole));
  gla_matrix measured, sensitivities;
  GLA_TRY(bilinear_forms(call, &measured, u.matrix, a, v.matrix));
  GLA_TRY(gla_array_map1(call, &u, GLA_ABS, gla_array_of(u.matrix)));
  GLA_TRY(gla_array_map1(call, &v, GLA_ABS, v));
  GLA_TRY(gla_array_map1(call, &moduli, GLA_ABS, gla_array_of(a)));
  GLA_TRY(bilinear_forms(call, &sensitivities, u.matrix, moduli.matrix, v.matrix));
  while (*rank < most &&
         gla_value_at(measured, *rank - first) >
             fmax(gla_value_at(of_r.values, *rank) / 2,
                  ROUNDINGS * gla_epsilon(a.type) * gla_value_at(sensitivities, *rank - first)))
    ++*rank;
  return GLA_OK;
}

static gla_status factor_tall(gla_call *call, gla_factors *f, gla_matrix a) {
  const double noise = noise_level(a);
  gla_matrix q, r;
  GLA_TRY(gla_unchecked_qr(call, &q, &r, a, true));
  GLA_TRY(gla_to_backend(call, &q));
  GLA_TRY(gla_to_backend(call, &r));
  *f = (gla_factors){.type = a.type,
                     .count = 2,
                     .steps = {gla_multiplying(gla_adjoint(q)), gla_dividing(r, GLA_UPPER, false)}};
  bool is_full = false;
  GLA_TRY(has_clearly_full_rank(call, &is_full, r, noise));
  if (is_full)
    return GLA_OK;

  gla_svd_factors of_r;
  GLA_TRY(gla_svd_to_invert(call, &of_r, r));
  const double norm = gla_value_at(of_r.values, 0);
  const int64_t octaves_rank = gla_count_reaching(of_r.values, gla_epsilon(a.type) / 2 * norm);
  int64_t rank = gla_count_reaching(of_r.values, noise * norm);
  if (rank < octaves_rank)
    GLA_TRY(add_real_values(call, &rank, octaves_rank, a, q, of_r));
  if (rank == a.cols)
    return GLA_OK;
  gla_matrix left, right;
  GLA_TRY(gla_split_pseudo_inverse(call, &left, &right, of_r, rank));
  f->count = 3;
  f->steps[1] = gla_multiplying(left);
  f->steps[2] = gla_multiplying(right);
  return GLA_OK;
}

// pinv (A) = pinv (A')', so a wide matrix takes the adjoint steps from the end.
gla_status gla_factorize_least_squares(gla_call *call, gla_factors *f, gla_matrix a) {
  const bool wide = a.rows < a.cols;
  gla_factors tall;
  GLA_TRY(factor_tall(call, &tall, wide ? gla_adjoint(a) : a));
  *f = tall;
  f->is_singular = a.rows == a.cols;
  for (int i = 0; wide && i < tall.count; ++i) {
    const gla_step step = tall.steps[tall.count - 1 - i];
    f->steps[i] = (gla_step){gla_masked_adjoint(step.by), step.divides};
  }
  return GLA_OK;
}
