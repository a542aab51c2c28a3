// SPDX-License-Identifier: GPL-3.0-or-later
// The lists and places of gla/sparse.h, for use inside kernels.
#pragma once

#include "gla/sparse.h"
#include "sparse/pattern.hpp"

namespace gla::sparse {

struct List : gla_list {
  explicit List(const gla_list &list) : gla_list(list) {}

  GLA_INLINE int64_t operator[](int64_t k) const {
    return numbers != nullptr ? static_cast<int64_t>(numbers[k]) - 1 : first + k * step;
  }

  GLA_INLINE bool is_contiguous() const { return numbers == nullptr && step == 1; }

  // Where an ascending list has that position, or else -1.
  GLA_INLINE int64_t find(int64_t position) const {
    const int64_t k = is_contiguous()
                          ? position - first
                          : bisect(0, count, [&](int64_t at) { return (*this)[at] < position; });
    return k >= 0 && k < count && (*this)[k] == position ? k : -1;
  }
};

class Places {
public:
  struct Place {
    int64_t row, col; // as stored
  };

  explicit Places(const gla_places &places)
      : rows_(places.rows), cols_(places.cols), height_(places.height),
        transposed_(places.transposed) {}

  GLA_INLINE int64_t count() const { return rows_.count; }

  GLA_INLINE Place operator[](int64_t k) const {
    const int64_t row = height_ == 0 ? rows_[k] : rows_[k] % height_;
    const int64_t col = height_ == 0 ? cols_[k] : rows_[k] / height_;
    return transposed_ ? Place{col, row} : Place{row, col};
  }

private:
  List rows_, cols_;
  int64_t height_;
  bool transposed_;
};

} // namespace gla::sparse
