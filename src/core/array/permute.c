// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting the dimensions of an array.
#include "core/array/parts.h"

static gla_status checked_order(gla_dims *order, int rank, bool inverse) {
  const gla_dims given = *order;
  uint64_t seen = 0;
  for (int d = 0; d < given.rank; ++d) {
    const int64_t from = given.size[d] - 1;
    if (from < 0 || from >= given.rank || (seen >> from & 1))
      return GLA_FALL_BACK("PERM is not a permutation");
    seen |= UINT64_C(1) << from;
    order->size[inverse ? from : d] = inverse ? d : from;
  }
  return given.rank < rank ? GLA_FALL_BACK("PERM is too short") : GLA_OK;
}

gla_status gla_permute_dims(gla_call *call, gla_array *out, gla_array a, gla_dims order,
                            bool inverse) {
  GLA_TRY(checked_order(&order, a.dims.rank, inverse));
  if (order.rank == 2 && a.matrix.kind != GLA_KIND_PERMUTATION) {
    *out = gla_array_of(gla_transposed_if(order.size[0] == 1, a.matrix));
    return gla_to_backend(call, &out->matrix);
  }
  GLA_TRY(gla_require_array(call, a.matrix));
  GLA_TRY(gla_make_dense(call, &a.matrix));

  // Dimensions that stay neighbours are merged, and those of size 1 are dropped.
  const gla_strided stored = gla_strided_view(a);
  gla_strided from = {.data = stored.data, .type = stored.type};
  gla_dims dims = {.rank = order.rank}, merged = {0};
  for (int d = 0; d < order.rank; ++d) {
    const int64_t size = dims.size[d] = gla_size(&a.dims, (int)order.size[d]);
    const int64_t stride = stored.stride[order.size[d]];
    const int last = merged.rank - 1;
    if (last >= 0 && stride == from.stride[last] * merged.size[last]) {
      merged.size[last] *= size;
    } else if (size != 1) {
      from.stride[merged.rank] = stride;
      merged.size[merged.rank++] = size;
    }
  }
  if (merged.rank < 2 && !gla_is_empty(a.matrix))
    return gla_reshape_array(call, out,
                             gla_array_of(gla_transposed_if(a.matrix.transposed, a.matrix)), dims);
  GLA_TRY(gla_new_array(call, out, from.type, dims));
  out->matrix.conjugate = stored.conjugate;
  return gla_is_empty(a.matrix)
             ? GLA_OK
             : call->backend->array->permute(gla_strided_view(*out).data, &merged, &from);
}
