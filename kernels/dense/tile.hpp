// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a product, held in the registers of one block.
#pragma once

#include "dense/slab.hpp"
#include "platform/micro_kernel.hpp"

namespace gla {

// Rows x Cols entries, summed over Depth values of k at a time. Each group of threads holds
// Down x Across of the micro-kernel's fragments. Registers are rationed so that Resident blocks
// share a multiprocessor.
template <typename MicroKernel, typename T, int Rows, int Cols, int Depth, int Down, int Across,
          int Resident>
class Tile {
public:
  using Element = T;
  using Micro = MicroKernel;
  using Number = typename Micro::Number;
  using Wide = std::conditional_t<is_complex<T>, Complex<Number>, Number>;
  static constexpr int fragment_rows = Micro::rows;
  static constexpr int fragment_cols = 16;
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int depth = Depth;
  static constexpr int groups_down = Rows / (Down * fragment_rows);
  static constexpr int groups_across = Cols / (Across * fragment_cols);
  static_assert(Rows % (Down * fragment_rows) == 0 && Cols % (Across * fragment_cols) == 0);
  static constexpr int threads = groups_down * groups_across * Micro::width;
  static constexpr int resident = resident_blocks(Resident, threads);

  // B comes transposed, so that both operands have entries (i, k).
  using SlabA = Slab<Wide, rows, Depth>;
  using SlabB = Slab<Wide, cols, Depth>;
  using LoaderA = SlabLoader<T, Wide, rows, Depth, threads>;
  using LoaderB = SlabLoader<T, Wide, cols, Depth, threads>;
  static constexpr int steps = Depth / Micro::depth;

  // What one thread brings to one step.
  struct Operands {
    Number a[parts<T>][Down][2];
    Number b[parts<T>][Across][Micro::b_columns];
  };

  // Reads only B's operands; the caller fills in A's.
  GLA_DEVICE Operands read_b(SlabB b, int step) const {
    Operands operands;
#pragma unroll
    for (int part = 0; part < parts<T>; ++part)
#pragma unroll
      for (int across = 0; across < Across; ++across)
        b.get_run(operands.b[part][across], part, my_b_column(), step * Micro::depth % 8 + my_k(),
                  across * fragment_cols, step * Micro::depth / 8 * 8);
    return operands;
  }

  GLA_DEVICE Operands read(SlabA a, SlabB b, int step) const {
    return with_a(read_b(b, step), a, step);
  }

  GLA_DEVICE Operands with_a(Operands operands, SlabA a, int step) const {
#pragma unroll
    for (int part = 0; part < parts<T>; ++part)
#pragma unroll
      for (int down = 0; down < Down; ++down)
        a.get_run(operands.a[part][down], part, my_top(), step * Micro::depth % 8 + my_k(),
                  down * fragment_rows, step * Micro::depth / 8 * 8);
    return operands;
  }

  GLA_DEVICE void add_product(const Operands &x) {
    add_part(0, x.a[0], x.b[0], 1);
    if constexpr (is_complex<T>) {
      add_part(1, x.a[0], x.b[1], 1);
      add_part(0, x.a[1], x.b[1], -1);
      add_part(1, x.a[1], x.b[0], 1);
    }
  }

  // This thread's entries lie within my_rows x my_cols from (my_top, my_left).
  static GLA_DEVICE int my_top() {
    return group() % groups_down * Down * fragment_rows + Micro::my_top(lane());
  }
  static GLA_DEVICE int my_left() {
    return group_left() + Micro::my_left(lane());
  }
  static GLA_DEVICE int my_k() {
    return Micro::my_k(lane());
  }
  static GLA_DEVICE int my_b_column() {
    return group_left() + Micro::first_b_column(lane());
  }
  static constexpr int my_rows = (Down - 1) * fragment_rows + 2;
  static constexpr int my_cols = (Across - 1) * fragment_cols + 4;

  // Calls update (pair, row, col) for this thread's entries, two rows of a column at a time.
  template <typename Update>
  GLA_DEVICE void update_pairs(Update update) {
#pragma unroll
    for (int col = 0; col < 4 * Across; ++col)
#pragma unroll
      for (int down = 0; down < Down; ++down) {
        Wide pair[2] = {get(2 * down, col), get(2 * down + 1, col)};
        update(pair, down * fragment_rows, col / 4 * fragment_cols + col % 4);
        set(2 * down, col, pair[0]);
        set(2 * down + 1, col, pair[1]);
      }
  }

  // Writes the fragments that begin at column `first` to the first columns of a slab.
  GLA_DEVICE void put_fragment_columns(SlabA slab, int first) const {
#pragma unroll
    for (int across = 0; across < Across; ++across) {
      if (group_left() + across * fragment_cols != first)
        continue;
#pragma unroll
      for (int col = 0; col < 4; ++col)
#pragma unroll
        for (int row = 0; row < 2 * Down; ++row)
          slab.set(my_top() + row % 2, Micro::my_left(lane()) + col, get(row, 4 * across + col),
                   row / 2 * fragment_rows);
    }
  }

  static GLA_DEVICE bool group_has_columns_from(int first) {
    return first < group_left() + Across * fragment_cols;
  }

private:
  static GLA_DEVICE int lane() {
    return static_cast<int>(threadIdx.x % Micro::width);
  }
  static GLA_DEVICE int group() {
    return static_cast<int>(threadIdx.x / Micro::width);
  }
  static GLA_DEVICE int group_left() {
    return group() / groups_down * Across * fragment_cols;
  }

  GLA_DEVICE void add_part(int part, const Number (&a)[Down][2],
                           const Number (&b)[Across][Micro::b_columns], int sign) {
#pragma unroll
    for (int down = 0; down < Down; ++down) {
      const Number pair[2] = {sign < 0 ? -a[down][0] : a[down][0],
                              sign < 0 ? -a[down][1] : a[down][1]};
#pragma unroll
      for (int across = 0; across < Across; ++across)
        Micro::step(sum_[part][down][across], pair, b[across]);
    }
  }

  GLA_DEVICE Wide get(int row, int col) const {
    return convert<Wide>(Complex<Number>{sum_[0][row / 2][col / 4][row % 2][col % 4],
                                         sum_[parts<T> - 1][row / 2][col / 4][row % 2][col % 4]});
  }

  GLA_DEVICE void set(int row, int col, Wide x) {
    sum_[0][row / 2][col / 4][row % 2][col % 4] = real_part(x);
    if constexpr (is_complex<T>)
      sum_[1][row / 2][col / 4][row % 2][col % 4] = x.im;
  }

  Number sum_[parts<T>][Down][Across][2][4] = {};
};

} // namespace gla
