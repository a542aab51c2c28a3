// SPDX-License-Identifier: GPL-3.0-or-later
// Reading a dense array at subscripts.
#include "core/array/choice.h"

// a(i) has the size of i, except that a vector indexed by a vector keeps its own orientation.
static gla_dims linear_result_dims(const gla_choice *c, gla_dims source, gla_subscript_kind kind) {
  const int64_t count = c->selection.dims.size[0];
  if (kind == GLA_COLON)
    return (gla_dims){2, {count, 1}};
  const int dim = gla_vector_dim(&source);
  if (dim < 0 || gla_vector_dim(&c->listed) < 0)
    return c->listed;
  source.size[dim] = count;
  return source;
}

// Remembers where a block of ranges came from, so that X(:, 1:k) * X(:, 1:k)' is seen for what it
// is.
static void note_origin(gla_array block, gla_array a, const gla_subscript *subscripts, int count) {
  if (a.dims.rank > 2 || count > 2 || subscripts[0].kind == GLA_LIST ||
      subscripts[count - 1].kind == GLA_LIST)
    return;
  gla_origin origin = count == 2 ? gla_origin_of(a.matrix)
                                 : (gla_origin){a.matrix.storage->values->serial, 0, 1, 1};
  int64_t *const strides[] = {&origin.row_stride, &origin.col_stride};
  for (int d = 0; d < count; ++d) {
    if (subscripts[d].kind == GLA_RANGE) {
      origin.first += subscripts[d].first * *strides[d];
      *strides[d] *= subscripts[d].count > 1 ? subscripts[d].step : 0;
    }
  }
  if (count == 1)
    origin.col_stride = origin.row_stride;
  block.matrix.storage->facts.origin = origin;
}

gla_status gla_array_index(gla_call *call, gla_array *out, gla_array a,
                           const gla_subscript *subscripts, int count) {
  // One entry is read where it lies, and the array is not transposed for it.
  if (count == 1 && a.matrix.transposed && subscripts->kind == GLA_RANGE &&
      subscripts->count == 1 && subscripts->first < gla_count(a)) {
    const gla_subscript both[] = {
        {.kind = GLA_RANGE, .first = subscripts->first % a.matrix.rows, .count = 1},
        {.kind = GLA_RANGE, .first = subscripts->first / a.matrix.rows, .count = 1}};
    return gla_array_index(call, out, a, both, 2);
  }
  gla_choice c;
  GLA_TRY(gla_choose(call, &c, &a.dims, subscripts, count));
  if (c.exceeds)
    return GLA_UNSUPPORTED;
  const gla_dims dims =
      count == 1 ? linear_result_dims(&c, a.dims, subscripts->kind) : c.selection.dims;
  bool everything = !gla_is_empty(a.matrix);
  for (int d = 0; d < count; ++d)
    everything = everything && subscripts[d].kind == GLA_COLON;
  if (everything)
    return gla_reshape_array(call, out, a, dims);

  GLA_TRY(gla_new_array(call, out, a.matrix.type, dims));
  if (gla_is_empty(out->matrix))
    return GLA_OK;
  GLA_TRY(count == 1 && a.matrix.transposed ? gla_make_plain(call, &a.matrix)
                                            : gla_to_backend(call, &a.matrix));
  out->matrix.conjugate = a.matrix.conjugate;
  note_origin(*out, a, subscripts, count);
  gla_point_at(&c, a, subscripts);
  c.selection.part = gla_strided_view(*out);
  for (int d = 0; d < count; ++d)
    c.selection.part.stride[d] = gla_span(&c.selection.dims, 0, d);
  return call->backend->array->gather(&c.selection);
}

gla_status gla_index_along(gla_call *call, gla_array *out, gla_array a, int dim, gla_subscript s) {
  if (dim >= GLA_MAX_RANK)
    return GLA_UNSUPPORTED;
  gla_subscript subscripts[GLA_MAX_RANK] = {{.kind = GLA_COLON}};
  subscripts[dim] = s;
  GLA_TRY(gla_make_dense(call, &a.matrix));
  return gla_array_index(call, out, a, subscripts, dim < a.dims.rank ? a.dims.rank : dim + 1);
}
