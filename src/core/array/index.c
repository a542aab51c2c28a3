// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts of dense arrays. A range becomes a stride; a list or a mask becomes checked positions.
#include <stddef.h>

#include "core/array/parts.h"

// The back end's selection, with what assignment and the size of the result need besides.
typedef struct choice {
  gla_selection selection;
  int64_t extent[GLA_MAX_RANK];
  double *may_repeat[GLA_MAX_RANK];
  gla_dims listed; // the dimensions of the last subscript
} choice;

static gla_dims found_dims(gla_array a, int64_t found) {
  if ((gla_count(a) == 1 && found == 0) || (a.matrix.rows == 0 && a.matrix.cols == 0))
    return (gla_dims){2, {0, 0}};
  return a.dims.rank == 2 && a.matrix.rows == 1 ? (gla_dims){2, {1, found}}
                                                : (gla_dims){2, {found, 1}};
}

static gla_status count_true(gla_call *call, int64_t *count, gla_array mask) {
  *count = 0;
  if (gla_is_empty(mask.matrix))
    return GLA_OK;
  gla_array total;
  GLA_TRY(gla_reduce_all(call, &total, GLA_COUNT_NONZERO, mask));
  double number = 0;
  GLA_TRY(gla_read_number(call, &number, total.matrix));
  *count = (int64_t)number;
  return GLA_OK;
}

// out = function (x, bound), stored plainly, which also checks that x is in the function's domain.
static gla_status map_against(gla_call *call, gla_array *out, gla_function function, gla_array x,
                              double bound, bool *out_of_domain) {
  gla_map map = {.function = function,
                 .working = gla_float_type(false, gla_is_complex(x.matrix.type)),
                 .dims = x.dims,
                 .y = {.constant = {bound}, .type = GLA_DOUBLE}};
  GLA_TRY(gla_strided_operand(call, &map.x, x));
  GLA_TRY(gla_new_array(call, out, function == GLA_SUBSCRIPT ? GLA_DOUBLE : GLA_LOGICAL, x.dims));
  map.out = gla_strided_view(*out);
  return gla_run_map(call, &map, out_of_domain);
}

gla_status gla_nonzero_positions(gla_call *call, gla_array *out, gla_array a) {
  if (a.matrix.type != GLA_LOGICAL)
    GLA_TRY(map_against(call, &a, GLA_NOT_EQUAL, a, 0, NULL));
  GLA_TRY(gla_make_dense(call, &a.matrix));
  GLA_TRY(gla_make_plain(call, &a.matrix));
  int64_t found = 0;
  GLA_TRY(count_true(call, &found, a));
  GLA_TRY(gla_new_array(call, out, GLA_DOUBLE, found_dims(a, found)));
  if (found == 0)
    return GLA_OK;
  return call->backend->array->find(gla_strided_view(*out).data, gla_strided_view(a).data,
                                    gla_count(a));
}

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

static gla_status choose_list(gla_call *call, choice *c, int dim, gla_array list) {
  const bool is_mask = list.matrix.type == GLA_LOGICAL;
  const bool may_exceed = !is_mask || gla_count(list) > c->extent[dim];
  const gla_dims given = list.dims;
  GLA_TRY(gla_narrow(call, &list.matrix));
  if (gla_is_complex(list.matrix.type))
    return GLA_UNSUPPORTED;
  if (is_mask)
    GLA_TRY(gla_nonzero_positions(call, &list, list));
  bool invalid = false;
  if (may_exceed)
    GLA_TRY(map_against(call, &list, GLA_SUBSCRIPT, list, (double)c->extent[dim], &invalid));
  if (invalid)
    return GLA_UNSUPPORTED;

  double *positions = gla_strided_view(list).data;
  c->selection.lists[dim] = positions;
  c->selection.dims.size[dim] = gla_count(list);
  c->may_repeat[dim] = is_mask || gla_count(list) < 2 ? NULL : positions;
  c->listed = is_mask ? masked_dims(given, gla_count(list)) : given;
  return GLA_OK;
}

static gla_status choose(gla_call *call, choice *c, const gla_dims *dims,
                         const gla_subscript *subscripts, int count) {
  if (count < 1 || count > GLA_MAX_RANK)
    return GLA_UNSUPPORTED;
  *c = (choice){.selection.dims.rank = count};
  for (int d = 0; d < count; ++d) {
    const gla_subscript *s = &subscripts[d];
    c->extent[d] = gla_span(dims, d, d + 1 < count ? d + 1 : GLA_MAX_RANK);
    if (s->kind == GLA_LIST) {
      GLA_TRY(choose_list(call, c, d, s->list));
    } else if (s->kind == GLA_COLON) {
      c->selection.dims.size[d] = c->extent[d];
    } else {
      if (s->count > 0 && gla_max(s->first, s->first + (s->count - 1) * s->step) >= c->extent[d])
        return GLA_UNSUPPORTED;
      c->selection.dims.size[d] = s->count;
      c->listed = (gla_dims){2, {1, s->count}};
    }
  }
  return GLA_OK;
}

