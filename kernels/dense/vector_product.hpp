// SPDX-License-Identifier: GPL-3.0-or-later
// A matrix times a column, which reads the matrix once at the speed of memory.
#pragma once

#include "dense/target.hpp"
#include "runtime/tuning.hpp"

namespace gla {

// A block's threads form row_threads x k_threads, lying along the contiguous direction of A.
struct VectorLayout {
  static constexpr int threads = 256;

  explicit VectorLayout(const gla_dense &a) : k_is_contiguous(a.row_stride != 1 || a.rows == 1) {
    constexpr int64_t least_terms = 16; // for each thread, or adding the threads up would dominate
    k_threads = k_is_contiguous ? power_of_two_for(ceil_div(a.cols, least_terms),
                                                   a.rows < threads ? threads : 2 * group_size)
                                : threads / rows_in_block(a);
    row_threads = threads / k_threads;
    row_blocks = ceil_div(a.rows, row_threads);
  }

  bool k_is_contiguous;
  int row_threads, k_threads;
  int64_t row_blocks;

private:
  // A small matrix fills the card with fewer rows in each block, which spares it a second launch.
  static int rows_in_block(const gla_dense &a) {
    constexpr int64_t fewest_rows = 8;
    constexpr int most_rows = 128;
    const int64_t to_fill = std::max(fewest_rows, ceil_div(a.rows, multiprocessor_count()));
    const bool is_small = a.rows * a.cols <= tuning().vector_product.most_small_entries;
    return power_of_two_for(is_small ? std::min(a.rows, to_fill) : a.rows, most_rows);
  }
};

constexpr int vector_batch = 8;

// The columns of one row that are stored, and need no test for the diagonal.
GLA_DEVICE Interval off_diagonal(gla_shape shape, int64_t row) {
  return {shape & GLA_UPPER ? row + 1 : 0, shape & GLA_LOWER ? row : INT64_MAX};
}

// This thread's terms of one row: every `stride`-th in k, for a stride that is a power of two.
template <typename T>
GLA_DEVICE T sum_terms(const Product<T> &product, int64_t row, Interval k, int stride) {
  const Dense<T> &a = product.a;
  const Dense<T> &xt = product.bt;
  const Interval interior = k & off_diagonal(a.shape, row) & off_diagonal(xt.shape, 0);
  T sum{};
  if (row >= a.rows)
    return sum;
  // Running addresses and short counts, or their arithmetic would take as long as the loads.
  const auto terms_before = [&](int64_t at) {
    return static_cast<int>((at - k.first + stride - 1) >> __popc(stride - 1));
  };
  const int skipped = interior.empty() ? 0 : terms_before(interior.first);
  const int count = interior.empty() ? 0 : terms_before(interior.last) - skipped;
  const T *from_a = &a.at(row, k.first);
  const T *from_x = &xt.at(0, k.first);
  const int64_t a_step = stride * a.col_stride, x_step = stride * xt.col_stride;
  for (int first = -skipped; first < count; first += vector_batch) {
    T factors[vector_batch][2]; // all loaded before any is used
#pragma unroll
    for (int term = 0; term < vector_batch; ++term, from_a += a_step, from_x += x_step) {
      const bool counts = static_cast<unsigned>(first + term) < static_cast<unsigned>(count);
      factors[term][0] = counts ? *from_a : T{};
      factors[term][1] = counts ? *from_x : T{};
    }
#pragma unroll
    for (const auto &pair : factors)
      sum = multiply_add(conjugate_if(a.conjugate, pair[0]), conjugate_if(xt.conjugate, pair[1]),
                         sum);
  }
  const auto add_diagonal_term = [&](int64_t at) {
    if (k.contains(at) && !interior.contains(at) && ((at - k.first) & (stride - 1)) == 0)
      sum = multiply_add(a(row, at), xt(0, at), sum);
  };
  add_diagonal_term(0);
  if (row > 0)
    add_diagonal_term(row);
  return sum;
}

template <typename T>
__global__ void __launch_bounds__(VectorLayout::threads,
                                  resident_blocks(is_complex<T> ? 2 : 4, VectorLayout::threads))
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
    const Interval k = product.depth_of({top, top + layout.row_threads}, {0, 1}, slice,
                                        vector_batch * layout.k_threads);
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
