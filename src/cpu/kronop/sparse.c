// SPDX-License-Identifier: GPL-3.0-or-later
// A sparse factor along its mode: each line of y is a combination of lines of x.
#include <string.h>

#include "cpu/entries.h"
#include "cpu/kronop/kronop.h"
#include "cpu/ranges.h"

typedef struct job {
  const gla_mode_product *along;
  const gla_csr *a;
  double complex scale;
} job;

void gla_cpu_update(void *y, bool accumulate, double complex scale, const void *x, int64_t count,
                    gla_type type) {
  const int64_t parts = gla_is_complex(type) ? 2 * count : count;
  const double re = creal(scale);
  if (!accumulate && scale == 1)
    memcpy(y, x, (size_t)(count * gla_type_size(type)));
  else if (cimag(scale) != 0)
    for (int64_t i = 0; i < count; i++)
      gla_store(y, type, i, (accumulate ? gla_load(y, type, i) : 0) + scale * gla_load(x, type, i));
  else if (gla_is_single(type))
    for (int64_t i = 0; i < parts; i++)
      ((float *)y)[i] = (accumulate ? ((float *)y)[i] : 0) + (float)re * ((const float *)x)[i];
  else
    for (int64_t i = 0; i < parts; i++)
      ((double *)y)[i] = (accumulate ? ((double *)y)[i] : 0) + re * ((const double *)x)[i];
}

static void combine_lines(void *context, int64_t begin, int64_t end) {
  const job *j = context;
  const gla_mode_product *along = j->along;
  const int64_t *offsets = j->a->offsets;
  const int64_t *indices = j->a->indices;
  const int64_t line_bytes = along->inner * gla_type_size(along->type);
  if (!along->accumulate)
    memset((char *)along->y + begin * line_bytes, 0, (size_t)((end - begin) * line_bytes));
  for (int64_t line = begin; line < end; line++) {
    const int64_t row = line % along->rows;
    const char *slice = (const char *)along->x + line / along->rows * along->cols * line_bytes;
    for (int64_t entry = offsets[row]; entry < offsets[row + 1]; entry++)
      gla_cpu_update((char *)along->y + line * line_bytes, true,
                     gla_cpu_times(j->scale, gla_csr_value(j->a, entry)),
                     slice + indices[entry] * line_bytes, along->inner, along->type);
  }
}

static gla_status multiply_sparse(const gla_mode_product *along, const gla_csr *a, double re,
                                  double im) {
  job j = {along, a, CMPLX(re, im)};
  return gla_for_ranges(along->rows * along->outer, along->inner * (1 + a->nnz / a->rows),
                        combine_lines, &j);
}

const gla_kronop_ops gla_cpu_kronop = {
    .pass = gla_cpu_kronop_pass,
    .sparse = multiply_sparse,
};
