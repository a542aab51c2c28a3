// SPDX-License-Identifier: GPL-3.0-or-later
// x = t \ x or t.' \ x for one column. Included once for each SCALAR, under the name SOLVE_COLUMN.

static void SOLVE_COLUMN(SCALAR *x, const gla_csr *t, gla_shape shape, bool transposed) {
  const int64_t *indices = t->indices;
  const SCALAR *values = t->values;
  const bool forward = (shape == GLA_LOWER) != transposed;
  SCALAR ahead = 0; // x[ahead_row], kept in a register to spare a store and a load
  int64_t ahead_row = -1;
  for (int64_t step = 0; step < t->rows; ++step) {
    const int64_t row = forward ? step : t->rows - 1 - step;
    row_parts parts = split_row(t, shape, row);
    const SCALAR pivot = parts.pivot < 0 ? 0 : values[parts.pivot];
    SCALAR unknown = row == ahead_row ? ahead : x[row];
    if (transposed) {
      unknown /= pivot;
      if (parts.first < parts.end) {
        const int64_t nearest = forward ? parts.first++ : --parts.end;
        ahead_row = indices[nearest];
        x[ahead_row] = ahead = x[ahead_row] - values[nearest] * unknown;
      } else {
        ahead_row = -1;
      }
      for (int64_t k = parts.first; k < parts.end; ++k)
        x[indices[k]] -= values[k] * unknown;
    } else {
      for (int64_t k = parts.first; k < parts.end; ++k)
        unknown -= values[k] * x[indices[k]];
      unknown /= pivot;
    }
    x[row] = unknown;
  }
}

#undef SCALAR
#undef SOLVE_COLUMN
