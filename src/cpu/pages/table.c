// SPDX-License-Identifier: GPL-3.0-or-later
// The table of page functions, and the entries that need no arithmetic.
#include <math.h>

#include "cpu/dense/dense.h"
#include "cpu/entries.h"
#include "cpu/pages/pages.h"

static const gla_page_loops *const loops[] = {
    [GLA_SINGLE] = &gla_single_loops,
    [GLA_DOUBLE] = &gla_double_loops,
    [GLA_COMPLEX_SINGLE] = &gla_complex_single_loops,
    [GLA_COMPLEX_DOUBLE] = &gla_complex_double_loops,
};

static gla_status number(int64_t *numbers, int64_t count, const gla_dims *own,
                         const gla_dims *dims) {
  for (int64_t page = 0; page < count; ++page)
    numbers[page] = gla_page_number(own, dims, page);
  return GLA_OK;
}

// Only the core's path for large pages, which this back end lacks, permutes rows or copies I.
static void copy_range(void *context, int64_t begin, int64_t end) {
  const gla_page_copy copy = *(const gla_page_copy *)context;
  for (int64_t page = begin; page < end; ++page) {
    const gla_dense to = gla_page(copy.to, page), from = gla_page(copy.from, page);
    for (int64_t col = 0; col < to.cols; ++col)
      for (int64_t row = 0; row < to.rows; ++row) {
        const bool kept = copy.lowest <= col - row && col - row <= copy.highest;
        gla_set(&to, row, col,
                kept ? gla_conjugate_if(from.conjugate, gla_get(&from, row, col)) : 0);
      }
  }
}

static gla_status copy_pages(const gla_page_copy *given) {
  gla_page_copy copy = *given;
  return gla_for_ranges(copy.to.pages.count, copy.to.rows * copy.to.cols, copy_range, &copy);
}

static gla_status for_small_pages(gla_page_job job, gla_range_body body) {
  const int64_t entries = job.a->rows * job.a->cols + job.to->rows * job.to->cols;
  return gla_for_ranges(job.a->pages.count, entries, body, &job);
}

static gla_status multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                           bool symmetric) {
  if (a->rows * a->cols <= GLA_CPU_SMALL_ORDER * GLA_CPU_SMALL_ORDER)
    return for_small_pages((gla_page_job){.to = c, .a = a, .b = b, .symmetric = symmetric},
                           loops[c->type]->multiply);
  for (int64_t page = 0; page < c->pages.count; ++page) {
    const gla_dense views[] = {gla_page(*c, page), gla_page(*a, page), gla_page(*b, page)};
    GLA_TRY(gla_poll());
    GLA_TRY(gla_cpu_multiply(&views[0], &views[1], &views[2], GLA_ASSIGN));
    if (symmetric)
      GLA_TRY(gla_cpu_mirror(&views[0], a->conjugate != b->conjugate));
  }
  return GLA_OK;
}

static gla_status find_norms(const gla_dense *a, double *norms) {
  for (int64_t page = 0; page < a->pages.count; ++page) {
    const gla_dense one = gla_page(*a, page);
    GLA_TRY(gla_cpu_dense.norm1(&one, 1, &norms[page]));
  }
  return GLA_OK;
}

// The entries here take any order, and choose for themselves.
static bool is_small(gla_type type, int64_t order, int64_t columns) {
  (void)columns;
  (void)type;
  (void)order;
  return true;
}

static gla_status solve(const gla_dense *x, const gla_dense *a, const gla_dense *b,
                        gla_pivot_report report, bool *any) {
  const int64_t strips = gla_max(1, x->cols / GLA_CPU_STRIP);
  gla_page_job job = {.to = x, .a = a, .b = b, .report = report, .strips = strips};
  GLA_TRY(a->rows <= GLA_CPU_SMALL_ORDER
              ? gla_for_ranges(a->pages.count * strips, a->rows * (a->cols + x->cols / strips),
                               loops[a->type]->solve, &job)
              : gla_cpu_solve_large_pages(&job));
  for (int64_t page = 0; report.singular && page < a->pages.count; ++page)
    *any |= report.singular[page] || report.doubtful[page];
  return GLA_OK;
}

static gla_status cholesky(const gla_dense *r, const gla_dense *a, int64_t *failures) {
  const gla_page_job job = {.to = r, .a = a, .failures = failures};
  return a->rows <= GLA_CPU_SMALL_ORDER ? for_small_pages(job, loops[a->type]->cholesky)
                                        : gla_cpu_factor_large_pages(&job);
}

static gla_status mark_failures(const gla_dense *r, const int64_t *failures, double *p, bool *any) {
  for (int64_t page = 0; page < r->pages.count; ++page) {
    p[page] = (double)failures[page];
    for (int64_t at = 0; failures[page] != 0 && at < r->pages.stride; ++at)
      gla_store(r->data, r->type, page * r->pages.stride + at, CMPLX(NAN, NAN));
    if (any && failures[page] != 0)
      *any = true;
  }
  return GLA_OK;
}

const gla_pages_ops gla_cpu_pages = {
    .number = number,
    .copy = copy_pages,
    .multiply = multiply,
    .norms = find_norms,
    .is_small = is_small,
    .solve = solve,
    .cholesky = cholesky,
    .mark_failures = mark_failures,
};
