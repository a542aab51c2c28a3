// SPDX-License-Identifier: GPL-3.0-or-later
// What the direct solvers' kernels share: a thread for each row, and the choice of a pivot.
#pragma once

#include "common/view.hpp"
#include "gla/direct.h"
#include "runtime/launch_and_read.hpp"

namespace gla::direct {

static_assert(GLA_STRIP == group_size);

GLA_DEVICE int my_lane() {
  return static_cast<int>(threadIdx.x % group_size);
}

// The number of bits of `mask` below bit `place`.
GLA_DEVICE int rank_in(unsigned mask, int place) {
  return __popc(mask & ((1U << place) - 1));
}

// Within each run of Width threads, the first eligible one with the largest entry, to 15 bits.
template <int Width, typename T>
GLA_DEVICE int choose_pivot(T entry, bool is_eligible) {
  const int leading_bits = static_cast<int>(bits_of(size_of(entry)) >> 32 & INT32_MAX);
  int key = is_eligible ? (leading_bits | (group_size - 1)) - my_lane() % Width : -1;
#pragma unroll
  for (int mask = 1; mask < Width; mask *= 2) {
    const int other = shuffle_xor(key, mask);
    key = other > key ? other : key;
  }
  return group_size - 1 - key % group_size;
}

} // namespace gla::direct
