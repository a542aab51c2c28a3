// SPDX-License-Identifier: GPL-3.0-or-later
// Solves with a triangle that has long rows, such as a complete factor.
//
// Such a triangle has thousands of levels, but mostly in dense runs where each row needs the one
// before it. A bundle is up to a group's worth of those rows, and costs one hand-over.
#pragma once

#include "gla/sparse.h"
#include "runtime/memory.hpp"

namespace gla::sparse {

// For a triangle with 32-bit indices that has passed check_pivots.
class Bundles {
public:
  gla_status find(const gla_csr &t, gla_shape shape);
  int64_t bytes() const { return firsts_.bytes() + heights_.bytes(); }
  gla_status solve(const gla_dense &x, const gla_csr &t, gla_shape shape, const gla_dense &b) const;

private:
  Scratch<uint32_t> firsts_; // the first step of each, in order of level
  Scratch<uint8_t> heights_; // for each step, the rows of the bundle that begins there, or 0
  int64_t count_ = 0;
};

} // namespace gla::sparse
