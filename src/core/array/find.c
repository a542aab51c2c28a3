// SPDX-License-Identifier: GPL-3.0-or-later
// The forms of find, from the positions of all nonzero entries.
#include "core/array/parts.h"

gla_status gla_find(gla_call *call, gla_array *outputs, int count, gla_array a, int64_t most,
                    bool last) {
  GLA_TRY(gla_require_array(call, a.matrix));
  GLA_TRY(gla_require_nonempty(a.matrix));
  gla_array positions;
  GLA_TRY(gla_nonzero_positions(call, &positions, a));
  if (gla_count(positions) > most) {
    const gla_subscript kept = gla_run_of(last ? gla_count(positions) - most : 0, most);
    GLA_TRY(gla_array_index(call, &positions, positions, &kept, 1));
  }
  outputs[0] = positions;
  if (count > 1)
    GLA_TRY(gla_split_positions(call, outputs, 2, &a.dims, positions));
  if (count < 3)
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, &a.matrix));
  const gla_subscript nonzeros = gla_listed(positions);
  return gla_array_index(call, &outputs[2], a, &nonzeros, 1);
}
