// SPDX-License-Identifier: GPL-3.0-or-later
// Between subscripts and positions, both from 1: sub2ind, ind2sub and isindex.
#include "core/array/parts.h"

// For a dimension of size n, ceil (position / n) is the position within the later dimensions, and
// the remainder is the subscript.
gla_status gla_split_positions(gla_call *call, gla_array *subscripts, int count,
                               const gla_dims *dims, gla_array positions) {
  for (int d = 0; d + 1 < count; ++d) {
    const double size = (double)gla_size(dims, d);
    gla_array later, passed;
    GLA_TRY(gla_with_number(call, &later, GLA_DIVIDE, positions, size));
    GLA_TRY(gla_array_map1(call, &later, GLA_CEIL, later));
    GLA_TRY(gla_with_number(call, &passed, GLA_MINUS, later, 1));
    GLA_TRY(gla_with_number(call, &passed, GLA_TIMES, passed, size));
    GLA_TRY(gla_array_map2(call, &subscripts[d], GLA_MINUS, positions, passed));
    positions = later;
  }
  subscripts[count - 1] = positions;
  return GLA_OK;
}

static double size_from(const gla_dims *dims, int first, int end) {
  double size = 1;
  for (int d = first; d < end; ++d)
    size *= (double)gla_size(dims, d);
  return size;
}

gla_status gla_are_positions(gla_call *call, bool *valid, gla_array x, double largest) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_numeric(x.matrix));
  return gla_check_positions(call, &x, valid, x, largest);
}

gla_status gla_take_positions(gla_call *call, gla_array *x, double largest) {
  GLA_TRY(gla_require_array(call, x->matrix));
  if (largest > GLA_LARGEST_POSITION)
    return GLA_FALL_BACK("the array has more than 2^52 positions");
  bool valid = false;
  GLA_TRY(gla_require_numeric(x->matrix));
  GLA_TRY(gla_check_positions(call, x, &valid, *x, largest));
  return valid ? GLA_OK : GLA_FALL_BACK("a subscript or count is not an integer within its range");
}

gla_status gla_subscripts_of(gla_call *call, gla_array *subscripts, int count, gla_dims dims,
                             gla_array positions) {
  GLA_TRY(gla_take_positions(call, &positions, size_from(&dims, 0, dims.rank)));
  return gla_split_positions(call, subscripts, count, &dims, positions);
}

gla_status gla_positions_of(gla_call *call, gla_array *out, gla_dims dims,
                            const gla_array *subscripts, int count) {
  if (count < 1 || size_from(&dims, 0, dims.rank) > GLA_LARGEST_POSITION)
    return GLA_FALL_BACK("there is no subscript, or the array has more than 2^52 positions");
  for (int d = 0; d < count; ++d) {
    gla_array s = subscripts[d];
    if (!gla_same_dims(&s.dims, &subscripts->dims))
      return GLA_FALL_BACK("the sizes do not agree");
    GLA_TRY(gla_take_positions(call, &s, size_from(&dims, d, d + 1 < count ? d + 1 : dims.rank)));
    if (d > 0) {
      GLA_TRY(gla_with_number(call, &s, GLA_MINUS, s, 1));
      GLA_TRY(gla_with_number(call, &s, GLA_TIMES, s, size_from(&dims, 0, d)));
      GLA_TRY(gla_array_map2(call, &s, GLA_PLUS, s, *out));
    }
    *out = s;
  }
  return GLA_OK;
}
