// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/fft/transform.h"

#include <stddef.h>

static gla_status new_column_like(gla_call *call, gla_dense *out, gla_dense column) {
  *out = column;
  return gla_new_scratch(call, &out->data, column.rows, gla_type_size(column.type));
}

// Moves the leading dimensions, which have `leading` entries, behind the others.
static gla_status rotate(gla_call *call, gla_dense to, gla_dense from, int64_t leading) {
  const int64_t rest = from.rows / leading;
  return gla_copy(call, gla_column_major(to.data, to.type, rest, leading),
                  gla_dense_transposed(gla_column_major(from.data, from.type, leading, rest)));
}

// For more dimensions than the library takes. Each pass transforms the leading ones and rotates
// them to the back, so that in the end all are in their places again.
static gla_status transform_in_passes(gla_call *call, gla_dense to, gla_dense from,
                                      const gla_dims *lengths, gla_fft_direction direction) {
  gla_dense buffers[2] = {to};
  GLA_TRY(new_column_like(call, &buffers[1], to));
  int current = (lengths->rank + GLA_FFT_MAX_RANK - 1) / GLA_FFT_MAX_RANK % 2;
  if (buffers[current].data != from.data)
    GLA_TRY(gla_copy(call, buffers[current], from));
  for (int d = 0; d < lengths->rank; current = 1 - current) {
    gla_fft_layout pass = {.inner = 1, .outer = to.rows};
    for (; d < lengths->rank && pass.lengths.rank < GLA_FFT_MAX_RANK; ++d) {
      pass.lengths.size[pass.lengths.rank++] = lengths->size[d];
      pass.outer /= lengths->size[d];
    }
    GLA_TRY(call->backend->fft->transform(&buffers[current], &buffers[current], &pass, direction));
    GLA_TRY(rotate(call, buffers[1 - current], buffers[current], to.rows / pass.outer));
  }
  return GLA_OK;
}

// The inverse transform of real data is the conjugate of the forward one, scaled.
static gla_status transform_exactly(gla_call *call, gla_dense to, gla_dense from,
                                    const gla_fft_layout *layout, gla_fft_direction direction) {
  const gla_fft_ops *ops = call->backend->fft;
  void *findings = NULL;
  GLA_TRY(gla_new_scratch(call, &findings, 1, sizeof(unsigned)));
  GLA_TRY(ops->survey(findings, &from, layout));

  const gla_fft_direction taken = gla_is_complex(from.type) ? direction : GLA_FFT_FORWARD;
  GLA_TRY(layout->lengths.rank <= GLA_FFT_MAX_RANK
              ? ops->transform(&to, &from, layout, taken)
              : transform_in_passes(call, to, from, &layout->lengths, taken));

  const int64_t points = from.rows / layout->inner / layout->outer;
  const gla_fft_finish finish = {.findings = findings,
                                 .divisor = direction == GLA_FFT_INVERSE ? (double)points : 1,
                                 .conjugate = taken != direction};
  return ops->finish(&to, layout, &finish);
}

// A library needs evenly spaced transforms, so a middle dimension is first rotated to the front.
gla_status gla_transform(gla_call *call, gla_dense to, gla_dense from, gla_fft_layout layout,
                         gla_fft_direction direction) {
  if (layout.inner == 1 || layout.outer == 1)
    return transform_exactly(call, to, from, &layout, direction);

  gla_dense rotated;
  GLA_TRY(new_column_like(call, &rotated, to));
  gla_dense data = rotated;
  if (!gla_is_complex(from.type)) // until the end, the result has room to spare
    data = gla_column_major(to.data, from.type, from.rows, 1);
  GLA_TRY(rotate(call, data, from, layout.inner));
  const gla_fft_layout leading = {1, layout.lengths, layout.inner * layout.outer};
  GLA_TRY(transform_exactly(call, rotated, data, &leading, direction));
  return rotate(call, to, rotated, to.rows / layout.inner);
}
