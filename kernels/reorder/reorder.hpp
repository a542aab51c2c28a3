// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind reorder_ops share.
#pragma once

#include <type_traits>

#include "common/view.hpp"
#include "runtime/launch.hpp"
#include "runtime/memory.hpp"

namespace gla::reorder {

// A permutation, which with no data is the identity.
template <typename Index>
struct Positions {
  explicit Positions(const gla_positions &view) : stored(view) {}

  GLA_INLINE Index operator[](Index i) const { return stored.data == nullptr ? i : stored[i]; }

  Indices<Index> stored;
};

// Adds one, and returns the count before.
template <typename Index>
GLA_DEVICE Index count_up(Index *counter) {
  using Word = std::conditional_t<sizeof(Index) == sizeof(unsigned), unsigned, unsigned long long>;
  return static_cast<Index>(atomicAdd(reinterpret_cast<Word *>(counter), Word{1}));
}

// Calls body (T{}, Index{}) with a sparse matrix's types.
template <typename Body>
gla_status with_csr_types(const gla_csr &a, Body body) {
  return with_index_type(a.index_type, [&](auto index) {
    return with_sparse_type(a.type, [&](auto zero) { return body(zero, index); });
  });
}

// The source and the result of permuting a sparse matrix. The result's offsets are known.
template <typename T, typename Index>
struct Move {
  GLA_DEVICE Index length(Index row) const { return to.offsets[row + 1] - to.offsets[row]; }
  GLA_DEVICE Index new_col(Index source) const { return new_cols[from.indices[source]]; }

  GLA_DEVICE void put(Index place, Index col, Index source) const {
    to.indices[place] = col;
    to.values[place] = from.values[source];
  }

  Csr<T, Index> to, from;
  const Index *sources; // for each row of the result, its first entry in `from`
  Positions<Index> new_cols;
};

// As gla_reorder_ops::sparse. Unless `sort` is set, the renumbered rows must be in order already.
gla_status move_rows(const gla_csr &to, const gla_csr &from, const gla_positions &rows,
                     const gla_positions &new_cols, bool sort);

gla_status transpose(const gla_csr *to, const gla_csr *from);
gla_status count_nonzeros(const gla_csr *a, int64_t *count);
gla_status compact(const gla_csr *to, const gla_csr *from);

} // namespace gla::reorder
