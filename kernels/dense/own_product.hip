// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the kernel for a product, and splitting it along k when the result is small.
#include "dense/own_product.hpp"

#include "dense/matrix_cores.hpp"
#include "dense/product.hpp"
#include "dense/tall_product.hpp"
#include "dense/tile_product.hpp"
#include "dense/vector_product.hpp"
#include "runtime/memory.hpp"

namespace gla {
namespace {

template <typename Micro, typename T>
using LargeTile =
    std::conditional_t<registers_are_scarce,
                       std::conditional_t<is_complex<T>, Tile<Micro, T, 128, 64, 8, 2, 1, 1>,
                                          Tile<Micro, T, 128, 128, 16, 2, 2, 1>>,
                       std::conditional_t<is_complex<T>, Tile<Micro, T, 128, 64, 8, 2, 2, 1>,
                                          Tile<Micro, T, 128, 128, 16, 4, 2, 1>>>;
template <typename Micro, typename T>
using SmallTile = std::conditional_t<
    is_complex<T>, Tile<Micro, T, 64, 32, 8, 2, 1, 2>,
    std::conditional_t<registers_are_scarce || Micro::depth == 1 || sizeof(T) == sizeof(float),
                       Tile<Micro, T, 64, 64, 16, 2, registers_are_scarce ? 1 : 2, 2>,
                       Tile<Micro, T, 64, 64, 32, 2, 2, 3>>>;
// For a result that fills no more of the small one.
template <typename Micro, typename T>
using TinyTile =
    Tile<Micro, T, 32, 32, registers_are_scarce || sizeof(T) == sizeof(float) ? 32 : 64, 1, 1,
         registers_are_scarce ? 2 : 3>;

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

template <typename T>
gla_status multiply_vector(const Product<T> &product) {
  constexpr int64_t blocks_per_multiprocessor = 16;
  constexpr int64_t least_terms_per_thread = 16;
  const VectorLayout layout(product.a);
  const int64_t slices =
      std::min(blocks_per_multiprocessor * multiprocessor_count() / layout.row_blocks,
               product.a.cols / (least_terms_per_thread * layout.k_threads));
  return in_slices(product, slices, [&](const Product<T> &part) {
    return launch(vector_product_kernel<T>,
                  {layout.row_blocks * part.slices, VectorLayout::threads}, part, layout);
  });
}

// Large tiles do more for each byte that they load, but only pay if they keep the card evenly busy.
template <typename Large, typename T>
bool large_tiles_pay(const Product<T> &product) {
  constexpr int64_t least_depth = 128;
  if (product.a.cols < least_depth || product.c.rows <= Large::rows / 2 ||
      product.c.cols <= Large::cols / 2)
    return false;
  const int64_t width = multiprocessor_count();
  const int64_t tiles = count_tiles<Large>(product.c) / (product.c.shape == GLA_FULL ? 1 : 2);
  if (product.a.shape != GLA_FULL || product.bt.shape != GLA_FULL)
    return 10 * tiles >= (product.a.cols < 4096 ? 20 : 18) * width;
  return 10 * tiles >= 7 * ceil_div(tiles, width) * width;
}

// Splits k until the tiles fill the card. Long sums are split further, so that the last blocks end
// together.
template <typename TileType, typename T>
gla_status multiply_in_slices(const Product<T> &product) {
  constexpr int64_t short_slice = 128, long_slice = 1024;
  const int64_t places = 3 * int64_t{multiprocessor_count()};
  const int64_t tiles = count_tiles<TileType>(product.c);
  const int64_t to_fill = std::min(places / tiles, product.a.cols / short_slice);
  const int64_t to_even_out = std::min(3 * places / tiles, product.a.cols / long_slice);
  const bool is_uneven =
      (product.a.shape | product.bt.shape) != GLA_FULL || tiles * to_even_out >= 2 * places;
  return in_slices(product, to_fill < 8 && is_uneven ? std::max(to_fill, to_even_out) : to_fill,
                   launch_tile_product<TileType, T>);
}

template <typename Micro, typename T>
gla_status multiply_matrices(const Product<T> &product) {
  using Large = LargeTile<Micro, T>;
  using Small = SmallTile<Micro, T>;
  if (product.c.pages.count > 1)
    return launch_tile_product<Small>(product);
  if (large_tiles_pay<Large>(product))
    return launch_tile_product<Large>(product);
  if constexpr (!is_complex<T>) {
    using Tiny = TinyTile<Micro, T>;
    if (is_tall(product))
      return launch_tall_product<Micro>(product);
    if (std::min(product.c.rows, product.c.cols) <= Tiny::rows ||
        (product.a.cols <= 512 && 2 * count_tiles<Small>(product.c) <= multiprocessor_count()))
      return product.a.cols <= 512 ? launch_tile_product<Tiny>(product)
                                   : multiply_in_slices<Tiny>(product);
  }
  return multiply_in_slices<Small>(product);
}

} // namespace

gla_status own_multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                        gla_update update) {
  // C.' = B.' * A.' turns a row into a column, and makes the columns of C contiguous.
  const bool is_paged = c->pages.count > 1;
  const bool turn =
      is_paged ? c->row_stride != 1 : c->cols > 1 && (c->rows == 1 || c->row_stride != 1);
  const gla_dense bt = gla_dense_transposed(*b);
  return with_float_type(c->type, [&](auto zero) {
    using T = decltype(zero);
    const Product<T> product = {Dense<T>(turn ? gla_dense_transposed(*c) : *c),
                                Dense<T>(turn ? bt : *a), Dense<T>(turn ? *a : bt), update};
    if (product.c.cols == 1 && !is_paged)
      return multiply_vector(product);
    return with_micro_kernel<T>(
        [&](auto micro) { return multiply_matrices<decltype(micro)>(product); });
  });
}

} // namespace gla
