// SPDX-License-Identifier: GPL-3.0-or-later
// One block's tile of X in X = L \ X, where X comes transposed: a row for each system. The block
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

  // The sums are (L * X - B).' so far.
  GLA_DEVICE SolveTile(const Dense<T> &l, const Dense<T> &xt, int64_t first_system, int64_t top)
      : x_loader_(xt, first_system), l_loader_(l, top), top_(top),
        unknowns_(static_cast<int>(l.rows - top < order ? l.rows - top : order)) {
    const int64_t my_system = first_system + TileType::my_top();
    const Window window(xt, my_system, top + TileType::my_left());
    const T *const b = &xt.at(my_system, top + TileType::my_left());
    sums_.update_pairs([&](Wide *sum, int system, int row) {
      for (int next = 0; next < 2; ++next) {
        const int64_t at = (system + next) * xt.row_stride + row * xt.col_stride;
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
    add_slabs();
  }

  // Replaces request_x and add_terms, for unknowns that the block before has relayed to `places`.
  GLA_DEVICE void add_relayed_terms(const Number *places) {
    Number numbers[numbers_per_thread];
    for (bool complete = false; !complete;) {
      complete = true;
#pragma unroll
      for (int k = 0; k < numbers_per_thread; ++k)
        complete &= relay::try_receive(&numbers[k], places + place_of(k));
    }
#pragma unroll
    for (int k = 0; k < numbers_per_thread; ++k)
      dynamic_shared<Number>()[place_of(k)] = numbers[k];
    add_slabs();
  }

  // `send` and `write` come after finish_panels.
  static GLA_DEVICE void send(Number *places) {
#pragma unroll
    for (int k = 0; k < numbers_per_thread; ++k)
      relay::send(places + place_of(k), dynamic_shared<Number>()[place_of(k)]);
  }
  GLA_DEVICE void write() {
    x_loader_.unload(x_slab(), top_);
  }

  GLA_DEVICE void request_diagonal() {
    l_loader_.begin_move(l_slab(), top_);
  }
  GLA_DEVICE void receive_diagonal() {
    l_loader_.end_move(l_slab());
  }

  // For each panel in turn, finish (first, x) replaces its sums in the slab x by its unknowns.
  // The micro-kernel then adds their products with l_slab to the sums of the later panels.
  template <typename Finish>
  GLA_DEVICE void finish_panels(Finish finish) {
#pragma unroll 1
    for (int first = 0; first < unknowns_; first += panel_order) {
      const SlabX x = x_slab().shifted(0, first);
      sums_.put_fragment_columns(x, first);
      __syncthreads();
      finish(first, x);
      __syncthreads();
      if (TileType::group_has_columns_from(first + panel_order))
        add_products<panel_order>(x, l_slab().shifted(0, first));
    }
  }

  // With the diagonal tile in l_slab, or on its way there. A thread solves each system's panel.
  GLA_DEVICE void substitute(const Pivots<Wide, order> &pivots) {
    __syncthreads();
    pivots.place(l_slab());
    finish_panels([](int first, SlabX x) {
      const SlabL l = l_slab().shifted(first, first);
      if (const int system = static_cast<int>(threadIdx.x); system < TileType::rows)
        Pivots<Wide, order>::are_inverted(l) ? substitute_by_reciprocals(x, l, system)
                                             : substitute_by_division(x, l, system);
    });
  }

  GLA_DEVICE int unknowns() const {
    return unknowns_;
  }

private:
  static constexpr int numbers_per_thread = SlabX::numbers / TileType::threads;
  static GLA_DEVICE int place_of(int k) {
    return k * TileType::threads + static_cast<int>(threadIdx.x);
  }

  GLA_DEVICE void add_slabs() {
    l_loader_.end_move(l_slab());
    __syncthreads();
    add_products<order>(x_slab(), l_slab());
    __syncthreads();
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
