// SPDX-License-Identifier: GPL-3.0-or-later
// The end of every pass: weights, scale and sum.
#include <string.h>

#include "cpu/entries.h"
#include "cpu/kronop/kronop.h"

void gla_cpu_scale(void *to, bool adds, double complex scale, const void *from, int64_t count,
                   gla_type type) {
  const int64_t parts = gla_is_complex(type) ? 2 * count : count;
  const double re = creal(scale);
  if (!adds && scale == 1)
    memmove(to, from, (size_t)(count * gla_type_size(type)));
  else if (cimag(scale) != 0)
    for (int64_t i = 0; i < count; i++)
      gla_store(to, type, i, (adds ? gla_load(to, type, i) : 0) + scale * gla_load(from, type, i));
  else if (gla_is_single(type))
    for (int64_t i = 0; i < parts; i++)
      ((float *)to)[i] = (adds ? ((float *)to)[i] : 0) + (float)re * ((const float *)from)[i];
  else
    for (int64_t i = 0; i < parts; i++)
      ((double *)to)[i] = (adds ? ((double *)to)[i] : 0) + re * ((const double *)from)[i];
}

static void weigh(char *result, gla_weight weight, int64_t first, int64_t count, gla_type type) {
  int64_t at = first / weight.stride % weight.order;
  int64_t run = weight.stride - first % weight.stride;
  for (int64_t i = 0; i < count; i += run, run = weight.stride) {
    char *const entries = result + i * gla_type_size(type);
    gla_cpu_scale(entries, false, gla_load(weight.data, type, at), entries, gla_min(run, count - i),
                  type);
    at = at + 1 == weight.order ? 0 : at + 1;
  }
}

void gla_cpu_deliver(const gla_vectors *vectors, int64_t first, void *result, int64_t count) {
  for (int i = 0; i < vectors->weights; i++)
    weigh(result, vectors->weight[i], first, count, vectors->type);
  gla_cpu_scale((char *)vectors->y + first * gla_type_size(vectors->type), vectors->accumulate,
                CMPLX(vectors->re, vectors->im), result, count, vectors->type);
}
