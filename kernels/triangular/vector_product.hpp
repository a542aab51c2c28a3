// SPDX-License-Identifier: GPL-3.0-or-later
// A matrix times a column, which reads the matrix once at the speed of memory.
#pragma once

#include "triangular/target.hpp"

namespace gla {

// A block's threads form row_threads x k_threads, lying along the contiguous direction of A.
struct VectorLayout {
  static constexpr int threads = 256;

  explicit VectorLayout(const gla_dense &a) : k_is_contiguous(a.row_stride != 1 || a.rows == 1) {
    const int64_t length = k_is_contiguous ? a.cols : a.rows;
    const int64_t widest = k_is_contiguous && a.rows < threads ? threads : 2 * group_size;
    int along = 1;
    while (along < std::min(length, widest))
      along *= 2;
    k_threads = k_is_contiguous ? along : threads / along;
    row_threads = threads / k_threads;
    row_blocks = ceil_div(a.rows, row_threads);
  }

  bool k_is_contiguous;
  int row_threads, k_threads;
  int64_t row_blocks;
};

// This thread's terms of one row: every `stride`-th in k.
template <typename T>
GLA_DEVICE T sum_terms(const Product<T> &product, int64_t row, Interval k, int stride) {
  constexpr int batch = 8;
  T sum{};
  for (int64_t first = k.first; first < k.last; first += int64_t{batch} * stride) {
    T a[batch];
    T x[batch];
#pragma unroll
    for (int term = 0; term < batch; ++term) {
      const int64_t at = first + int64_t{term} * stride;
      a[term] = at < k.last ? product.a(row, at) : T{};
      x[term] = at < k.last ? product.bt(0, at) : T{};
    }
#pragma unroll
    for (int term = 0; term < batch; ++term)
      sum = multiply_add(a[term], x[term], sum);
  }
  return sum;
}

template <typename T>
__global__ void __launch_bounds__(VectorLayout::threads)
    vector_product_kernel(const Product<T> product, const VectorLayout layout) {
  __shared__ T sums[VectorLayout::threads];
  const int thread = static_cast<int>(threadIdx.x);
  const int my_row =
      layout.k_is_contiguous ? thread / layout.k_threads : thread % layout.row_threads;
  const int my_k = layout.k_is_contiguous ? thread % layout.k_threads : thread / layout.row_threads;
  const int k_neighbour = layout.k_is_contiguous ? 1 : layout.row_threads;

  for (int64_t job = blockIdx.x; job < layout.row_blocks * product.slices; job += gridDim.x) {
    const int64_t slice = job / layout.row_blocks;
    const int64_t block = job % layout.row_blocks;
    const bool longest_last = product.a.shape == GLA_LOWER;
    const int64_t top = (longest_last ? layout.row_blocks - 1 - block : block) * layout.row_threads;
    const Interval k =
        product.depth_of({top, top + layout.row_threads}, {0, 1}, slice, layout.k_threads);
    T sum = sum_terms(product, top + my_row, {k.first + my_k, k.last}, layout.k_threads);
    for (int half = layout.k_threads / 2; half > 0; half /= 2) {
      if (half <= my_k && my_k < 2 * half)
        sums[thread] = sum;
      __syncthreads();
      if (my_k < half)
        sum = sum + sums[thread + half * k_neighbour];
    }
    const Target<T> target(product, top + my_row, 0, slice);
    if (my_k == 0)
      target.finish(sum - target.old_value());
    __syncthreads();
  }
}

} // namespace gla
