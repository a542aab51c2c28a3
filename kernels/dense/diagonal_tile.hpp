// SPDX-License-Identifier: GPL-3.0-or-later
// A diagonal tile of L in shared memory, made ready for substitution in panels of 16 unknowns.
#pragma once

#include "dense/slab.hpp"

namespace gla {

constexpr int panel_order = 16;

// A pivot's square root from its reciprocal_root. Only the latter is on the critical path.
template <typename R>
GLA_DEVICE R root_of(R pivot, R reciprocal) {
  const R rough = pivot * reciprocal;
  return reciprocal == 0 ? pivot : fma(fma(-rough, rough, pivot), reciprocal / 2, rough);
}

// The pivots are replaced by their reciprocals, except in a panel where one of those could overflow
// or lose digits. The unused entry to the right of a panel's first pivot records whether they were.
template <typename Wide, int Order>
class Pivots {
public:
  // All threads call this, and thread i takes row top + i. It needs no shared memory, so it can be
  // done before waiting.
  template <typename T>
  GLA_DEVICE Pivots(const Dense<T> &l, int64_t top) {
    if (threadIdx.x >= Order)
      return;
    const int64_t row = top + threadIdx.x;
    const Wide one = convert<Wide>(1);
    const Wide pivot = row < l.rows ? convert<Wide>(l(row, row)) : one;
    const double size = size_of(pivot);
    constexpr double limit = std::is_same_v<Real<Wide>, float> ? 0x1p120 : 0x1p1000;
    inverted_ = size > 1 / limit && size < limit;
    for (int mask = 1; mask < panel_order; mask *= 2)
      inverted_ &= shuffle_xor(inverted_, mask);
    value_ = inverted_ ? one / pivot : pivot;
  }

  // Comes between two barriers, once the slab is complete.
  GLA_DEVICE void place(Slab<Wide, Order, Order> slab) const {
    if (threadIdx.x < Order)
      place(slab, static_cast<int>(threadIdx.x), value_, inverted_ != 0);
  }

  static GLA_DEVICE void place(Slab<Wide, Order, Order> slab, int row, Wide value, bool inverted) {
    slab.set(row, row, value);
    if (row % panel_order == 0)
      slab.set(row, row + 1, convert<Wide>(inverted));
  }

  // For a slab shifted to a panel's first pivot.
  static GLA_DEVICE bool are_inverted(Slab<Wide, Order, Order> panel) {
    return real_part(panel.get(0, 1)) != 0;
  }

private:
  Wide value_ = {};
  int inverted_ = 0;
};

// Solves for Count unknowns from `first` on in one thread, where x holds b - L * x so far, and
// divide (x, what the slab holds for a pivot) is x / pivot.
template <int Count, typename Wide, int Order, typename Divide>
GLA_DEVICE void substitute_in_thread(Wide (&x)[Count], Slab<Wide, Order, Order> l, int first,
                                     Divide divide) {
#pragma unroll
  for (int col = 0; col < Count; ++col) {
    x[col] = divide(x[col], l.get(first + col, first + col));
#pragma unroll
    for (int row = col + 1; row < Count; ++row) {
      x[row] = multiply_add(-l.get(first + row, first + col), x[col], x[row]);
      compute_now(x[row]);
    }
  }
}

} // namespace gla
