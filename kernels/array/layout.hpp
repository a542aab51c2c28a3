// SPDX-License-Identifier: GPL-3.0-or-later
// Rewriting the dimensions of an N-d job, with its operands' strides, so that they are few and
// those in memory's order come first.
#pragma once

#include <algorithm>
#include <utility>

#include "gla/array.h"

namespace gla::array {

class Layout {
public:
  // The first operand is visited in its own order.
  explicit Layout(gla_selection &job)
      : dims(job.dims), operands_{&job.whole, &job.part}, count_(2), lists_(job.lists) {}

  // The result, if there is one, is visited in its own order.
  Layout(gla_program &program, gla_strided *out) : dims(program.dims) {
    if (out != nullptr)
      operands_[count_++] = out;
    for (int k = 0; k < program.array_count; ++k)
      operands_[count_++] = &program.arrays[k];
  }

  void put_stored_rows_first() {
    if (dims.rank == 2 && operands_[0]->stride[1] == 1 && operands_[0]->stride[0] > 1)
      swap_dims(0, 1);
  }

  // From dimension `first` on, drops those of one position and joins those that follow on in
  // memory. At least two are left.
  void merge_dims(int first = 0) {
    int rank = first;
    for (int d = first; d < dims.rank; ++d) {
      if (dims.size[d] == 1 && !is_listed(d))
        continue;
      if (rank > first && continues(rank - 1, d))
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
      const auto is_crosswise = [&](const gla_strided *a) {
        return a->stride[d] == 1 && a->stride[0] > 1;
      };
      if (dims.size[d] > 1 && std::any_of(operands_, operands_ + count_, is_crosswise)) {
        swap_dims(1, d);
        return true;
      }
      if (dims.size[d] > dims.size[1])
        swap_dims(1, d);
    }
    return false;
  }

  void swap_dims(int d, int e) {
    std::swap(dims.size[d], dims.size[e]);
    if (lists_ != nullptr)
      std::swap(lists_[d], lists_[e]);
    for (int k = 0; k < count_; ++k)
      std::swap(operands_[k]->stride[d], operands_[k]->stride[e]);
  }

  gla_dims &dims;

private:
  bool is_listed(int d) const { return lists_ != nullptr && lists_[d] != nullptr; }

  bool continues(int d, int next) const {
    return !is_listed(d) && !is_listed(next) &&
           std::all_of(operands_, operands_ + count_, [&](const gla_strided *a) {
             return a->stride[next] == a->stride[d] * dims.size[d];
           });
  }

  gla_strided *operands_[GLA_MAX_ARRAYS + 1] = {};
  int count_ = 0;
  const double **lists_ = nullptr;
};

} // namespace gla::array
