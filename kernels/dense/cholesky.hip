// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the Cholesky factorisation, in one launch. Tile (i, j) of L solves
//
//   L(i, j) * L(j, j)' = A(i, j) - L(i, 0) * L(j, 0)' - ... - L(i, j-1) * L(j, j-1)',
//
// so each row of tiles is a strip of a triangular solve, whose triangle other blocks are still
// making. Blocks of later columns sum what they can meanwhile, which keeps the card busy.
//
// The critical path leads from each diagonal tile through the one below it to the next. Where those
// two relay each panel as it is done, the three overlap.
#include "dense/entries.hpp"

#include "dense/chain.hpp"
#include "dense/matrix_cores.hpp"
#include "dense/solve_tile.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

// This many tiles below a diagonal one take its panels from the relay. The others have time to
// wait.
constexpr Chain::Counter relayed_rows = 4;

// What a row of a panel's diagonal block learns of its own pivot.
template <typename R>
struct OwnPivot {
  R square, reciprocal_root;
};

// Thread t < 16 of a group holds row t of a panel's diagonal block, and the others any rows of the
// panel. The diagonal is left to the caller. Returns the number of positive pivots; from the first
// other one, NaN spreads.
template <typename Wide>
GLA_DEVICE int factor_in_group(Wide (&row)[panel_order], int place_in_panel,
                               OwnPivot<Real<Wide>> &own) {
  int positive = 0;
  Real<Wide> pivot = shuffle(real_part(row[0]), 0);
#pragma unroll
  for (int col = 0; col < panel_order; ++col) {
    positive += pivot > 0;
    const Real<Wide> reciprocal = reciprocal_root(pivot);
    own = place_in_panel == col ? OwnPivot<Real<Wide>>{pivot, reciprocal} : own;
    const Wide entry = row[col] = scaled(row[col], reciprocal);
    if (col + 1 < panel_order) // the next pivot's thread has all that it needs
      pivot = shuffle(real_part(multiply_add(-entry, conjugate_if(true, entry), row[col + 1])),
                      col + 1);
#pragma unroll
    for (int later = col + 1; later < panel_order; ++later) {
      row[later] = multiply_add(-entry, conjugate_if(true, shuffle(entry, later)), row[later]);
      compute_now(row[later]);
    }
  }
  return positive;
}

// Group g finishes rows 16 g to 16 g + 15. Each factors the panel's diagonal block for itself, so
// that no barrier comes between the columns. l_slab is left as a substitution needs it. The thread
// with the last row returns the first pivot, from 1, that is not positive, and otherwise it is 0.
template <typename Block, typename HandOn>
GLA_DEVICE int factor_diagonal_tile(Block &block, HandOn hand_on) {
  using Wide = typename Block::Wide;
  const int lane = static_cast<int>(threadIdx.x % group_size);
  const int group_top = uniform_group() * panel_order;
  const int own_row = group_top + lane - panel_order;
  int positive = 0;
  const auto factor_panel = [&](int first, typename Block::SlabX x) {
    const bool takes_part = first <= group_top && group_top < Block::order;
    const int i = lane < panel_order ? first + lane : own_row;
    Wide row[panel_order] = {};
    OwnPivot<Real<Wide>> own = {};
    if (takes_part) {
#pragma unroll
      for (int col = 0; col < panel_order; ++col)
        row[col] = Wide{} - x.get(i, col);
      positive += factor_in_group(row, i - first, own);
    }
    __syncthreads();
    if (!takes_part || lane < panel_order)
      return;
#pragma unroll
    for (int col = 0; col < panel_order; ++col) {
      x.set(i, col, row[col]);
      Block::l_slab().shifted(0, first).set(i, col, conjugate_if(true, row[col]));
    }
    if (group_top == first) {
      x.set(i, i - first, convert<Wide>(root_of(own.square, own.reciprocal_root)));
      Pivots<Wide, Block::order>::place(Block::l_slab(), i, convert<Wide>(own.reciprocal_root),
                                        true);
    }
  };
  block.finish_panels(factor_panel, hand_on);
  const bool has_last_row = lane >= panel_order && own_row == Block::order - 1;
  return has_last_row && positive < block.unknowns() ? positive + 1 : 0;
}

