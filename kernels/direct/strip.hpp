// SPDX-License-Identifier: GPL-3.0-or-later
// One strip of a front's triangle, as the kernels address it.
#pragma once

#include "direct/lanes.hpp"

namespace gla::direct {

// L and U.' are the two sides of a factorisation. L * L' has only the first.
constexpr int lower_side = 0, upper_side = 1;

GLA_INLINE bool is_lu(const gla_fronts &f) {
  return f.pivot_rows != nullptr;
}

template <typename T>
struct Strip {
  GLA_DEVICE Strip(const gla_fronts &f, gla_front front, int i, int side)
      : values(static_cast<T *>(f.values) + side * f.tree.value_count +
               f.tree.strips[front.first_strip + i].first_value),
        top(gla_strip_top(front, i)), height(gla_strip_height(front, i)) {}

  // The row counts within the strip, and the column within the front.
  GLA_DEVICE T &at(int row, int col) const { return values[int64_t{col} * height + row]; }

  T *values;
  int top, height;
};

// The place of a front's row in the order of elimination.
GLA_DEVICE int place_of_row(const gla_tree &tree, gla_front front, int row) {
  return row < front.pivots ? front.first_pivot + row
                            : tree.others[front.first_other + row - front.pivots];
}

} // namespace gla::direct
