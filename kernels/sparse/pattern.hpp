// SPDX-License-Identifier: GPL-3.0-or-later
// The pattern of a CSR matrix, and a way to visit its entries that no long row can hold up.
#pragma once

#include "common/indices.hpp"
#include "common/scalar.hpp"
#include "runtime/launch.hpp"

namespace gla {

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
    int64_t entry = offsets[row];
    for (int64_t high = end; entry < high;) {
      const int64_t middle = entry + (high - entry) / 2;
      if (indices[middle] < col)
        entry = middle + 1;
      else
        high = middle;
    }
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
      int64_t row = find_row(offsets, first, rows);
      const int64_t end_row = find_row(offsets, end - 1, rows - row, row) + 1;
      for (int64_t entry = first + threadIdx.x; entry < end; entry += threads) {
        row = find_row(offsets, entry, end_row - row, row);
        visit(entry, row, indices[entry]);
      }
    }
  }

  Indices<int64_t> offsets, indices;
  int64_t rows, nnz;
};

} // namespace gla
