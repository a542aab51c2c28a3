// SPDX-License-Identifier: GPL-3.0-or-later
// What the decompositions share.
#ifndef GLA_CORE_SOLVER_PARTS_H
#define GLA_CORE_SOLVER_PARTS_H

#include "core/array/array.h"
#include "core/solver/solver.h"
#include "gla/solver.h"

// Getting ready (prepare.c)

// Declines the CPU back end and an empty matrix.
gla_status gla_require_gpu(const gla_call *call, gla_matrix a);
// Declines those and a sparse matrix.
gla_status gla_require_solver(const gla_call *call, gla_matrix a);
// Declines those three and a matrix that is not square.
gla_status gla_require_square(const gla_call *call, gla_matrix a);

typedef enum gla_decomposition { GLA_LU, GLA_QR, GLA_EIGEN, GLA_SVD } gla_decomposition;

// The back end that is faster at a problem whose largest matrix has that size: the call's or the
// host.
gla_status gla_choose_solver(const gla_call *call, const gla_backend **solver,
                             gla_decomposition decomposition, int64_t rows, int64_t cols);
// Chooses that back end, and opens its solver.
gla_status gla_open_solver(const gla_call *call, const gla_backend **solver,
                           gla_decomposition decomposition, int64_t rows, int64_t cols);

// A plain floating-point copy for the solver to overwrite.
gla_status gla_working_copy(gla_call *call, gla_matrix *work, gla_matrix a);
// A working copy, divided by 2^exponent if its squares could leave the type's range.
gla_status gla_scaled_copy(gla_call *call, gla_matrix *work, int *exponent, gla_matrix a);
// a = a * 2^exponent
gla_status gla_rescale(gla_call *call, gla_matrix *a, int exponent);

// Declines unless Q' * Q = I, if Q is from a library that may fail in that (orthogonality.c).
gla_status gla_check_orthonormal(gla_call *call, gla_matrix q);
// gla_qr without gla_check_orthonormal, for least squares. Only columns of Q that meet negligible
// rows of R can fail that check, and least squares drop those (qr.c).
gla_status gla_unchecked_qr(gla_call *call, gla_matrix *q, gla_matrix *r, gla_matrix a,
                            bool economy);

// Rows and columns of unlike sizes, on a GPU (grading.c). Dimension 0 runs down the columns.

// Columns whose sizes differ by more than this factor are graded.
enum { GLA_HARMLESS_SPREAD = 32 };

// A row with the power of two that brings each column's largest modulus between 1 and 2.
gla_status gla_column_scales(gla_call *call, gla_array *scales, gla_matrix a);
// Whether the columns (dim 0) or rows, other than zero ones, differ so much in size that errors
// relative to the norm would swamp the small ones.
gla_status gla_is_graded(gla_call *call, bool *is_graded, gla_matrix a, int dim);
// Puts the columns (dim 0) or rows in descending order of size. `places` lists where each has gone.
gla_status gla_sort_by_size(gla_call *call, gla_matrix *a, gla_array *places, int dim);

// LU in the solver that is open (lu.c)

typedef struct gla_lu_factors {
  gla_matrix packed, p;
  bool is_odd, has_zero_pivot;
} gla_lu_factors;

gla_status gla_factor_lu(gla_call *call, gla_lu_factors *lu, gla_matrix a);
// L or U, with its zeros and ones stored (lu_factors.c).
gla_status gla_unpack_lu(gla_call *call, gla_matrix *out, gla_matrix packed, gla_shape side);
// Declines unless L * U * z = P * A * z for a probe z, up to rounding (lu_factors.c).
gla_status gla_check_lu(gla_call *call, const gla_lu_factors *lu, gla_matrix a);

// A library's eigenpairs of a Hermitian matrix, whose errors are relative to its norm
// (library_eigen.c). `vectors` may be null.
gla_status gla_normwise_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                              gla_matrix a);
// Makes those of a graded matrix as accurate as its entries allow (graded_eigen.c).
gla_status gla_refine_small_eigenvalues(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                                        gla_matrix a);

// L \ A / L', which is exactly Hermitian, for a Hermitian A and a lower triangle L (eigen.c).
gla_status gla_divide_on_both_sides(gla_call *call, gla_matrix *c, gla_masked l, gla_matrix a);

// A real identity, of the precision of `type` (diagonal.c).
gla_status gla_new_identity(gla_call *call, gla_matrix *out, gla_type type, int64_t order);
// d \ eye (rows (d)) for a diagonal matrix, which is 0 where d is (diagonal.c).
gla_status gla_divide_identity(gla_call *call, gla_matrix *out, gla_matrix d);

// The economical SVD by the most accurate method, with its values on the host (svd.c).
gla_status gla_svd_to_invert(gla_call *call, gla_svd_factors *out, gla_matrix a);
// pinv (A) = right * left, from such an SVD without its values past `rank` (rank.c).
gla_status gla_split_pseudo_inverse(gla_call *call, gla_matrix *left, gla_matrix *right,
                                    gla_svd_factors f, int64_t rank);
// How many of a descending column of values on the host reach the bound, or realmin if that is 0.
int64_t gla_count_reaching(gla_matrix values, double bound);

// x * 2^exponent, for any exponent (determinant.c).
double _Complex gla_times_power_of_two(double _Complex x, int64_t exponent);

// Entry i of a real vector on the host.
static inline double gla_value_at(gla_matrix values, int64_t i) {
  const void *data = gla_values_view(values).data;
  return values.type == GLA_SINGLE ? ((const float *)data)[i] : ((const double *)data)[i];
}

#endif
