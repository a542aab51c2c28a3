// SPDX-License-Identifier: GPL-3.0-or-later
// Random numbers: a thread makes one block of them, and stores it in one access.
#include "common/scalar.hpp"
#include "dense/entries.hpp"
#include "runtime/launch.hpp"

namespace gla {
namespace {

template <typename R, int count>
struct alignas(count * sizeof(R)) Block {
  R entry[count];
};

template <typename R>
GLA_DEVICE R uniform(gla_random_bits bits, int entry) {
  if constexpr (std::is_same_v<R, float>)
    return gla_uniform_single(bits, entry);
  else
    return gla_uniform_double(bits, entry);
}

template <typename R>
GLA_DEVICE void normal_pair(R *pair, gla_random_bits bits, int first) {
  const R half_turns = 2 * uniform<R>(bits, first + 1);
  R radius;
  if constexpr (std::is_same_v<R, float>) {
    radius = sqrtf(-2 * logf(gla_fine_uniform_single(bits, first)));
    sincospif(half_turns, &pair[1], &pair[0]);
  } else {
    radius = sqrt(-2 * log(gla_uniform_double(bits, first)));
    sincospi(half_turns, &pair[1], &pair[0]);
  }
  pair[0] *= radius;
  pair[1] *= radius;
}

template <typename R, gla_distribution distribution>
__global__ void random_kernel(R *entries, int64_t count, const gla_draw draw) {
  constexpr int length = gla_entries_per_block(distribution, std::is_same_v<R, float>);
  for (int64_t number = thread_in_grid(); number * length < count; number += threads_in_grid()) {
    const gla_random_bits bits = gla_philox(draw.generator, number);
    Block<R, length> block;
#pragma unroll
    for (int k = 0; k < length; k += distribution == GLA_NORMAL ? 2 : 1) {
      if constexpr (distribution == GLA_NORMAL)
        normal_pair(block.entry + k, bits, k);
      else if constexpr (distribution == GLA_UNIFORM)
        block.entry[k] = uniform<R>(bits, k);
      else
        block.entry[k] = static_cast<R>(gla_random_integer(bits, &draw));
    }
    if ((number + 1) * length <= count) {
      reinterpret_cast<Block<R, length> *>(entries)[number] = block;
      continue;
    }
#pragma unroll
    for (int k = 0; k < length; ++k)
      if (number * length + k < count)
        entries[number * length + k] = block.entry[k];
  }
}

template <typename R>
gla_status fill(const gla_dense &column, const gla_draw &draw) {
  constexpr int blocks_per_thread = 4;
  const int length = gla_entries_per_block(draw.distribution, std::is_same_v<R, float>);
  const auto kernel = draw.distribution == GLA_UNIFORM  ? random_kernel<R, GLA_UNIFORM>
                      : draw.distribution == GLA_NORMAL ? random_kernel<R, GLA_NORMAL>
                                                        : random_kernel<R, GLA_INTEGERS>;
  return launch(kernel, item_grid(ceil_div(column.rows, blocks_per_thread * length)), column.data,
                column.rows, draw);
}

} // namespace

gla_status random(const gla_dense *column, const gla_draw *draw) {
  return column->type == GLA_SINGLE ? fill<float>(*column, *draw) : fill<double>(*column, *draw);
}

} // namespace gla
