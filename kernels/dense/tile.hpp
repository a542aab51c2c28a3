// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a product, held in the registers of one block.
#pragma once

#include "dense/slab.hpp"

namespace gla {

// GroupsDown x GroupsAcross groups of threads each hold Down x Across fragments of 16 x 16.
// Registers are rationed so that Resident blocks share a multiprocessor.
template <typename T, int GroupsDown, int GroupsAcross, int Down, int Across, int Depth,
          int Resident>
class Tile {
public:
  using Element = T;
  static constexpr int fragment = 16;
  static constexpr int rows = GroupsDown * Down * fragment;
  static constexpr int cols = GroupsAcross * Across * fragment;
  static constexpr int depth = Depth;
  static constexpr int threads = GroupsDown * GroupsAcross * group_size;
  static constexpr int resident = resident_blocks(Resident, threads);

  // B comes transposed, so that both operands have entries (i, k).
  using SlabA = Slab<T, rows, Depth>;
  using SlabB = Slab<T, cols, Depth>;
  using LoaderA = SlabLoader<T, rows, Depth, threads>;
  using LoaderB = SlabLoader<T, cols, Depth, threads>;
  using Number = typename Micro<T>::Number;
  static constexpr int steps = Depth / Micro<T>::depth;

  // What one thread brings to one step.
  struct Operands {
    Number a[parts<T>][Down][2];
    Number b[parts<T>][Across][Micro<T>::b_columns];
  };

  GLA_DEVICE Operands read(SlabA a, SlabB b, int step) const {
    const int k = step * Micro<T>::depth % 8 + Micro<T>::my_k(lane());
    const int dk = step * Micro<T>::depth / 8 * 8;
    const int b_column = group_left() + Micro<T>::first_b_column(lane());
    Operands operands;
#pragma unroll
    for (int part = 0; part < parts<T>; ++part) {
#pragma unroll
      for (int down = 0; down < Down; ++down)
        a.get_pair(operands.a[part][down], part, my_top(), k, down * fragment, dk);
#pragma unroll
      for (int across = 0; across < Across; ++across)
#pragma unroll
        for (int col = 0; col < Micro<T>::b_columns; col += 2)
          b.get_pair(operands.b[part][across] + col, part, b_column + col, k, across * fragment,
                     dk);
    }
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
    return group() % GroupsDown * Down * fragment + lane() / 4 * 2;
  }
  static GLA_DEVICE int my_left() {
    return group_left() + lane() % 4 * 4;
  }
  static constexpr int my_rows = (Down - 1) * fragment + 2;
  static constexpr int my_cols = (Across - 1) * fragment + 4;

  // Calls update (pair, row, col) for each two of them that lie one below the other.
  template <typename Update>
  GLA_DEVICE void update_pairs(Update update) {
#pragma unroll
    for (int col = 0; col < 4 * Across; ++col)
#pragma unroll
      for (int down = 0; down < Down; ++down) {
        Wide<T> pair[2] = {get(2 * down, col), get(2 * down + 1, col)};
        update(pair, down * fragment, col / 4 * fragment + col % 4);
        set(2 * down, col, pair[0]);
        set(2 * down + 1, col, pair[1]);
      }
  }

  // Calls visit (values, row) for each of this thread's rows, where those have just four entries.
  template <typename Visit>
  GLA_DEVICE void visit_rows(Visit visit) const {
    static_assert(Across == 1);
#pragma unroll
    for (int row = 0; row < 2 * Down; ++row) {
      Wide<T> values[4] = {get(row, 0), get(row, 1), get(row, 2), get(row, 3)};
      visit(values, row / 2 * fragment + row % 2);
    }
  }

private:
  static GLA_DEVICE int lane() {
    return static_cast<int>(threadIdx.x % group_size);
  }
  static GLA_DEVICE int group() {
    return static_cast<int>(threadIdx.x / group_size);
  }
  static GLA_DEVICE int group_left() {
    return group() / GroupsDown * Across * fragment;
  }

  GLA_DEVICE void add_part(int part, const Number (&a)[Down][2],
                           const Number (&b)[Across][Micro<T>::b_columns], int sign) {
#pragma unroll
    for (int down = 0; down < Down; ++down) {
      const Number pair[2] = {sign < 0 ? -a[down][0] : a[down][0],
                              sign < 0 ? -a[down][1] : a[down][1]};
#pragma unroll
      for (int across = 0; across < Across; ++across)
        Micro<T>::step(sum_[part][down][across], pair, b[across]);
    }
  }

  GLA_DEVICE Wide<T> get(int row, int col) const {
    return convert<Wide<T>>(
        Complex<Number>{sum_[0][row / 2][col / 4][row % 2][col % 4],
                        sum_[parts<T> - 1][row / 2][col / 4][row % 2][col % 4]});
  }

  GLA_DEVICE void set(int row, int col, Wide<T> x) {
    sum_[0][row / 2][col / 4][row % 2][col % 4] = real_part(x);
    if constexpr (is_complex<T>)
      sum_[1][row / 2][col / 4][row % 2][col % 4] = x.im;
  }

  Number sum_[parts<T>][Down][Across][2][4] = {};
};

} // namespace gla
