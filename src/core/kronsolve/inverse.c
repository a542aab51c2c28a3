// SPDX-License-Identifier: GPL-3.0-or-later
// inv (kron (A, B)) = kron (inv (A), inv (B)), whose conditions multiply.
#include <math.h>

#include "core/kronsolve/divisors.h"
#include "core/kronsolve/kronsolve.h"
#include "core/solver/condition.h"

static gla_status invert_factor(gla_call *call, gla_matrix *a, double *rcond) {
  gla_divisors d;
  GLA_TRY(gla_find_divisors(call, &d, *a));
  *rcond *= d.rcond;
  const gla_matrix given = *a;
  *a = d.inverse;
  if (!d.has_inverse) {
    gla_describe_fallback("only the host has the inverse of a sparse matrix");
    return gla_ask_octave(call, "inv", a, 1, &given, 1);
  }
  // A solve leaves out the zeros of a diagonal, but the inverse of a singular matrix is Inf.
  return d.rcond == 0 && given.kind == GLA_KIND_DIAGONAL
             ? gla_multiple_of(call, a, INFINITY, gla_identity_factor(given.rows), given.type)
             : GLA_OK;
}

gla_status gla_kronop_inverse(gla_call *call, bool *is_structured, gla_aligned_terms *inverse,
                              double *rcond, gla_kronop k) {
  GLA_TRY(gla_align_terms(call, inverse, k, GLA_ONE_FACTOR));
  gla_aligned_term *const product = inverse->terms;
  *is_structured = inverse->count == 1;
  for (int mode = 0; mode < inverse->modes; ++mode)
    *is_structured &= product->factors[mode].rows == product->factors[mode].cols;
  if (!*is_structured)
    return GLA_OK;
  double found = product->re != 0 || product->im != 0;
  const double complex given = CMPLX(product->re, product->im);
  const double complex scale = product->im == 0 ? 1 / product->re : 1.0 / given;
  product->re = creal(scale);
  product->im = cimag(scale);
  for (int mode = 0; mode < inverse->modes; ++mode)
    GLA_TRY(invert_factor(call, &product->factors[mode], &found));
  call->warning = GLA_NO_WARNING; // a factor's own inversion may have left one
  if (rcond)
    *rcond = found;
  else
    gla_warn_of_condition(call, found, k.terms->type);
  return GLA_OK;
}
