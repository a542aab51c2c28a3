// SPDX-License-Identifier: GPL-3.0-or-later
// Arrays of indices, and the search for the row that holds an entry.
#pragma once

#include <cstdint>

#include "gla/reorder.h"
#include "platform/device.hpp"

namespace gla {

// Indices whose width is known only at run time, so that a kernel's operands may differ in it. Each
// is read as Index, which must be at least as wide as what is stored.
template <typename Index>
struct Indices {
  Indices(void *array, gla_index_type type) : data(array), wide(type == GLA_INDEX64) {}
  GLA_INLINE explicit Indices(const gla_positions &view)
      : data(view.data), wide(view.type == GLA_INDEX64) {}

  GLA_INLINE Index operator[](Index i) const {
    if (sizeof(Index) == sizeof(int64_t) && wide)
      return static_cast<Index>(static_cast<const int64_t *>(data)[i]);
    return static_cast<const int32_t *>(data)[i];
  }

  GLA_INLINE void set(Index i, Index value) const {
    if (wide)
      static_cast<int64_t *>(data)[i] = value;
    else
      static_cast<int32_t *>(data)[i] = static_cast<int32_t>(value);
  }

  void *data;
  bool wide;
};

// The last of `count` rows from `row` that starts no later than `entry`. Row `row` itself must do
// so.
template <typename Offsets, typename Index>
GLA_INLINE Index find_row(const Offsets &offsets, Index entry, Index count, Index row = 0) {
  for (; count > 1; count -= count / 2)
    if (offsets[row + count / 2] <= entry)
      row += count / 2;
  return row;
}

} // namespace gla
