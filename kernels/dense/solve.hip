// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the triangular solve: X = L \ B in one launch, whose blocks form a chain along each
// strip of systems.
#include "dense/entries.hpp"

#include "dense/chain.hpp"
#include "dense/matrix_cores.hpp"
#include "dense/solve_tile.hpp"
#include "dense/strip_solve.hpp"
#include "dense/vector_solve.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

// The tile with the lowest latency, which matters when the blocks mostly wait for each other.
template <typename Micro, typename T>
using NarrowTile =
    std::conditional_t<is_complex<T>, SquareTile<Micro, T>,
                       Tile<Micro, T, Micro::rows, 64, 64, 1, 1, registers_are_scarce ? 1 : 3>>;

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    solve_kernel(const Chain::Plan plan, const Dense<T> all_l, const Dense<T> all_xt,
                 const Dense<T> all_bt) {
  if constexpr (TileType::Micro::is_compiled) {
    using Block = SolveTile<TileType>;
    Chain chain(plan);
    const auto strips = static_cast<Chain::Counter>(ceil_div(all_xt.rows, TileType::rows));
    const Dense<T> l = all_l.page(chain.strip() / strips);
    const Dense<T> xt = all_xt.page(chain.strip() / strips);
    const int64_t top = int64_t{chain.tile()} * Block::order;
    Block block(l, xt, all_bt.page(chain.strip() / strips),
                int64_t{chain.strip() % strips} * TileType::rows, top);
    const Pivots<typename Block::Wide, Block::order> pivots(l, top);

    for (Chain::Counter tile = 0; tile < chain.tile(); ++tile) {
      block.request_l(tile);
      chain.wait_for(tile + 1);
      block.request_x(tile);
      block.add_terms();
    }
    block.request_diagonal();
    block.receive_diagonal();
    block.substitute(pivots);
    block.write();
    chain.finish();
  }
}

template <typename TileType>
gla_status launch_solve(const gla_dense &l, const gla_dense &x, const gla_dense &b) {
  const auto start = [&](auto kernel) {
    return Chain::start(kernel, ceil_div(l.rows, TileType::cols),
                        {x.pages.count * ceil_div(x.cols, TileType::rows), TileType::threads,
                         SolveTile<TileType>::shared_bytes},
                        l, gla_dense_transposed(x), gla_dense_transposed(b));
  };
  if constexpr (can_relay<typename TileType::Micro> && TileType::rows < TileType::cols)
    return start(strip_relay_kernel<TileType>);
  else
    return start(solve_kernel<TileType>);
}

template <typename Micro, typename T>
gla_status solve_lower(const gla_dense &l, const gla_dense &x, const gla_dense &b) {
  using Narrow = NarrowTile<Micro, T>;
  if (x.cols == 1 && x.pages.count == 1 && l.pages.numbers == nullptr)
    return launch_vector_solve<T, typename Narrow::Wide, Narrow::cols>(l, x, b);
  const int64_t narrow_tiles =
      x.pages.count * ceil_div(x.cols, Narrow::rows) * ceil_div(l.rows, Narrow::cols);
  return x.cols <= 2 * Narrow::rows || waves(narrow_tiles) <= tuning().solve.most_narrow_waves
             ? launch_solve<Narrow>(l, x, b)
             : launch_solve<SquareTile<Micro, T>>(l, x, b);
}

gla_dense with_rows_reversed(gla_dense a) {
  a.data = gla_dense_block(a, a.rows - 1, 0, 1, 1).data;
  a.row_stride = -a.row_stride;
  return a;
}

} // namespace

int64_t leaf_order(int64_t right_hand_sides) {
  const auto &limits = tuning().solve;
  const int64_t columns = std::max<int64_t>(right_hand_sides, 1);
  const int64_t order =
      limits.least_doubling_columns <= columns && columns <= limits.most_doubling_columns
          ? 2 * limits.least_leaf_order
          : limits.least_leaf_order;
  return std::clamp(limits.leaf_unknowns * multiprocessor_count() / columns,
                    std::min(order, int64_t{GLA_TILE_ORDER} * multiprocessor_count()),
                    limits.most_leaf_order);
}

gla_status solve_leaf(const gla_dense *t, const gla_dense *x, const gla_dense *b) {
  gla_dense l = *t;
  gla_dense unknowns = *x, given = *b;
  unknowns.shape = given.shape = GLA_FULL;
  if (t->shape == GLA_UPPER) { // read backwards, an upper triangle is a lower one
    l = gla_dense_transposed(with_rows_reversed(gla_dense_transposed(with_rows_reversed(l))));
    l.shape = GLA_LOWER;
    unknowns = with_rows_reversed(unknowns);
    given = with_rows_reversed(given);
  }
  return with_float_type(t->type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>(
        [&](auto micro) { return solve_lower<decltype(micro), T>(l, unknowns, given); });
  });
}

} // namespace gla
