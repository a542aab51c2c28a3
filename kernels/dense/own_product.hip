// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the kernel for a product. The bounds are where the times crossed on NVIDIA's Hopper, and
// `make bench ARGS=shapes` shows what moving one does.
#include "dense/own_product.hpp"

#include "dense/matrix_cores.hpp"
#include "dense/product.hpp"
#include "dense/slices.hpp"
#include "dense/tall_product.hpp"
#include "dense/tile_product.hpp"
#include "dense/vector_product.hpp"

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
// Half a large one. Two share a multiprocessor, so that one multiplies while the other starts.
template <typename Micro, typename T>
using MiddleTile = Tile<Micro, T, 128, 64, 16, 4, 2, 2>;
// For a few columns, where the time goes into reading A.
template <typename Micro, typename T>
using SlimTile = Tile<Micro, T, 64, 16, 32, 1, 1, 3>;

// Middle and slim tiles have been timed only on NVIDIA's tensor cores, so no other build has them.
template <typename Micro>
constexpr bool on_tensor_cores = Micro::depth > 1 && !registers_are_scarce;

// One round of blocks reads a full matrix fastest. A triangle's differ in length, and need more.
template <typename T>
gla_status multiply_vector(const Product<T> &product) {
  constexpr int64_t least_terms_per_thread = 64;
  const int64_t blocks_per_multiprocessor = product.a.shape == GLA_FULL ? 4 : 16;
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
  constexpr int64_t least_percent_busy =
      on_tensor_cores<typename Large::Micro> && std::is_same_v<T, double> ? 85 : 70;
  if (product.a.cols < least_depth || product.c.rows <= Large::rows / 2 ||
      product.c.cols <= Large::cols / 2)
    return false;
  const int64_t width = multiprocessor_count();
  const int64_t tiles =
      ceil_div(count_tiles<Large>(product.c), product.c.shape == GLA_FULL ? 1 : 2);
  if (product.has_triangle())
    return 10 * tiles >= (product.a.cols < 4096 ? 20 : 18) * width;
  return 100 * tiles >= least_percent_busy * ceil_div(tiles, width) * width;
}

// They do for large full operands, and for a triangle whose longest large tiles would end well
// after the rest.
template <typename Middle, typename T>
bool middle_tiles_pay(const Product<T> &product) {
  const int64_t width = multiprocessor_count();
  const int64_t tiles = count_tiles<Middle>(product.c);
  if (product.c.shape != GLA_FULL || std::min(product.c.rows, product.c.cols) < Middle::rows)
    return false;
  if (product.has_triangle())
    return product.a.cols >= 2048 && 2 * tiles >= width && tiles < 10 * width;
  return product.a.cols >= 512 && tiles >= 3 * width;
}

// Several may stand side by side if A is small enough to stay in the cache.
template <typename Slim, typename T>
bool slim_tiles_pay(const Product<T> &product) {
  const int64_t most_across = std::max(product.a.rows, product.a.cols) <= 2048 ? 4 : 1;
  return product.c.cols <= most_across * Slim::cols && product.c.rows >= 512 && !is_tall(product);
}

// They do if small ones would be too few, or a short triangle's too unequal.
template <typename Tiny, typename Small, typename T>
bool tiny_tiles_pay(const Product<T> &product) {
  const int64_t width = multiprocessor_count();
  const int64_t tiles = count_tiles<Small>(product.c);
  return std::min(product.c.rows, product.c.cols) <= Tiny::rows ||
         (product.a.cols <= 512 && 2 * tiles <= width) ||
         (product.a.cols <= 1024 && product.has_triangle() && 2 * tiles <= 3 * width);
}

// Singles pass through registers to be widened, which costs a small tile more.
template <typename Micro, typename T>
gla_status multiply_pages(const Product<T> &product) {
  if constexpr (on_tensor_cores<Micro> && std::is_same_v<T, float>) {
    using Middle = MiddleTile<Micro, T>;
    if (product.c.rows % Middle::rows == 0 && product.a.cols >= 128 &&
        count_tiles<Middle>(product.c) * product.c.pages.count >= 4 * multiprocessor_count())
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
      return count_tiles<Middle>(product.c) < 2 * multiprocessor_count()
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
      return product.a.cols <= 512 ? launch_tile_product<Tiny>(product)
                                   : multiply_in_slices<Tiny>(product);
  }
  return multiply_in_slices<Small>(product);
}

} // namespace

gla_status is_summed_in_double(bool *widened, gla_type type) {
  *widened = false;
  return gla_is_single(type) && sizeof(MatrixMicroKernel<float>::Number) > sizeof(float)
             ? can_use_matrix_cores(widened)
             : GLA_OK;
}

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
