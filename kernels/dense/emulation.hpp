// SPDX-License-Identifier: GPL-3.0-or-later
// Which double products cuBLAS does on the integer tensor cores, and the work space that takes.
//
// It cuts each row of A and column of B into slices of 8 bits, as many as give the accuracy of
// FP64. If the entries' range would need too many, it uses the FP64 units after all.
#pragma once

#include "runtime/rounding.hpp"
#include "runtime/tuning.hpp"
#include "vendor/blas.hpp"

namespace gla::blas {

constexpr int64_t most_emulated_size = 2048;

inline bool is_emulated(const gla_dense &c, int64_t depth) {
  return has_fp64_emulation && current_card().major >= 8 && !gla_is_single(c.type) &&
         c.pages.count == 1 &&
         std::min({c.rows, c.cols, depth}) >= tuning().blas.least_emulated_size;
}

// The bound in cuBLAS's manual: the slices of A and B, and 32-bit sums for each, with a margin.
inline int64_t emulation_bytes(const gla_dense &c, int64_t depth) {
  constexpr int64_t slices = 10, fixed_bytes = int64_t{128} << 20;
  const int64_t m = round_up(c.rows, 1024), n = round_up(c.cols, 1024), k = round_up(depth, 128);
  const int64_t parts = gla_is_complex(c.type) ? 2 : 1;
  const int64_t bytes = (m + n) * (k * slices + 4) * parts + m * n * 4 * slices * parts * parts;
  return bytes + bytes / 4 + fixed_bytes;
}

} // namespace gla::blas
