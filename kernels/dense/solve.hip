// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the triangular solve: X = L \ X in one launch, whose blocks form a chain along each
// strip of systems.
#include "dense/entries.hpp"

#include "dense/chain.hpp"
#include "dense/matrix_cores.hpp"
#include "dense/solve_tile.hpp"
#include "dense/vector_solve.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

// The tile with the lowest latency, which matters when the blocks mostly wait for each other.
template <typename Micro, typename T>
using NarrowTile =
    std::conditional_t<is_complex<T>, SquareTile<Micro, T>,
                       Tile<Micro, T, Micro::rows, 64, 64, 1, 1, registers_are_scarce ? 1 : 2>>;

template <typename TileType>
constexpr bool can_relay = may_mix_relays_and_fences &&TileType::rows < TileType::cols;

// With few strips the time goes into handing each tile to the next block. Then `relayed` has a slab
// for each block, through which the next block gets the unknowns with no flag and no fence.
template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    solve_kernel(const Chain::Plan plan, const Dense<T> all_l, const Dense<T> all_xt,
                 typename TileType::Number *relayed) {
  if constexpr (TileType::Micro::is_compiled) {
    using Block = SolveTile<TileType>;
    // With registers to spare, the diagonal tile is prefetched into them.
    constexpr bool holds_diagonal = TileType::rows < TileType::cols && !registers_are_scarce;
    Chain chain(plan);
    const auto strips = static_cast<Chain::Counter>(ceil_div(all_xt.rows, TileType::rows));
    const Dense<T> l = all_l.page(chain.strip() / strips);
    const Dense<T> xt = all_xt.page(chain.strip() / strips);
    const int64_t top = int64_t{chain.tile()} * Block::order;
    typename TileType::LoaderB diagonal(l, top);
    if constexpr (holds_diagonal)
      diagonal.fetch(top);
    Block block(l, xt, int64_t{chain.strip() % strips} * TileType::rows, top);
    const Pivots<typename Block::Wide, Block::order> pivots(l, top);
    const bool relays = can_relay<TileType> && relayed != nullptr;
    const auto places_of = [&](Chain::Counter tile) {
      return relayed + (int64_t{tile} * plan.strips + chain.strip()) * Block::SlabX::numbers;
    };

    for (Chain::Counter tile = 0; tile < chain.tile(); ++tile) {
      block.request_l(tile);
      if (relays && tile + 1 == chain.tile()) {
        block.add_relayed_terms(places_of(tile));
      } else {
        chain.wait_for(tile + 1);
        block.request_x(tile);
        block.add_terms();
      }
    }
    if constexpr (holds_diagonal) {
      diagonal.store(Block::l_slab());
    } else {
      block.request_diagonal();
      block.receive_diagonal();
    }
    block.substitute(pivots);
    if (relays)
      Block::send(places_of(chain.tile()));
    block.write();
    if (relays) // the count of finished tiles must not skip an unfinished one
      chain.wait_for(chain.tile());
    chain.finish();
  }
}

template <typename TileType>
gla_status launch_solve(const gla_dense &l, const gla_dense &x) {
  const int64_t strips = x.pages.count * ceil_div(x.cols, TileType::rows);
  const int64_t tiles = ceil_div(l.rows, TileType::cols);
  Scratch<typename TileType::Number> relayed;
  if (can_relay<TileType> && tiles > 2 && x.pages.count * x.cols <= GLA_TILE_ORDER) {
    GLA_TRY(relayed.allocate(tiles * strips * TileType::SlabA::numbers));
    GLA_TRY(relay::mark_unset(relayed.get(), tiles * strips * TileType::SlabA::bytes));
  }
  return Chain::start(solve_kernel<TileType>, tiles,
                      {strips, TileType::threads, SolveTile<TileType>::shared_bytes}, l,
                      gla_dense_transposed(x), relayed.get());
}

template <typename Micro, typename T>
gla_status solve_lower(const gla_dense &l, const gla_dense &x) {
  using Narrow = NarrowTile<Micro, T>;
  if (x.cols == 1 && x.pages.count == 1 && l.pages.numbers == nullptr)
    return launch_vector_solve<T, typename Narrow::Wide, Narrow::cols>(l, x);
  const int64_t narrow_tiles =
      x.pages.count * ceil_div(x.cols, Narrow::rows) * ceil_div(l.rows, Narrow::cols);
  return x.cols <= 2 * Narrow::rows || waves(narrow_tiles) <= tuning().solve.most_narrow_waves
             ? launch_solve<Narrow>(l, x)
             : launch_solve<SquareTile<Micro, T>>(l, x);
}

gla_dense with_rows_reversed(gla_dense a) {
  a.data = gla_dense_block(a, a.rows - 1, 0, 1, 1).data;
  a.row_stride = -a.row_stride;
  return a;
}

} // namespace

int64_t leaf_order(int64_t right_hand_sides) {
  const auto &limits = tuning().solve;
  if (right_hand_sides <= limits.few_columns)
    return limits.order_for_few;
  return std::min(right_hand_sides <= limits.some_columns ? limits.order_for_some
                                                          : limits.order_for_many,
                  int64_t{GLA_TILE_ORDER} * multiprocessor_count());
}

gla_status solve_leaf(const gla_dense *t, const gla_dense *x) {
  gla_dense l = *t;
  gla_dense unknowns = *x;
  unknowns.shape = GLA_FULL;
  if (t->shape == GLA_UPPER) { // read backwards, an upper triangle is a lower one
    l = gla_dense_transposed(with_rows_reversed(gla_dense_transposed(with_rows_reversed(l))));
    l.shape = GLA_LOWER;
    unknowns = with_rows_reversed(unknowns);
  }
  return with_float_type(t->type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>(
        [&](auto micro) { return solve_lower<decltype(micro), T>(l, unknowns); });
  });
}

} // namespace gla
