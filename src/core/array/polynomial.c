// SPDX-License-Identifier: GPL-3.0-or-later
// Products of polynomials in any number of variables, which are convolutions, and their values.
#include <stddef.h>

#include "core/array/parts.h"

static gla_status make_operand(gla_call *call, gla_array *a, gla_type type) {
  GLA_TRY(gla_require_nonempty(a->matrix));
  return gla_make_plain_array(call, a, type);
}

gla_status gla_convolve(gla_call *call, gla_array *out, gla_array a, gla_array b,
                        gla_convolution_part part) {
  const gla_type type = gla_common_type(a.matrix.type, b.matrix.type);
  GLA_TRY(make_operand(call, &a, type));
  GLA_TRY(make_operand(call, &b, type));
  const int last = (a.dims.rank > b.dims.rank ? a.dims.rank : b.dims.rank) - 1;
  gla_convolution job = {.type = type,
                         .a = gla_strided_view(a).data,
                         .b = gla_strided_view(b).data,
                         .a_dims = gla_resized(a.dims, last, gla_size(&a.dims, last)),
                         .b_dims = gla_resized(b.dims, last, gla_size(&b.dims, last))};
  job.out_dims = job.a_dims;
  for (int d = 0; d <= last; ++d) {
    const int64_t margin = job.b_dims.size[d] - 1;
    job.first[d] = part == GLA_WHOLE ? 0 : part == GLA_CENTRE ? (margin + 1) / 2 : margin;
    if (part != GLA_CENTRE)
      job.out_dims.size[d] =
          gla_max(job.a_dims.size[d] + (part == GLA_WHOLE ? margin : -margin), 0);
  }
  GLA_TRY(gla_new_array(call, out, type, job.out_dims));
  job.out = gla_strided_view(*out).data;
  return gla_is_empty(out->matrix) ? GLA_OK : call->backend->array->convolve(&job);
}

gla_status gla_convolve_separably(gla_call *call, gla_array *out, gla_array column, gla_array row,
                                  gla_array a, gla_convolution_part part) {
  if (!gla_is_vector(column) || !gla_is_vector(row))
    return GLA_FALL_BACK("an operand is not a vector");
  GLA_TRY(gla_reshape_array(call, &column, column, (gla_dims){2, {gla_count(column), 1}}));
  GLA_TRY(gla_reshape_array(call, &row, row, (gla_dims){2, {1, gla_count(row)}}));
  GLA_TRY(gla_convolve(call, &a, a, column, part));
  return gla_convolve(call, out, a, row, part);
}

// Horner's rule, in place.
gla_status gla_polynomial_values(gla_call *call, gla_array *out, gla_array p, gla_array x) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_numeric(p.matrix));
  GLA_TRY(gla_require_numeric(x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  if (!gla_is_vector(p))
    return GLA_FALL_BACK("P is not a vector");
  const gla_type type = gla_common_type(p.matrix.type, x.matrix.type);
  GLA_TRY(gla_reshape_array(call, &p, p, (gla_dims){2, {gla_count(p), 1}}));
  GLA_TRY(gla_new_array(call, out, type, x.dims));
  const gla_strided y = gla_strided_view(*out);
  gla_map times = {.function = GLA_TIMES, .working = type, .dims = x.dims, .out = y, .x = y};
  gla_map plus = times;
  plus.function = GLA_PLUS;
  GLA_TRY(gla_strided_operand(call, &times.y, x));
  for (int64_t k = 0; k < gla_count(p); ++k) {
    plus.y = gla_advanced(gla_strided_view(p), 0, k);
    plus.y.stride[0] = 0;
    GLA_TRY(k == 0 ? gla_copy_strided(call, x.dims, y, plus.y) : gla_run_map(call, &times, NULL));
    if (k > 0)
      GLA_TRY(gla_run_map(call, &plus, NULL));
  }
  return GLA_OK;
}
