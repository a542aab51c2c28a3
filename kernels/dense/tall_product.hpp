// SPDX-License-Identifier: GPL-3.0-or-later
// A tall real matrix times a small one. No two groups need the same entry of A, so it goes from
// memory straight to the micro-kernel.
#pragma once

#include "dense/tile_product.hpp"

namespace gla {

constexpr int tall_tile_rows = 128, thin_size = 32;

template <typename Micro, typename T>
using TallTile =
    Tile<Micro, T, tall_tile_rows, thin_size, thin_size, 1, 2, registers_are_scarce ? 2 : 3>;

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    tall_product_kernel(const Product<T> product) {
  if constexpr (TileType::Micro::is_compiled) {
    constexpr int steps = 8, step_depth = TileType::Micro::depth;
    const Dense<T> &a = product.a;
    const int depth = static_cast<int>(a.cols);
    const int64_t top = int64_t{blockIdx.x} * TileType::rows;
    const int64_t row = top + TileType::my_top();
    T pairs[steps][2];
    const auto fetch = [&](int first) {
      const T *column = &a.at(row, first + TileType::my_k());
#pragma unroll
      for (int step = 0; step < steps; ++step, column += step_depth * a.col_stride)
#pragma unroll
        for (int next = 0; next < 2; ++next)
          pairs[step][next] =
              first + step * step_depth + TileType::my_k() < depth && row + next < a.rows
                  ? column[next]
                  : T{};
    };
    fetch(0);
    const typename TileType::SlabB b(dynamic_shared<typename TileType::Number>());
    typename TileType::LoaderB loader(product.bt, 0);
    loader.begin_move(b, 0);
    loader.end_move(b);
    __syncthreads();

    TileType tile;
    if (product.update == GLA_SUBTRACT)
      load_negated(tile, target_of<TileType>(product, top, 0, 0));
#pragma unroll 1
    for (int first = 0; first < depth; first += steps * step_depth) {
      if (first > 0)
        fetch(first);
#pragma unroll
      for (int step = 0; step < steps; ++step)
        if (first + step * step_depth < depth) {
          auto operands = tile.read_b(b.shifted(0, first), step);
          operands.a[0][0][0] = pairs[step][0];
          operands.a[0][0][1] = pairs[step][1];
          tile.add_product(operands);
        }
    }
    store(tile, target_of<TileType>(product, top, 0, 0));
  }
}

template <typename T>
bool is_tall(const Product<T> &product) {
  const Dense<T> &a = product.a;
  return a.row_stride == 1 && (a.shape | product.bt.shape | product.c.shape) == GLA_FULL &&
         a.cols > 0 && std::max(a.cols, product.c.cols) <= thin_size &&
         a.rows >= int64_t{tall_tile_rows} * multiprocessor_count() &&
         a.rows <= tall_tile_rows * max_blocks;
}

template <typename Micro, typename T>
gla_status launch_tall_product(const Product<T> &product) {
  using TileType = TallTile<Micro, T>;
  return launch(
      tall_product_kernel<TileType>,
      {ceil_div(product.c.rows, TileType::rows), TileType::threads, TileType::SlabB::bytes},
      product);
}

} // namespace gla
