// SPDX-License-Identifier: GPL-3.0-or-later
// Pages on the CPU: small ones by plain loops, spread over the threads, and larger ones in turn by
// the BLAS and LAPACK.
#ifndef GLA_CPU_PAGES_H
#define GLA_CPU_PAGES_H

#include "cpu/ranges.h"
#include "gla/pages.h"

// A small page of A has at most the square of this many entries.
enum { GLA_CPU_SMALL_ORDER = 32 };
// A thread solves for at least this many columns of a page, if there are as many.
enum { GLA_CPU_STRIP = 256 };

// The arguments of an entry of gla_pages_ops, of which `to` is the result.
typedef struct gla_page_job {
  const gla_dense *to, *a, *b;
  gla_pivot_report report;
  int64_t *failures;
  bool symmetric;
  int64_t strips; // of each page of a solve
} gla_page_job;

// For a range of the small pages of a gla_page_job, or of their strips, in one type (loops.h).
typedef struct gla_page_loops {
  gla_range_body multiply, solve, cholesky;
} gla_page_loops;

extern const gla_page_loops gla_single_loops, gla_double_loops, gla_complex_single_loops,
    gla_complex_double_loops;

// large.c
gla_status gla_cpu_solve_large_pages(const gla_page_job *job);
gla_status gla_cpu_factor_large_pages(const gla_page_job *job);

// From the diagonal of a plain U, and `swaps` unless null (determinant.c).
void gla_cpu_store_determinant(void *determinants, int64_t page, const gla_dense *u,
                               const int64_t *swaps);

#endif
