// SPDX-License-Identifier: GPL-3.0-or-later
// Transposes and triangles of pages.
#include "core/pages/parts.h"

gla_status gla_page_transpose(gla_call *call, gla_array *out, gla_array a, gla_transposition how) {
  if (how == GLA_AS_IT_IS) {
    *out = a;
    return GLA_OK;
  }
  if (how == GLA_ADJOINT)
    a.matrix = gla_conjugated(a.matrix);
  if (a.dims.rank == 2) {
    *out = gla_array_of(gla_transposed(a.matrix));
    return gla_to_backend(call, &out->matrix);
  }
  if (call->backend->array) {
    gla_dims order = {.rank = a.dims.rank};
    for (int d = 0; d < order.rank; ++d)
      order.size[d] = d < 2 ? 2 - d : d + 1;
    return gla_permute_dims(call, out, a, order, false);
  }
  GLA_TRY(gla_new_array(call, out, a.matrix.type,
                        gla_with_pages(a.dims, a.dims.size[1], a.dims.size[0])));
  if (gla_is_empty(a.matrix))
    return GLA_OK;
  gla_dense from;
  GLA_TRY(gla_take_pages(call, &from, a, a.matrix.type));
  return gla_copy_pages(call, gla_pages_of(*out), gla_dense_transposed(from), GLA_FULL);
}

gla_status gla_page_triangle(gla_call *call, gla_array *out, gla_array a, gla_shape side,
                             int64_t k) {
  GLA_TRY(gla_new_array(call, out, a.matrix.type, a.dims));
  if (gla_is_empty(a.matrix))
    return GLA_OK;
  gla_page_copy copy = {.to = gla_pages_of(*out),
                        .lowest = side == GLA_UPPER ? k : INT64_MIN,
                        .highest = side == GLA_LOWER ? k : INT64_MAX};
  GLA_TRY(gla_take_pages(call, &copy.from, a, a.matrix.type));
  return call->backend->pages->copy(&copy);
}
