// SPDX-License-Identifier: GPL-3.0-or-later
// Counter-based random numbers, the same on every back end. Each block of entries comes from
// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3").
#ifndef GLA_RANDOM_H
#define GLA_RANDOM_H

#include "gla/views.h"

typedef struct gla_generator {
  uint64_t key;
  uint64_t counter, stream; // the low and high half of the next block's number
} gla_generator;

typedef enum gla_distribution { GLA_UNIFORM, GLA_NORMAL, GLA_INTEGERS } gla_distribution;

typedef struct gla_draw {
  gla_distribution distribution;
  double least;     // of the integers
  uint64_t choices; // how many integers there are
  gla_generator generator;
} gla_draw;

typedef struct gla_random_bits {
  uint32_t word[4];
} gla_random_bits;

// Entries take their block's bits in order. Normal ones come in pairs, by the Box-Muller transform.
GLA_EVERYWHERE int gla_entries_per_block(gla_distribution distribution, bool is_single) {
  if (distribution == GLA_INTEGERS)
    return 1;
  return is_single ? 4 : 2;
}

GLA_EVERYWHERE gla_random_bits gla_philox(gla_generator g, uint64_t block) {
  const uint64_t low = g.counter + block;
  gla_random_bits x = {
      {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)g.stream, (uint32_t)(g.stream >> 32)}};
  for (uint32_t round = 0; round < 10; ++round) {
    const uint64_t first = (uint64_t)0xD2511F53U * x.word[0];
    const uint64_t second = (uint64_t)0xCD9E8D57U * x.word[2];
    x.word[0] = (uint32_t)(second >> 32) ^ x.word[1] ^ ((uint32_t)g.key + round * 0x9E3779B9U);
    x.word[1] = (uint32_t)second;
    x.word[2] =
        (uint32_t)(first >> 32) ^ x.word[3] ^ ((uint32_t)(g.key >> 32) + round * 0xBB67AE85U);
    x.word[3] = (uint32_t)first;
  }
  return x;
}

GLA_EVERYWHERE uint64_t gla_random_half(gla_random_bits x, int half) {
  return (uint64_t)x.word[2 * half] << 32 | x.word[2 * half + 1];
}

// The middles of equal steps, so that neither 0 nor 1 comes up, as in Octave's rand.

GLA_EVERYWHERE double gla_uniform_double(gla_random_bits x, int entry) {
  return (double)(gla_random_half(x, entry) >> 11 | 1) * 0x1p-53;
}

GLA_EVERYWHERE float gla_uniform_single(gla_random_bits x, int entry) {
  return (float)(x.word[entry] >> 8 | 1) * 0x1p-24F;
}

// For the radius of a normal pair. It uses all 32 bits near 0, which lengthens the tails to 6.7.
GLA_EVERYWHERE float gla_fine_uniform_single(gla_random_bits x, int entry) {
  return (float)(x.word[entry] | 1) * 0x1p-32F;
}

// Scaling 128 bits down leaves a bias below 2^-75.
GLA_EVERYWHERE double gla_random_integer(gla_random_bits x, const gla_draw *draw) {
  const __uint128_t low = (__uint128_t)gla_random_half(x, 1) * draw->choices;
  const __uint128_t high = (__uint128_t)gla_random_half(x, 0) * draw->choices + (low >> 64);
  return draw->least + (double)(uint64_t)(high >> 64);
}

#endif
