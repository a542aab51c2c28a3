// SPDX-License-Identifier: GPL-3.0-or-later
// X = L \ X in one launch. Each block owns one tile of X: it subtracts the products with the tiles
// above it as they are finished, then substitutes with its diagonal tile. Both take X transposed.
#pragma once

#include "dense/chain.hpp"
#include "dense/diagonal_tile.hpp"
#include "dense/tile.hpp"
#include "runtime/launch.hpp"
#include "runtime/memory.hpp"

namespace gla {

// The tile holds (L * X - B).' so far. In each round the threads that hold the next unknowns solve
// for them, and then all add their terms by the same steps as any product.
template <typename TileType, typename Wide, int Order>
GLA_DEVICE void substitute(TileType &tile, typename TileType::SlabA x_slab,
                           const DiagonalTile<Wide, Order> &l, int64_t unknowns) {
  const int mine = TileType::my_left();
  const Corner<Wide> corner = l.corner(mine);
  for (int first = 0; first < Order && first < unknowns; first += corner_order) {
    if (first == mine)
      l.with_division([&](auto divide) {
        tile.visit_rows([&](Wide(&x)[corner_order], int system) {
          corner.solve(x, divide);
#pragma unroll
          for (int row = 0; row < corner_order; ++row)
            x_slab.set(TileType::my_top() + system, mine + row, x[row]);
        });
      });
    __syncthreads();
    if (first / TileType::fragment_cols <= mine / TileType::fragment_cols)
#pragma unroll
      for (int k = 0; k < corner_order; k += TileType::Micro::depth)
        tile.add_product(tile.read(x_slab, l.slab(), (first + k) / TileType::Micro::depth));
  }
}

template <typename TileType, typename T>
GLA_DEVICE void solve_tile(const Dense<T> &l, const Dense<T> &xt, Chain::Counter *counters, unsigned block) {
  using Wide = typename TileType::Wide;
  constexpr int order = TileType::cols;
  auto *const shared = dynamic_shared<typename TileType::Number>();
  const typename TileType::SlabA x_slab(shared);
  const typename TileType::SlabB l_slab(shared + TileType::SlabA::numbers);
  Chain chain(counters, block, ceil_div(xt.rows, TileType::rows), shared);
  const int64_t top = chain.tile() * order;
  const int64_t left = chain.strip() * TileType::rows;
  typename TileType::LoaderA x_loader(xt, left);
  typename TileType::LoaderB l_loader(l, top);

  TileType tile;
  const Window window(xt, left + TileType::my_top(), top + TileType::my_left());
  const T *const b = &xt.at(left + TileType::my_top(), top + TileType::my_left());
  l_loader.begin_move(l_slab, 0);
  tile.update_pairs([&](Wide *sum, int system, int row) {
    for (int next = 0; next < 2; ++next) {
      const int64_t at = (system + next) * xt.row_stride + row * xt.col_stride;
      sum[next] = -convert<Wide>(window.exists(system + next, row) ? b[at] : T{});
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

  substitute(tile, x_slab, DiagonalTile<Wide, order>(l_slab, l.rows - top, l.unit), l.rows - top);
  x_loader.unload(x_slab, top);
  chain.finish();
}

// Each page has a chain of its own.
template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    solve_kernel(const Dense<T> l, const Dense<T> xt, Chain::Counter *counters) {
  if constexpr (TileType::Micro::is_compiled) {
    const auto strips = static_cast<unsigned>(ceil_div(xt.rows, TileType::rows));
    const auto blocks = static_cast<unsigned>(ceil_div(l.rows, TileType::cols)) * strips;
    const int64_t page = blockIdx.x / blocks;
    solve_tile<TileType>(l.page(page), xt.page(page), counters ? counters + page * (1 + strips) : nullptr,
                         blockIdx.x % blocks);
  }
}

constexpr int vector_solve_threads = 256;

// sums[r] is L * x - b so far in row group_size * r + thread, and the solution goes to `x`. Each
// thread solves every corner for itself, which takes fewer shuffles than passing unknowns on.
template <typename Wide, int Order, typename Divide>
GLA_DEVICE void substitute_in_group(Wide (&x)[Order / group_size], Wide (&sums)[Order / group_size],
                                    const DiagonalTile<Wide, Order> &l, Divide divide) {
  const int thread = static_cast<int>(threadIdx.x);
#pragma unroll
  for (int r = 0; r < Order / group_size; ++r) {
#pragma unroll 2
    for (int owner = 0; owner < group_size; owner += corner_order) {
      const int first = group_size * r + owner;
      Wide next[corner_order];
#pragma unroll
      for (int k = 0; k < corner_order; ++k)
        next[k] = shuffle(sums[r], owner + k);
      l.corner(first).solve(next, divide);
#pragma unroll
      for (int k = 0; k < corner_order; ++k)
#pragma unroll
        for (int later = r; later < Order / group_size; ++later)
          sums[later] = multiply_add(l.slab().get(group_size * later + thread, first + k), next[k],
                                     sums[later]);
#pragma unroll
      for (int k = 0; k < corner_order; ++k)
        x[r] = thread == owner + k ? next[k] : x[r];
    }
  }
}

// For one right-hand side. Most of the time goes into blocks waiting for each other, so each loads
// its part of L before it waits, and multiplies straight from the loader's registers.
template <typename T, typename Wide, int Order>
__global__ void __launch_bounds__(vector_solve_threads, 1)
    vector_solve_kernel(const Dense<T> l, const Dense<T> xt, Chain::Counter *counters) {
  using Loader = SlabLoader<T, Wide, Order, Order, vector_solve_threads>;
  static_assert(Loader::patch_width == group_size);
  __shared__ Wide partial_sums[Loader::patch_depth][Order];
  __shared__ Chain::Counter mailbox;
  const Slab<Wide, Order, Order> slab(dynamic_shared<Real<Wide>>());
  Chain chain(counters, blockIdx.x, 1, &mailbox);
  const int64_t top = chain.tile() * Order;
  Loader loader(l, top);

  loader.fetch(top);
  loader.store(slab);
  __syncthreads();
  const DiagonalTile<Wide, Order> diagonal(slab, l.rows - top, l.unit);

  Wide sums[Loader::across];
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    sums[r] = -convert<Wide>(loader.k() == 0 ? xt(0, top + group_size * r + loader.i()) : T{});
  for (int64_t above = 0; above < chain.tile(); ++above) {
    loader.fetch(above * Order);
    const T *const solved = &xt.at(0, above * Order + loader.k());
    chain.wait_for(above);
    loader.visit([&](Wide entry, int di, int dk) {
      Wide &sum = sums[di / group_size];
      sum = multiply_add(entry, convert<Wide>(solved[dk * xt.col_stride]), sum);
    });
  }
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    partial_sums[loader.k()][group_size * r + loader.i()] = sums[r];
  __syncthreads();

  if (threadIdx.x < group_size) {
#pragma unroll
    for (int r = 0; r < Loader::across; ++r) {
      sums[r] = Wide{};
      for (const auto &partial : partial_sums)
        sums[r] = sums[r] + partial[group_size * r + threadIdx.x];
    }
    Wide x[Loader::across] = {};
    diagonal.with_division([&](auto divide) { substitute_in_group(x, sums, diagonal, divide); });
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
    GLA_TRY(counters.allocate_zeros(x.pages.count * (1 + strips.blocks)));
  return launch(kernel, {x.pages.count * tiles * strips.blocks, strips.threads, strips.shared_bytes}, l,
                gla_dense_transposed(x), counters.get());
}

template <typename TileType, typename T = typename TileType::Element>
gla_status launch_solve(const gla_dense &l, const gla_dense &x) {
  constexpr int shared_bytes = TileType::SlabA::bytes + TileType::SlabB::bytes;
  static_assert(shared_bytes <= max_shared_bytes && TileType::depth == TileType::cols);
  const int64_t tiles = ceil_div(l.rows, TileType::cols);
  if (x.cols == 1 && x.pages.count == 1 && l.pages.numbers == nullptr)
    return launch_chain(vector_solve_kernel<T, typename TileType::Wide, TileType::cols>, l, x,
                        tiles, {1, vector_solve_threads, TileType::SlabB::bytes});
  const int64_t most_cols = max_blocks / (x.pages.count * tiles) * TileType::rows;
  for (int64_t left = 0; left < x.cols; left += most_cols) {
    const gla_dense part = gla_dense_block(x, 0, left, x.rows, std::min(most_cols, x.cols - left));
    GLA_TRY(launch_chain(solve_kernel<TileType>, l, part, tiles,
                         {ceil_div(part.cols, TileType::rows), TileType::threads, shared_bytes}));
  }
  return GLA_OK;
}

} // namespace gla
