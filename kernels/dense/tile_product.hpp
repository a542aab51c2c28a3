// SPDX-License-Identifier: GPL-3.0-or-later
// The tiled product, which visits only the tiles that both operands' triangles fill.
#pragma once

#include "dense/target.hpp"
#include "dense/tile.hpp"
#include "runtime/tuning.hpp"

namespace gla {

// The number of one slice of one tile. It has 32 bits because every block starts by dividing it,
// and 2^32 tiles would take a terabyte at least.
using Job = uint32_t;

// The order in which blocks take the tiles of C: the longest sums first, so that the short ones
// fill the end, and a few lines of tiles at a time, so that neighbours share operands in cache.
class TileOrder {
public:
  struct Place {
    int64_t down, across;
  };

  TileOrder(int64_t down, int64_t across, gla_shape a, gla_shape bt)
      : by_columns_(a == GLA_FULL && bt != GLA_FULL), lines_(by_columns_ ? across : down),
        line_length_(by_columns_ ? down : across), last_row_(a & GLA_LOWER ? down - 1 : -1),
        last_col_(bt & GLA_LOWER ? across - 1 : -1) {}

  GLA_INLINE int64_t tiles() const { return int64_t{lines_} * line_length_; }

  // Blocks that all start at once are dealt to the multiprocessors in turn. With every second round
  // dealt backwards, each gets about the same share of long and short sums.
  void deal_back_and_forth(int multiprocessors) { round_ = multiprocessors; }

