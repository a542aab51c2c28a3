// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a sparse triangular solve in which nearly every row needs the one before it.
//
// The rows stay in their own order, with a thread for each. The groups of a block take turns, and
// within a group an unknown is handed on by a shuffle, which is several times faster than a
// barrier.
#pragma once

#include "common/relay.hpp"
#include "sparse/triangle.hpp"

namespace gla::sparse {

// The pivots have passed check_pivots, so their reciprocals are accurate.
template <typename T>
GLA_DEVICE void solve_in_order(const System<T> &system, int64_t first, int64_t column,
                               T *unknowns) {
  const Triangle &t = system.t;
  T *x = system.x + column * t.order;
  const int thread = static_cast<int>(threadIdx.x);
  const int group_top = thread - thread % group_size;
  const bool has_row = first + thread < t.order;
  const int i = t.in_order(has_row ? static_cast<int>(first) + thread : 0);
  const Triangle::Row row = t.row(i); // the first one has no entries
  const auto slot_of = [&](int k) {
    return t.in_order(t.indices[row.entry(k)]) - static_cast<int>(first);
  };
  const auto value_of = [&](int k) { return system.values[row.entry(k)]; };
  const T reciprocal = convert<T>(1) / system.values[row.pivot];

  // The entries within the group, over the pivot. One that underflows becomes NaN.
  T near[group_size] = {};
  int far_count = row.count;
#pragma unroll
  for (int lane = group_size - 2; lane >= 0; --lane)
    if (far_count > 0 && slot_of(far_count - 1) == group_top + lane) {
      const T ratio = value_of(--far_count) * reciprocal;
      near[lane] =
          fabs(real_part(ratio)) + fabs(imag_part(ratio)) < 0x1p-1000 ? convert<T>(NAN) : ratio;
    }

  // The next entry is prefetched into registers, so that no load follows the arrival of its
  // unknown.
  T rest = system.b[i + column * t.order], value = {};
  int k = -1, slot = 0;
  const auto advance = [&] {
    slot = ++k < row.count ? slot_of(k) : INT32_MAX;
    value = k < row.count ? value_of(k) : T{};
  };
  const auto subtract_before = [&](int limit, auto unknown_in) {
    while (slot < limit) {
      rest = multiply_add(-value, unknown_in(slot), rest);
      advance();
    }
  };
  advance();
  subtract_before(0, [&](int earlier) {
    return relay::receive(x + t.in_order(static_cast<int>(first) + earlier));
  });
  for (int top = 0; top < static_cast<int>(blockDim.x); top += group_size) {
    if (top <= group_top)
      subtract_before(top, [&](int ours) { return unknowns[ours]; });
    if (top == group_top) {
      T unknown = rest * reciprocal;
#pragma unroll
      for (int lane = 0; lane < group_size; ++lane)
        unknown = multiply_add(-near[lane], shuffle(unknown, lane), unknown);
      // Through the zeros, an Inf or NaN has reached the whole group. It starts again without them.
      if (!is_finite(unknown)) {
#pragma unroll 1
        for (int lane = 0; lane < group_size; ++lane) {
          const T theirs = shuffle(rest * reciprocal, lane);
          subtract_before(top + lane + 1, [&](int /*slot*/) { return theirs; });
        }
        unknown = rest * reciprocal;
      }
      unknowns[thread] = unknown;
      if (has_row)
        relay::send(x + i, unknown);
    }
    __syncthreads();
  }
}

} // namespace gla::sparse
