// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the Cholesky factorisation, in one launch. Tile (i, j) of L solves
//
//   L(i, j) * L(j, j)' = A(i, j) - L(i, 0) * L(j, 0)' - ... - L(i, j-1) * L(j, j-1)',
//
// so each row of tiles is a strip of a triangular solve, whose triangle other blocks are still
// making. Blocks of later columns sum what they can meanwhile, which keeps the card busy.
#include "dense/entries.hpp"

#include "dense/chain.hpp"
#include "dense/matrix_cores.hpp"
#include "dense/solve_tile.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

// Thread t < 16 of a group holds row t of a panel's diagonal block, and the others any rows of the
// panel. Returns the first pivot, from 1, that is not positive, or 0. NaN spreads from there.
template <typename Wide>
GLA_DEVICE int factor_in_group(Wide (&row)[panel_order], int place_in_panel) {
  int failed = 0;
#pragma unroll
  for (int col = 0; col < panel_order; ++col) {
    const Real<Wide> pivot = shuffle(real_part(row[col]), col);
    failed = failed == 0 && !(pivot > 0) ? col + 1 : failed;
    const Root<Real<Wide>> root(pivot);
    row[col] =
        place_in_panel == col ? convert<Wide>(root.value) : scaled(row[col], root.reciprocal);
#pragma unroll
    for (int later = col + 1; later < panel_order; ++later) {
      row[later] =
          multiply_add(-row[col], conjugate_if(true, shuffle(row[col], later)), row[later]);
      compute_now(row[later]);
    }
  }
  return failed;
}

// Group g finishes rows 16 g to 16 g + 15. Each factors the panel's diagonal block for itself, so
// that no barrier comes between the columns. Returns what factor_in_group does, for the whole tile,
// in the one thread that has the last row.
template <typename Block>
GLA_DEVICE int factor_diagonal_tile(Block &block) {
  using Wide = typename Block::Wide;
  const int lane = static_cast<int>(threadIdx.x % group_size);
  const int own_row = static_cast<int>(threadIdx.x / group_size) * panel_order + lane - panel_order;
  int failed = 0;
  block.finish_panels([&](int first, typename Block::SlabX x) {
    const int group_top = static_cast<int>(threadIdx.x / group_size) * panel_order;
    const bool takes_part = first <= group_top && group_top < Block::order;
    const int i = lane < panel_order ? first + lane : own_row;
    Wide row[panel_order] = {};
    if (takes_part) {
#pragma unroll
      for (int col = 0; col < panel_order; ++col)
        row[col] = Wide{} - x.get(i, col);
      const int failed_here = factor_in_group(row, i - first);
      failed = failed == 0 && failed_here != 0 ? first + failed_here : failed;
    }
    __syncthreads();
    if (takes_part && lane >= panel_order) {
#pragma unroll
      for (int col = 0; col < panel_order; ++col) {
        x.set(i, col, row[col]);
        Block::l_slab().shifted(0, first).set(i, col, conjugate_if(true, row[col]));
      }
    }
  });
  return own_row == Block::order - 1 && failed <= block.unknowns() ? failed : 0;
}

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    cholesky_kernel(const Chain::Plan plan, const Dense<T> pages, int64_t offset,
                    int64_t *failures) {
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
    Block block(conjugate, a, int64_t{i} * Block::order, left);

    for (Chain::Counter tile = 0; tile < j; ++tile) {
      chain.wait_for(tile + 1, partner, tile + 1);
      block.request_l(tile);
      block.request_x(tile);
      block.add_terms();
    }
    int failed = 0;
    if (i > j) {
      chain.wait_for(j, partner, j + 1);
      block.request_diagonal();
      const Pivots<typename Block::Wide, Block::order> pivots(conjugate, left);
      block.receive_diagonal();
      block.substitute(pivots);
    } else {
      failed = factor_diagonal_tile(block);
    }
    block.write();
    if (failed != 0 && failures[page] == 0)
      failures[page] = offset + left + failed;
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
      return Chain::start(
          cholesky_kernel<TileType>, tiles,
          {a->pages.count * tiles, TileType::threads, SolveTile<TileType>::shared_bytes}, lower,
          offset, failure);
    });
  });
}

} // namespace gla
