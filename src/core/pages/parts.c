// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/pages/parts.h"

#include <inttypes.h>

gla_dims gla_with_pages(gla_dims dims, int64_t rows, int64_t cols) {
  dims.size[0] = rows;
  dims.size[1] = cols;
  return dims;
}

gla_status gla_broadcast_pages(gla_dims *dims, const gla_dims *a, const gla_dims *b) {
  dims->rank = a->rank > b->rank ? a->rank : b->rank;
  for (int d = 2; d < dims->rank; ++d) {
    const int64_t in_a = gla_size(a, d), in_b = gla_size(b, d);
    if (in_a != in_b && in_a != 1 && in_b != 1)
      return GLA_FAIL(GLA_NONCONFORMANT,
                      "nonconformant arguments (dimension %d is %" PRId64 " in A and %" PRId64
                      " in B)",
                      d + 1, in_a, in_b);
    dims->size[d] = in_a == 1 ? in_b : in_a;
  }
  return GLA_OK;
}

gla_status gla_require_square_pages(gla_array a) {
  return a.dims.size[0] == a.dims.size[1]
             ? GLA_OK
             : GLA_FAIL(GLA_INVALID_ARGUMENT,
                        "the pages of A must be square, not %" PRId64 "x%" PRId64, a.dims.size[0],
                        a.dims.size[1]);
}

gla_status gla_pages_do_not_conform(int64_t rows1, int64_t cols1, int64_t rows2, int64_t cols2) {
  return GLA_FAIL(GLA_NONCONFORMANT,
                  "nonconformant arguments (op1 is %" PRId64 "x%" PRId64 ", op2 is %" PRId64
                  "x%" PRId64 ")",
                  rows1, cols1, rows2, cols2);
}

gla_status gla_reshape_pages(gla_call *call, gla_array *a, int64_t rows, int64_t cols) {
  a->dims = gla_with_pages(a->dims, rows, cols);
  GLA_TRY(gla_make_dense(call, &a->matrix));
  return gla_reshape(call, &a->matrix, rows, cols * gla_page_count(&a->dims));
}

gla_dense gla_pages_of(gla_array a) {
  gla_dense view = gla_dense_view(a.matrix);
  view.cols = a.dims.size[1];
  view.shape = GLA_FULL;
  view.pages = (gla_paging){gla_page_count(&a.dims), view.rows * view.cols, NULL};
  return view;
}

gla_status gla_take_pages(gla_call *call, gla_dense *view, gla_array a, gla_type type) {
  GLA_TRY(gla_make_dense(call, &a.matrix));
  GLA_TRY(gla_convert(call, &a.matrix, type));
  if (a.matrix.transposed && a.dims.rank > 2)
    GLA_TRY(gla_make_plain(call, &a.matrix));
  *view = gla_pages_of(a);
  return GLA_OK;
}

gla_status gla_repeat_pages(gla_call *call, gla_paging *pages, const gla_dims *own,
                            const gla_dims *dims) {
  const int64_t count = gla_page_count(dims);
  if (pages->count == 1) {
    pages->stride = 0;
  } else if (pages->count != count) {
    void *numbers = NULL;
    GLA_TRY(gla_new_scratch(call, &numbers, count, sizeof *pages->numbers));
    GLA_TRY(call->backend->pages->number(numbers, count, own, dims));
    pages->numbers = numbers;
  }
  pages->count = count;
  return GLA_OK;
}

gla_dense gla_pages_turned(gla_dense a, gla_transposition how) {
  if (how == GLA_ADJOINT)
    a.conjugate = gla_is_complex(a.type) && !a.conjugate;
  return how == GLA_AS_IT_IS ? a : gla_dense_transposed(a);
}

static bool lie_side_by_side(const gla_dense *a) {
  return a->row_stride == 1 && a->col_stride == a->rows && a->pages.stride != 0;
}

void gla_join_pages(gla_dense *x, gla_dense *a, gla_dense *b) {
  if (a->pages.stride != 0 || !lie_side_by_side(x) || !lie_side_by_side(b))
    return;
  x->cols = b->cols = x->cols * x->pages.count;
  x->pages = a->pages = b->pages = (gla_paging){1, 0, NULL};
}

gla_status gla_copy_pages(gla_call *call, gla_dense to, gla_dense from, gla_shape part) {
  const gla_page_copy copy = {.to = to,
                              .from = from,
                              .lowest = part & GLA_UPPER ? 0 : INT64_MIN,
                              .highest = part & GLA_LOWER ? 0 : INT64_MAX};
  return call->backend->pages->copy(&copy);
}

gla_status gla_fetch_items(gla_call *call, const void **host, const void *items, int64_t count,
                           int64_t size) {
  void *copy = NULL;
  GLA_TRY_ON(call, call->host, gla_new_scratch(call, &copy, count, size));
  *host = copy;
  return call->backend->memory->download(copy, items, count * size);
}
