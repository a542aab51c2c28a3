// SPDX-License-Identifier: GPL-3.0-or-later
// Solves, inverses and determinants of pages. Small pages take one entry of the back end. Large
// ones are factored, unless all are triangles of one kind, and then go through the dense recursion.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/dense/dense.h"
#include "core/pages/parts.h"

// P * A = L * U for each page of A. For triangles `packed` is A itself, and there is no P.
typedef struct page_factors {
  gla_dense packed;
  gla_shape shape;
  void *swaps, *sources;
} page_factors;

static gla_status factor_large_pages(gla_call *call, page_factors *f, gla_dense a) {
  const gla_large_page_ops *ops = call->backend->pages->large;
  const int64_t count = a.pages.count;
  void *findings = NULL;
  unsigned all = 0;
  GLA_TRY(gla_new_scratch(call, &findings, count, sizeof all));
  GLA_TRY(call->backend->memory->clear(findings, count * (int64_t)sizeof all));
  GLA_TRY(ops->survey(&a, findings, &all));
  if (!(all & GLA_NONZERO_ABOVE) || !(all & GLA_NONZERO_BELOW)) {
    *f = (page_factors){.packed = a, .shape = all & GLA_NONZERO_ABOVE ? GLA_UPPER : GLA_LOWER};
    return GLA_OK;
  }
  gla_array room;
  GLA_TRY(gla_new_array(call, &room, a.type, (gla_dims){3, {a.rows, a.cols, count}}));
  *f = (page_factors){.packed = gla_pages_of(room), .shape = GLA_FULL};
  GLA_TRY(gla_new_scratch(call, &f->swaps, count * a.rows, sizeof(int32_t)));
  GLA_TRY(gla_new_scratch(call, &f->sources, count * a.rows, sizeof(int32_t)));
  GLA_TRY(gla_copy_pages(call, f->packed, a, GLA_FULL));
  return ops->lu(&f->packed, &a, findings, !(all & GLA_NOT_FINITE), f->swaps, f->sources);
}

// X = U \ (L \ (P * B)), where `repeats` says which page of A serves each of X.
static gla_status substitute(gla_call *call, const page_factors *f, gla_paging repeats, gla_dense x,
                             gla_dense b) {
  gla_backend backend;
  gla_call paged = gla_paged_call(call, &backend);
  gla_page_copy copy = {x, b, INT64_MIN, INT64_MAX, f->sources, repeats};
  copy.source_pages.stride = repeats.stride == 0 ? 0 : x.rows;
  GLA_TRY(backend.pages->copy(&copy));
  gla_dense t = f->packed;
  t.pages = repeats;
  if (f->shape != GLA_UPPER) {
    t.shape = GLA_LOWER;
    t.unit = f->shape == GLA_FULL;
    GLA_TRY(gla_solve_in_place(&paged, t, x));
  }
  t.shape = GLA_UPPER;
  t.unit = false;
  return f->shape == GLA_LOWER ? GLA_OK : gla_solve_in_place(&paged, t, x);
}

// The verdicts are on the pages of an array with `judged` dimensions, to which A was broadcast.
static gla_status warn_of_first(gla_call *call, const void *verdicts, const gla_dims *judged,
                                const gla_dims *own) {
  const int64_t count = gla_page_count(judged);
  const void *fetched = NULL;
  GLA_TRY(gla_fetch_items(call, &fetched, verdicts, count, 1));
  const char *const singular = memchr(fetched, GLA_PAGE_SINGULAR, (size_t)count);
  const char *const first =
      singular ? singular : memchr(fetched, GLA_PAGE_NEARLY_SINGULAR, (size_t)count);
  static char text[96];
  (void)snprintf(text, sizeof text, "matrix singular to machine precision, first on page %" PRId64,
                 gla_page_number(own, judged, first - (const char *)fetched) + 1);
  gla_leave_warning(singular ? "Octave:singular-matrix" : "Octave:nearly-singular-matrix", text);
  return GLA_OK;
}

