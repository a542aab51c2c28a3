// SPDX-License-Identifier: GPL-3.0-or-later
// Writing to a dense array at subscripts, which may grow it.
#include "core/array/subscripts.h"

// Whether the sizes agree once those of 1 are left out.
static bool fits(const gla_dims *chosen, const gla_dims *given) {
  int next = 0;
  for (int d = 0; d < chosen->rank; ++d) {
    if (chosen->size[d] == 1)
      continue;
    while (next < given->rank && given->size[next] == 1)
      ++next;
    if (gla_size(given, next++) != chosen->size[d])
      return false;
  }
  return gla_span(given, next, GLA_MAX_RANK) == 1;
}

static gla_dims squeezed(const gla_dims *dims) {
  gla_dims kept = {0};
  for (int d = 0; d < dims->rank; ++d) {
    if (dims->size[d] != 1)
      kept.size[kept.rank++] = dims->size[d];
  }
  return kept;
}

// In an array whose sizes are all 0, colons take their lengths from the right-hand side.
static void infer_colons(gla_indices *at, const gla_subscript *subscripts, int count,
                         const gla_dims *given) {
  int colons = 0, others = 0;
  for (int d = 0; d < count; ++d) {
    colons += subscripts[d].kind == GLA_COLON;
    others += subscripts[d].kind != GLA_COLON && at[d].list.count != 1;
  }
  const gla_dims sizes =
      colons == count || colons + others == given->rank ? *given : squeezed(given);
  for (int d = 0, next = 0; d < count; ++d) {
    if (subscripts[d].kind == GLA_COLON)
      at[d] = gla_consecutive(0, gla_size(&sizes, next++));
    else
      next += at[d].list.count != 1;
  }
}

static bool has_no_size(const gla_dims *dims) {
  for (int d = 0; d < dims->rank; ++d) {
    if (dims->size[d] != 0)
      return false;
  }
  return true;
}

// One subscript can lengthen only a vector. Any other array needs one for each dimension.
static gla_status grow_dims(gla_dims *dims, const gla_indices *at, int count) {
  const bool as_row = dims->size[0] <= 1;
  if (count > 1 ? dims->rank > count : dims->rank > 2 || !(as_row || dims->size[1] == 1))
    return GLA_FALL_BACK("the subscripts do not say how the array should grow");
  gla_dims grown = {.rank = count};
  for (int d = 0; d < count; ++d)
    grown.size[d] = gla_max(gla_size(dims, d), at[d].extent);
  *dims = gla_trimmed(count == 1 && as_row ? (gla_dims){2, {1, at->extent}} : grown);
  return GLA_OK;
}

// Whether the entries of an array keep their places in memory as it grows to `dims`.
static bool only_appends(const gla_dims *old, const gla_dims *dims) {
  int d = 0;
  while (d < old->rank && old->size[d] == gla_size(dims, d))
    ++d;
  return gla_span(old, d + 1, GLA_MAX_RANK) == 1;
}

// An array that is appended to gets half as much room again, so that a loop of such assignments
// copies each entry a bounded number of times.
static gla_status make_writable(gla_call *call, gla_array *a, gla_type type, gla_dims dims,
                                const void *source) {
  int64_t cols = 0;
  GLA_TRY(gla_folded_cols(&cols, &dims));
  const int64_t count = dims.size[0] * cols;
  GLA_TRY(gla_to_backend(call, &a->matrix));
  const gla_array old = *a;
  const gla_strided from = gla_strided_view(old);
  const int64_t size = gla_type_size(type), kept = gla_count(old);
  const bool appends = only_appends(&old.dims, &dims);
  const bool in_place = appends && from.type == type && !from.conjugate && from.data != source &&
                        (!old.matrix.transposed || gla_is_vector(old)) &&
                        count <= old.matrix.storage->values->bytes / size &&
                        gla_begin_write(&a->matrix);
  if (in_place && (count > kept || old.matrix.transposed))
    GLA_TRY(gla_use_room(call, &a->matrix, dims.size[0], cols));
  else if (!in_place && appends && count > kept)
    GLA_TRY(gla_new_dense_with_room(call, &a->matrix, type, dims.size[0], cols,
                                    gla_max(count, kept + kept / 2)));
  else if (!in_place)
    GLA_TRY(gla_new_dense(call, &a->matrix, type, dims.size[0], cols));
  a->dims = dims;
  const gla_strided to = gla_strided_view(*a);
  const int64_t first_zero = appends ? kept : 0;
  if (count > kept)
    GLA_TRY(call->backend->memory->clear((char *)to.data + first_zero * size,
                                         (count - first_zero) * size));
  return in_place ? GLA_OK : gla_copy_strided(call, old.dims, to, from);
}

