// SPDX-License-Identifier: GPL-3.0-or-later
// One product as the kernels see it, and its division along k.
#pragma once

#include "common/view.hpp"
#include "dense/interval.hpp"
#include "gla/dense.h"
#include "runtime/launch.hpp"

namespace gla {

// C = A * Bt.', or C -= that. With several slices, each sums its share of k into its own copy of C,
// `slice_stride` entries after the one before.
template <typename T>
struct Product {
  Dense<T> c, a, bt;
  gla_update update;
  int64_t slices = 1;
  int64_t slice_stride = 0;

  GLA_DEVICE Product page(int64_t number) const {
    return {c.page(number), a.page(number), bt.page(number), update, slices, slice_stride};
  }

  bool has_triangle() const { return (a.shape | bt.shape) != GLA_FULL; }

  GLA_DEVICE bool has_equal_operands() const {
    return a.data == bt.data && a.rows == bt.rows && a.row_stride == bt.row_stride &&
           a.col_stride == bt.col_stride && a.shape == bt.shape && a.unit == bt.unit;
  }

  // The k at which some of these rows of A and columns of B are both nonzero, cut down to one
  // slice of whole `grain`s.
  GLA_DEVICE Interval depth_of(Interval rows, Interval cols, int64_t slice, int grain) const {
    if (((c.shape & GLA_LOWER) && rows.last <= cols.first) ||
        ((c.shape & GLA_UPPER) && cols.last <= rows.first))
      return {0, 0};
    const Interval k = Interval{0, a.cols} & filled(a.shape, rows) & filled(bt.shape, cols);
    if (slices == 1 || k.empty())
      return k;
    const int64_t share = ceil_div(k.last - k.first, slices * grain) * grain;
    return k & Interval{k.first + slice * share, k.first + (slice + 1) * share};
  }

private:
  static GLA_DEVICE Interval filled(gla_shape shape, Interval rows) {
    return {shape & GLA_UPPER ? rows.first : 0, shape & GLA_LOWER ? rows.last : INT64_MAX};
  }
};

} // namespace gla