  GLA_DEVICE Place place(Job tile) const {
    if (const Job round = tile / round_; round % 2 == 1) {
      const Job first = round * round_, left = lines_ * line_length_ - first;
      tile = first + (left < round_ ? left : round_) - 1 - (tile - first);
    }
    const Job first_line = tile / line_length_ / band * band;
    const Job lines = lines_ - first_line < band ? lines_ - first_line : band;
    const Job in_band = tile - first_line * line_length_;
    const Job line = first_line + in_band % lines;
    const Job along = in_band / lines;
    const Place forward = by_columns_ ? Place{along, line} : Place{line, along};
    return {last_row_ < 0 ? forward.down : last_row_ - forward.down,
            last_col_ < 0 ? forward.across : last_col_ - forward.across};
  }

private:
  static constexpr Job band = 4;
  bool by_columns_;
  Job lines_, line_length_;
  Job round_ = UINT32_MAX;
  int64_t last_row_, last_col_; // to count back from, or -1
};

template <typename TileType, typename T>
GLA_DEVICE Target<T> target_of(const Product<T> &product, int64_t top, int64_t left,
                               int64_t slice) {
  return {product, top + TileType::my_top(), left + TileType::my_left(), slice};
}

// For C -= A * B the sums start from -C, which is loaded along with the first slabs.
template <typename TileType, typename T>
GLA_DEVICE void load_negated(TileType &tile, const Target<T> &target) {
  using Wide = typename TileType::Wide;
  if (target.takes_pairs(TileType::my_rows, TileType::my_cols))
    tile.update_pairs([&](Wide *sum, int row, int col) {
      const auto pair = target.pair(row, col);
      sum[0] = convert<Wide>(pair.upper);
      sum[1] = convert<Wide>(pair.lower);
    });
  else
    tile.update_pairs([&](Wide *sum, int row, int col) {
      sum[0] = convert<Wide>(target.old_value(row, col));
      sum[1] = convert<Wide>(target.old_value(row + 1, col));
    });
  tile.update_pairs([](Wide *sum, int /*row*/, int /*col*/) {
    sum[0] = -sum[0];
    sum[1] = -sum[1];
  });
}

template <typename TileType, typename T>
GLA_DEVICE void store(TileType &tile, const Target<T> &target) {
  using Wide = typename TileType::Wide;
  if (target.takes_pairs(TileType::my_rows, TileType::my_cols))
    tile.update_pairs([&](const Wide *sum, int row, int col) {
      target.pair(row, col) = {target.result(sum[0]), target.result(sum[1])};
    });
  else
    tile.update_pairs([&](const Wide *sum, int row, int col) {
      target.finish(sum[0], row, col);
      target.finish(sum[1], row + 1, col);
    });
}

// A small square real tile is limited by its loads, so in A' * A it loads each slab once for both
// sides.
template <typename TileType>
constexpr bool is_thin = TileType::rows == TileType::cols &&TileType::rows < GLA_TILE_ORDER &&
                         !is_complex<typename TileType::Element>;

// For tiles with short sums it pays to test that a slab is needed before loading it.
template <typename TileType>
constexpr bool has_short_sums = TileType::rows <= GLA_TILE_ORDER;

// Adds A * B over `k` to the tile. While one pair of slabs is multiplied the next is loaded, and
// each step's operands are read during the step before, so that there is work to do right after a
// barrier.
template <typename TileType, typename T>
GLA_DEVICE void accumulate(TileType &tile, const Product<T> &product, int64_t top, int64_t left,
                           Interval k) {
  using SlabA = typename TileType::SlabA;
  using SlabB = typename TileType::SlabB;
  auto *const shared = dynamic_shared<typename TileType::Number>();
  const auto slab_a = [&](int stage) { return SlabA(shared + stage * SlabA::numbers); };
  const bool b_is_a = is_thin<TileType> && top == left && product.has_equal_operands();
  const auto slab_b = [&](int stage) {
    return SlabB(shared + (b_is_a ? 0 : 2 * SlabA::numbers) + stage * SlabB::numbers);
  };
  typename TileType::LoaderA a(product.a, top);
  typename TileType::LoaderB b(product.bt, left);

  a.begin_move(slab_a(0), k.first);
  if (!b_is_a)
    b.begin_move(slab_b(0), k.first);
  if (product.update == GLA_SUBTRACT)
    load_negated(tile, target_of<TileType>(product, top, left, 0));
  a.end_move(slab_a(0));
  if (!b_is_a)
    b.end_move(slab_b(0));
  a.place_ones(slab_a(0), k.first);
  b.place_ones(slab_b(0), k.first);
  __syncthreads();

  typename TileType::Operands current{};
  int stage = 0;
  const auto multiply = [&](int first_step, int last_step) {
#pragma unroll
    for (int step = first_step; step < last_step; ++step) {
      const auto prefetched = tile.read(slab_a(stage), slab_b(stage), step);
      tile.add_product(current);
      current = prefetched;
    }
  };
  const auto multiply_while_moving = [&](auto begin_move) {
    begin_move(a, slab_a(stage ^ 1));
    // The portable micro-kernel leaves time to move A and B in turn, through half the registers.
    if constexpr (TileType::Micro::depth == 1) {
      multiply(0, TileType::steps / 2);
      a.end_move(slab_a(stage ^ 1));
      if (!b_is_a)
        begin_move(b, slab_b(stage ^ 1));
      multiply(TileType::steps / 2, TileType::steps);
    } else {
      if (!b_is_a)
        begin_move(b, slab_b(stage ^ 1));
      multiply(0, TileType::steps);
      a.end_move(slab_a(stage ^ 1));
    }
    if (!b_is_a)
      b.end_move(slab_b(stage ^ 1));
    stage ^= 1;
  };

  // Slabs that meet no edge or diagonal get a loop of their own. With no branch in either body, the
  // compiler can spread the loads among the multiplications.
  const Interval interior = a.interior_slabs() & b.interior_slabs() & k;
  for (int64_t next = k.first; next < k.last;) {
    for (next += TileType::depth; interior.contains(next); next += TileType::depth) {
      multiply_while_moving([](auto &loader, auto slab) { loader.begin_next_move(slab); });
      __syncthreads();
    }
    multiply_while_moving([&](auto &loader, auto slab) {
      if (!has_short_sums<TileType> || next < k.last)
        loader.begin_move(slab, next);
    });
    a.place_ones(slab_a(stage), next);
    b.place_ones(slab_b(stage), next);
    __syncthreads();
  }
  tile.add_product(current);
}

template <typename TileType, typename T>
GLA_DEVICE void multiply_tile(const Product<T> &product, const TileOrder &order, Job job) {
  const Job slices = product.slices;
  const Job slice = job % slices;
  const TileOrder::Place place = order.place(job / slices);
  const int64_t top = place.down * TileType::rows;
  const int64_t left = place.across * TileType::cols;
  const Interval k = product.depth_of({top, top + TileType::rows}, {left, left + TileType::cols},
                                      slice, TileType::depth);
  if (k.empty() && product.update == GLA_SUBTRACT)
    return;

  TileType tile;
  if (!k.empty())
    accumulate(tile, product, top, left, k);
  store(tile, target_of<TileType>(product, top, left, slice));
}

// Pages can use all but the large tiles, 128 x 128 real or 128 x 64 complex. Those have a
// multiprocessor to themselves, and no registers to spare for the address of a page.
template <typename TileType>
constexpr bool takes_pages = (is_complex<typename TileType::Element>
                                  ? TileType::rows
                                  : TileType::cols) <= GLA_TILE_ORDER;

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    tile_product_kernel(const Product<T> product, const TileOrder order, Job first_job) {
  if constexpr (TileType::Micro::is_compiled) {
    const Job job = first_job + blockIdx.x;
    if constexpr (takes_pages<TileType>) {
      const Job jobs_per_page = order.tiles() * product.slices;
      multiply_tile<TileType>(product.page(job / jobs_per_page), order, job % jobs_per_page);
    } else {
      multiply_tile<TileType>(product, order, job);
    }
  }
}

template <typename TileType>
int64_t count_tiles(const gla_dense &c) {
  return ceil_div(c.rows, TileType::rows) * ceil_div(c.cols, TileType::cols);
}

template <typename TileType, typename T>
gla_status launch_tile_product(const Product<T> &product) {
  constexpr int shared_bytes = 2 * (TileType::SlabA::bytes + TileType::SlabB::bytes);
  static_assert(shared_bytes <= max_shared_bytes);
  TileOrder order(ceil_div(product.c.rows, TileType::rows),
                  ceil_div(product.c.cols, TileType::cols), product.a.shape, product.bt.shape);
  const int64_t jobs = order.tiles() * product.slices * product.c.pages.count;
  if (jobs > UINT32_MAX)
    return GLA_FALL_BACK("there are more than 2^32 tiles to multiply");
  if (has_short_sums<TileType> && product.has_triangle() && jobs == order.tiles() &&
      jobs <= int64_t{4} * multiprocessor_count())
    order.deal_back_and_forth(multiprocessor_count());
  const int64_t terms = product.a.cols / product.slices * TileType::rows * TileType::cols;
  const int64_t most = std::min(max_blocks, blocks_per_launch(terms));
  for (int64_t first = 0; first < jobs; first += most)
    GLA_TRY(launch(tile_product_kernel<TileType>,
                   {std::min(most, jobs - first), TileType::threads, shared_bytes}, product, order,
                   first));
  return GLA_OK;
}

} // namespace gla
