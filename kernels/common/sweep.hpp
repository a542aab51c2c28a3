// SPDX-License-Identifier: GPL-3.0-or-later
// Visiting every entry of a matrix down its columns, with full blocks however thin it is.
#pragma once

#include "runtime/launch.hpp"

namespace gla {

// Cuts the matrix into patches of `entries` entries, as tall as a power of two allows.
class Sweep {
public:
  static constexpr int threads = 256;
  static constexpr int per_thread = 8;
  static constexpr int entries = threads * per_thread;

  struct Position {
    int64_t row, col;
  };

  Sweep(int64_t rows, int64_t cols) {
    while ((1 << height_bits_) < std::min<int64_t>(rows, entries))
      ++height_bits_;
    patches_down_ = ceil_div(rows, 1 << height_bits_);
    patches_ = patches_down_ * ceil_div(cols, entries >> height_bits_);
  }

  Grid grid() const { return {patches_, threads}; }
  GLA_INLINE int64_t patches() const { return patches_; }

  GLA_DEVICE Position corner(int64_t patch) const {
    return {(patch % patches_down_) << height_bits_,
            patch / patches_down_ * (entries >> height_bits_)};
  }

  // This thread's entry number `item` in a patch, which may lie beyond the matrix.
  GLA_DEVICE Position position(Position corner, int item) const {
    const int entry = item * threads + static_cast<int>(threadIdx.x);
    return {corner.row + (entry & ((1 << height_bits_) - 1)), corner.col + (entry >> height_bits_)};
  }

private:
  int height_bits_ = 0;
  int64_t patches_down_, patches_;
};

} // namespace gla
