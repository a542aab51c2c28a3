// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a sparse triangular solve in which nearly every row needs the one before it.
//
// The rows stay in their own order, with a thread for each. The groups of a block take turns, and
// within a group an unknown is handed on by a shuffle, which is several times faster than a
// barrier. In a simple chain, where a row needs no other of its group than the one before, a prefix
// sum takes five shuffles for the whole group.
#pragma once

#include "common/relay.hpp"
#include "runtime/launch_and_read.hpp"
#include "sparse/triangle.hpp"

namespace gla::sparse {

// Sets the answer unless the chain is simple, and the products of a group's multipliers neither
// magnify rounding errors nor underflow.
template <typename T>
__global__ void find_hard_links(unsigned *answer, const Triangle t, const T *values) {
  bool is_hard = false;
  for (int64_t step = thread_in_grid(); step < t.order; step += threads_in_grid()) {
    const Triangle::Row row = t.row(t.in_order(static_cast<int>(step)));
    for (int k = row.count - 1; k >= 0 && k >= row.count - 2; --k) {
      const int64_t distance = step - t.in_order(t.indices[row.entry(k)]);
      const double ratio = modulus(values[row.entry(k)]) / modulus(values[row.pivot]);
      is_hard |=
          distance <= step % group_size && !(distance == 1 && ratio > 0x1p-60 && ratio < 1.0625);
    }
  }
  set_bits(answer, is_hard);
}

// The pivots have passed check_pivots, so their reciprocals are accurate.
template <typename T, bool IsSimple>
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
  // In a simple chain near[s] is instead the factor of the unknown 2^s rows before.
  constexpr int doublings = 5;
  const int own_lane = thread - group_top;
  T near[IsSimple ? doublings : group_size] = {};
  if constexpr (IsSimple) {
    if (own_lane > 0 && row.count > 0 && slot_of(row.count - 1) == thread - 1)
      near[0] = -(value_of(row.count - 1) * reciprocal);
    for (int s = 1; s < doublings; ++s)
      near[s] = near[s - 1] * shuffle(near[s - 1], (own_lane - (1 << (s - 1))) & (group_size - 1));
  } else {
    int far_count = row.count;
#pragma unroll
    for (int lane = group_size - 2; lane >= 0; --lane)
      if (far_count > 0 && slot_of(far_count - 1) == group_top + lane) {
        const T ratio = value_of(--far_count) * reciprocal;
        near[lane] = size_of(ratio) < 0x1p-1000 ? convert<T>(NAN) : ratio;
      }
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
      if constexpr (IsSimple) {
        for (int s = 0; s < doublings; ++s) {
          const T before = shuffle(unknown, (own_lane - (1 << s)) & (group_size - 1));
          unknown = is_zero(near[s]) ? unknown : multiply_add(near[s], before, unknown);
        }
      } else {
#pragma unroll
        for (int lane = 0; lane < group_size; ++lane)
          unknown = multiply_add(-near[lane], shuffle(unknown, lane), unknown);
      }
      // Through the zeros, an Inf or NaN has reached the whole group. It starts again without them.
      if (!IsSimple && !is_finite(unknown)) {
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
