// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/dense/blas.h"

#include <inttypes.h>
#include <stddef.h>

typedef gla_blas_int blas_int;

// The Fortran interface, which passes the length of each string after the other arguments.
typedef void gemm_routine(const char *op_a, const char *op_b, const blas_int *m, const blas_int *n,
                          const blas_int *k, const void *alpha, const void *a, const blas_int *lda,
                          const void *b, const blas_int *ldb, const void *beta, void *c,
                          const blas_int *ldc, size_t, size_t);
typedef void gemv_routine(const char *op, const blas_int *m, const blas_int *n, const void *alpha,
                          const void *a, const blas_int *lda, const void *x, const blas_int *incx,
                          const void *beta, void *y, const blas_int *incy, size_t);
typedef void trsm_routine(const char *side, const char *triangle, const char *op, const char *unit,
                          const blas_int *m, const blas_int *n, const void *alpha, const void *a,
                          const blas_int *lda, void *b, const blas_int *ldb, size_t, size_t, size_t,
                          size_t);
extern gemm_routine sgemm_, dgemm_, cgemm_, zgemm_;
extern gemv_routine sgemv_, dgemv_, cgemv_, zgemv_;
extern trsm_routine strsm_, dtrsm_, ctrsm_, ztrsm_;

static const struct {
  gemm_routine *gemm;
  gemv_routine *gemv;
  trsm_routine *trsm;
} routines[] = {
    [GLA_SINGLE] = {sgemm_, sgemv_, strsm_},
    [GLA_DOUBLE] = {dgemm_, dgemv_, dtrsm_},
    [GLA_COMPLEX_SINGLE] = {cgemm_, cgemv_, ctrsm_},
    [GLA_COMPLEX_DOUBLE] = {zgemm_, zgemv_, ztrsm_},
};

// A real number as any of the four types.
typedef union coefficient {
  float as_single[2];
  double as_double[2];
} coefficient;

static coefficient coefficient_of(gla_type type, double x) {
  return gla_is_single(type) ? (coefficient){.as_single = {(float)x}}
                             : (coefficient){.as_double = {x}};
}

// A view as the BLAS takes it: the stored column-major matrix, and whether to transpose it.
typedef struct operand {
  const char *op;
  blas_int rows, cols, leading;
} operand;

static operand operand_of(gla_dense a) {
  if (a.row_stride == 1)
    return (operand){"N", (blas_int)a.rows, (blas_int)a.cols,
                     (blas_int)gla_max(a.col_stride, a.rows)};
  return (operand){a.conjugate ? "C" : "T", (blas_int)a.cols, (blas_int)a.rows,
                   (blas_int)gla_max(a.row_stride, a.cols)};
}

gla_status gla_blas_check_size(const gla_dense *a) {
  const int64_t largest = gla_max(gla_max(a->rows, a->cols), gla_max(a->row_stride, a->col_stride));
  if (largest == (blas_int)largest)
    return GLA_OK;
  return GLA_FAIL(GLA_TOO_LARGE, "a size of %" PRId64 " is too large for Octave's BLAS", largest);
}

void gla_blas_gemm(gla_dense c, double beta, double alpha, gla_dense a, gla_dense b) {
  const coefficient times_product = coefficient_of(c.type, alpha);
  const coefficient times_c = coefficient_of(c.type, beta);
  const operand left = operand_of(a);
  const operand right = operand_of(b);
  const operand result = operand_of(c);
  const blas_int depth = (blas_int)a.cols;
  if (c.cols == 1 && !b.conjugate)
    routines[c.type].gemv(left.op, &left.rows, &left.cols, &times_product, a.data, &left.leading,
                          b.data, &(blas_int){(blas_int)b.row_stride}, &times_c, c.data,
                          &(blas_int){1}, 1);
  else
    routines[c.type].gemm(left.op, right.op, &result.rows, &result.cols, &depth, &times_product,
                          a.data, &left.leading, b.data, &right.leading, &times_c, c.data,
                          &result.leading, 1, 1);
}

void gla_blas_trsm(gla_dense t, gla_dense x) {
  const bool left = x.row_stride == 1;
  if (!left) {
    t = gla_dense_transposed(t);
    x = gla_dense_transposed(x);
  }
  const operand triangle = operand_of(t);
  const operand unknowns = operand_of(x);
  const bool stored_lower = (t.shape == GLA_LOWER) == (t.row_stride == 1);
  const coefficient one = coefficient_of(t.type, 1);
  routines[t.type].trsm(left ? "L" : "R", stored_lower ? "L" : "U", triangle.op, t.unit ? "U" : "N",
                        &unknowns.rows, &unknowns.cols, &one, t.data, &triangle.leading, x.data,
                        &unknowns.leading, 1, 1, 1, 1);
}
