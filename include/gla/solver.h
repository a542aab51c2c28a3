// SPDX-License-Identifier: GPL-3.0-or-later
// LAPACK's decompositions of dense matrices, by a vendor's library or by Octave's.
//
// Every matrix is finite, column-major with no gaps, and overwritten. On a GPU its entries must
// also be of a size that can be squared. An entry that does not converge answers GLA_UNSUPPORTED.
#ifndef GLA_SOLVER_H
#define GLA_SOLVER_H

#include "gla/backend.h"

typedef struct gla_solver_ops {
  // Its reflectors are not unitary where the squares of a nearly vanished column underflow.
  bool may_lose_orthogonality;
  // A race between its threads may spoil the factors of LU.
  bool lu_may_race;

  // Must succeed before each of the others, for the size of its largest matrix.
  gla_status (*open)(int64_t rows, int64_t cols);

  // P * A = L * U. Step i exchanged rows i and swaps[i] - 1; that array is in the host's memory.
  gla_status (*lu)(const gla_dense *a, int64_t *swaps, bool *has_zero_pivot);
  // A = Q * R. Below R lie the vectors v of Q's reflectors I - tau * v * v'.
  gla_status (*qr)(const gla_dense *a, void *tau);
  // Turns the first `count` columns, which hold such vectors, into the leading columns of Q.
  gla_status (*form_q)(const gla_dense *q, int64_t count, const void *tau);
  // The eigenvalues of a Hermitian A, real and ascending. Its eigenvectors replace it, if wanted.
  gla_status (*eigen)(const gla_dense *a, void *values, bool with_vectors);
  // Optional. `eigen` with vectors, for all pages of A side by side, faster than one by one.
  gla_status (*page_eigen)(const gla_dense *a, void *values);
  // A = U * diag (values) * VH, with the values real and descending. U and VH are both null, both
  // square, or both of the economy size. On a GPU, A is not wide.
  gla_status (*svd)(const gla_dense *a, void *values, const gla_dense *u, const gla_dense *vh);
  // Optional. A faster `svd` that gives V, not VH, and always computes the vectors. It declines a
  // nearly singular A.
  gla_status (*polar_svd)(const gla_dense *a, void *values, const gla_dense *u, const gla_dense *v);
} gla_solver_ops;

#endif
