// SPDX-License-Identifier: GPL-3.0-or-later
// Reading a dense array at subscripts.
#include "core/array/subscripts.h"

// The one dimension whose size is not 1, or else -1.
static int vector_dim(const gla_dims *dims) {
  int found = -1;
  for (int d = 0; d < dims->rank; ++d) {
    if (dims->size[d] == 1)
      continue;
    if (found >= 0)
      return -1;
    found = d;
  }
  return found;
}

// The dimensions of the list that a mask with `found` true entries stands for.
static gla_dims masked_dims(gla_dims mask, int64_t found) {
  const int dim = vector_dim(&mask);
  if (dim < 0)
    return (gla_dims){2, {found, gla_span(&mask, 0, GLA_MAX_RANK) == 1 ? found : 1}};
  mask.size[dim] = found;
  return mask;
}

// a(i) has the size of i, except that a vector indexed by a vector keeps its own orientation.
static gla_dims linear_result_dims(gla_dims source, const gla_subscript *s, int64_t count) {
  if (s->kind == GLA_COLON)
    return (gla_dims){2, {count, 1}};
  gla_dims listed = s->kind == GLA_RANGE ? (gla_dims){2, {1, count}} : s->list.dims;
  if (s->kind == GLA_LIST && s->list.matrix.type == GLA_LOGICAL)
    listed = masked_dims(listed, count);
  const int dim = vector_dim(&source);
  return dim < 0 || vector_dim(&listed) < 0 ? listed : gla_resized(source, dim, count);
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

gla_status gla_view_block(gla_call *call, bool *is_block, gla_strided *view, gla_dims *dims,
                          gla_array a, const gla_subscript *subscripts, int count) {
  *is_block = !(count == 1 && a.matrix.transposed);
  for (int d = 0; d < count; ++d)
    *is_block &= subscripts[d].kind != GLA_LIST;
  if (!*is_block)
    return GLA_OK;
  gla_indices at[GLA_MAX_RANK];
  GLA_TRY(gla_resolve_subscripts(call, at, &a.dims, subscripts, count, gla_copy_list));
  *is_block = !gla_exceeds(at, count, &a.dims);
  if (!*is_block)
    return GLA_OK;
  gla_selection selection;
  gla_select(&selection, a, at, count);
  *view = selection.whole;
  *dims = gla_trimmed(count == 1 ? linear_result_dims(a.dims, subscripts, at->list.count)
                                 : selection.dims);
  for (int d = 0; d < GLA_MAX_RANK; ++d)
    view->stride[d] = gla_size(dims, d) == 1 ? 0 : selection.whole.stride[count == 1 ? 0 : d];
  return GLA_OK;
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
  gla_indices at[GLA_MAX_RANK];
  GLA_TRY(gla_resolve_subscripts(call, at, &a.dims, subscripts, count, gla_copy_list));
  if (gla_exceeds(at, count, &a.dims))
    return GLA_FALL_BACK("a subscript is out of range");
  const gla_dims dims = count == 1 ? linear_result_dims(a.dims, subscripts, at->list.count)
                                   : gla_selected_dims(at, count);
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
  gla_selection selection = {.part = gla_strided_view(*out)};
  gla_select(&selection, a, at, count);
  for (int d = 0; d < count; ++d)
    selection.part.stride[d] = gla_span(&selection.dims, 0, d);
  return call->backend->array->gather(&selection);
}

gla_status gla_index_along(gla_call *call, gla_array *out, gla_array a, int dim, gla_subscript s) {
  if (dim >= GLA_MAX_RANK)
    return GLA_FALL_BACK("it would need too many dimensions");
  gla_subscript subscripts[GLA_MAX_RANK] = {{.kind = GLA_COLON}};
  subscripts[dim] = s;
  GLA_TRY(gla_make_dense(call, &a.matrix));
  return gla_array_index(call, out, a, subscripts, dim < a.dims.rank ? a.dims.rank : dim + 1);
}
