// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of a product's C from one corner on, as one thread writes them.
#pragma once

#include "dense/product.hpp"
#include "dense/window.hpp"

namespace gla {

// `finish` takes A * B minus the old value. The columns of C are contiguous, unless only the corner
// is used.
template <typename T>
class Target {
public:
  struct alignas(sizeof(T) < 16 ? 2 * sizeof(T) : 16) Pair {
    T upper, lower;
  };

  GLA_DEVICE Target(const Product<T> &product, int64_t top, int64_t left, int64_t slice)
      : corner_(&product.c.at(top, left) + slice * product.slice_stride),
        col_stride_(product.c.col_stride), window_(product.c, top, left),
        subtracts_(product.update == GLA_SUBTRACT) {}

  // Zero for an assignment.
  GLA_DEVICE T old_value(int row = 0, int col = 0) const {
    return subtracts_ && window_.exists(row, col) ? *address(row, col) : T{};
  }

  template <typename Sum>
  GLA_DEVICE T result(Sum sum) const {
    return convert<T>(subtracts_ ? Sum{} - sum : sum);
  }

  template <typename Sum>
  GLA_DEVICE void finish(Sum sum, int row = 0, int col = 0) const {
    const bool in_shape = window_.in_shape(row, col);
    if (window_.exists(row, col) && (in_shape || !subtracts_))
      *address(row, col) = in_shape ? result(sum) : T{};
  }

  // Whether the first rows x cols entries need no checks, and can move two in one access.
  GLA_DEVICE bool takes_pairs(int rows, int cols) const {
    const auto starts = reinterpret_cast<uintptr_t>(corner_) | col_stride_ * sizeof(T);
    return window_.covers(rows, cols) && starts % alignof(Pair) == 0;
  }

  GLA_DEVICE Pair &pair(int row, int col) const {
    return *reinterpret_cast<Pair *>(address(row, col));
  }

private:
  GLA_DEVICE T *address(int row, int col) const { return corner_ + row + col * col_stride_; }

  T *corner_;
  int64_t col_stride_;
  Window window_;
  bool subtracts_;
};

} // namespace gla
