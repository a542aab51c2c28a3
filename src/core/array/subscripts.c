// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/array/subscripts.h"

#include <stddef.h>

gla_dims gla_found_dims(gla_array a, int64_t found) {
  if ((gla_is_scalar(a.matrix) && found == 0) || (a.matrix.rows == 0 && a.matrix.cols == 0))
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
  GLA_TRY(gla_new_array(call, out, GLA_DOUBLE, gla_found_dims(a, (int64_t)found)));
  if (found == 0)
    return GLA_OK;
  return call->backend->array->find(gla_strided_view(*out).data, gla_strided_view(a).data,
                                    gla_count(a));
}

gla_status gla_check_positions(gla_call *call, gla_array *out, bool *valid, gla_array list,
                               double largest) {
  GLA_TRY(gla_narrow(call, &list.matrix));
  if (gla_is_complex(list.matrix.type))
    return GLA_FALL_BACK("a subscript is complex");
  bool invalid = false;
  GLA_TRY(map_against(call, out, GLA_SUBSCRIPT, list, largest, &invalid));
  *valid = !invalid;
  return GLA_OK;
}

gla_indices gla_spaced(int64_t first, int64_t step, int64_t count) {
  return (gla_indices){.list = {NULL, first, count > 1 ? step : 1, count},
                       .extent = count > 0 ? gla_max(first, first + (count - 1) * step) + 1 : 0,
                       .ascending = count < 2 || step > 0};
}

gla_indices gla_consecutive(int64_t first, int64_t count) {
  return gla_spaced(first, 1, count);
}

gla_list gla_list_of(gla_matrix numbers) {
  return (gla_list){.numbers = gla_dense_view(numbers).data, .count = numbers.rows * numbers.cols};
}

// Most lists lie within the array, which one pass shows.
static gla_status check_list(gla_call *call, gla_array *list, double *extent) {
  const gla_array given = *list;
  bool valid = false;
  GLA_TRY(gla_check_positions(call, list, &valid, given, *extent));
  if (valid)
    return GLA_OK;
  GLA_TRY(gla_check_positions(call, list, &valid, given, GLA_LARGEST_POSITION));
  return valid ? gla_reduce_to_number(call, extent, GLA_MAXIMUM, *list)
               : GLA_FALL_BACK("a subscript is not a positive integer");
}

gla_status gla_copy_list(gla_call *call, gla_indices *out, gla_array list, int64_t length) {
  const bool is_mask = list.matrix.type == GLA_LOGICAL;
  const bool may_exceed = !is_mask || gla_count(list) > length;
  double extent = (double)length;
  if (is_mask)
    GLA_TRY(gla_nonzero_positions(call, &list, list));
  if (may_exceed)
    GLA_TRY(check_list(call, &list, &extent));
  *out = (gla_indices){gla_list_of(list.matrix), extent > (double)length ? (int64_t)extent : length,
                       is_mask || gla_count(list) < 2};
  return GLA_OK;
}

static int64_t indexed_length(const gla_dims *dims, int d, int count) {
  return gla_span(dims, d, d + 1 < count ? d + 1 : GLA_MAX_RANK);
}

gla_status gla_resolve_subscripts(gla_call *call, gla_indices *at, const gla_dims *dims,
                                  const gla_subscript *subscripts, int count,
                                  gla_list_reader *read_list) {
  if (count < 1 || count > GLA_MAX_RANK)
    return GLA_FALL_BACK("there are no subscripts, or too many");
  for (int d = 0; d < count; ++d) {
    const gla_subscript *s = &subscripts[d];
    const int64_t length = indexed_length(dims, d, count);
    if (s->kind == GLA_LIST)
      GLA_TRY(read_list(call, &at[d], s->list, length));
    else
      at[d] = s->kind == GLA_COLON ? gla_consecutive(0, length)
                                   : gla_spaced(s->first, s->step, s->count);
  }
  return GLA_OK;
}

bool gla_exceeds(const gla_indices *at, int count, const gla_dims *dims) {
  for (int d = 0; d < count; ++d) {
    if (at[d].extent > indexed_length(dims, d, count))
      return true;
  }
  return false;
}

gla_dims gla_selected_dims(const gla_indices *at, int count) {
  gla_dims dims = {.rank = count};
  for (int d = 0; d < count; ++d)
    dims.size[d] = at[d].list.count;
  return dims;
}

void gla_select(gla_selection *selection, gla_array a, const gla_indices *at, int count) {
  gla_strided whole = gla_strided_view(a);
  for (int d = 0; d < count; ++d) {
    const gla_list list = at[d].list;
    selection->lists[d] = list.numbers;
    if (!a.matrix.transposed)
      whole.stride[d] = gla_span(&a.dims, 0, d);
    if (!list.numbers) {
      whole = gla_advanced(whole, d, list.first);
      whole.stride[d] *= list.count > 1 ? list.step : 0;
    }
  }
  selection->dims = gla_selected_dims(at, count);
  selection->whole = whole;
}
