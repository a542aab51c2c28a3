// SPDX-License-Identifier: GPL-3.0-or-later
// Random numbers on the host.
#include "cpu/dense/dense.h"

#include <math.h>

#include "cpu/entries.h"

enum { THREADED_BLOCKS = 1 << 13 };

static double uniform(gla_random_bits bits, bool is_single, int entry) {
  return is_single ? gla_uniform_single(bits, entry) : gla_uniform_double(bits, entry);
}

static void make_block(double block[4], gla_random_bits bits, const gla_draw *draw,
                       bool is_single) {
  const int length = gla_entries_per_block(draw->distribution, is_single);
  if (draw->distribution == GLA_INTEGERS)
    block[0] = gla_random_integer(bits, draw);
  for (int k = 0; k < length && draw->distribution == GLA_UNIFORM; ++k)
    block[k] = uniform(bits, is_single, k);
  for (int k = 0; k < length && draw->distribution == GLA_NORMAL; k += 2) {
    const double radius =
        sqrt(-2 * log(is_single ? gla_fine_uniform_single(bits, k) : gla_uniform_double(bits, k)));
    const double angle = 2 * M_PI * uniform(bits, is_single, k + 1);
    block[k] = radius * cos(angle);
    block[k + 1] = radius * sin(angle);
  }
}

gla_status gla_cpu_random(const gla_dense *column, const gla_draw *draw) {
  const bool is_single = gla_is_single(column->type);
  const int length = gla_entries_per_block(draw->distribution, is_single);
  const int64_t blocks = (column->rows + length - 1) / length;
#pragma omp parallel for if (blocks >= THREADED_BLOCKS)
  for (int64_t number = 0; number < blocks; ++number) {
    double block[4] = {0};
    make_block(block, gla_philox(draw->generator, (uint64_t)number), draw, is_single);
    for (int k = 0; k < length && number * length + k < column->rows; ++k)
      gla_set(column, number * length + k, 0, block[k]);
  }
  return GLA_OK;
}
