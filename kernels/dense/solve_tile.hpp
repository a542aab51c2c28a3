// SPDX-License-Identifier: GPL-3.0-or-later
// One block's tile of X in X = L \ B, where X comes transposed: a row for each system. The block
// subtracts the products with the tiles before its own, and then substitutes with L's diagonal
// tile.
#pragma once

#include "common/relay.hpp"
#include "dense/diagonal_tile.hpp"
#include "dense/tile.hpp"
#include "runtime/launch.hpp"

namespace gla {

// The tile that does the most work for each byte that it loads. Complex tiles have half the order,
// so that they fit.
template <typename Micro, typename T>
using SquareTile = std::conditional_t<
    is_complex<T>, Tile<Micro, T, 32, 32, 32, 1, 1, registers_are_scarce ? 2 : 3>,
    Tile<Micro, T, 64, 64, 64, 2, registers_are_scarce ? 1 : 2, registers_are_scarce ? 1 : 3>>;

// Whether blocks hand panels on by relays. Only tensor cores are fast enough for that to matter.
// The emulator's stand-in for them sums in double.
template <typename Micro>
constexpr bool can_relay = may_mix_relays_and_fences &&
                           (Micro::depth > 1 || (registers_are_scarce &&
                                                 std::is_same_v<typename Micro::Number, double>));

template <typename TileType>
class SolveTile {
public:
  using T = typename TileType::Element;
  using Wide = typename TileType::Wide;
  using Number = typename TileType::Number;
  using SlabX = typename TileType::SlabA;
  using SlabL = typename TileType::SlabB;
  static constexpr int order = TileType::cols;
  static constexpr int shared_bytes = SlabX::bytes + SlabL::bytes;
  static_assert(shared_bytes <= max_shared_bytes && TileType::depth == order);

  // The sums are (L * X - B).' so far. B comes transposed too, and may be X.
  GLA_DEVICE SolveTile(const Dense<T> &l, const Dense<T> &xt, const Dense<T> &bt,
                       int64_t first_system, int64_t top)
      : x_loader_(xt, first_system), l_loader_(l, top), top_(top),
        unknowns_(static_cast<int>(l.rows - top < order ? l.rows - top : order)) {
    const int64_t my_system = first_system + TileType::my_top();
    const Window window(bt, my_system, top + TileType::my_left());
    const T *const b = &bt.at(my_system, top + TileType::my_left());
    sums_.update_pairs([&](Wide *sum, int system, int row) {
      for (int next = 0; next < 2; ++next) {
        const int64_t at = (system + next) * bt.row_stride + row * bt.col_stride;
        sum[next] = -convert<Wide>(window.exists(system + next, row) ? b[at] : T{});
      }
    });
  }

  static GLA_DEVICE SlabX x_slab() { return SlabX(dynamic_shared<Real<Wide>>()); }
  static GLA_DEVICE SlabL l_slab() { return SlabL(dynamic_shared<Real<Wide>>() + SlabX::numbers); }

  // Adding an earlier tile's terms takes these three calls, for each tile in order.
  GLA_DEVICE void request_l(int64_t tile) { l_loader_.begin_move_in_turn(l_slab(), tile * order); }
  GLA_DEVICE void request_x(int64_t tile) { x_loader_.begin_move_in_turn(x_slab(), tile * order); }
  GLA_DEVICE void add_terms() {
    x_loader_.end_move(x_slab());
    l_loader_.end_move(l_slab());
    __syncthreads();
    add_products<order>(x_slab(), l_slab());
    __syncthreads();
  }

  // A panel of a square slab goes to another block through `places`, which has room for the slab.
  static GLA_DEVICE void send_panel(Wide *places, SlabL slab, int first) {
    for_each_in_panel(first, [&](int /*k*/, int i, int col) {
      relay::send(places + col * order + i, slab.get(i, col));
    });
  }

  // Calls put (i, col, entry) for each of this thread's entries of the panel.
  template <typename Put>
  static GLA_DEVICE void receive_panel(const Wide *places, int first, Put put) {
    Wide entries[panel_share];
    for (bool complete = false; !complete;) {
      complete = true;
      for_each_in_panel(first, [&](int k, int i, int col) {
        complete &= relay::try_receive(&entries[k], places + col * order + i);
      });
    }
    for_each_in_panel(first, [&](int k, int i, int col) { put(i, col, entries[k]); });
  }

