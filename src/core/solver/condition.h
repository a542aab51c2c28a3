// SPDX-License-Identifier: GPL-3.0-or-later
// The condition of a matrix with which systems can be solved.
#ifndef GLA_CORE_SOLVER_CONDITION_H
#define GLA_CORE_SOLVER_CONDITION_H

#include "core/dense/dense.h"
#include "gla/condition.h"

typedef struct gla_inverse {
  // x = a \ x or a' \ x, for a plain column of a's type, which may be overwritten.
  gla_status (*apply)(gla_call *call, gla_matrix *x, const void *factors, bool adjoint);
  const void *factors;
} gla_inverse;

// norm (factor * t, 1), for a dense t on the back end, or a sparse one, which goes to the host.
gla_status gla_scaled_norm1(gla_call *call, double *norm, gla_masked t, double factor);
// An estimate of 1 / (norm (a, 1) * norm (inv (a), 1)), for a dense or sparse a. A caller who only
// asks whether it is above `enough` gets a rough one, from one or two solves, where that
// settles it.
gla_status gla_estimate_rcond(gla_call *call, double *rcond, gla_masked a, gla_inverse inverse,
                              double enough);
// Sets the call's warning if Octave gives one for a matrix of that type and estimate.
void gla_warn_of_condition(gla_call *call, double rcond, gla_type type);

#endif
