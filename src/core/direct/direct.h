// SPDX-License-Identifier: GPL-3.0-or-later
// Direct methods for square sparse matrices that are not empty. Factors are kept with the matrix,
// and the analysis of its pattern with the few most recent ones.
//
// All decline the CPU back end, Inf and NaN, factors that do not fit, and a matrix that Octave
// might call singular.
#ifndef GLA_CORE_DIRECT_DIRECT_H
#define GLA_CORE_DIRECT_DIRECT_H

#include "core/value/value.h"

// x = a \ b, as a full matrix (solve.c)
gla_status gla_direct_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b);
// Like gla_direct_solve, for a caller who would sooner change a singular matrix than have it
// solved. Pivots of very different sizes are no reason to decline.
gla_status gla_try_direct_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b);

// A column whose product is det (a) (determinant.c)
gla_status gla_direct_pivots(gla_call *call, gla_matrix *column, gla_matrix a);

// l * l' = a, or unless `p` is null p * a * p', where `a` is the Hermitian matrix of its upper
// triangle. Declines one that is not positive definite (cholesky.c).
gla_status gla_sparse_cholesky(gla_call *call, gla_matrix *l, gla_matrix *p, gla_matrix a);
// x = t \ b by the fronts, if t is such a factor or its transpose and they are still kept.
gla_status gla_substitute_by_fronts(gla_call *call, bool *is_done, gla_matrix *x, gla_matrix t,
                                    gla_matrix b);

#endif
