// SPDX-License-Identifier: GPL-3.0-or-later
// Sharing the positions of an N-d array among threads, with no division for each entry.
//
// A block takes a tile of the first two dimensions, and a thread a run along one of them.
#pragma once

#include <initializer_list>
#include <utility>

#include "array/array.hpp"
#include "runtime/tuning.hpp"

namespace gla::array {

// A thread's first position, and the distance to its next.
struct Place {
  int64_t row, col;
  int64_t page; // numbers the positions along all further dimensions
  int row_step, col_step;
  int count;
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

GLA_DEVICE Run run_at(const Place &place, const gla_dims &dims, const gla_strided &a) {
  int64_t first = place.row * a.stride[0] + place.col * a.stride[1];
  for_page(dims, place.page, [&](int d, int64_t position) { first += position * a.stride[d]; });
  return {first, place.row_step * a.stride[0] + place.col_step * a.stride[1], place.count};
}

class Tiling {
public:
  // Rewrites `dims`, the operands' strides, and `lists` if given, for the fewest and best
  // dimensions. The first operand is visited in its own order.
  Tiling(gla_dims &dims, std::initializer_list<gla_strided *> operands,
         const double **lists = nullptr) {
    const double *no_lists[GLA_MAX_RANK] = {};
    Layout layout{dims, operands, lists != nullptr ? lists : no_lists};
    const gla_strided *leader = *operands.begin();
    if (dims.rank == 2 && leader->stride[1] == 1 && leader->stride[0] > 1) // stored transposed
      layout.swap_dims(0, 1);
    layout.merge_dims();
    const bool crosswise = layout.choose_second_dim();

    // An operand that is contiguous along the second dimension needs a tile that is wide too.
    const int lanes = power_of_two_for(dims.size[0], crosswise ? 32 : block_size);
    down_ = lanes == block_size && dims.size[0] >= block_size * batch_size;
    const int step = down_ ? lanes : block_size / lanes;
    lane_bits_ = __builtin_ctz(lanes);
    step_bits_ = __builtin_ctz(step);

    // Long runs spread the cost of finding a place, once there are blocks enough to fill a card.
    int64_t entries = 1;
    for (int d = 0; d < dims.rank; ++d)
      entries *= dims.size[d];
    run_length_ =
        entries >= tuning().array.least_entries_for_long_runs ? 4 * batch_size : batch_size;
    tile_rows_ = down_ ? lanes * run_length_ : lanes;
    tile_cols_ = block_size * run_length_ / tile_rows_;
    tiles_down_ = ceil_div(dims.size[0], tile_rows_);
    tiles_across_ = ceil_div(dims.size[1], tile_cols_);
    tiles_ = tiles_down_ * tiles_across_;
    for (int d = 2; d < dims.rank; ++d)
      tiles_ *= dims.size[d];
  }

  GLA_INLINE int64_t tiles() const { return tiles_; }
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
  struct Layout {
    gla_dims &dims;
    std::initializer_list<gla_strided *> operands;
    const double **lists;

    void swap_dims(int d, int e) {
      std::swap(dims.size[d], dims.size[e]);
      std::swap(lists[d], lists[e]);
      for (gla_strided *a : operands)
        std::swap(a->stride[d], a->stride[e]);
    }

    bool continues(int d, int next) const {
      return lists[d] == nullptr && lists[next] == nullptr &&
             std::all_of(operands.begin(), operands.end(), [&](const gla_strided *a) {
               return a->stride[next] == a->stride[d] * dims.size[d];
             });
    }

    // Drops dimensions of one position and joins those that follow on in memory, leaving two or
    // more.
    void merge_dims() {
      int rank = 0;
      for (int d = 0; d < dims.rank; ++d) {
        if (dims.size[d] == 1 && lists[d] == nullptr)
          continue;
        if (rank > 0 && continues(rank - 1, d))
          dims.size[rank - 1] *= dims.size[d];
        else
          swap_dims(rank++, d);
      }
      for (; rank < 2; ++rank)
        dims.size[rank] = 1;
      dims.rank = rank;
    }

    // Puts second a dimension along which some operand is contiguous, if there is one, and returns
    // true; otherwise the longest.
    bool choose_second_dim() {
      for (int d = 1; d < dims.rank; ++d) {
        for (const gla_strided *a : operands) {
          if (dims.size[d] > 1 && a->stride[d] == 1 && a->stride[0] > 1) {
            swap_dims(1, d);
            return true;
          }
        }
        if (dims.size[d] > dims.size[1])
          swap_dims(1, d);
      }
      return false;
    }
  };

  int64_t tiles_, tiles_down_, tiles_across_;
  int tile_rows_, tile_cols_;
  int lane_bits_, step_bits_, run_length_;
  bool down_;
};

} // namespace gla::array
