// SPDX-License-Identifier: GPL-3.0-or-later
// A diagonal tile of L in shared memory, made ready for substitution.
#pragma once

#include "dense/slab.hpp"

namespace gla {

constexpr int corner_order = 4;

// A few rows and columns on the diagonal, in one thread's registers.
template <typename Wide>
struct Corner {
  // On entry x holds L * x - b, summed over the unknowns before the corner. On return it is solved.
  template <typename Divide>
  GLA_DEVICE void solve(Wide (&x)[corner_order], Divide divide) const {
#pragma unroll
    for (int row = 0; row < corner_order; ++row) {
#pragma unroll
      for (int col = 0; col < row; ++col)
        x[row] = multiply_add(l[row][col], x[col], x[row]);
      x[row] = divide(Wide{} - x[row], l[row][row]);
    }
  }

  Wide l[corner_order][corner_order];
};

// Replaces the pivots by their reciprocals, unless one of those could overflow or lose digits.
template <typename Wide, int Order>
class DiagonalTile {
public:
  // All threads call this once the slab is complete. Rows from `rows` on are padding.
  GLA_DEVICE DiagonalTile(Slab<Wide, Order, Order> slab, int64_t rows, bool unit) : slab_(slab) {
    const int row = static_cast<int>(threadIdx.x);
    const Wide one = convert<Wide>(1);
    const Wide pivot = row < Order && row < rows && !unit ? slab.get(row, row) : one;
    const double size = fabs(real_part(pivot)) + fabs(imag_part(pivot));
    constexpr double limit = std::is_same_v<Real<Wide>, float> ? 0x1p120 : 0x1p1000;
    inverted_ = __syncthreads_or(!(size > 1 / limit && size < limit)) == 0;
    if (row < Order)
      slab.set(row, row, inverted_ ? one / pivot : pivot);
    __syncthreads();
  }

  GLA_DEVICE Slab<Wide, Order, Order> slab() const { return slab_; }

  GLA_DEVICE Corner<Wide> corner(int first) const {
    Corner<Wide> corner;
#pragma unroll
    for (int row = 0; row < corner_order; ++row)
#pragma unroll
      for (int col = 0; col <= row; ++col)
        corner.l[row][col] = slab_.get(first + row, first + col);
    return corner;
  }

  // Calls body (divide), where divide (x, what the slab now holds for a pivot) is x / pivot.
  template <typename Body>
  GLA_DEVICE void with_division(Body body) const {
    if (inverted_)
      body([](Wide x, Wide reciprocal) { return x * reciprocal; });
    else
      body([](Wide x, Wide pivot) { return x / pivot; });
  }

private:
  Slab<Wide, Order, Order> slab_;
  bool inverted_;
};

} // namespace gla
