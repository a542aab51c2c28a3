// SPDX-License-Identifier: GPL-3.0-or-later
// The solver family by Octave's LAPACK, for matrices too small to gain from a GPU.
#include "gla/solver.h"

#include <stdlib.h>

#include "cpu/dense/blas.h"

// The Fortran interface, which passes the length of each string after the other arguments.
typedef const gla_blas_int *size;
typedef void getrf_routine(size m, size n, void *a, size lda, gla_blas_int *swaps,
                           gla_blas_int *info);
typedef void geqrf_routine(size m, size n, void *a, size lda, void *tau, void *work, size lwork,
                           gla_blas_int *info);
typedef void orgqr_routine(size m, size n, size k, void *a, size lda, const void *tau, void *work,
                           size lwork, gla_blas_int *info);
typedef void syevd_routine(const char *job, const char *triangle, size n, void *a, size lda,
                           void *w, void *work, size lwork, gla_blas_int *iwork, size liwork,
                           gla_blas_int *info, size_t, size_t);
typedef void heevd_routine(const char *job, const char *triangle, size n, void *a, size lda,
                           void *w, void *work, size lwork, void *rwork, size lrwork,
                           gla_blas_int *iwork, size liwork, gla_blas_int *info, size_t, size_t);
typedef void real_gesvd_routine(const char *job_u, const char *job_v, size m, size n, void *a,
                                size lda, void *s, void *u, size ldu, void *vh, size ldvh,
                                void *work, size lwork, gla_blas_int *info, size_t, size_t);
typedef void complex_gesvd_routine(const char *job_u, const char *job_v, size m, size n, void *a,
                                   size lda, void *s, void *u, size ldu, void *vh, size ldvh,
                                   void *work, size lwork, void *rwork, gla_blas_int *info, size_t,
                                   size_t);
extern getrf_routine sgetrf_, dgetrf_, cgetrf_, zgetrf_;
extern geqrf_routine sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_;
extern orgqr_routine sorgqr_, dorgqr_, cungqr_, zungqr_;
extern syevd_routine ssyevd_, dsyevd_;
extern heevd_routine cheevd_, zheevd_;
extern real_gesvd_routine sgesvd_, dgesvd_;
extern complex_gesvd_routine cgesvd_, zgesvd_;

static const struct {
  getrf_routine *getrf;
  geqrf_routine *geqrf;
  orgqr_routine *orgqr;
} routines[] = {
    [GLA_SINGLE] = {sgetrf_, sgeqrf_, sorgqr_},
    [GLA_DOUBLE] = {dgetrf_, dgeqrf_, dorgqr_},
    [GLA_COMPLEX_SINGLE] = {cgetrf_, cgeqrf_, cungqr_},
    [GLA_COMPLEX_DOUBLE] = {zgetrf_, zgeqrf_, zungqr_},
};

#define SIZE(count) (&(const gla_blas_int){(gla_blas_int)(count)})

// Work space for panels of this width lets the routines use their blocked forms.
enum { PANEL = 64 };

// Three arrays of one length in one block, which starts at `numbers`.
typedef struct work_space {
  void *numbers, *reals;
  gla_blas_int *integers;
  gla_blas_int length;
} work_space;

static gla_status allocate(work_space *work, int64_t length) {
  const int64_t widest = gla_type_size(GLA_COMPLEX_DOUBLE);
  double *block = length <= INT32_MAX ? malloc((size_t)(2 * widest * length)) : NULL;
  if (!block)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  *work = (work_space){block, block + 2 * length, (gla_blas_int *)(block + 3 * length),
                       (gla_blas_int)length};
  return GLA_OK;
}

static gla_status finish(work_space work, gla_blas_int info) {
  free(work.numbers);
  return info == 0 ? GLA_OK : GLA_FALL_BACK("LAPACK did not converge");
}

