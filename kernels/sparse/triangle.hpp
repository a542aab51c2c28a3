// SPDX-License-Identifier: GPL-3.0-or-later
// A sparse triangular system, as the kernels take it.
#pragma once

#include "gla/sparse.h"
#include "runtime/launch.hpp"

namespace gla::sparse {

// Has 32-bit indices, a whole diagonal, and no entries outside its shape.
struct Triangle {
  // A row's entries beside its pivot, from the farthest to the nearest.
  struct Row {
    GLA_DEVICE int entry(int k) const { return pivot + (k - count) * step; }
    int pivot, count, step;
  };

  Triangle(const gla_csr &t, gla_shape shape)
      : offsets(static_cast<const int *>(t.offsets)), indices(static_cast<const int *>(t.indices)),
        order(static_cast<int>(t.rows)), is_lower(shape == GLA_LOWER) {}

  GLA_DEVICE Row row(int i) const {
    const int first = offsets[i], last = offsets[i + 1] - 1;
    return is_lower ? Row{last, last - first, 1} : Row{first, last - first, -1};
  }

  // The row that plain substitution takes at a step, and also the step of a row.
  GLA_DEVICE int in_order(int step) const { return is_lower ? step : order - 1 - step; }

  const int *offsets, *indices;
  int order;
  bool is_lower;
};

// A block for up to `most_threads` rows.
inline int threads_for(int64_t rows, int most_threads) {
  return static_cast<int>(std::min<int64_t>(round_up(rows, group_size), most_threads));
}

// T * X = B. `rows`, `levels` and `slots` come from a Schedule.
template <typename T>
struct System {
  Triangle t;
  const T *values, *b;
  T *x;
  int64_t columns;
  const uint32_t *rows, *levels;
  const int16_t *slots;
};

} // namespace gla::sparse