  // Adds the product of one panel of each slab.
  GLA_DEVICE void add_panel(int first) {
    add_products<panel_order>(x_slab().shifted(0, first), l_slab().shifted(0, first));
  }

  GLA_DEVICE TileType &sums() { return sums_; }

  // Comes after finish_panels.
  GLA_DEVICE void write() { x_loader_.unload(x_slab(), top_); }

  GLA_DEVICE void request_diagonal() { l_loader_.begin_move(l_slab(), top_); }
  GLA_DEVICE void receive_diagonal() { l_loader_.end_move(l_slab()); }

  // For each panel in turn, finish (first, x) replaces its sums in the slab x by its unknowns.
  // After a barrier hand_on (first) may read them. The micro-kernel then adds their products with
  // l_slab to the sums of the later panels.
  template <typename Finish, typename HandOn>
  GLA_DEVICE void finish_panels(Finish finish, HandOn hand_on) {
#pragma unroll 1
    for (int first = 0; first < unknowns_; first += panel_order) {
      const SlabX x = x_slab().shifted(0, first);
      sums_.put_fragment_columns(x, first);
      __syncthreads();
      finish(first, x);
      __syncthreads();
      hand_on(first);
      if (TileType::group_has_columns_from(first + panel_order))
        add_panel(first);
    }
  }

  // With the diagonal tile in l_slab, or on its way there.
  GLA_DEVICE void substitute(const Pivots<Wide, order> &pivots) {
    __syncthreads();
    pivots.place(l_slab());
    finish_panels([](int first, SlabX x) { solve_panel(first, x); }, [](int /*first*/) {});
  }

  // A thread solves each system. The pivots must be as Pivots::place leaves them.
  static GLA_DEVICE void solve_panel(int first, SlabX x) {
    const SlabL l = l_slab().shifted(first, first);
    if (const int system = static_cast<int>(threadIdx.x); system < TileType::rows)
      Pivots<Wide, order>::are_inverted(l) ? substitute_by_reciprocals(x, l, system)
                                           : substitute_by_division(x, l, system);
  }

  GLA_DEVICE int unknowns() const {
    return unknowns_;
  }

private:
  static constexpr int panel_share = order * panel_order / TileType::threads;

  template <typename Visit>
  static GLA_DEVICE void for_each_in_panel(int first, Visit visit) {
#pragma unroll
    for (int k = 0; k < panel_share; ++k) {
      const int number = k * TileType::threads + static_cast<int>(threadIdx.x);
      visit(k, number % order, first + number / order);
    }
  }

  template <int Depth>
  GLA_DEVICE void add_products(SlabX x, SlabL l) {
    constexpr int steps = 8 / TileType::Micro::depth; // after which the slabs' pattern repeats
    constexpr int unrolled = steps == 8 ? 1 : 2;
#pragma unroll 1
    for (int k = 0; k < Depth; k += 8 * unrolled)
#pragma unroll
      for (int step = 0; step < steps * unrolled; ++step)
        sums_.add_product(sums_.read(x.shifted(0, k), l.shifted(0, k), step));
  }

  static GLA_DEVICE void substitute_by_reciprocals(SlabX slab, SlabL l, int system) {
    Wide x[panel_order];
#pragma unroll
    for (int row = 0; row < panel_order; ++row)
      x[row] = Wide{} - slab.get(system, row);
    substitute_in_thread(x, l, 0, [](Wide rest, Wide reciprocal) { return rest * reciprocal; });
#pragma unroll
    for (int row = 0; row < panel_order; ++row)
      slab.set(system, row, x[row]);
  }

  // For pivots that are unsafe to invert, which are rare, so the loops are not unrolled.
  static GLA_DEVICE void substitute_by_division(SlabX slab, SlabL l, int system) {
#pragma unroll 1
    for (int row = 0; row < panel_order; ++row) {
      Wide sum = slab.get(system, row);
#pragma unroll 1
      for (int col = 0; col < row; ++col)
        sum = multiply_add(l.get(row, col), slab.get(system, col), sum);
      slab.set(system, row, (Wide{} - sum) / l.get(row, row));
    }
  }

  TileType sums_;
  typename TileType::LoaderA x_loader_;
  typename TileType::LoaderB l_loader_;
  int64_t top_;
  int unknowns_;
};

} // namespace gla
