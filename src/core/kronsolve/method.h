// SPDX-License-Identifier: GPL-3.0-or-later
// How an operator is solved: inv (K) = rights * inv (2^exponent * reduced terms) * lefts, together
// with the inverse or the divisors of each shared factor.
#ifndef GLA_CORE_KRONSOLVE_METHOD_H
#define GLA_CORE_KRONSOLVE_METHOD_H

#include "core/kronsolve/divisors.h"
#include "core/kronsolve/reduced_sum.h"

typedef struct gla_kron_method {
  const gla_backend *backend;
  gla_type type; // of the operator, in the precision of the solves
  int64_t rows, cols;
  gla_reduced_sum sum;
  gla_matrix diagonal; // of the reduced terms, if any mode is paired
  bool is_triangular;
  uint64_t halved; // the bit of a mode whose form serves only real right-hand sides, or 0
  gla_divisors shared[GLA_MOST_MODES]; // with no inverse where it would be too inaccurate
  double shared_norm, shared_rcond;    // the products over those factors
  bool has_rcond;
  double rcond;
} gla_kron_method;

// Making and keeping it (method.c)

// For right-hand sides of that type. Null if the operator has no structure for a solve. Lasts until
// the next is kept for k.
gla_status gla_find_method(gla_call *call, gla_kron_method **method, gla_kronop k,
                           gla_type operands);
// Takes triangular forms wherever a form may have been inexact. False if there was none.
gla_status gla_make_stable(gla_call *call, bool *has_changed, gla_kron_method **method,
                           gla_kronop k);

// The factor by which the changes of bases may raise the backward error.
double gla_growth(const gla_kron_method *method);
// A backward error of this many eps is no more than a formed matrix of that order would leave.
double gla_harmless_growth(const gla_kron_method *method);

// The smallest modulus on the reduced terms' diagonal. Waits for the device, so it is best asked
// for after a solve has been queued.
gla_status gla_smallest_pivot(gla_call *call, double *smallest, const gla_kron_method *method);

// Using it (apply.c), with the operator or with its transpose

gla_status gla_apply_method(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                            gla_matrix b, bool transposed);
gla_status gla_apply_operator(gla_call *call, gla_matrix *y, const gla_kron_method *method,
                              gla_matrix x, bool transposed);

// An estimate of 1 / (norm (K, 1) * norm (inv (K), 1)), or a lower bound if that is far above eps
// (condition.c).
gla_status gla_estimate_kron_rcond(gla_call *call, double *rcond, const gla_kron_method *method);

#endif
