// SPDX-License-Identifier: GPL-3.0-or-later
// The rows of a sparse triangle, by level: each is one level above the highest that it depends on.
#pragma once

#include "gla/sparse.h"
#include "runtime/memory.hpp"

namespace gla::sparse {

// Position p has row rows[p], of level levels[p]. The levels ascend.
struct Levels {
  // Finds nothing if a row is too long for the one thread that it would get.
  gla_status find(const gla_csr &t, gla_shape shape);
  bool found() const { return rows.get() != nullptr; }

  Scratch<uint32_t> rows, levels;
};

} // namespace gla::sparse