// A matrix that gains rows is stored by rows, so that new rows also go at the end of its memory.
static gla_status make_writable_by_rows(gla_call *call, gla_array *a, gla_type type, gla_dims dims,
                                        const void *source) {
  gla_array flipped = gla_array_of(gla_transposed(a->matrix));
  GLA_TRY(make_writable(call, &flipped, type, (gla_dims){2, {dims.size[1], dims.size[0]}}, source));
  *a = gla_array_of(gla_transposed(flipped.matrix));
  return GLA_OK;
}

// Sets selection->part to the right-hand side. Of repeated subscripts the last one wins.
static gla_status take_source(gla_call *call, gla_selection *selection, const gla_indices *at,
                              gla_array x, gla_type type) {
  GLA_TRY(gla_strided_operand(call, &selection->part, x));
  if (!selection->part.data && !gla_is_integer(type) && !gla_is_integer(x.matrix.type))
    return GLA_OK;
  if (x.matrix.kind != GLA_KIND_DENSE || x.matrix.storage->backend != call->backend ||
      x.matrix.type != type || x.matrix.transposed || x.matrix.conjugate) {
    GLA_TRY(gla_new_array(call, &x, type, x.dims));
    GLA_TRY(gla_copy_strided(call, x.dims, gla_strided_view(x), selection->part));
    selection->part = gla_strided_view(x);
  }
  for (int d = 0; d < selection->dims.rank && gla_count(x) > 1; ++d) {
    selection->part.stride[d] = gla_span(&selection->dims, 0, d);
    if (at[d].list.numbers && !at[d].ascending)
      GLA_TRY(
          call->backend->array->drop_repeats(at[d].list.numbers, at[d].list.count, at[d].extent));
  }
  return GLA_OK;
}

// The array keeps its class. Octave checks each number that goes into a logical one, and warns.
static gla_status assigned_type(gla_call *call, gla_type *type, gla_type a, gla_array x) {
  if (gla_is_integer(a)) {
    *type = a;
    return gla_is_complex(x.matrix.type) ? GLA_FALL_BACK("an operand is complex") : GLA_OK;
  }
  if (a != GLA_LOGICAL) {
    *type = gla_float_type(gla_is_single(a), gla_is_complex(a) || gla_is_complex(x.matrix.type));
    return GLA_OK;
  }
  *type = GLA_LOGICAL;
  double value = x.matrix.type == GLA_LOGICAL ? 0 : -1;
  if (x.matrix.type == GLA_DOUBLE && gla_count(x) == 1)
    GLA_TRY(gla_read_number(call, &value, x.matrix));
  return value == 0 || value == 1
             ? GLA_OK
             : GLA_FALL_BACK("numbers are assigned to a logical array; try logical (X)");
}

gla_status gla_assign(gla_call *call, gla_array *out, gla_array a, gla_array x,
                      const gla_subscript *subscripts, int count) {
  GLA_TRY(gla_require_array(call, x.matrix));
  if (a.matrix.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the target is a diagonal or permutation matrix; try full (A)");
  gla_indices at[GLA_MAX_RANK];
  GLA_TRY(gla_resolve_subscripts(call, at, &a.dims, subscripts, count, gla_copy_list));
  if (count > 1 && has_no_size(&a.dims))
    infer_colons(at, subscripts, count, &x.dims);
  const bool grows = gla_exceeds(at, count, &a.dims);
  gla_selection selection = {.dims = gla_selected_dims(at, count)};
  int64_t chosen = 1;
  for (int d = 0; d < count; ++d)
    GLA_TRY(gla_multiply_sizes(&chosen, chosen, selection.dims.size[d]));
  const bool conform = count == 1 ? gla_count(x) == chosen : fits(&selection.dims, &x.dims);
  if (!conform && gla_count(x) != 1)
    return GLA_FALL_BACK("the sizes do not agree");
  if (chosen == 0 && (grows || gla_is_empty(a.matrix)))
    return GLA_FALL_BACK("an assignment of no entries may resize the array");
  gla_dims dims = a.dims;
  if (grows)
    GLA_TRY(grow_dims(&dims, at, count));

  gla_type type = GLA_LOGICAL;
  GLA_TRY(assigned_type(call, &type, a.matrix.type, x));
  *out = a;
  if (chosen == 0)
    return gla_convert(call, &out->matrix, type);
  GLA_TRY(take_source(call, &selection, at, x, type));
  const bool by_rows = count == 2 && dims.size[1] > 1 && dims.size[1] == a.matrix.cols &&
                       a.dims.rank == 2 && (grows || a.matrix.transposed);
  GLA_TRY((by_rows ? make_writable_by_rows : make_writable)(call, out, type, dims,
                                                            selection.part.data));
  gla_select(&selection, *out, at, count);
  return call->backend->array->scatter(&selection);
}
