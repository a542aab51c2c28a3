// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/array/choice.h"

#include <stddef.h>

static gla_dims found_dims(gla_array a, int64_t found) {
  if ((gla_count(a) == 1 && found == 0) || (a.matrix.rows == 0 && a.matrix.cols == 0))
    return (gla_dims){2, {0, 0}};
  return a.dims.rank == 2 && a.matrix.rows == 1 ? (gla_dims){2, {1, found}}
                                                : (gla_dims){2, {found, 1}};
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
  double found = 0;
  if (!gla_is_empty(a.matrix))
    GLA_TRY(gla_reduce_to_number(call, &found, GLA_COUNT_NONZERO, a));
  GLA_TRY(gla_new_array(call, out, GLA_DOUBLE, found_dims(a, (int64_t)found)));
  if (found == 0)
    return GLA_OK;
  return call->backend->array->find(gla_strided_view(*out).data, gla_strided_view(a).data,
                                    gla_count(a));
}

gla_status gla_check_positions(gla_call *call, gla_array *out, bool *valid, gla_array list,
                               double largest) {
  GLA_TRY(gla_narrow(call, &list.matrix));
  if (gla_is_complex(list.matrix.type))
    return GLA_UNSUPPORTED;
  bool invalid = false;
  GLA_TRY(map_against(call, out, GLA_SUBSCRIPT, list, largest, &invalid));
  *valid = !invalid;
  return GLA_OK;
}

int gla_vector_dim(const gla_dims *dims) {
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
  const int dim = gla_vector_dim(&mask);
  if (dim < 0)
    return (gla_dims){2, {found, gla_span(&mask, 0, GLA_MAX_RANK) == 1 ? found : 1}};
  mask.size[dim] = found;
  return mask;
}

static void reach(gla_choice *c, int dim, int64_t extent) {
  c->exceeds = c->exceeds || extent > c->extent.size[dim];
  c->extent.size[dim] = gla_max(c->extent.size[dim], extent);
}

// Most lists lie within the array, which one pass shows.
static gla_status check_list(gla_call *call, gla_choice *c, int dim, gla_array *list) {
  const gla_array given = *list;
  bool valid = false;
  GLA_TRY(gla_check_positions(call, list, &valid, given, (double)c->extent.size[dim]));
  if (valid)
    return GLA_OK;
  GLA_TRY(gla_check_positions(call, list, &valid, given, GLA_LARGEST_POSITION));
  if (!valid)
    return GLA_UNSUPPORTED;
  double largest = 0;
  GLA_TRY(gla_reduce_to_number(call, &largest, GLA_MAXIMUM, *list));
  reach(c, dim, (int64_t)largest);
  return GLA_OK;
}

static gla_status choose_list(gla_call *call, gla_choice *c, int dim, gla_array list) {
  const bool is_mask = list.matrix.type == GLA_LOGICAL;
  const bool may_exceed = !is_mask || gla_count(list) > c->extent.size[dim];
  const gla_dims given = list.dims;
  if (is_mask)
    GLA_TRY(gla_nonzero_positions(call, &list, list));
  if (may_exceed)
    GLA_TRY(check_list(call, c, dim, &list));

  double *positions = gla_strided_view(list).data;
  c->selection.lists[dim] = positions;
  c->selection.dims.size[dim] = gla_count(list);
  c->may_repeat[dim] = is_mask || gla_count(list) < 2 ? NULL : positions;
  c->listed = is_mask ? masked_dims(given, gla_count(list)) : given;
  return GLA_OK;
}

gla_status gla_choose(gla_call *call, gla_choice *c, const gla_dims *dims,
                      const gla_subscript *subscripts, int count) {
  if (count < 1 || count > GLA_MAX_RANK)
    return GLA_UNSUPPORTED;
  *c = (gla_choice){.selection.dims.rank = count, .extent.rank = count};
  for (int d = 0; d < count; ++d) {
    const gla_subscript *s = &subscripts[d];
    c->extent.size[d] = gla_span(dims, d, d + 1 < count ? d + 1 : GLA_MAX_RANK);
    if (s->kind == GLA_LIST) {
      GLA_TRY(choose_list(call, c, d, s->list));
    } else if (s->kind == GLA_COLON) {
      c->selection.dims.size[d] = c->extent.size[d];
    } else {
      if (s->count > 0)
        reach(c, d, gla_max(s->first, s->first + (s->count - 1) * s->step) + 1);
      c->selection.dims.size[d] = s->count;
      c->listed = (gla_dims){2, {1, s->count}};
    }
  }
  return GLA_OK;
}

void gla_point_at(gla_choice *c, gla_array a, const gla_subscript *subscripts) {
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
