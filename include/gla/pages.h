// SPDX-License-Identifier: GPL-3.0-or-later
// Many matrices of one size, in one pass.
//
// The views given to an entry have one type, and one count of pages. Only operands repeat a page or
// have page numbers. Arrays with an item for each page are in the back end's memory.
#ifndef GLA_PAGES_H
#define GLA_PAGES_H

#include "gla/array.h"
#include "gla/condition.h"
#include "gla/dense.h"

// One page, as a plain matrix. The view's page numbers, if any, must be in the host's memory.
static inline gla_dense gla_page(gla_dense a, int64_t page) {
  const gla_paging one = {1, 0, GLA_NULL};
  a.data = (char *)a.data + gla_page_start(a.pages, page) * gla_type_size(a.type);
  a.pages = one;
  return a;
}

// Which page of an operand with dimensions `own` is used for a page of a result with `dims`.
GLA_EVERYWHERE int64_t gla_page_number(const gla_dims *own, const gla_dims *dims, int64_t page) {
  int64_t number = 0, stride = 1;
  for (int d = 2; d < own->rank && d < dims->rank; ++d) {
    number += own->size[d] == 1 ? 0 : page % dims->size[d] * stride;
    stride *= own->size[d];
    page /= dims->size[d];
  }
  return number;
}

// What a page's factors show at a glance.
typedef enum gla_page_condition {
  GLA_PAGE_REGULAR,
  GLA_PAGE_DOUBTFUL, // until the core has measured its inverse
  GLA_PAGE_SINGULAR
} gla_page_condition;

// The norms are 1-norms, of the page A and of A \ probe. A page that deserves a warning passes only
// if both the probe and the pivots miss it by the margin.
GLA_EVERYWHERE gla_page_condition gla_screen_page(double norm, double probed_norm,
                                                  double smallest_pivot, gla_type type) {
  if (smallest_pivot == 0)
    return GLA_PAGE_SINGULAR;
  const double margin = gla_is_single(type) ? 0x1p5 : 0x1p14;
  const double least = norm * (margin * gla_epsilon(type));
  return probed_norm * least < 1 && smallest_pivot > least ? GLA_PAGE_REGULAR : GLA_PAGE_DOUBTFUL;
}

// What is to be kept of the factors of each page: its condition, its determinant or nothing.
typedef struct gla_pivot_report {
  bool *singular, *doubtful; // both or neither
  void *determinants;
} gla_pivot_report;

GLA_EVERYWHERE void gla_report_condition(gla_pivot_report report, int64_t page,
                                         gla_page_condition condition) {
  report.singular[page] = condition == GLA_PAGE_SINGULAR;
  report.doubtful[page] = condition == GLA_PAGE_DOUBTFUL;
}

// to(i, j) = from(i, j) where lowest <= j - i <= highest, and 0 elsewhere. Of the flags only
// from.conjugate is read. `to` is plain or its transpose; null data in `from` stands for the
// identity.
typedef struct gla_page_copy {
  gla_dense to, from;
  int64_t lowest, highest;
  const int32_t *sources; // optional: the row of `from` for each row of `to`
  gla_paging source_pages;
} gla_page_copy;

// A finding beside those of gla_finding: in some line of some page, the diagonal entry is not most
// of the norm. Without it the pivots show the condition, and the probe is spared.
enum { GLA_NOT_DOMINANT = 16 };

// For pages that `solve` and `cholesky` do not take. The core runs its recursions on `dense`.
typedef struct gla_large_page_ops {
  // Its multiply, solve_leaf and cholesky_leaf take pages, the last with a failure for each.
  const gla_dense_ops *dense;
  // GLA_NONZERO_ABOVE and GLA_NONZERO_BELOW, set in the zeroed `findings` of each page and in *all,
  // which also gets GLA_NOT_FINITE and GLA_NOT_DOMINANT. The zeroed `norms` become those of the
  // pages as stored.
  gla_status (*survey)(const gla_dense *a, unsigned *findings, double *norms, unsigned *all);
  // Overwrites `factors`, a plain copy of A, with P * A = L * U, where P = I for a triangle. Step i
  // exchanged rows i and swaps[i] - 1, and row i of P * A is row sources[i] of A.
  gla_status (*lu)(const gla_dense *factors, const gla_dense *a, const unsigned *findings,
                   bool finite, int32_t *swaps, int32_t *sources);
  // Reports on the diagonal of U, and `swaps` unless null. For conditions it needs the norms of A,
  // and A \ probe as plain pages, or null. *any is as for `solve`.
  gla_status (*judge)(const gla_dense *u, const int32_t *swaps, const double *norms,
                      const void *probed, gla_pivot_report report, bool *any);
} gla_large_page_ops;

typedef struct gla_pages_ops {
  // numbers[p] = gla_page_number (own, dims, p)
  gla_status (*number)(int64_t *numbers, int64_t count, const gla_dims *own, const gla_dims *dims);
  // Also for logical entries.
  gla_status (*copy)(const gla_page_copy *copy);
  // C = A * B, for full pages of any size and a plain C. If `symmetric`, B is A.' or A', and C must
  // be exactly symmetric or Hermitian.
  gla_status (*multiply)(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                         bool symmetric);

  // Sets the zeroed `norms` to the 1-norms of plain pages, where |re| + |im| may stand for a
  // modulus.
  gla_status (*norms)(const gla_dense *a, double *norms);

  // Whether the next two take pages of this order, with that many columns of B.
  bool (*is_small)(gla_type type, int64_t order, int64_t columns);
  // X = A \ B, with row pivoting unless the page of A is a triangle. Null data in B stands for the
  // identity, and X has no columns if the report is of determinants. With conditions it waits, and
  // sets *any if one is not regular.
  gla_status (*solve)(const gla_dense *x, const gla_dense *a, const gla_dense *b,
                      gla_pivot_report report, bool *any);
  // R' * R = A, from the upper triangle of A. A page's failure is its first pivot, from 1, that is
  // not positive, or else 0.
  gla_status (*cholesky)(const gla_dense *r, const gla_dense *a, int64_t *failures);
  // Fills the failed pages of a plain R with NaN, and gives the failures as Octave's p. Unless
  // `any` is null, it waits and sets that if a page has failed.
  gla_status (*mark_failures)(const gla_dense *r, const int64_t *failures, double *p, bool *any);

  const gla_large_page_ops *large; // null if all pages count as small
} gla_pages_ops;

#endif
