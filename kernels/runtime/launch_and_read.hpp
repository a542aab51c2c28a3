// SPDX-License-Identifier: GPL-3.0-or-later
// Kernels that answer a question about their operands, by atomic updates of one value.
#pragma once

#include <cstring>

#include "runtime/launch.hpp"
#include "runtime/memory.hpp"

namespace gla {

// Starts kernel (answer, arguments...) with an answer of zero bits, and waits for it.
template <typename T, typename... Parameters, typename... Arguments>
gla_status launch_and_read(T *answer, void (*kernel)(T *, Parameters...), Grid grid,
                           Arguments... arguments) {
  Scratch<T> on_device;
  GLA_TRY(on_device.allocate_zeros(1));
  GLA_TRY(launch(kernel, grid, on_device.get(), arguments...));
  return fetch(answer, on_device.get());
}

// No more blocks than fill the card, so that few atomic updates contend for the answer.
inline Grid capped_grid(Grid grid) {
  grid.blocks = std::min(grid.blocks, int64_t{8} * multiprocessor_count());
  return grid;
}

// The widest type that every platform's atomics take.
using Tally = unsigned long long;

// Numbers that are not negative are ordered as their bits are, with NaN above infinity.
GLA_DEVICE Tally bits_of(double x) {
  Tally bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

// All threads of a group must call each of the following together.

template <typename T, typename Combine>
GLA_DEVICE T combine_in_group(T mine, Combine combine) {
  for (int mask = 1; mask < group_size; mask *= 2)
    mine = combine(mine, shuffle_xor(mine, mask));
  return mine;
}

template <typename T>
GLA_DEVICE T sum_in_group(T mine) {
  return combine_in_group(mine, [](T a, T b) { return a + b; });
}

GLA_DEVICE void add_to(Tally *answer, Tally mine) {
  const Tally ours = sum_in_group(mine);
  if (ours != 0 && threadIdx.x % group_size == 0)
    atomicAdd(answer, ours);
}

GLA_DEVICE void raise_to(Tally *answer, Tally mine) {
  const Tally ours = combine_in_group(mine, [](Tally a, Tally b) { return a > b ? a : b; });
  if (ours != 0 && threadIdx.x % group_size == 0)
    atomicMax(answer, ours);
}

GLA_DEVICE void set_bits(unsigned *answer, unsigned mine) {
  const unsigned ours = combine_in_group(mine, [](unsigned a, unsigned b) { return a | b; });
  if (ours != 0 && threadIdx.x % group_size == 0)
    atomicOr(answer, ours);
}

} // namespace gla