// X = A \ B, or with `turn` X.' = A.' \ B.'. Without B it is the identity.
static gla_status solve_pages(gla_call *call, gla_array *out, gla_dims dims, gla_array a,
                              const gla_array *b, gla_transposition turn) {
  const gla_pages_ops *ops = call->backend->pages;
  const gla_type type = gla_common_type(a.matrix.type, (b ? *b : a).matrix.type);
  GLA_TRY(gla_new_array(call, out, type, dims));
  if (gla_is_empty(out->matrix))
    return GLA_OK;

  gla_dense x = gla_pages_turned(gla_pages_of(*out), turn);
  gla_dense distinct, given = x;
  GLA_TRY(gla_take_pages(call, &distinct, a, type));
  distinct = gla_pages_turned(distinct, turn);
  gla_dense matrix = distinct;
  GLA_TRY(gla_repeat_pages(call, &matrix.pages, &a.dims, &dims));
  given.data = NULL;
  if (b) {
    GLA_TRY(gla_take_pages(call, &given, *b, type));
    GLA_TRY(gla_repeat_pages(call, &given.pages, &b->dims, &dims));
    given = gla_pages_turned(given, turn);
    gla_join_pages(&x, &matrix, &given);
  }

  const bool is_small = ops->is_small(type, matrix.rows);
  const gla_dims *judged = is_small && matrix.pages.count > 1 ? &dims : &a.dims;
  void *verdicts = NULL;
  bool any = false;
  GLA_TRY(gla_new_scratch(call, &verdicts, gla_page_count(judged), 1));
  const gla_pivot_report report = {.verdicts = verdicts};
  if (is_small) {
    GLA_TRY(ops->solve(&x, &matrix, &given, report, &any));
  } else {
    page_factors factors;
    GLA_TRY(factor_large_pages(call, &factors, distinct));
    GLA_TRY(substitute(call, &factors, matrix.pages, x, given));
    GLA_TRY(ops->large->judge(&factors.packed, factors.swaps, report, &any));
  }
  return any ? warn_of_first(call, verdicts, judged, &a.dims) : GLA_OK;
}

gla_status gla_page_divide(gla_call *call, gla_array *out, gla_array a, gla_array b, bool right) {
  const int64_t order = a.dims.size[0], rows = b.dims.size[0], cols = b.dims.size[1];
  GLA_TRY(gla_require_square_pages(a));
  if (order != 1 && order != (right ? cols : rows))
    return right ? gla_pages_do_not_conform(rows, cols, order, order)
                 : gla_pages_do_not_conform(order, order, rows, cols);
  gla_dims dims = {0};
  GLA_TRY(gla_broadcast_pages(&dims, &a.dims, &b.dims));
  if (order != 1)
    return solve_pages(call, out, gla_with_pages(dims, rows, cols), a, &b,
                       right ? GLA_TRANSPOSE : GLA_AS_IT_IS);

  // A scalar divides a page of any size, which is read as a row.
  GLA_TRY(gla_reshape_pages(call, &b, 1, rows * cols));
  GLA_TRY(solve_pages(call, out, gla_with_pages(dims, 1, rows * cols), a, &b, GLA_AS_IT_IS));
  return gla_reshape_pages(call, out, rows, cols);
}

gla_status gla_page_inverse(gla_call *call, gla_array *out, gla_array a) {
  GLA_TRY(gla_require_square_pages(a));
  return solve_pages(call, out, a.dims, a, NULL, GLA_AS_IT_IS);
}

gla_status gla_page_determinant(gla_call *call, gla_array *out, gla_array a) {
  const gla_pages_ops *ops = call->backend->pages;
  const gla_type type = gla_common_type(a.matrix.type, a.matrix.type);
  const gla_dims dims = gla_with_pages(a.dims, 1, 1);
  GLA_TRY(gla_require_square_pages(a));
  if (gla_is_empty(a.matrix))
    return gla_fill(call, out, gla_real_type(type), dims, 1);

  gla_dense matrix;
  GLA_TRY(gla_take_pages(call, &matrix, a, type));
  GLA_TRY(gla_new_array(call, out, type, dims));
  const gla_pivot_report report = {.determinants = gla_pages_of(*out).data};
  if (ops->is_small(type, matrix.rows)) {
    gla_dense nothing = matrix;
    nothing.data = NULL;
    nothing.cols = 0;
    return ops->solve(&nothing, &matrix, &nothing, report, NULL);
  }
  page_factors factors;
  GLA_TRY(factor_large_pages(call, &factors, matrix));
  return ops->large->judge(&factors.packed, factors.swaps, report, NULL);
}
