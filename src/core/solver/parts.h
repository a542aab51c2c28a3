// SPDX-License-Identifier: GPL-3.0-or-later
// What the decompositions share.
#ifndef GLA_CORE_SOLVER_PARTS_H
#define GLA_CORE_SOLVER_PARTS_H

#include <float.h>

#include "core/solver/solver.h"
#include "gla/solver.h"

static inline double gla_epsilon(gla_type type) {
  return gla_is_single(type) ? FLT_EPSILON : DBL_EPSILON;
}

static inline gla_matrix gla_adjoint(gla_matrix a) {
  return gla_conjugated(gla_transposed(a));
}

// Getting ready (prepare.c)

// Each declines more than the one before: the CPU back end and an empty matrix, a sparse one, and
// one that is not square.
gla_status gla_require_gpu(const gla_call *call, gla_matrix a);
gla_status gla_require_solver(const gla_call *call, gla_matrix a);
gla_status gla_require_square(const gla_call *call, gla_matrix a);

typedef enum gla_decomposition { GLA_LU, GLA_QR, GLA_EIGEN, GLA_SVD } gla_decomposition;

// Opens the solver for a problem whose largest matrix has that size, in the back end that is faster
// at it: the call's or the host.
gla_status gla_open_solver(const gla_call *call, const gla_backend **solver,
                           gla_decomposition decomposition, int64_t rows, int64_t cols);

// A plain floating-point copy for the solver to overwrite.
gla_status gla_working_copy(gla_call *call, gla_matrix *work, gla_matrix a);
// The same, divided by 2^exponent if its squares could leave the type's range.
gla_status gla_scaled_copy(gla_call *call, gla_matrix *work, int *exponent, gla_matrix a);
// a = a * 2^exponent
gla_status gla_rescale(gla_call *call, gla_matrix *a, int exponent);

// LU in the solver that is open (lu.c)

typedef struct gla_lu_factors {
  gla_matrix packed, p;
  bool is_odd, has_zero_pivot;
} gla_lu_factors;

gla_status gla_factor_lu(gla_call *call, gla_lu_factors *lu, gla_matrix a);

// d \ eye (rows (d)) for a diagonal matrix, which is 0 where d is (inverse.c).
gla_status gla_divide_identity(gla_call *call, gla_matrix *out, gla_matrix d);

// pinv (a) = right * left, without the singular values below `tolerance`, or below `share` of the
// largest (rank.c).
gla_status gla_split_pseudo_inverse(gla_call *call, gla_matrix *left, gla_matrix *right,
                                    gla_matrix a, double tolerance, double share);

#endif
