// SPDX-License-Identifier: GPL-3.0-or-later
// Arrays of indices whose width is known only at run time.
#pragma once

#include "common/scalar.hpp"
#include "gla/permute.h"

namespace gla {

// Read as Index, which must be at least as wide as what is stored.
template <typename Index>
struct Positions {
  GLA_INLINE Positions(void *array, gla_index_type type) : data(array), wide(type == GLA_INDEX64) {}
  GLA_INLINE explicit Positions(const gla_positions &view) : Positions(view.data, view.type) {}

  GLA_INLINE Index stored(Index i) const {
    if (sizeof(Index) == sizeof(int64_t) && wide)
      return static_cast<Index>(static_cast<const int64_t *>(data)[i]);
    return static_cast<const int32_t *>(data)[i];
  }

  GLA_INLINE Index operator[](Index i) const { return data == nullptr ? i : stored(i); }

  GLA_INLINE void set(Index i, Index value) const {
    if (wide)
      static_cast<int64_t *>(data)[i] = value;
    else
      static_cast<int32_t *>(data)[i] = static_cast<int32_t>(value);
  }

  void *data;
  bool wide;
};

} // namespace gla
