// SPDX-License-Identifier: GPL-3.0-or-later
// X = L \ X in one launch. Each block owns one tile of X: it subtracts the products with the tiles
// above it as they are finished, then substitutes with its diagonal tile. Both take X transposed.
#pragma once

#include "runtime/launch.hpp"
#include "runtime/memory.hpp"
#include "triangular/chain.hpp"
#include "triangular/pivots.hpp"
#include "triangular/tile.hpp"

namespace gla {

// The tile holds (L * X - B).' so far. In each round the threads that hold the next four unknowns
// solve for them, and then all add their terms by the same steps as any product.
template <typename TileType, typename T, int Order>
GLA_DEVICE void substitute(TileType &tile, typename TileType::SlabA x_slab,
                           Slab<T, Order, Order> l_slab, int64_t unknowns) {
  constexpr int round = 4;
  const Pivots<T, Order> pivots(l_slab, unknowns);
  const int mine = TileType::my_left();
  Wide<T> corner[round][round];
#pragma unroll
  for (int row = 0; row < round; ++row)
#pragma unroll
    for (int col = 0; col <= row; ++col)
      corner[row][col] = l_slab.get(mine + row, mine + col);

  for (int first = 0; first < Order && first < unknowns; first += round) {
    if (first == mine)
      pivots.with_division([&](auto divide) {
        tile.visit_rows([&](Wide<T>(&x)[round], int system) {
#pragma unroll
          for (int row = 0; row < round; ++row) {
#pragma unroll
            for (int col = 0; col < row; ++col)
              x[row] = multiply_add(corner[row][col], x[col], x[row]);
            x[row] = divide(Wide<T>{} - x[row], corner[row][row]);
            x_slab.set(TileType::my_top() + system, mine + row, x[row]);
          }
        });
      });
    __syncthreads();
    if (first / TileType::fragment <= mine / TileType::fragment)
#pragma unroll
      for (int k = 0; k < round; k += Micro<T>::depth)
        tile.add_product(tile.read(x_slab, l_slab, (first + k) / Micro<T>::depth));
  }
}

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    solve_kernel(const Dense<T> l, const Dense<T> xt, Chain::Counter *counters) {
  constexpr int order = TileType::cols;
  auto *const shared = dynamic_shared<typename TileType::Number>();
  const typename TileType::SlabA x_slab(shared);
  const typename TileType::SlabB l_slab(shared + TileType::SlabA::numbers);
  Chain chain(counters, ceil_div(xt.rows, TileType::rows), shared);
  const int64_t top = chain.tile() * order;
  const int64_t left = chain.strip() * TileType::rows;
  typename TileType::LoaderA x_loader(xt, left);
  typename TileType::LoaderB l_loader(l, top);

  TileType tile;
  const Window window(xt, left + TileType::my_top(), top + TileType::my_left());
  const T *const b = &xt.at(left + TileType::my_top(), top + TileType::my_left());
  l_loader.begin_move(l_slab, 0);
  tile.update_pairs([&](Wide<T> *sum, int system, int row) {
    for (int next = 0; next < 2; ++next) {
      const int64_t at = (system + next) * xt.row_stride + row * xt.col_stride;
      sum[next] = -convert<Wide<T>>(window.exists(system + next, row) ? b[at] : T{});
    }
  });
  for (int64_t above = 0; above < chain.tile(); ++above) {
    chain.wait_for(above);
    x_loader.begin_move_in_turn(x_slab, above * order);
    l_loader.end_move(l_slab);
    x_loader.end_move(x_slab);
    __syncthreads();
#pragma unroll 4
    for (int step = 0; step < TileType::steps; ++step)
      tile.add_product(tile.read(x_slab, l_slab, step));
    __syncthreads();
    l_loader.begin_move_in_turn(l_slab, (above + 1) * order);
  }
  l_loader.end_move(l_slab);
  __syncthreads();

  substitute(tile, x_slab, l_slab, l.rows - top);
  x_loader.unload(x_slab, top);
  chain.finish();
}

constexpr int vector_solve_threads = 256;

// x[r] is row group_size * r + thread of the one column.
template <typename T, int Order, typename Divide>
GLA_DEVICE void substitute_in_group(Wide<T> (&x)[Order / group_size], Slab<T, Order, Order> slab,
                                    Divide divide) {
  const int thread = static_cast<int>(threadIdx.x);
#pragma unroll
  for (int r = 0; r < Order / group_size; ++r) {
#pragma unroll
    for (int owner = 0; owner < group_size; ++owner) {
      const int col = group_size * r + owner;
      const Wide<T> solved = divide(shuffle(x[r], owner), slab.get(col, col));
#pragma unroll
      for (int later = r; later < Order / group_size; ++later) {
        const int row = group_size * later + thread;
        const Wide<T> reduced = multiply_add(slab.get(row, col), -solved, x[later]);
        x[later] = row > col ? reduced : row == col ? solved : x[later];
      }
    }
  }
}

// With one column the time is the chain's, so all that can be is done before waiting, and the
// products come straight from the loader's registers.
template <typename T, int Order>
__global__ void __launch_bounds__(vector_solve_threads)
    vector_solve_kernel(const Dense<T> l, const Dense<T> xt, Chain::Counter *counters) {
  using Loader = SlabLoader<T, Order, Order, vector_solve_threads>;
  static_assert(Loader::patch_width == group_size);
  __shared__ Wide<T> partial_sums[Loader::patch_depth][Order];
  __shared__ Chain::Counter mailbox;
  const Slab<T, Order, Order> slab(dynamic_shared<typename Micro<T>::Number>());
  Chain chain(counters, 1, &mailbox);
  const int64_t top = chain.tile() * Order;
  Loader loader(l, top);

  loader.fetch(top);
  loader.store(slab);
  __syncthreads();
  const Pivots<T, Order> pivots(slab, l.rows - top);

  Wide<T> x[Loader::across];
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    x[r] = convert<Wide<T>>(loader.k() == 0 ? xt(0, top + group_size * r + loader.i()) : T{});
  for (int64_t above = 0; above < chain.tile(); ++above) {
    loader.fetch(above * Order);
    chain.wait_for(above);
    loader.visit([&](Wide<T> entry, int di, int dk) {
      const Wide<T> solved = convert<Wide<T>>(xt.at(0, above * Order + loader.k() + dk));
      x[di / group_size] = multiply_add(entry, -solved, x[di / group_size]);
    });
  }
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    partial_sums[loader.k()][group_size * r + loader.i()] = x[r];
  __syncthreads();

  if (threadIdx.x < group_size) {
#pragma unroll
    for (int r = 0; r < Loader::across; ++r) {
      x[r] = Wide<T>{};
      for (const auto &sums : partial_sums)
        x[r] = x[r] + sums[group_size * r + threadIdx.x];
    }
    pivots.with_division([&](auto divide) { substitute_in_group(x, slab, divide); });
#pragma unroll
    for (int r = 0; r < Loader::across; ++r)
      if (const int64_t row = top + group_size * r + threadIdx.x; row < l.rows)
        xt.at(0, row) = convert<T>(x[r]);
  }
  chain.finish();
}

template <typename T>
gla_status launch_chain(void (*kernel)(Dense<T>, Dense<T>, Chain::Counter *), const gla_dense &l,
                        const gla_dense &x, int64_t tiles, Grid strips) {
  Scratch<Chain::Counter> counters;
  if (tiles > 1)
    GLA_TRY(counters.allocate_zeros(1 + strips.blocks));
  return launch(kernel, {tiles * strips.blocks, strips.threads, strips.shared_bytes}, l,
                gla_dense_transposed(x), counters.get());
}

template <typename TileType, typename T = typename TileType::Element>
gla_status launch_solve(const gla_dense &l, const gla_dense &x) {
  constexpr int shared_bytes = TileType::SlabA::bytes + TileType::SlabB::bytes;
  static_assert(shared_bytes <= max_shared_bytes && TileType::depth == TileType::cols);
  const int64_t tiles = ceil_div(l.rows, TileType::cols);
  if (x.cols == 1)
    return launch_chain(vector_solve_kernel<T, TileType::cols>, l, x, tiles,
                        {1, vector_solve_threads, TileType::SlabB::bytes});
  const int64_t most_cols = max_blocks / tiles * TileType::rows;
  for (int64_t left = 0; left < x.cols; left += most_cols) {
    const gla_dense part = gla_dense_block(x, 0, left, x.rows, std::min(most_cols, x.cols - left));
    GLA_TRY(launch_chain(solve_kernel<TileType>, l, part, tiles,
                         {ceil_div(part.cols, TileType::rows), TileType::threads, shared_bytes}));
  }
  return GLA_OK;
}

} // namespace gla
