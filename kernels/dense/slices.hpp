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
template <typename T>
__global__ void __launch_bounds__(sum_threads)
    sum_slices_kernel(const Product<T> whole, const T *partial, int64_t slices, int lanes) {
  const int64_t entries = whole.c.rows * whole.c.cols;
  const int64_t entry = thread_in_grid() / lanes;
  const int lane = static_cast<int>(threadIdx.x) % lanes;
  T sum{};
  for (int64_t slice = lane; slice < slices && entry < entries; slice += lanes)
    sum = sum + partial[slice * entries + entry];
  for (int mask = 1; mask < lanes; mask *= 2)
    sum = sum + shuffle_xor(sum, mask);
  const Target<T> target(whole, entry % whole.c.rows, entry / whole.c.rows, 0);
  if (lane == 0)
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
  const int lanes = slices >= 2 * group_size ? group_size : 1;
  return launch(sum_slices_kernel<T>, {ceil_div(entries * lanes, sum_threads), sum_threads}, whole,
                partial.get(), slices, lanes);
}

// Splits k until the tiles fill the card. Long sums are split further, so that the last blocks end
// together.
template <typename TileType, typename T>
gla_status multiply_in_slices(const Product<T> &product) {
  const auto &limits = tuning().slices;
  const int64_t places = limits.waves * multiprocessor_count();
  const int64_t tiles = count_tiles<TileType>(product.c);
  const int64_t to_fill = std::min(places / tiles, product.a.cols / limits.least_depth);
  const int64_t to_even_out = std::min(3 * places / tiles, product.a.cols / limits.long_depth);
  const bool is_uneven = product.has_triangle() || tiles * to_even_out >= 2 * places;
  return in_slices(product, to_fill < 8 && is_uneven ? std::max(to_fill, to_even_out) : to_fill,
                   launch_tile_product<TileType, T>);
}

} // namespace gla
