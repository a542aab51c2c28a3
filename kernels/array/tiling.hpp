// SPDX-License-Identifier: GPL-3.0-or-later
// Sharing the positions of an N-d array among threads, with no division for each entry.
//
// A block takes a tile of the first two dimensions, and a thread a run along one of them.
#pragma once

#include "array/array.hpp"
#include "array/layout.hpp"
#include "runtime/tuning.hpp"

namespace gla::array {

// A thread's first position, and the distance to its next.
struct Place {
  int64_t row, col;
  int64_t page; // numbers the positions along all further dimensions
  int row_step, col_step;
  int count;
};

// The distance between a thread's entries, along the first two dimensions.
struct Pace {
  int64_t rows, cols;

  int64_t of(const gla_strided &a) const { return rows * a.stride[0] + cols * a.stride[1]; }
};

// Calls visit (dimension, position) for each dimension past the second.
template <typename Visit>
GLA_DEVICE void for_page(const gla_dims &dims, int64_t page, Visit visit) {
#pragma unroll 1
  for (int d = 2; d < dims.rank; ++d) {
    visit(d, page % dims.size[d]);
    page /= dims.size[d];
  }
}

// For an array with the stride stride (d) along dimension d.
template <typename Stride>
GLA_DEVICE Run run_at(const Place &place, const gla_dims &dims, Stride stride) {
  int64_t first = place.row * stride(0) + place.col * stride(1);
  for_page(dims, place.page, [&](int d, int64_t position) { first += position * stride(d); });
  return {first, place.row_step * stride(0) + place.col_step * stride(1), place.count};
}

class Tiling {
public:
  // Rewrites the layout for the fewest and best dimensions. A thread gets at most `longest_run`.
  Tiling(Layout layout, int longest_run) {
    const gla_dims &dims = layout.dims;
    layout.put_stored_rows_first();
    layout.merge_dims();
    const bool crosswise = layout.choose_second_dim();

    // Long runs spread the cost of finding a place, once there are blocks enough to fill a card.
    int64_t entries = 1;
    for (int d = 0; d < dims.rank; ++d)
      entries *= dims.size[d];
    run_length_ = entries >= tuning().array.least_entries_for_long_runs
                      ? longest_run
                      : std::min(longest_run, batch_size);

    // An operand that is contiguous along the second dimension needs a tile that is wide too.
    const int lanes = power_of_two_for(dims.size[0], crosswise ? 32 : block_size);
    const auto tiles_of = [&](int rows, int cols) {
      return ceil_div(dims.size[0], rows) * ceil_div(dims.size[1], cols);
    };
    down_ = lanes == block_size && tiles_of(lanes * run_length_, 1) <= tiles_of(lanes, run_length_);
    const int step = down_ ? lanes : block_size / lanes;
    lane_bits_ = __builtin_ctz(lanes);
    step_bits_ = __builtin_ctz(step);
    tile_rows_ = down_ ? lanes * run_length_ : lanes;
    tile_cols_ = block_size * run_length_ / tile_rows_;
    tiles_down_ = ceil_div(dims.size[0], tile_rows_);
    tiles_across_ = ceil_div(dims.size[1], tile_cols_);
    tiles_ = tiles_down_ * tiles_across_;
    for (int d = 2; d < dims.rank; ++d)
      tiles_ *= dims.size[d];
  }

  GLA_INLINE int64_t tiles() const { return tiles_; }
  Pace pace() const { return down_ ? Pace{1 << step_bits_, 0} : Pace{0, 1 << step_bits_}; }
  Grid grid() const { return {tiles_, block_size}; }

  GLA_DEVICE Place place(const gla_dims &dims, int64_t tile) const {
    const int64_t strip = tiles_ == tiles_down_ ? 0 : tile / tiles_down_;
    const int64_t page = dims.rank == 2 ? 0 : strip / tiles_across_;
    const int64_t row =
        (tile - strip * tiles_down_) * tile_rows_ + (threadIdx.x & ((1U << lane_bits_) - 1));
    const int64_t col = (strip - page * tiles_across_) * tile_cols_ + (threadIdx.x >> lane_bits_);
    const int step = 1 << step_bits_;
    const int64_t steps =
        ((down_ ? dims.size[0] - row : dims.size[1] - col) + step - 1) >> step_bits_;
    const int count = row >= dims.size[0] || col >= dims.size[1] ? 0
                      : steps < run_length_                      ? static_cast<int>(steps)
                                                                 : run_length_;
    return {row, col, page, down_ ? step : 0, down_ ? 0 : step, count};
  }

private:
  int64_t tiles_, tiles_down_, tiles_across_;
  int tile_rows_, tile_cols_;
  int lane_bits_, step_bits_, run_length_;
  bool down_;
};

} // namespace gla::array
