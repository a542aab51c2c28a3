// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a front in the registers of one block, and elimination in it, one column at a time.
#pragma once

#include "dense/diagonal_tile.hpp"
#include "direct/lanes.hpp"

namespace gla::direct {

constexpr int panel_groups = 4, panel_threads = panel_groups * group_size;

// A thread holds one row, in every fourth column from the number of its group.
template <typename T>
class Panel {
public:
  using Square = Slab<T, GLA_STRIP, GLA_STRIP>;

  // In shared memory: what the group that has a pivot's column tells the others.
  struct Board {
    T multipliers[2][GLA_STRIP]; // two, so that a step needs one barrier
    T pivots[GLA_STRIP];         // as gla_pivots reports them
    int pivot_rows[GLA_STRIP];
  };

  // Calls visit (entry, column) for this thread's entries.
  template <typename Visit>
  GLA_DEVICE void for_each(Visit visit) {
#pragma unroll
    for (int t = 0; t < held; ++t)
      visit(entries_[t], column(t));
  }

  GLA_DEVICE void factor_hermitian(Board &board, int order) {
    const auto divide = [&](T &entry, int k) {
      const double pivot = shuffle(real_part(entry), k);
      const double reciprocal = reciprocal_root(pivot);
      if (my_lane() == k)
        board.pivots[k] = convert<T>(pivot > 0 ? pivot : 0);
      entry = my_lane() == k ? convert<T>(root_of(pivot, reciprocal)) : scaled(entry, reciprocal);
      return entry;
    };
    eliminate(board, order, divide, [&](T /*entry*/, int k, int col) {
      return conjugate_if(true, board.multipliers[k % 2][col]);
    });
  }

  // With partial pivoting. Rows stay where they are, and this returns the step at which this
  // thread's was the pivot's. Thread k has the size of column k.
  GLA_DEVICE int factor_with_pivoting(Board &board, int order, double size, double tolerance) {
    constexpr double replacement = 0x1p-26; // halfway between its own error and the growth
    unsigned waiting = ~0U >> (GLA_STRIP - order);
    int my_step = GLA_STRIP;
    const auto divide = [&](T &entry, int k) {
      const bool is_waiting = (waiting >> my_lane() & 1) != 0;
      const int row = choose_pivot<GLA_STRIP>(entry, is_waiting);
      const double column_size = shuffle(size, k);
      T pivot = shuffle(entry, row);
      const bool is_usable = size_of(pivot) > tolerance * column_size;
      if (my_lane() == row) {
        board.pivot_rows[k] = row;
        board.pivots[k] = !is_usable ? T{} : rank_in(waiting, row) % 2 != 0 ? -pivot : pivot;
      }
      pivot = is_usable ? pivot : convert<T>(replacement * column_size);
      if (is_waiting)
        entry = my_lane() == row ? pivot : entry / pivot;
      return is_waiting && my_lane() != row ? entry : T{};
    };
    int row = 0;
    eliminate(
        board, order, divide, [&](T entry, int /*k*/, int /*col*/) { return shuffle(entry, row); },
        [&](int k) {
          row = board.pivot_rows[k];
          waiting &= ~(1U << row);
          my_step = row == my_lane() ? k : my_step;
        });
    return my_step;
  }

  // This tile / l.', for a lower triangle l.
  GLA_DEVICE void substitute(Board &board, Square l, int order) {
    const T reciprocal = convert<T>(1) / l.get(my_lane(), my_lane());
    eliminate(
        board, order, [&](T &entry, int k) { return entry = entry * shuffle(reciprocal, k); },
        [&](T /*entry*/, int k, int col) { return l.get(col, k); });
  }

private:
  static constexpr int held = GLA_STRIP / panel_groups;

  static GLA_DEVICE int column(int t) {
    return t * panel_groups + static_cast<int>(threadIdx.x / group_size);
  }

  // In step k, divide (entry, k) finishes column k and gives each row's multiplier. Each later
  // column then loses the multipliers times above (entry, k, column).
  template <typename Divide, typename Above, typename Note>
  GLA_DEVICE void eliminate(Board &board, int order, Divide divide, Above above, Note note) {
#pragma unroll
    for (int t = 0; t < held; ++t) {
#pragma unroll 1
      for (int k = t * panel_groups; k < (t + 1) * panel_groups && k < order; ++k) {
        if (column(t) == k)
          board.multipliers[k % 2][my_lane()] = divide(entries_[t], k);
        __syncthreads();
        note(k);
        const T multiplier = -board.multipliers[k % 2][my_lane()];
#pragma unroll
        for (int later = t; later < held; ++later)
          if (later > t || column(t) > k)
            entries_[later] =
                multiply_add(multiplier, above(entries_[later], k, column(later)), entries_[later]);
      }
    }
  }

  template <typename Divide, typename Above>
  GLA_DEVICE void eliminate(Board &board, int order, Divide divide, Above above) {
    eliminate(board, order, divide, above, [](int /*k*/) {});
  }

  T entries_[held] = {};
};

} // namespace gla::direct
