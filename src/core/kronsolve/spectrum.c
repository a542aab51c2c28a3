// SPDX-License-Identifier: GPL-3.0-or-later
// Determinants and eigenvalues, from the diagonal of the reduced terms.
#include <math.h>

#include "core/kronsolve/reduced_sum.h"
#include "gla/kronop.h"

// By squaring, which keeps a real sign exact whatever the exponent.
static double complex power_of_phase(double complex phase, int64_t exponent) {
  double complex power = 1;
  for (; exponent > 0; exponent /= 2) {
    power = exponent % 2 ? power * phase : power;
    phase *= phase;
    phase /= cabs(phase);
  }
  return power;
}

static gla_status new_sum(gla_call *call, gla_reduced_sum **sum, gla_aligned_terms aligned,
                          bool pairs_all) {
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, 1, sizeof **sum));
  *sum = room;
  return gla_reduce_sum(call, *sum, aligned, pairs_all);
}

// The order of the operator, or 0 if a factor is not square or the terms are not aligned.
static int64_t order_if_square(gla_aligned_terms aligned) {
  int64_t order = aligned.count > 0;
  for (int k = 0; k < aligned.modes; ++k) {
    const gla_matrix a = aligned.terms->factors[k];
    order *= a.rows == a.cols ? a.rows : 0;
  }
  return order;
}

// det (kron (A, B)) = det (A) ^ rows (B) * det (B) ^ rows (A)
gla_status gla_kronop_determinant(gla_call *call, bool *is_structured, gla_determinant_parts *out,
                                  gla_kronop k) {
  gla_aligned_terms *const aligned = &out->shared;
  GLA_TRY(gla_align_terms(call, aligned, k, GLA_TWO_FACTORS));
  const int64_t order = order_if_square(*aligned);
  *is_structured = order > 0 || aligned->count == 1;
  if (!*is_structured)
    return GLA_OK;
  gla_reduced_sum *sum = NULL;
  GLA_TRY(new_sum(call, &sum, *aligned, false));
  const double complex scale = sum->given->weight;
  double complex phase = 1;
  out->drift = out->norm = 0;
  if (sum->paired) {
    // A large exponent is left in the values if it fits, or their logarithms would cancel it.
    const bool in_single = gla_is_single(k.terms->type);
    const bool fits =
        sum->exponent > 0 && isfinite(in_single ? ldexpf((float)sum->norm, sum->exponent + 1)
                                                : ldexp(sum->norm, sum->exponent + 1));
    out->log_modulus = fits ? 0 : (double)order * sum->exponent * log(2);
    out->norm = ldexp(sum->norm, fits ? sum->exponent : 0);
    GLA_TRY(gla_reduced_diagonal(call, &out->values, sum, fits ? sum->exponent : 0, in_single));
  } else { // a square product of rectangular factors is singular
    const bool is_singular = order == 0 || scale == 0;
    out->log_modulus = is_singular ? -INFINITY : (double)order * log(cabs(scale));
    phase = is_singular ? 0 : power_of_phase(scale / cabs(scale), order);
    GLA_TRY(gla_new_number(call, &out->values, GLA_DOUBLE, 1));
  }
  for (int mode = 0; mode < sum->modes; ++mode) {
    gla_matrix *const factor = &aligned->terms->factors[mode];
    const gla_pair_form *const form = &sum->pairs[mode].form;
    const int64_t copies = order / factor->rows;
    if (gla_is_paired(sum, mode)) {
      out->log_modulus += (double)copies * form->log_modulus;
      phase *= power_of_phase(form->phase, copies);
      out->drift += form->is_graded ? form->drift : 0;
    }
    if (gla_is_paired(sum, mode) || order == 0)
      *factor = gla_identity_factor(factor->rows);
    if (gla_is_sparse(*factor) &&
        factor->rows <= GLA_SMALL_ORDER) // or its LU would leave the device
      GLA_TRY(gla_make_dense(call, factor));
  }
  aligned->count = 1;
  out->phase_re = creal(phase);
  out->phase_im = cimag(phase);
  return GLA_OK;
}

// The form of a transposed view holds the inverse of the stored matrix's eigenvectors, which need
// not exist. So such a factor is copied, once for all the terms that have it.
static gla_status make_factors_plain(gla_call *call, gla_aligned_terms aligned) {
  for (int mode = 0; mode < aligned.modes; ++mode) {
    gla_matrix copy = {0};
    for (int t = 0; t < aligned.count; ++t) {
      gla_matrix *const a = &aligned.terms[t].factors[mode];
      if (!a->transposed || a->kind == GLA_KIND_DIAGONAL)
        continue;
      if (!copy.storage) {
        copy = *a;
        GLA_TRY(gla_make_dense(call, &copy));
        GLA_TRY(gla_make_plain(call, &copy));
      }
      *a = copy;
    }
  }
  return GLA_OK;
}

gla_status gla_kronop_eigen(gla_call *call, bool *is_structured, gla_matrix *values,
                            gla_aligned_terms *vectors, gla_kronop k) {
  gla_aligned_terms aligned;
  GLA_TRY(gla_align_terms(call, &aligned, k, GLA_FACTOR_OR_IDENTITY));
  *is_structured = order_if_square(aligned) > 0;
  if (!*is_structured)
    return GLA_OK;
  if (vectors)
    GLA_TRY(make_factors_plain(call, aligned));
  gla_reduced_sum *sum = NULL;
  GLA_TRY(new_sum(call, &sum, aligned, true));
  if (!isfinite(sum->norm))
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "matrix contains Inf or NaN values");
  if (vectors) {
    *vectors = (gla_aligned_terms){aligned.terms, 1, aligned.modes};
    *vectors->terms = (gla_aligned_term){.re = 1};
    for (int mode = 0; mode < sum->modes; ++mode)
      vectors->terms->factors[mode] = sum->pairs[mode].form.right;
  }
  return gla_reduced_diagonal(call, values, sum, sum->exponent, gla_is_single(k.terms->type));
}
