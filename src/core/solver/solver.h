// SPDX-License-Identifier: GPL-3.0-or-later
// Decompositions of dense matrices, and the solves, inverses and measures that come from them.
//
// Most decline empty matrices, those with Inf or NaN, and the CPU back end, where Octave does the
// same work. A sparse matrix is declined unless Octave too would make it full. A result may be left
// in the host's memory, where it was small enough to make.
#ifndef GLA_CORE_SOLVER_H
#define GLA_CORE_SOLVER_H

#include "core/dense/dense.h"
#include "core/solver/condition.h"

// P * A = L * U (lu.c)

typedef enum gla_lu_form {
  GLA_LU_PACKED,   // L + U - I
  GLA_LU_PERMUTED, // P' * L and U
  GLA_LU_MATRIX,   // L, U and P
  GLA_LU_VECTOR,   // L, U and the column p with A(p, :) = L * U
} gla_lu_form;

gla_status gla_lu(gla_call *call, gla_matrix outputs[3], gla_matrix a, gla_lu_form form);

// A = Q * R (qr.c)

gla_status gla_qr(gla_call *call, gla_matrix *q, gla_matrix *r, gla_matrix a, bool economy);
// What Octave's qr gives as its only output, with any option.
gla_status gla_lone_qr(gla_call *call, gla_matrix *r, gla_matrix a);

// Hermitian eigenproblems (eigen.c). The values are an ascending column; `vectors` may be null.

gla_status gla_is_hermitian(gla_call *call, bool *hermitian, gla_matrix a);
// A * V = V * diag (values), with V' * V = I. Declines an A that is not Hermitian.
gla_status gla_hermitian_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                               gla_matrix a);
// The eigenpairs of Hermitian pages side by side, whose entries are known to be of moderate size.
// Each page has a column of values.
gla_status gla_page_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors, gla_matrix a);
// A * V = B * V * diag (values), with V' * B * V = I. Also declines a B that is not definite.
gla_status gla_definite_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors, gla_matrix a,
                              gla_matrix b);
// The diagonal matrix of that size with such a column of values.
gla_matrix gla_on_diagonal(gla_matrix values, int64_t rows, int64_t cols);

// A = U * diag (values) * V' (svd.c), and what follows from it (rank.c)

typedef struct gla_svd_factors {
  gla_matrix u, values, v; // the values are a descending column
} gla_svd_factors;

gla_status gla_svd(gla_call *call, gla_svd_factors *out, gla_matrix a, bool economy);
gla_status gla_singular_values(gla_call *call, gla_matrix *values, gla_matrix a);

gla_status gla_spectral_norm(gla_call *call, gla_matrix *norm, gla_matrix a);
// For both, a null tolerance is Octave's default.
gla_status gla_rank(gla_call *call, int64_t *rank, gla_matrix a, const double *tolerance);
gla_status gla_pseudo_inverse(gla_call *call, gla_matrix *out, gla_matrix a,
                              const double *tolerance);

// Solves (solve.c)

// x = a \ b as Octave has it: by Cholesky, LU or least squares, whose factors are kept with a. May
// set the call's warning. Sizes must conform.
gla_status gla_solve(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b);

// Square matrices (inverse.c, determinant.c). Where `declared` is not GLA_FULL, only that part of a
// dense a counts. Each `rcond` is null, or receives the estimate.

// Sets the call's warning, unless the estimate is asked for.
gla_status gla_invert(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                      gla_shape declared);
gla_status gla_determinant(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                           gla_shape declared);
gla_status gla_rcond(gla_call *call, gla_matrix *rcond, gla_matrix a, gla_shape declared);
// inv (R' * R) for the upper triangle R of r, and inv (A) from the upper triangle of a definite A.
gla_status gla_invert_from_cholesky(gla_call *call, gla_matrix *out, gla_matrix r);
gla_status gla_invert_definite(gla_call *call, gla_matrix *out, gla_matrix a);

#endif
