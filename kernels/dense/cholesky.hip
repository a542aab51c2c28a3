// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the Cholesky factorisation: one block, with the tile in its registers.
#include "common/view.hpp"
#include "dense/entries.hpp"
#include "runtime/launch.hpp"

namespace gla {
namespace {

// Thread (i, j) of side x side holds the entries (i + side * r, j + side * c).
constexpr int side = 16;
constexpr int share = GLA_TILE_ORDER / side;

template <typename T>
__global__ void __launch_bounds__(side *side)
    cholesky_kernel(const Dense<T> pages, int64_t offset, int64_t *failures) {
  const Dense<T> a = pages.page(blockIdx.x);
  int64_t *const failure = failures + blockIdx.x;
  __shared__ T columns[2][GLA_TILE_ORDER]; // two, so that a step needs one barrier
  const int i = static_cast<int>(threadIdx.x) % side;
  const int j = static_cast<int>(threadIdx.x) / side;
  T held[share][share];
#pragma unroll
  for (int c = 0; c < share; ++c)
#pragma unroll
    for (int r = c; r < share; ++r)
      held[r][c] = a(i + side * r, j + side * c);

#pragma unroll
  for (int c = 0; c < share; ++c) {
    for (int col = side * c; col < side * (c + 1) && col < a.cols; ++col) {
      T *const column = columns[col % 2];
      if (j == col % side)
#pragma unroll
        for (int r = c; r < share; ++r)
          column[i + side * r] = held[r][c];
      __syncthreads();

      const Real<T> pivot = real_part(column[col]);
      if (!(pivot > 0)) {
        if (threadIdx.x == 0 && *failure == 0)
          *failure = offset + col + 1;
        return;
      }
      const Real<T> root = sqrt(pivot);
      const Real<T> reciprocal = 1 / root;
      if (const int row = static_cast<int>(threadIdx.x); col <= row && row < a.rows)
        a.at(row, col) = row == col ? convert<T>(root) : scaled(column[row], reciprocal);
#pragma unroll
      for (int later = c; later < share; ++later) {
        const T right = conjugate_if(true, scaled(column[j + side * later], reciprocal));
#pragma unroll
        for (int r = later; r < share; ++r)
          held[r][later] =
              multiply_add(scaled(column[i + side * r], reciprocal), -right, held[r][later]);
      }
    }
  }
}

} // namespace

gla_status cholesky_leaf(const gla_dense *a, int64_t offset, int64_t *failure) {
  return with_float_type(a->type, [&](auto zero) {
    return launch(cholesky_kernel<decltype(zero)>, {a->pages.count, side * side}, *a, offset, failure);
  });
}

} // namespace gla
