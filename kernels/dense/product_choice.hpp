// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the kernel for a product. runtime/tuning.hpp says what each size of tile suits.
#pragma once

#include "dense/matrix_cores.hpp"
#include "dense/product.hpp"
#include "dense/slices.hpp"
#include "dense/tall_product.hpp"
#include "dense/tile_product.hpp"
#include "dense/vector_product.hpp"
#include "runtime/tuning.hpp"

namespace gla {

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
// For a result too small or too narrow to fill small tiles.
template <typename Micro, typename T>
using TinyTile =
    Tile<Micro, T, 32, 32, registers_are_scarce || sizeof(T) == sizeof(float) ? 32 : 64, 1, 1,
         registers_are_scarce ? 2 : 3>;
// Half a large tile. Two share a multiprocessor, so that one multiplies while the other starts.
template <typename Micro, typename T>
using MiddleTile = Tile<Micro, T, 128, 64, 16, 4, 2, 2>;
// For a few columns, where the time goes into reading A.
template <typename Micro, typename T>
using SlimTile = Tile<Micro, T, 64, 16, 32, 1, 1, 3>;

// Middle and slim tiles have been timed only on NVIDIA's tensor cores, so no other build has them.
template <typename Micro>
constexpr bool on_tensor_cores = Micro::depth > 1 && !registers_are_scarce;

template <typename T>
gla_status multiply_vector(const Product<T> &product) {
  const auto &limits = tuning().vector_product;
  const int64_t blocks_per_multiprocessor =
      product.a.shape == GLA_FULL ? limits.waves : limits.triangle_waves;
  const VectorLayout layout(product.a);
  const int64_t slices =
      std::min(blocks_per_multiprocessor * multiprocessor_count() / layout.row_blocks,
               product.a.cols / (limits.least_terms_per_thread * layout.k_threads));
  return in_slices(product, slices, [&](const Product<T> &part) {
    return launch(vector_product_kernel<T>,
                  {layout.row_blocks * part.slices, VectorLayout::threads}, part, layout);
  });
}

template <typename Large, typename T>
bool large_tiles_pay(const Product<T> &product) {
  const auto &limits = tuning().large_tiles;
  if (product.a.cols < limits.least_depth || product.c.rows <= Large::rows / 2 ||
      product.c.cols <= Large::cols / 2)
    return false;
  const int64_t tiles =
      ceil_div(count_tiles<Large>(product.c), product.c.shape == GLA_FULL ? 1 : 2);
  if (product.has_triangle())
    return waves(tiles) >= (product.a.cols < limits.long_depth ? limits.least_triangle_waves
                                                               : limits.least_long_triangle_waves);
  const int64_t least_percent = on_tensor_cores<typename Large::Micro> && std::is_same_v<T, double>
                                    ? limits.least_percent_busy_tensor_double
                                    : limits.least_percent_busy;
  const int64_t width = multiprocessor_count();
  return 100 * tiles >= least_percent * round_up(tiles, width);
}

template <typename Middle, typename T>
bool middle_tiles_pay(const Product<T> &product) {
  const auto &limits = tuning().middle_tiles;
  const double load = waves(count_tiles<Middle>(product.c));
  if (product.c.shape != GLA_FULL || std::min(product.c.rows, product.c.cols) < Middle::rows)
    return false;
  if (product.has_triangle())
    return product.a.cols >= limits.least_triangle_depth && load >= limits.least_triangle_waves &&
           load < limits.too_many_triangle_waves;
  return product.a.cols >= limits.least_depth && load >= limits.least_waves;
}

template <typename Slim, typename T>
bool slim_tiles_pay(const Product<T> &product) {
  const auto &limits = tuning().slim_tiles;
  const bool is_cached = std::max(product.a.rows, product.a.cols) <= limits.largest_cached_order;
  return product.c.cols <= (is_cached ? limits.most_across_if_cached : 1) * Slim::cols &&
         product.c.rows >= limits.least_rows && !is_tall(product);
}

template <typename Tiny, typename Small, typename T>
bool tiny_tiles_pay(const Product<T> &product) {
  const auto &limits = tuning().tiny_tiles;
  const double load = waves(count_tiles<Small>(product.c));
  return std::min(product.c.rows, product.c.cols) <= Tiny::rows ||
         (product.a.cols <= limits.most_depth && load <= limits.most_waves) ||
         (product.a.cols <= limits.most_triangle_depth && product.has_triangle() &&
          load <= limits.most_triangle_waves);
}

// Single-precision operands pass through registers to be widened, which costs a small tile more.
template <typename Micro, typename T>
gla_status multiply_pages(const Product<T> &product) {
  if constexpr (on_tensor_cores<Micro> && std::is_same_v<T, float>) {
    using Middle = MiddleTile<Micro, T>;
    const auto &limits = tuning().middle_tiles;
    if (product.c.rows % Middle::rows == 0 && product.a.cols >= limits.least_page_depth &&
        waves(count_tiles<Middle>(product.c) * product.c.pages.count) >= limits.least_page_waves)
      return launch_tile_product<Middle>(product);
  }
  return launch_tile_product<SmallTile<Micro, T>>(product);
}

template <typename Micro, typename T>
gla_status multiply_matrices(const Product<T> &product) {
  using Large = LargeTile<Micro, T>;
  using Small = SmallTile<Micro, T>;
  if (product.c.pages.count > 1)
    return multiply_pages<Micro>(product);
  if constexpr (on_tensor_cores<Micro> && std::is_same_v<T, double>) {
    using Middle = MiddleTile<Micro, T>;
    using Slim = SlimTile<Micro, T>;
    if (middle_tiles_pay<Middle>(product))
      return waves(count_tiles<Middle>(product.c)) < tuning().middle_tiles.least_unsliced_waves
                 ? multiply_in_slices<Middle>(product)
                 : launch_tile_product<Middle>(product);
    if (slim_tiles_pay<Slim>(product))
      return multiply_in_slices<Slim>(product);
  }
  if (large_tiles_pay<Large>(product))
    return launch_tile_product<Large>(product);
  if constexpr (!is_complex<T>) {
    using Tiny = TinyTile<Micro, T>;
    if (is_tall(product))
      return launch_tall_product<Micro>(product);
    if (tiny_tiles_pay<Tiny, Small>(product))
      return product.a.cols <= tuning().tiny_tiles.most_unsliced_depth
                 ? launch_tile_product<Tiny>(product)
                 : multiply_in_slices<Tiny>(product);
  }
  return multiply_in_slices<Small>(product);
}

template <typename T>
gla_status multiply_as(const gla_dense &c, const gla_dense &a, const gla_dense &bt,
                       gla_update update) {
  const Product<T> product = {Dense<T>(c), Dense<T>(a), Dense<T>(bt), update};
  if (c.cols == 1 && c.pages.count <= 1)
    return multiply_vector(product);
  return with_micro_kernel<T>(
      [&](auto micro) { return multiply_matrices<decltype(micro)>(product); });
}

} // namespace gla
