// SPDX-License-Identifier: GPL-3.0-or-later
// X = L \ B for a few real columns, where the time goes into handing unknowns from block to block.
//
// The unknowns are relayed through X itself, a panel at a time: a block takes its right-hand sides
// into registers, and marks their places as unset. No two groups need the same entry of L below the
// diagonal tile, so those go straight to registers, a tile ahead.
#pragma once

#include "dense/chain.hpp"
#include "dense/solve_tile.hpp"

namespace gla {

// A thread's share of each panel of a strip of X: a few unknowns of one system.
template <typename TileType, typename T = typename TileType::Element>
class StripShare {
public:
  static constexpr int count = TileType::rows * panel_order / TileType::threads;

  // A system past the last reads the last one's unknowns, and writes none.
  GLA_DEVICE StripShare(const Dense<T> &xt, int64_t first_system) : stride_(xt.col_stride) {
    const int thread = static_cast<int>(threadIdx.x);
    const bool along_systems = xt.row_stride == 1;
    system_ = along_systems ? thread % TileType::rows : thread / spacing;
    unknown_ = along_systems ? thread / TileType::rows : thread % spacing;
    exists_ = first_system + system_ < xt.rows;
    place_ = &xt.at(exists_ ? first_system + system_ : xt.rows - 1, unknown_);
  }

  // Of the panel that begins at unknown `first`.
  GLA_DEVICE T *place(int64_t first, int k) const {
    return place_ + (first + k * spacing) * stride_;
  }
  GLA_DEVICE void mark_unset(int64_t top) const {
    for (int k = 0; k < TileType::cols / spacing && exists_; ++k)
      relay::mark_unset(place(top, k));
  }
  GLA_DEVICE auto &in(typename TileType::SlabA panel, int k) const {
    return *panel.address(system_, unknown_, 0, k * spacing);
  }

  // Sending is on the critical path, so it advances place_ instead of computing addresses. After
  // this, `place` must not be called.
  GLA_DEVICE void begin_sending(int64_t top, int unknowns) {
    place_ = place(top, 0);
    unsent_ = exists_ ? unknowns - unknown_ : 0;
  }
  GLA_DEVICE void send(typename TileType::SlabA panel) {
    T values[count];
#pragma unroll
    for (int k = 0; k < count; ++k)
      values[k] = convert<T>(in(panel, k));
#pragma unroll
    for (int k = 0; k < count; ++k, place_ += spacing * stride_, unsent_ -= spacing)
      if (unsent_ > 0)
        relay::send(place_, values[k]);
  }

private:
  static constexpr int spacing = panel_order / count;
  static_assert(spacing % 8 == 0);
  T *place_;
  int64_t stride_;
  int system_, unknown_, unsent_ = 0;
  bool exists_;
};

// What one thread holds of a panel of an earlier tile: its entries of L, and its share of X.
template <typename TileType, typename T = typename TileType::Element>
class PanelAhead {
public:
  using Micro = typename TileType::Micro;
  using Share = StripShare<TileType>;
  using Rows = const T * [Micro::b_columns];

  // Where this thread's rows of L begin. Those past the end repeat the last, and their sums go
  // unused.
  static GLA_DEVICE void find_rows(Rows &rows, const Dense<T> &l, int64_t top) {
#pragma unroll
    for (int col = 0; col < Micro::b_columns; ++col) {
      const int64_t row = top + TileType::my_b_column() + col;
      rows[col] = &l.at(row < l.rows ? row : l.rows - 1, TileType::my_k());
    }
  }

  // Moves `rows` on to the next panel.
  GLA_DEVICE void fetch_l(Rows &rows, int64_t stride) {
#pragma unroll
    for (int step = 0; step < steps; ++step)
#pragma unroll
      for (int col = 0; col < Micro::b_columns; ++col) {
        l_[step][col] = *rows[col];
        rows[col] += Micro::depth * stride;
      }
  }

  GLA_DEVICE void fetch_x(const Share &share, int64_t first) {
#pragma unroll
    for (int k = 0; k < Share::count; ++k)
      x_[k] = relay::peek(share.place(first, k));
  }

  // All threads call this. `slab` is the panel's.
  GLA_DEVICE void add_terms(TileType &sums, typename TileType::SlabA slab, const Share &share,
                            int64_t first) {
    while (!has_arrived())
      fetch_x(share, first);
#pragma unroll
    for (int k = 0; k < Share::count; ++k)
      share.in(slab, k) = relay::as_number<T>(x_[k]);
    __syncthreads();
#pragma unroll
    for (int step = 0; step < steps; ++step) {
      typename TileType::Operands operands;
#pragma unroll
      for (int col = 0; col < Micro::b_columns; ++col)
        operands.b[0][0][col] = l_[step][col];
      sums.add_product(sums.with_a(operands, slab, step));
    }
  }

private:
  static constexpr int steps = panel_order / Micro::depth;

  GLA_DEVICE bool has_arrived() const {
    bool all = true;
#pragma unroll
    for (const relay::Bits<T> bits : x_)
      all &= bits != relay::unset;
    return all;
  }

  T l_[steps][Micro::b_columns];
  relay::Bits<T> x_[Share::count];
};

template <typename TileType, typename T = typename TileType::Element>
__global__ void __launch_bounds__(TileType::threads, TileType::resident)
    strip_relay_kernel(const Chain::Plan plan, const Dense<T> all_l, const Dense<T> all_xt,
                       const Dense<T> all_bt) {
  if constexpr (TileType::Micro::is_compiled) {
    using Block = SolveTile<TileType>;
    using Panel = PanelAhead<TileType>;
    constexpr int panels = Block::order / panel_order;
    const Chain chain(plan);
    const auto strips = static_cast<Chain::Counter>(ceil_div(all_xt.rows, TileType::rows));
    const Chain::Counter page = chain.strip() / strips;
    const Dense<T> l = all_l.page(page), xt = all_xt.page(page);
    const int64_t top = int64_t{chain.tile()} * Block::order;
    const int64_t first_system = int64_t{chain.strip() % strips} * TileType::rows;
    Block block(l, xt, all_bt.page(page), first_system, top);
    block.request_diagonal();
    const Pivots<typename Block::Wide, Block::order> pivots(l, top);
    StripShare<TileType> share(xt, first_system);
    typename Panel::Rows rows;
    Panel::find_rows(rows, l, top);
    Panel ahead[panels];
    if (top > 0) {
#pragma unroll
      for (Panel &panel : ahead)
        panel.fetch_l(rows, l.col_stride);
    }
    block.receive_diagonal();
    __syncthreads();
    pivots.place(Block::l_slab());
    if (top + Block::order < l.rows) {
      share.mark_unset(top);
      chain.announce();
    }

    if (top > 0) {
      chain.await_announcements();
#pragma unroll
      for (int p = 0; p < panels; ++p)
        ahead[p].fetch_x(share, int64_t{p} * panel_order);
    }
    for (int64_t left = 0; left < top; left += Block::order) {
#pragma unroll
      for (int p = 0; p < panels; ++p) {
        const int64_t first = left + int64_t{p} * panel_order;
        ahead[p].add_terms(block.sums(), Block::x_slab().shifted(0, p * panel_order), share, first);
        if (left + Block::order < top) {
          ahead[p].fetch_x(share, first + Block::order);
          ahead[p].fetch_l(rows, l.col_stride);
        }
      }
    }
    share.begin_sending(top, block.unknowns());
    block.finish_panels([](int first, typename Block::SlabX x) { Block::solve_panel(first, x); },
                        [&](int first) { share.send(Block::x_slab().shifted(0, first)); });
  }
}

} // namespace gla
