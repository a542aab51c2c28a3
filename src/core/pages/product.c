// SPDX-License-Identifier: GPL-3.0-or-later
// Products of pages.
#include "core/pages/parts.h"

static gla_dims turned_dims(gla_dims dims, gla_transposition how) {
  return how == GLA_AS_IT_IS ? dims : gla_with_pages(dims, dims.size[1], dims.size[0]);
}

// Whether each product is of a page and its own transpose or adjoint.
static bool is_symmetric_product(const gla_dense *a, const gla_dense *b) {
  return a->data == b->data && a->rows == b->cols && a->pages.stride == b->pages.stride &&
         !a->pages.numbers && !b->pages.numbers &&
         (a->rows == 1 || a->row_stride == b->col_stride) &&
         (a->cols == 1 || a->col_stride == b->row_stride);
}

static gla_status multiply_pages(gla_call *call, gla_array *out, gla_dims dims, gla_array a,
                                 gla_transposition of_a, gla_array b, gla_transposition of_b) {
  const gla_type type = gla_common_type(a.matrix.type, b.matrix.type);
  GLA_TRY(gla_new_array(call, out, type, dims));
  if (gla_is_empty(out->matrix))
    return GLA_OK;
  gla_dense c = gla_pages_of(*out);
  if (gla_is_empty(a.matrix))
    return call->backend->memory->clear(c.data, gla_count(*out) * gla_type_size(type));

  gla_dense left, right;
  GLA_TRY(gla_take_pages(call, &left, a, type));
  GLA_TRY(gla_take_pages(call, &right, b, type));
  GLA_TRY(gla_repeat_pages(call, &left.pages, &a.dims, &dims));
  GLA_TRY(gla_repeat_pages(call, &right.pages, &b.dims, &dims));
  left = gla_pages_turned(left, of_a);
  right = gla_pages_turned(right, of_b);
  const bool symmetric = is_symmetric_product(&left, &right);
  if (left.rows * left.cols >
      GLA_TILE_ORDER * GLA_TILE_ORDER / 4) // too large to read for each page
    gla_join_pages(&c, &left, &right);
  return call->backend->pages->multiply(&c, &left, &right, symmetric);
}

// Without element-wise functions, a page is read as a row, which the scalar multiplies.
static gla_status scale_pages(gla_call *call, gla_array *out, gla_dims dims, gla_array scalars,
                              gla_transposition of_scalars, gla_array a, gla_transposition of_a) {
  if (of_scalars == GLA_ADJOINT)
    scalars.matrix = gla_conjugated(scalars.matrix);
  GLA_TRY(gla_make_dense(call, &a.matrix));
  GLA_TRY(gla_make_dense(call, &scalars.matrix));
  GLA_TRY(gla_page_transpose(call, &a, a, of_a));
  if (call->backend->array)
    return gla_array_map2(call, out, GLA_TIMES, scalars, a);
  const int64_t rows = a.dims.size[0], cols = a.dims.size[1];
  GLA_TRY(gla_reshape_pages(call, &a, 1, rows * cols));
  GLA_TRY(multiply_pages(call, out, gla_with_pages(dims, 1, rows * cols), scalars, GLA_AS_IT_IS, a,
                         GLA_AS_IT_IS));
  return gla_reshape_pages(call, out, rows, cols);
}

// A * A' must be seen for what it is even where A has to be uploaded.
static gla_status share_if_same(gla_call *call, gla_array *a, gla_array *b) {
  const gla_matrix x = a->matrix, y = b->matrix;
  if (x.kind != GLA_KIND_DENSE || y.kind != GLA_KIND_DENSE || gla_is_empty(x) || x.type != y.type ||
      x.storage->values->data != y.storage->values->data || x.storage->count != y.storage->count)
    return GLA_OK;
  GLA_TRY(gla_to_backend(call, &a->matrix));
  b->matrix.storage = a->matrix.storage;
  return GLA_OK;
}

gla_status gla_page_product(gla_call *call, gla_array *out, gla_array a, gla_transposition of_a,
                            gla_array b, gla_transposition of_b) {
  const gla_dims left = turned_dims(a.dims, of_a), right = turned_dims(b.dims, of_b);
  const bool scales = gla_has_scalar_pages(a) != gla_has_scalar_pages(b);
  if (left.size[1] != right.size[0] && !scales)
    return gla_pages_do_not_conform(left.size[0], left.size[1], right.size[0], right.size[1]);
  gla_dims dims = {0};
  GLA_TRY(gla_broadcast_pages(&dims, &a.dims, &b.dims));
  if (scales)
    return gla_has_scalar_pages(a) ? scale_pages(call, out, dims, a, of_a, b, of_b)
                                   : scale_pages(call, out, dims, b, of_b, a, of_a);
  GLA_TRY(share_if_same(call, &a, &b));
  return multiply_pages(call, out, gla_with_pages(dims, left.size[0], right.size[1]), a, of_a, b,
                        of_b);
}

gla_status gla_block_product(gla_call *call, gla_array *out, gla_array a, gla_array b) {
  const gla_dims conforming = gla_with_pages(a.dims, a.dims.size[1], b.dims.size[1]);
  if (!gla_same_dims(&conforming, &b.dims) || a.matrix.type == GLA_LOGICAL ||
      b.matrix.type == GLA_LOGICAL)
    return GLA_FALL_BACK("an operand is logical, or the pages do not conform");
  return gla_page_product(call, out, a, GLA_AS_IT_IS, b, GLA_AS_IT_IS);
}
