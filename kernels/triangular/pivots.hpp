// SPDX-License-Identifier: GPL-3.0-or-later
// Dividing by the diagonal of a tile in shared memory.
#pragma once

#include "triangular/slab.hpp"

namespace gla {

// Replaces the pivots by their reciprocals, but only if every one of those is safely in range.
template <typename T, int Order>
class Pivots {
public:
  // All threads call this once the slab is complete. Rows from `rows` on are padding.
  GLA_DEVICE Pivots(Slab<T, Order, Order> slab, int64_t rows) {
    const int row = static_cast<int>(threadIdx.x);
    const Wide<T> one = convert<Wide<T>>(1);
    const Wide<T> pivot = row < Order && row < rows ? slab.get(row, row) : one;
    const double size = fabs(real_part(pivot)) + fabs(imag_part(pivot));
    constexpr double limit = std::is_same_v<Real<Wide<T>>, float> ? 0x1p120 : 0x1p1000;
    inverted_ = __syncthreads_or(!(size > 1 / limit && size < limit)) == 0;
    if (row < Order)
      slab.set(row, row, inverted_ ? one / pivot : pivot);
    __syncthreads();
  }

  // Calls body (divide), where divide (x, what the slab now holds for a pivot) is x / pivot.
  template <typename Body>
  GLA_DEVICE void with_division(Body body) const {
    if (inverted_)
      body([](Wide<T> x, Wide<T> reciprocal) { return x * reciprocal; });
    else
      body([](Wide<T> x, Wide<T> pivot) { return x / pivot; });
  }

private:
  bool inverted_;
};

} // namespace gla
