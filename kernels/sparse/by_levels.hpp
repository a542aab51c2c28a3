// SPDX-License-Identifier: GPL-3.0-or-later
// A tile of a sparse triangular solve with a thread for each row, and the rows in order of level.
//
// A mesh has hundreds of narrow levels, so the time is that of the hand-overs between them. A block
// first waits for the unknowns of earlier tiles, and then passes through its own levels in shared
// memory, at the cost of a barrier each.
#pragma once

#include "common/relay.hpp"
#include "sparse/triangle.hpp"

namespace gla::sparse {

constexpr int prefetched_entries = 4;   // a row's entries nearest the diagonal, kept in registers
constexpr int16_t in_earlier_tile = -1; // the slot of an unknown of an earlier tile

static __global__ void place_kernel(int *places, const uint32_t *rows, int order) {
  for (int64_t place = thread_in_grid(); place < order; place += threads_in_grid())
    places[rows[place]] = static_cast<int>(place);
}

static __global__ void slot_kernel(int16_t *slots, Triangle t, const int *places, int tile) {
  for (int64_t i = thread_in_grid(); i < t.order; i += threads_in_grid()) {
    const Triangle::Row row = t.row(static_cast<int>(i));
    const int first = places[i] / tile * tile;
    for (int k = 0; k < row.count; ++k) {
      const int slot = places[t.indices[row.entry(k)]] - first;
      slots[row.entry(k)] = slot < 0 ? in_earlier_tile : static_cast<int16_t>(slot);
    }
  }
}

template <typename T>
GLA_DEVICE void solve_by_levels(const System<T> &system, int64_t first, int64_t column,
                                T *unknowns) {
  const Triangle &t = system.t;
  const int64_t last = (first + blockDim.x < t.order ? first + blockDim.x : t.order) - 1;
  const uint32_t lowest = system.levels[first], highest = system.levels[last];
  T *x = system.x + column * t.order;

  Triangle::Row row = {};
  uint32_t i = 0, my_level = highest + 1;
  T rest = {}, pivot = {};
  if (const int64_t place = first + threadIdx.x; place <= last) {
    i = system.rows[place];
    my_level = system.levels[place];
    row = t.row(static_cast<int>(i));
    rest = system.b[i + column * t.order];
    pivot = system.values[row.pivot];
  }
  const int far_count = row.count - prefetched_entries;
  T near_values[prefetched_entries] = {};
  int near_slots[prefetched_entries] = {};
  for (int k = 0; k < prefetched_entries; ++k) {
    near_slots[k] = far_count + k < 0 ? in_earlier_tile : system.slots[row.entry(far_count + k)];
    if (near_slots[k] != in_earlier_tile)
      near_values[k] = system.values[row.entry(far_count + k)];
  }

  for (int k = 0; k < row.count; ++k)
    if (const int entry = row.entry(k); system.slots[entry] == in_earlier_tile) {
      const T value = system.values[entry];
      rest = multiply_add(-value, relay::receive(x + t.indices[entry]), rest);
    }

  for (uint32_t level = lowest; level <= highest; ++level) {
    if (level == my_level) {
      for (int k = 0; k < far_count; ++k)
        if (const int entry = row.entry(k); system.slots[entry] != in_earlier_tile)
          rest = multiply_add(-system.values[entry], unknowns[system.slots[entry]], rest);
      for (int k = 0; k < prefetched_entries; ++k)
        if (near_slots[k] != in_earlier_tile)
          rest = multiply_add(-near_values[k], unknowns[near_slots[k]], rest);
      rest = rest / pivot;
      unknowns[threadIdx.x] = rest;
      relay::send(x + i, rest);
    }
    __syncthreads();
  }
}

} // namespace gla::sparse
