// SPDX-License-Identifier: GPL-3.0-or-later
// Splitting a product along k, when its result is too small to fill the card.
#pragma once

#include "dense/tile_product.hpp"
#include "runtime/memory.hpp"
#include "runtime/tuning.hpp"

namespace gla {

constexpr int64_t max_workspace_bytes = int64_t{64} << 20;
constexpr int sum_threads = 256;

// Adds the slices in a fixed order, so that a result has the same bits on every run.
// Neighbouring threads take neighbouring entries, and `lanes` threads share each.
template <typename T>
__global__ void __launch_bounds__(sum_threads)
    sum_slices_kernel(const Product<T> whole, const T *partial, int64_t slices, int lanes) {
  __shared__ T sums[sum_threads];
  const int thread = static_cast<int>(threadIdx.x), width = sum_threads / lanes;
  const int64_t entries = whole.c.rows * whole.c.cols;
  const int64_t entry = int64_t{blockIdx.x} * width + thread % width;
  T sum{};
#pragma unroll 4
  for (int64_t slice = entry < entries ? thread / width : slices; slice < slices; slice += lanes)
    sum = sum + partial[slice * entries + entry];
  for (int half = sum_threads / 2; half >= width; half /= 2) {
    if (half <= thread && thread < 2 * half)
      sums[thread] = sum;
    __syncthreads();
    if (thread < half)
      sum = sum + sums[thread + half];
  }
  const Target<T> target(whole, entry % whole.c.rows, entry / whole.c.rows, 0);
  if (thread < width)
    target.finish(sum - target.old_value());
}

// Runs `start` with k in as many slices as are wanted and fit the work space.
template <typename T, typename Start>
gla_status in_slices(const Product<T> &whole, int64_t wanted, Start start) {
  const int64_t entries = whole.c.rows * whole.c.cols;
  const int64_t slices = std::min(wanted, max_workspace_bytes / int64_t{sizeof(T)} / entries);
  if (slices < 2)
    return start(whole);
  Scratch<T> partial;
  GLA_TRY(partial.allocate(slices * entries));
  Dense<T> first(gla_column_major(partial.get(), whole.c.type, whole.c.rows, whole.c.cols));
  first.shape = whole.c.shape;
  GLA_TRY(start(Product<T>{first, whole.a, whole.bt, GLA_ASSIGN, slices, entries}));
  const int lanes = power_of_two_for(slices / 8, group_size);
  return launch(sum_slices_kernel<T>, {ceil_div(entries * lanes, sum_threads), sum_threads}, whole,
                partial.get(), slices, lanes);
}

// Splits k until the tiles fill the card. Long sums are split further, so that the last blocks end
// together.
template <typename TileType, typename T>
gla_status multiply_in_slices(const Product<T> &product) {
  const auto &limits = tuning().slices;
  const int64_t places = limits.waves * multiprocessor_count();
  const int64_t all = count_tiles<TileType>(product.c);
  const int64_t tiles =
      product.c.shape == GLA_FULL ? all : (all + ceil_div(product.c.rows, TileType::rows)) / 2;
  const int64_t to_fill = std::min(places / tiles, product.a.cols / limits.least_depth);
  const int64_t to_even_out = std::min(3 * places / tiles, product.a.cols / limits.long_depth);
  const bool is_uneven = product.has_triangle() || tiles * to_even_out >= 2 * places;
  return in_slices(product, to_fill < 8 && is_uneven ? std::max(to_fill, to_even_out) : to_fill,
                   launch_tile_product<TileType, T>);
}

} // namespace gla
