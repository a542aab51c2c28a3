// SPDX-License-Identifier: GPL-3.0-or-later
// The edges and the triangle of a view, as seen from one corner inside it.
#pragma once

#include "gla/views.h"
#include "platform/device.hpp"

namespace gla {

// Valid only for the few hundred rows and columns of a tile, so that each test takes 32 bits.
class Window {
public:
  GLA_DEVICE Window(const gla_dense &view, int64_t top, int64_t left)
      : rows_(near(view.rows - top)), cols_(near(view.cols - left)), diagonal_(near(left - top)),
        least_(view.shape & GLA_LOWER ? diagonal_ : -reach),
        most_(view.shape & GLA_UPPER ? diagonal_ : reach) {}

  GLA_DEVICE bool exists(int row, int col) const { return row < rows_ && col < cols_; }
  GLA_DEVICE bool on_diagonal(int row, int col) const { return row - col == diagonal_; }
  GLA_DEVICE bool in_shape(int row, int col) const {
    return least_ <= row - col && row - col <= most_;
  }

  // Whether all of the first rows x cols entries exist and lie in the shape.
  GLA_DEVICE bool covers(int rows, int cols) const {
    return exists(rows - 1, cols - 1) && in_shape(rows - 1, 0) && in_shape(0, cols - 1);
  }

private:
  static constexpr int reach = 1 << 16;

  static GLA_DEVICE int near(int64_t distance) {
    return static_cast<int>(distance < -reach ? -reach : distance > reach ? reach : distance);
  }

  int rows_, cols_;
  int diagonal_, least_, most_; // values of row - col
};

} // namespace gla
