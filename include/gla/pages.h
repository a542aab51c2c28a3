// SPDX-License-Identifier: GPL-3.0-or-later
// Many matrices of one size, in one pass.
//
// The views given to an entry have one type, and one count of pages. Only operands repeat a page or
// have page numbers. Arrays with an item for each page are in the back end's memory.
#ifndef GLA_PAGES_H
#define GLA_PAGES_H

#include <float.h>

#include "gla/array.h"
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

// Stored as one byte for each page.
typedef enum gla_verdict {
  GLA_PAGE_REGULAR,
  GLA_PAGE_NEARLY_SINGULAR,
  GLA_PAGE_SINGULAR
} gla_verdict;

// From the smallest and the largest size of a pivot, with the tolerance of Octave's rank.
GLA_EVERYWHERE gla_verdict gla_verdict_on(gla_diagonal_range pivots, int64_t order,
                                          bool is_single) {
  if (pivots.smallest == 0)
    return GLA_PAGE_SINGULAR;
  const double tolerance = (double)order * (is_single ? FLT_EPSILON : DBL_EPSILON);
  return pivots.smallest / pivots.largest <= tolerance ? GLA_PAGE_NEARLY_SINGULAR
                                                       : GLA_PAGE_REGULAR;
}

// What is to be kept of the pivots of each page: one of the two.
typedef struct gla_pivot_report {
  uint8_t *verdicts;
  void *determinants;
} gla_pivot_report;

// to(i, j) = from(i, j) where lowest <= j - i <= highest, and 0 elsewhere. Of the flags only
// from.conjugate is read. `to` is plain or its transpose; null data in `from` stands for the
// identity.
typedef struct gla_page_copy {
  gla_dense to, from;
  int64_t lowest, highest;
  const int32_t *sources; // optional: the row of `from` for each row of `to`
  gla_paging source_pages;
} gla_page_copy;

// For pages that `solve` and `cholesky` do not take. The core runs its recursions on `dense`.
typedef struct gla_large_page_ops {
  // Its multiply, solve_leaf and cholesky_leaf take pages, the last with a failure for each.
  const gla_dense_ops *dense;
  // GLA_NONZERO_ABOVE and GLA_NONZERO_BELOW, set in the zeroed `findings` of each page and in *all,
  // which also gets GLA_NOT_FINITE.
  gla_status (*survey)(const gla_dense *a, unsigned *findings, unsigned *all);
  // Overwrites `factors`, a plain copy of A, with P * A = L * U, where P = I for a triangle. Step i
  // exchanged rows i and swaps[i] - 1, and row i of P * A is row sources[i] of A.
  gla_status (*lu)(const gla_dense *factors, const gla_dense *a, const unsigned *findings,
                   bool finite, int32_t *swaps, int32_t *sources);
  // Reports on the diagonal of U, and `swaps` unless null. *any is as for `solve`.
  gla_status (*judge)(const gla_dense *u, const int32_t *swaps, gla_pivot_report report, bool *any);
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

  // Whether the next two take pages of this order.
  bool (*is_small)(gla_type type, int64_t order);
  // X = A \ B, with row pivoting unless the page of A is a triangle. Null data in B stands for the
  // identity, and X has no columns if the report is of determinants. With verdicts it waits, and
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