// Makes `a` the whole array of the selection. With one subscript it must not be stored transposed.
static void point_at(choice *c, gla_array a, const gla_subscript *subscripts) {
  gla_strided whole = gla_strided_view(a);
  for (int d = 0; d < c->selection.dims.rank; ++d) {
    if (!a.matrix.transposed)
      whole.stride[d] = gla_span(&a.dims, 0, d);
    if (subscripts[d].kind == GLA_RANGE) {
      whole = gla_advanced(whole, d, subscripts[d].first);
      whole.stride[d] *= subscripts[d].count > 1 ? subscripts[d].step : 0;
    }
  }
  c->selection.whole = whole;
}

// a(i) has the size of i, except that a vector indexed by a vector keeps its own orientation.
static gla_dims linear_result_dims(const choice *c, gla_dims source, gla_subscript_kind kind) {
  const int64_t count = c->selection.dims.size[0];
  if (kind == GLA_COLON)
    return (gla_dims){2, {count, 1}};
  const int dim = vector_dim(&source);
  if (dim < 0 || vector_dim(&c->listed) < 0)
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
  block.matrix.storage->cache.origin = origin;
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
  choice c;
  GLA_TRY(choose(call, &c, &a.dims, subscripts, count));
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
  point_at(&c, a, subscripts);
  c.selection.part = gla_strided_view(*out);
  for (int d = 0; d < count; ++d)
    c.selection.part.stride[d] = gla_span(&c.selection.dims, 0, d);
  return call->backend->array->gather(&c.selection);
}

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

static gla_status make_writable(gla_call *call, gla_array *a, gla_type type, const void *source) {
  gla_strided from;
  GLA_TRY(gla_to_backend(call, &a->matrix));
  GLA_TRY(gla_strided_operand(call, &from, *a));
  if (from.type == type && !from.conjugate && !a->matrix.transposed && from.data != source &&
      gla_begin_write(&a->matrix))
    return GLA_OK;
  GLA_TRY(gla_new_array(call, a, type, a->dims));
  return gla_copy_strided(call, a->dims, gla_strided_view(*a), from);
}

// Makes the right-hand side the part of the selection. Of repeated subscripts the last one wins.
static gla_status take_source(gla_call *call, choice *c, gla_array x, gla_type type) {
  gla_selection *selection = &c->selection;
  GLA_TRY(gla_strided_operand(call, &selection->part, x));
  if (!selection->part.data)
    return GLA_OK;
  if (x.matrix.kind != GLA_KIND_DENSE || x.matrix.storage->backend != call->backend ||
      x.matrix.type != type || x.matrix.transposed || x.matrix.conjugate) {
    GLA_TRY(gla_new_array(call, &x, type, x.dims));
    GLA_TRY(gla_copy_strided(call, x.dims, gla_strided_view(x), selection->part));
    selection->part = gla_strided_view(x);
  }
  for (int d = 0; d < selection->dims.rank && gla_count(x) > 1; ++d) {
    selection->part.stride[d] = gla_span(&selection->dims, 0, d);
    if (c->may_repeat[d])
      GLA_TRY(call->backend->array->drop_repeats(c->may_repeat[d], selection->dims.size[d],
                                                 c->extent[d]));
  }
  return GLA_OK;
}

// The array keeps its precision. Octave checks each number that goes into a logical one, and warns.
static gla_status assigned_type(gla_call *call, gla_type *type, gla_type a, gla_array x) {
  if (a != GLA_LOGICAL) {
    *type = gla_float_type(gla_is_single(a), gla_is_complex(a) || gla_is_complex(x.matrix.type));
    return GLA_OK;
  }
  *type = GLA_LOGICAL;
  if (x.matrix.type != GLA_DOUBLE || gla_count(x) != 1)
    return x.matrix.type == GLA_LOGICAL ? GLA_OK : GLA_UNSUPPORTED;
  double value = 0;
  GLA_TRY(gla_read_number(call, &value, x.matrix));
  return value == 0 || value == 1 ? GLA_OK : GLA_UNSUPPORTED;
}

gla_status gla_assign(gla_call *call, gla_array *out, gla_array a, gla_array x,
                      const gla_subscript *subscripts, int count) {
  GLA_TRY(gla_require_array(call, x.matrix));
  if (a.matrix.kind != GLA_KIND_DENSE || gla_is_empty(a.matrix))
    return GLA_UNSUPPORTED;
  *out = a;
  choice c;
  GLA_TRY(choose(call, &c, &a.dims, subscripts, count));
  int64_t chosen = 1;
  for (int d = 0; d < count; ++d)
    GLA_TRY(gla_multiply_sizes(&chosen, chosen, c.selection.dims.size[d]));
  const bool conform = count == 1 ? gla_count(x) == chosen : fits(&c.selection.dims, &x.dims);
  if (!conform && gla_count(x) != 1)
    return GLA_UNSUPPORTED;

  gla_type type = GLA_LOGICAL;
  GLA_TRY(assigned_type(call, &type, a.matrix.type, x));
  out->matrix.narrowable = gla_is_complex(type);
  if (chosen == 0)
    return gla_convert(call, &out->matrix, type);
  GLA_TRY(take_source(call, &c, x, type));
  GLA_TRY(make_writable(call, out, type, c.selection.part.data));
  point_at(&c, *out, subscripts);
  return call->backend->array->scatter(&c.selection);
}
