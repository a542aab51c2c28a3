// SPDX-License-Identifier: GPL-3.0-or-later
// The forms of find, from the positions of all nonzero entries.
#include "core/array/parts.h"

static gla_status with_number(gla_call *call, gla_array *out, gla_function function, gla_array x,
                              int64_t number) {
  gla_matrix y;
  GLA_TRY(gla_new_number(call, &y, GLA_DOUBLE, (double)number));
  return gla_array_map2(call, out, function, x, gla_array_of(y));
}

// col = ceil (position / rows), and row = position - (col - 1) * rows.
static gla_status to_subscripts(gla_call *call, gla_array *row, gla_array *col, gla_array positions,
                                int64_t rows) {
  GLA_TRY(with_number(call, col, GLA_DIVIDE, positions, rows));
  GLA_TRY(gla_array_map1(call, col, GLA_CEIL, *col));
  GLA_TRY(with_number(call, row, GLA_MINUS, *col, 1));
  GLA_TRY(with_number(call, row, GLA_TIMES, *row, rows));
  return gla_array_map2(call, row, GLA_MINUS, positions, *row);
}

gla_status gla_find(gla_call *call, gla_array *outputs, int count, gla_array a, int64_t most,
                    bool last) {
  GLA_TRY(gla_require_array(call, a.matrix));
  if (gla_is_empty(a.matrix))
    return GLA_UNSUPPORTED;
  gla_array positions;
  GLA_TRY(gla_nonzero_positions(call, &positions, a));
  if (gla_count(positions) > most) {
    const gla_subscript kept = {.kind = GLA_RANGE,
                                .first = last ? gla_count(positions) - most : 0,
                                .step = 1,
                                .count = most};
    GLA_TRY(gla_array_index(call, &positions, positions, &kept, 1));
  }
  outputs[0] = positions;
  if (count > 1)
    GLA_TRY(to_subscripts(call, &outputs[0], &outputs[1], positions, a.matrix.rows));
  if (count < 3)
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, &a.matrix));
  return gla_array_index(call, &outputs[2], a,
                         &(gla_subscript){.kind = GLA_LIST, .list = positions}, 1);
}
