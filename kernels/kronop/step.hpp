// SPDX-License-Identifier: GPL-3.0-or-later
// One step of a pass: the fibres of a tile in shared memory, times a small matrix.
//
// To the micro-kernel the fibres are the rows of A, and the matrix is B.', so that the matrix's
// order need only be padded to 16. Rows and columns of a fragment are dealt out so that
// neighbouring threads hold neighbouring fibres and neighbouring results.
#pragma once

#include "kronop/tile.hpp"

namespace gla::kronop {

constexpr int pass_threads = 256;
constexpr int panel_rows = 16;
constexpr int padded_depth = 8;

// A step's matrix is packed in panels of 16 rows, with zeros beyond its edges.
GLA_INLINE int packed_cols(int cols) {
  return (cols + padded_depth - 1) / padded_depth * padded_depth;
}

GLA_INLINE int packed_entries(int rows, int cols) {
  return (rows + panel_rows - 1) / panel_rows * panel_rows * packed_cols(cols);
}

// The row of a panel that is stored at this place in each of its columns.
GLA_INLINE int row_in_panel(int place) {
  return place / 4 + place % 4 * 4;
}

struct TileStep {
  Divisor stride, panels;
  int rows, cols, fibres;
  int packed_at;
  bool is_regular; // square, with a power of two for every size, and no job at an edge
};

constexpr int most_job_fibres = 32;

// Addresses and tests for edges take most of a step's instructions. A regular one needs no tests.
template <typename Micro, typename Wide, bool IsRegular>
class StepProduct {
public:
  // A job is this many fibres times one panel.
  static constexpr int fragments = is_complex<Wide> ? 1 : most_job_fibres / Micro::rows;
  static constexpr int job_fibres = fragments * Micro::rows;

  // `to` and `from` are where the two tiles begin in shared memory, in entries.
  static GLA_DEVICE void run(int to, int from, const Wide *packed, const TileStep &step,
                             const Tiling &tiling, bool adds) {
    const int panel_entries = panel_rows * packed_cols(step.cols);
    for (int job = static_cast<int>(threadIdx.x / Micro::width);;
         job += pass_threads / Micro::width) {
      const int bundle = step.panels.quotient(job);
      const int panel = job - bundle * step.panels.value();
      if (bundle * job_fibres >= step.fibres)
        break;
      StepProduct product(step, tiling, bundle * job_fibres);
      product.multiply(from, packed + step.packed_at + panel * panel_entries);
      if (adds)
        product.deliver(to, panel * panel_rows,
                        [](Wide &result, Wide sum) { result = result + sum; });
      else
        product.deliver(to, panel * panel_rows, [](Wide &result, Wide sum) { result = sum; });
    }
  }

private:
  using Number = typename Micro::Number;
  static constexpr int parts = is_complex<Wide> ? 2 : 1;
  static constexpr int entry_bytes = sizeof(Wide);
  static constexpr int my_fibres = 2 * fragments;
  static constexpr int turns =
      Micro::depth == 1 || is_complex<Wide> ? 1 : padded_depth / Micro::depth;

  struct alignas(std::min<size_t>(16, Micro::b_columns * sizeof(Wide))) PanelRun {
    Wide entry[Micro::b_columns];
  };

  GLA_DEVICE StepProduct(const TileStep &step, const Tiling &tiling, int first_fibre)
      : step_(step), tiling_(tiling), first_fibre_(first_fibre + Micro::my_top(lane()) / 2) {}

  static GLA_DEVICE int lane() { return static_cast<int>(threadIdx.x % Micro::width); }

  GLA_DEVICE int fibre(int mine) const { return first_fibre_ + mine * (Micro::rows / 2); }

  GLA_DEVICE bool has_fibre(int mine) const { return IsRegular || fibre(mine) < step_.fibres; }

