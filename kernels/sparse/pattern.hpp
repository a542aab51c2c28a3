// SPDX-License-Identifier: GPL-3.0-or-later
// The pattern of a CSR matrix, and a way to visit its entries that no long row can hold up.
#pragma once

#include "common/indices.hpp"
#include "common/scalar.hpp"
#include "runtime/launch.hpp"

namespace gla {

// Runs of entries laid end to end: row r has those from offsets[r] up to offsets[r + 1].
struct Rows {
  static constexpr int threads = 256;
  static constexpr int tile = 8 * threads;

  Grid entry_grid() const { return {ceil_div(nnz, tile), threads}; }

  // Calls visit (entry, row) from a kernel started on entry_grid ().
  template <typename Visit>
  GLA_DEVICE void for_each(Visit visit) const {
    for (int64_t first = int64_t{blockIdx.x} * tile; first < nnz;
         first += int64_t{gridDim.x} * tile) {
      const int64_t end = first + tile < nnz ? first + tile : nnz;
      // Each search is among the rows of this tile alone.
      int64_t row = find_row(offsets, first, rows);
      const int64_t end_row = find_row(offsets, end - 1, rows - row, row) + 1;
      for (int64_t entry = first + threadIdx.x; entry < end; entry += threads) {
        row = find_row(offsets, entry, end_row - row, row);
        visit(entry, row);
      }
    }
  }

  Indices<int64_t> offsets;
  int64_t rows, nnz;
};

// The first k from `first` up to `end` at which is_before (k) has turned false, or else `end`.
template <typename Predicate>
GLA_INLINE int64_t bisect(int64_t first, int64_t end, Predicate is_before) {
  while (first < end) {
    const int64_t middle = first + (end - first) / 2;
    if (is_before(middle))
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

struct Pattern : Rows {
  struct Place {
    int64_t entry; // where the position is stored, or would be
    bool found;
  };

  explicit Pattern(const gla_csr &a)
      : Rows{{a.offsets, a.index_type}, a.rows, a.nnz}, indices(a.indices, a.index_type) {}

  GLA_INLINE Place find(int64_t row, int64_t col) const {
    const int64_t end = offsets[row + 1];
    const int64_t entry = bisect(offsets[row], end, [&](int64_t k) { return indices[k] < col; });
    return {entry, entry < end && indices[entry] == col};
  }

  // Calls visit (entry, row, col) from a kernel started on entry_grid ().
  template <typename Visit>
  GLA_DEVICE void for_each_entry(Visit visit) const {
    for_each([&](int64_t entry, int64_t row) { visit(entry, row, indices[entry]); });
  }

  Indices<int64_t> indices;
};

} // namespace gla
