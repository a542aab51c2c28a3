// SPDX-License-Identifier: GPL-3.0-or-later
// Arrays as views with pages, which the files of this family share.
#ifndef GLA_CORE_PAGES_PARTS_H
#define GLA_CORE_PAGES_PARTS_H

#include "core/array/parts.h"
#include "core/pages/pages.h"
#include "gla/pages.h"

static inline int64_t gla_page_count(const gla_dims *dims) {
  return gla_span(dims, 2, GLA_MAX_RANK);
}

static inline bool gla_has_scalar_pages(gla_array a) {
  return a.dims.size[0] == 1 && a.dims.size[1] == 1;
}

// `dims` with pages of another size.
gla_dims gla_with_pages(gla_dims dims, int64_t rows, int64_t cols);
// The dimensions past the second of a result of A and B.
gla_status gla_broadcast_pages(gla_dims *dims, const gla_dims *a, const gla_dims *b);
gla_status gla_require_square_pages(gla_array a);
// The error for operands whose pages have these sizes.
gla_status gla_pages_do_not_conform(int64_t rows1, int64_t cols1, int64_t rows2, int64_t cols2);

// Gives each page another size, with the same entries.
gla_status gla_reshape_pages(gla_call *call, gla_array *a, int64_t rows, int64_t cols);
// The pages of a plain array in the call's back end.
gla_dense gla_pages_of(gla_array a);
// The pages of any array that is not empty, in the call's back end and the given type.
gla_status gla_take_pages(gla_call *call, gla_dense *view, gla_array a, gla_type type);
// Makes the pages of an operand with dimensions `own` one for each page of a result with `dims`.
gla_status gla_repeat_pages(gla_call *call, gla_paging *pages, const gla_dims *own,
                            const gla_dims *dims);
gla_dense gla_pages_turned(gla_dense a, gla_transposition how);
// If A has a single page, those of B and X can lie side by side as one matrix, when they are plain.
void gla_join_pages(gla_dense *x, gla_dense *a, gla_dense *b);

// to = from, within a shape.
gla_status gla_copy_pages(gla_call *call, gla_dense to, gla_dense from, gla_shape part);
// A copy in the host's memory of an array in the back end's, which lasts as long as the call.
gla_status gla_fetch_items(gla_call *call, const void **host, const void *items, int64_t count,
                           int64_t size);

// The back end's `solve` for pages of any order, where `repeats` says which page of A serves each
// of X (factors.c).
gla_status gla_solve_each_page(gla_call *call, gla_dense x, gla_dense a, gla_paging repeats,
                               gla_dense b, gla_pivot_report report, bool *any);
// Warns of the first singular page of A, or else of the first nearly singular one. A has `own`
// dimensions, and was broadcast to `screened` ones. For each of those pages, `flags` has a row with
// its gla_pivot_report: whether it is singular, and whether doubtful (singular.c).
gla_status gla_warn_of_pages(gla_call *call, gla_dense a, const gla_dims *own, gla_matrix flags,
                             const gla_dims *screened);

#endif