  // The byte at which one of this thread's fibres starts, in a tile where they have that length.
  GLA_DEVICE int start_of(int tile, int mine, int length) const {
    const int number = has_fibre(mine) ? fibre(mine) : 0;
    const int entry = number + step_.stride.quotient(number) * step_.stride.value() * (length - 1);
    return (tile + tiling_.place(entry)) * entry_bytes;
  }

  GLA_DEVICE Shift shift_by(int index) const {
    const int entries = index * step_.stride.value();
    return IsRegular || tiling_.has_flips() ? Shift{0, tiling_.place(entries) * entry_bytes}
                                            : Shift{entries * entry_bytes, 0};
  }

  static GLA_DEVICE Wide &entry_at(int byte) {
    return *reinterpret_cast<Wide *>(dynamic_shared<char>() + byte);
  }

  GLA_DEVICE void multiply(int from, const Wide *panel) {
    int start[my_fibres];
#pragma unroll
    for (int mine = 0; mine < my_fibres; ++mine)
      start[mine] = start_of(from, mine, step_.cols);
    panel += Micro::my_k(lane()) * panel_rows + Micro::first_b_column(lane());
#pragma unroll 1
    for (int first_k = 0; first_k < step_.cols; first_k += turns * Micro::depth) {
      Wide a[turns][my_fibres];
      PanelRun b[turns];
#pragma unroll
      for (int turn = 0; turn < turns; ++turn) {
        const int k = first_k + turn * Micro::depth + Micro::my_k(lane());
        const Shift along = shift_by(k);
        b[turn] = *reinterpret_cast<const PanelRun *>(panel);
        panel += Micro::depth * panel_rows;
#pragma unroll
        for (int mine = 0; mine < my_fibres; ++mine)
          a[turn][mine] = IsRegular || k < step_.cols ? entry_at(along.from(start[mine])) : Wide{};
      }
#pragma unroll
      for (int turn = 0; turn < turns; ++turn)
        add_product(a[turn], b[turn]);
    }
  }

  GLA_DEVICE void add_product(const Wide (&a)[my_fibres], const PanelRun &b) {
    Number b_re[Micro::b_columns];
    Number b_im[Micro::b_columns];
#pragma unroll
    for (int col = 0; col < Micro::b_columns; ++col) {
      b_re[col] = real_part(b.entry[col]);
      b_im[col] = imag_part(b.entry[col]);
    }
#pragma unroll
    for (int fragment = 0; fragment < fragments; ++fragment) {
      const Wide upper = a[2 * fragment];
      const Wide lower = a[2 * fragment + 1];
      Micro::step(sum_[0][fragment], {real_part(upper), real_part(lower)}, b_re);
      if constexpr (is_complex<Wide>) {
        Micro::step(sum_[1][fragment], {upper.re, lower.re}, b_im);
        Micro::step(sum_[0][fragment], {-upper.im, -lower.im}, b_im);
        Micro::step(sum_[1][fragment], {upper.im, lower.im}, b_re);
      }
    }
  }

  template <typename Update>
  GLA_DEVICE void deliver(int to, int first_row, Update update) const {
    int start[my_fibres];
#pragma unroll
    for (int mine = 0; mine < my_fibres; ++mine)
      start[mine] = start_of(to, mine, IsRegular ? step_.cols : step_.rows);
#pragma unroll
    for (int col = 0; col < 4; ++col) {
      const int row = first_row + Micro::my_left(lane()) / 4 + 4 * col;
      const Shift along = shift_by(row);
#pragma unroll
      for (int mine = 0; mine < my_fibres; ++mine)
        if ((IsRegular || row < step_.rows) && has_fibre(mine))
          update(entry_at(along.from(start[mine])),
                 convert<Wide>(Complex<Number>{sum_[0][mine / 2][mine % 2][col],
                                               sum_[parts - 1][mine / 2][mine % 2][col]}));
    }
  }

  const TileStep &step_;
  const Tiling &tiling_;
  int first_fibre_;
  Number sum_[parts][fragments][2][4] = {};
};

} // namespace gla::kronop
