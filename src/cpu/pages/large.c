// SPDX-License-Identifier: GPL-3.0-or-later
// Large pages, one after another: the BLAS and LAPACK have threads of their own.
#include <math.h>

#include "cpu/dense/blas.h"
#include "cpu/dense/dense.h"
#include "cpu/entries.h"
#include "cpu/memory.h"
#include "cpu/pages/pages.h"
#include "gla/solver.h"

extern const gla_solver_ops gla_cpu_solver;

typedef void potrf_routine(const char *triangle, const gla_blas_int *n, void *a,
                           const gla_blas_int *lda, gla_blas_int *info, size_t);
extern potrf_routine spotrf_, dpotrf_, cpotrf_, zpotrf_;

static void exchange_rows(const gla_dense *x, const int64_t *swaps) {
  for (int64_t col = 0; col < x->cols; ++col)
    for (int64_t k = 0; k < x->rows; ++k) {
      const double complex moved = gla_get(x, k, col);
      gla_set(x, k, col, gla_get(x, swaps[k] - 1, col));
      gla_set(x, swaps[k] - 1, col, moved);
    }
}

static gla_status load_right_side(const gla_dense *x, const gla_dense *b, int64_t page) {
  if (b->data) {
    const gla_dense given = gla_page(*b, page);
    return gla_cpu_copy(x, &given);
  }
  for (int64_t col = 0; col < x->cols; ++col)
    for (int64_t row = 0; row < x->rows; ++row)
      gla_set(x, row, col, row == col);
  return GLA_OK;
}

// Replaces the view by its factors in `room`, or by a triangle's copy with its shape.
static gla_status factor_page(gla_dense *a, void *room, int64_t *swaps) {
  unsigned findings = 0;
  bool singular = false;
  GLA_TRY(gla_cpu_pack(a, room));
  GLA_TRY(gla_cpu_survey(a, &findings));
  a->shape = !(findings & GLA_NONZERO_BELOW) ? GLA_UPPER
             : findings & GLA_NONZERO_ABOVE  ? GLA_FULL
                                             : GLA_LOWER;
  return a->shape == GLA_FULL ? gla_cpu_solver.lu(a, swaps, &singular) : GLA_OK;
}

static gla_status substitute(gla_dense factors, const int64_t *swaps, const gla_dense *x) {
  if (factors.shape == GLA_FULL) {
    exchange_rows(x, swaps);
    factors.shape = GLA_LOWER;
    factors.unit = true;
    GLA_TRY(gla_cpu_dense.solve_leaf(&factors, x, x));
    factors.shape = GLA_UPPER;
    factors.unit = false;
  }
  return gla_cpu_dense.solve_leaf(&factors, x, x);
}

static gla_status screen(gla_page_condition *condition, const gla_dense *a,
                         const gla_dense *factors, const int64_t *swaps, void *room) {
  const gla_dense probe = gla_column_major(room, a->type, a->rows, 1);
  const gla_dense diagonal = gla_dense_diagonal(*factors);
  for (int64_t row = 0; row < probe.rows; ++row)
    gla_set(&probe, row, 0, gla_probe_entry((uint32_t)row));
  double norm = 0, probed_norm = 0;
  gla_diagonal_range pivots;
  GLA_TRY(substitute(*factors, swaps, &probe));
  GLA_TRY(gla_cpu_dense.norm1(a, 1, &norm));
  GLA_TRY(gla_cpu_dense.norm1(&probe, 1, &probed_norm));
  GLA_TRY(gla_cpu_dense.measure_diagonal(&diagonal, &pivots));
  *condition = gla_screen_page(norm, probed_norm, pivots.smallest, a->type);
  return GLA_OK;
}

// The room is for a page's factors, and a column after them.
static gla_status solve_pages(const gla_page_job *job, char *room, int64_t *swaps) {
  char *const column = room + job->a->rows * job->a->cols * gla_type_size(job->a->type);
  gla_dense factors = {0};
  gla_page_condition condition = GLA_PAGE_REGULAR;
  for (int64_t page = 0; page < job->a->pages.count; ++page) {
    GLA_TRY(gla_poll());
    if (page == 0 ||
        gla_page_start(job->a->pages, page) != gla_page_start(job->a->pages, page - 1)) {
      const gla_dense a = gla_page(*job->a, page);
      factors = a;
      GLA_TRY(factor_page(&factors, room, swaps));
      if (job->report.singular)
        GLA_TRY(screen(&condition, &a, &factors, swaps, column));
    }
    if (job->report.determinants) {
      gla_cpu_store_determinant(job->report.determinants, page, &factors,
                                factors.shape == GLA_FULL ? swaps : NULL);
      continue;
    }
    if (job->report.singular)
      gla_report_condition(job->report, page, condition);
    const gla_dense x = gla_page(*job->to, page);
    GLA_TRY(load_right_side(&x, job->b, page));
    GLA_TRY(substitute(factors, swaps, &x));
  }
  return GLA_OK;
}

gla_status gla_cpu_solve_large_pages(const gla_page_job *job) {
  const int64_t n = job->a->rows;
  const int64_t bytes = n * (int64_t)sizeof(int64_t) + n * (n + 1) * gla_type_size(job->a->type);
  void *room = NULL;
  GLA_TRY(gla_blas_check_size(job->a));
  GLA_TRY(gla_cpu_memory.allocate(&room, bytes, sizeof(double)));
  const gla_status status = solve_pages(job, (char *)((int64_t *)room + n), room);
  gla_cpu_memory.release(room, bytes, sizeof(double));
  return status;
}

// Not every LAPACK takes a NaN pivot for a failure.
static int64_t first_failure(const gla_dense *r, int64_t reported) {
  for (int64_t k = 0; k < (reported == 0 ? r->rows : reported); ++k)
    if (isnan(creal(gla_get(r, k, k))))
      return k + 1;
  return reported;
}

gla_status gla_cpu_factor_large_pages(const gla_page_job *job) {
  static potrf_routine *const potrf[] = {[GLA_SINGLE] = spotrf_,
                                         [GLA_DOUBLE] = dpotrf_,
                                         [GLA_COMPLEX_SINGLE] = cpotrf_,
                                         [GLA_COMPLEX_DOUBLE] = zpotrf_};
  const gla_blas_int n = (gla_blas_int)job->a->rows;
  GLA_TRY(gla_blas_check_size(job->a));
  for (int64_t page = 0; page < job->a->pages.count; ++page) {
    const gla_dense r = gla_page(*job->to, page);
    gla_dense given = gla_page(*job->a, page);
    gla_blas_int info = 0;
    given.shape = GLA_UPPER;
    GLA_TRY(gla_poll());
    GLA_TRY(gla_cpu_copy(&r, &given));
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the type is never logical
    potrf[r.type](r.row_stride == 1 ? "U" : "L", &n, r.data, &n, &info, 1);
    job->failures[page] = first_failure(&r, info);
  }
  return GLA_OK;
}