static gla_status open_solver(int64_t rows, int64_t cols) {
  const gla_dense a = gla_column_major(NULL, GLA_DOUBLE, rows, cols);
  return gla_blas_check_size(&a);
}

static gla_status lu(const gla_dense *a, int64_t *swaps, bool *has_zero_pivot) {
  work_space work;
  gla_blas_int info = 0;
  GLA_TRY(allocate(&work, gla_min(a->rows, a->cols)));
  routines[a->type].getrf(SIZE(a->rows), SIZE(a->cols), a->data, SIZE(a->rows), work.integers,
                          &info);
  for (int64_t i = 0; i < work.length; ++i)
    swaps[i] = work.integers[i];
  *has_zero_pivot = info > 0;
  return finish(work, 0);
}

static gla_status qr(const gla_dense *a, void *tau) {
  work_space work;
  gla_blas_int info = 0;
  GLA_TRY(allocate(&work, PANEL * a->cols));
  routines[a->type].geqrf(SIZE(a->rows), SIZE(a->cols), a->data, SIZE(a->rows), tau, work.numbers,
                          &work.length, &info);
  return finish(work, info);
}

static gla_status form_q(const gla_dense *q, int64_t count, const void *tau) {
  work_space work;
  gla_blas_int info = 0;
  GLA_TRY(allocate(&work, PANEL * q->cols));
  routines[q->type].orgqr(SIZE(q->rows), SIZE(q->cols), SIZE(count), q->data, SIZE(q->rows), tau,
                          work.numbers, &work.length, &info);
  return finish(work, info);
}

// From the upper triangle, like Octave, so that small problems get the same signs.
static gla_status eigen(const gla_dense *a, void *values, bool with_vectors) {
  const char *job = with_vectors ? "V" : "N";
  const gla_blas_int n = (gla_blas_int)a->rows;
  work_space work;
  gla_blas_int info = 0;
  GLA_TRY(allocate(&work, (2 * a->rows + PANEL) * a->rows));
  if (gla_is_complex(a->type))
    (gla_is_single(a->type) ? cheevd_ : zheevd_)(job, "U", &n, a->data, &n, values, work.numbers,
                                                 &work.length, work.reals, &work.length,
                                                 work.integers, &work.length, &info, 1, 1);
  else
    (gla_is_single(a->type) ? ssyevd_ : dsyevd_)(job, "U", &n, a->data, &n, values, work.numbers,
                                                 &work.length, work.integers, &work.length, &info,
                                                 1, 1);
  return finish(work, info);
}

static gla_status svd(const gla_dense *a, void *values, const gla_dense *u, const gla_dense *vh) {
  const char *job = !u ? "N" : u->cols == a->rows && vh->rows == a->cols ? "A" : "S";
  const gla_dense left = u ? *u : *a; // not read without vectors
  const gla_dense right = u ? *vh : *a;
  const int64_t count = gla_min(a->rows, a->cols);
  work_space work;
  gla_blas_int info = 0;
  GLA_TRY(allocate(&work, count * count + PANEL * (a->rows + a->cols)));
  if (gla_is_complex(a->type))
    (gla_is_single(a->type) ? cgesvd_ : zgesvd_)(job, job, SIZE(a->rows), SIZE(a->cols), a->data,
                                                 SIZE(a->rows), values, left.data, SIZE(left.rows),
                                                 right.data, SIZE(right.rows), work.numbers,
                                                 &work.length, work.reals, &info, 1, 1);
  else
    (gla_is_single(a->type) ? sgesvd_ : dgesvd_)(
        job, job, SIZE(a->rows), SIZE(a->cols), a->data, SIZE(a->rows), values, left.data,
        SIZE(left.rows), right.data, SIZE(right.rows), work.numbers, &work.length, &info, 1, 1);
  return finish(work, info);
}

const gla_solver_ops gla_cpu_solver = {
    .open = open_solver,
    .lu = lu,
    .qr = qr,
    .form_q = form_q,
    .eigen = eigen,
    .svd = svd,
};
