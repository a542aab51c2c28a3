// SPDX-License-Identifier: GPL-3.0-or-later
// The pattern of a CSR matrix, and a way to visit its entries that no long row can hold up.
#pragma once

#include "common/scalar.hpp"
#include "runtime/launch.hpp"

namespace gla {

// Indices whose width is known only at run time, so that operands of a kernel may differ in it.
class AnyIndices {
public:
  AnyIndices(void *data, gla_index_type type) : data_(data), wide_(type == GLA_INDEX64) {}

  GLA_INLINE int64_t operator[](int64_t k) const {
    return wide_ ? static_cast<int64_t *>(data_)[k] : static_cast<int32_t *>(data_)[k];
  }

  GLA_INLINE void set(int64_t k, int64_t value) const {
    if (wide_)
      static_cast<int64_t *>(data_)[k] = value;
    else
      static_cast<int32_t *>(data_)[k] = static_cast<int32_t>(value);
  }

  // The first k in [low, high) whose index is at least `value`, or else `high`.
  GLA_INLINE int64_t lower_bound(int64_t low, int64_t high, int64_t value) const {
    while (low < high) {
      const int64_t middle = low + (high - low) / 2;
      if ((*this)[middle] < value)
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }

private:
  void *data_;
  bool wide_;
};

struct Pattern {
  static constexpr int threads = 256;
  static constexpr int tile = 8 * threads;

  struct Place {
    int64_t entry; // where the position is stored, or would be
    bool found;
  };

  explicit Pattern(const gla_csr &a)
      : offsets(a.offsets, a.index_type), indices(a.indices, a.index_type), rows(a.rows),
        nnz(a.nnz) {}

  GLA_INLINE Place find(int64_t row, int64_t col) const {
    const int64_t end = offsets[row + 1];
    const int64_t entry = indices.lower_bound(offsets[row], end, col);
    return {entry, entry < end && indices[entry] == col};
  }

  Grid entry_grid() const { return {ceil_div(nnz, tile), threads}; }

  // Calls visit (entry, row, col) from a kernel started on entry_grid ().
  template <typename Visit>
  GLA_DEVICE void for_each_entry(Visit visit) const {
    for (int64_t first = int64_t{blockIdx.x} * tile; first < nnz;
         first += int64_t{gridDim.x} * tile) {
      const int64_t end = first + tile < nnz ? first + tile : nnz;
      // Each search is among the rows of this tile alone.
      int64_t next_row = offsets.lower_bound(0, rows, first + 1);
      const int64_t end_row = offsets.lower_bound(next_row, rows, end);
      for (int64_t entry = first + threadIdx.x; entry < end; entry += threads) {
        next_row = offsets.lower_bound(next_row, end_row, entry + 1);
        visit(entry, next_row - 1, indices[entry]);
      }
    }
  }

  AnyIndices offsets, indices;
  int64_t rows, nnz;
};

// For a kernel that loops over `count` items with thread_in_grid ().
inline Grid item_grid(int64_t count) {
  return {ceil_div(count, Pattern::threads), Pattern::threads};
}

} // namespace gla