// Adds X * X' for the tile X that is being relayed.
template <typename Block, typename Wide>
GLA_DEVICE void add_relayed_square(Block &block, const Wide *places) {
#pragma unroll 1
  for (int first = 0; first < Block::order; first += panel_order) {
    Block::receive_panel(places, first, [](int row, int col, Wide entry) {
      Block::x_slab().set(row, col, entry);
      Block::l_slab().set(row, col, conjugate_if(true, entry));
    });
    __syncthreads();
    block.add_panel(first);
  }
}

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    cholesky_kernel(const Chain::Plan plan, const Dense<T> pages, int64_t offset, int64_t *failures,
                    typename TileType::Wide *relayed) {
  if constexpr (TileType::Micro::is_compiled) {
    using Block = SolveTile<TileType>;
    Chain chain(plan);
    const auto strips = static_cast<Chain::Counter>(ceil_div(pages.rows, Block::order));
    const Chain::Counter page = chain.strip() / strips;
    const Chain::Counter i = chain.strip() % strips, j = chain.tile();
    if (i < j) // no block waits for a tile above the diagonal
      return;
    const Chain::Counter partner = page * strips + j;
    const Dense<T> a = pages.page(page);
    Dense<T> conjugate = a;
    conjugate.conjugate = is_complex<T>;
    const int64_t left = int64_t{j} * Block::order;
    Block block(conjugate, a, a, int64_t{i} * Block::order, left);

    // Each column has places for its diagonal tile, and then for the tile below.
    const bool relays = can_relay<typename TileType::Micro> && relayed != nullptr;
    const auto places = [&](Chain::Counter row, Chain::Counter col) {
      return relayed + (int64_t{row} + col) * Block::order * Block::order;
    };
    const auto send_from = [&](typename Block::SlabL slab) {
      return [&, slab](int first) {
        if (relays && i <= j + 1 && j + 1 < strips)
          Block::send_panel(places(i, j), slab, first);
      };
    };

    const bool last_is_relayed = relays && i == j && j > 0;
    for (Chain::Counter tile = 0; tile < j - last_is_relayed; ++tile) {
      chain.wait_for(tile + 1, partner, tile + 1);
      block.request_l(tile);
      block.request_x(tile);
      block.add_terms();
    }
    if (last_is_relayed)
      add_relayed_square(block, places(j, j - 1));
    int failed = 0;
    if (i == j) {
      failed = factor_diagonal_tile(block, send_from(Block::l_slab()));
    } else if (relays && i <= j + relayed_rows) {
      block.finish_panels(
          [&](int first, typename Block::SlabX x) {
            Block::receive_panel(places(j, j), first, [](int row, int col, auto entry) {
              Block::l_slab().set(row, col, entry);
            });
            __syncthreads();
            Block::solve_panel(first, x);
          },
          send_from(Block::x_slab()));
    } else {
      chain.wait_for(j, partner, j + 1);
      block.request_diagonal();
      const Pivots<typename Block::Wide, Block::order> pivots(conjugate, left);
      block.receive_diagonal();
      block.substitute(pivots);
    }
    block.write();
    if (failed != 0 && j > 0) // NaN has spread from any earlier failure, which must be noted first
      chain.wait_in_thread(partner - 1, j);
    if (failed != 0 && failures[page] == 0)
      failures[page] = offset + left + failed;
    if (last_is_relayed) // the count of finished tiles must not skip one
      chain.wait_for(j);
    chain.finish();
  }
}

} // namespace

// Beyond this order the blocks seldom wait, and the larger tiles of a product are faster.
int64_t cholesky_leaf_order() {
  return int64_t{GLA_TILE_ORDER} *
         std::clamp(multiprocessor_count(), 3, tuning().most_cholesky_tiles);
}

gla_status cholesky_leaf(const gla_dense *a, int64_t offset, int64_t *failure) {
  gla_dense lower = *a;
  lower.shape = GLA_LOWER;
  return with_float_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>([&](auto micro) {
      using TileType = SquareTile<decltype(micro), T>;
      const int64_t tiles = ceil_div(a->rows, TileType::rows);
      Scratch<typename TileType::Wide> relayed;
      if (can_relay<decltype(micro)> && a->pages.count == 1 && tiles > 1) {
        GLA_TRY(relayed.allocate(2 * (tiles - 1) * TileType::rows * TileType::rows));
        GLA_TRY(relay::mark_unset(relayed.get(), relayed.bytes()));
      }
      return Chain::start(
          cholesky_kernel<TileType>, tiles,
          {a->pages.count * tiles, TileType::threads, SolveTile<TileType>::shared_bytes}, lower,
          offset, failure, relayed.get());
    });
  });
}

} // namespace gla
