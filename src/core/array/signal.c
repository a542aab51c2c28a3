// SPDX-License-Identifier: GPL-3.0-or-later
// Filtering and interpolating along lines.
#include <stddef.h>

#include "core/array/parts.h"

gla_status gla_filter(gla_call *call, gla_array *out, gla_array *states, gla_filter_design design,
                      gla_array x, const gla_array *initial, int dim) {
  GLA_TRY(gla_require_nonempty(x.matrix));
  dim = gla_resolved_dim(&x.dims, dim);
  if (dim >= x.dims.rank)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  gla_dims dims = x.dims;
  for (int d = dim; d > 0; --d)
    dims.size[d] = dims.size[d - 1];
  dims.size[0] = gla_count(design.b) - 1;
  dims = gla_trimmed(dims);
  if (initial && !gla_same_dims(&initial->dims, &dims) &&
      !(gla_is_vector(x) && gla_is_vector(*initial) && gla_count(*initial) == dims.size[0] &&
        dims.size[1] == 1))
    return GLA_FALL_BACK("SI does not have the size of the final state");

  const gla_type type = gla_common_type(gla_common_type(design.b.matrix.type, x.matrix.type),
                                        initial ? initial->matrix.type : GLA_DOUBLE);
  const gla_type working = gla_float_type(false, gla_is_complex(type));
  gla_array kept;
  GLA_TRY(gla_make_plain_array(call, &x, x.matrix.type));
  GLA_TRY(gla_make_plain_array(call, &design.b, working));
  if (design.is_recursive)
    GLA_TRY(gla_make_plain_array(call, &design.a, working));
  GLA_TRY(gla_fill(call, &kept, working, dims, 0));
  if (initial) {
    gla_array given = *initial;
    GLA_TRY(gla_make_plain_array(call, &given, given.matrix.type));
    GLA_TRY(gla_copy(call, gla_values_view(kept.matrix), gla_values_view(given.matrix)));
  }
  GLA_TRY(gla_new_array(call, out, type, x.dims));
  const gla_filtering job = {.inner = gla_span(&x.dims, 0, dim),
                             .length = x.dims.size[dim],
                             .outer = gla_span(&x.dims, dim + 1, GLA_MAX_RANK),
                             .order = dims.size[0],
                             .b = gla_strided_view(design.b).data,
                             .a = design.is_recursive ? gla_strided_view(design.a).data : NULL,
                             .states = gla_strided_view(kept).data,
                             .out = gla_strided_view(*out),
                             .x = gla_strided_view(x)};
  GLA_TRY(call->backend->array->filter(&job));
  if (!states)
    return GLA_OK;
  *states = kept;
  return gla_convert(call, &states->matrix, type);
}

gla_status gla_interpolate(gla_call *call, gla_array *out, gla_array knots, gla_array values,
                           gla_array queries, const double *outside) {
  const int64_t length = gla_count(knots);
  const bool is_one_line = gla_is_vector(values);
  if (!gla_is_vector(knots) || length < 2 || gla_is_empty(queries.matrix) || values.dims.rank > 2 ||
      (is_one_line ? gla_count(values) : values.matrix.rows) != length ||
      gla_is_empty(values.matrix) || !(is_one_line || gla_is_vector(queries)) ||
      gla_is_complex(gla_common_type(knots.matrix.type, queries.matrix.type)))
    return GLA_FALL_BACK(
        "it is not a vector of queries in a table, or an array of them in a vector");
  const gla_type type =
      gla_common_type(gla_common_type(knots.matrix.type, queries.matrix.type), values.matrix.type);
  GLA_TRY(gla_make_plain_array(call, &knots, GLA_DOUBLE));
  GLA_TRY(gla_make_plain_array(call, &values, gla_float_type(false, gla_is_complex(type))));
  GLA_TRY(gla_make_plain_array(call, &queries, queries.matrix.type));
  const int64_t lines = gla_count(values) / length;
  GLA_TRY(gla_new_array(call, out, type,
                        is_one_line ? queries.dims : (gla_dims){2, {gla_count(queries), lines}}));
  const gla_interpolation job = {.knots = gla_strided_view(knots).data,
                                 .values = gla_strided_view(values).data,
                                 .length = length,
                                 .lines = lines,
                                 .count = gla_count(queries),
                                 .extrapolates = !outside,
                                 .outside = {outside ? outside[0] : 0, outside ? outside[1] : 0},
                                 .out = gla_strided_view(*out),
                                 .queries = gla_strided_view(queries)};
  bool ascends = false;
  GLA_TRY(call->backend->array->interpolate(&job, &ascends));
  return ascends ? GLA_OK : GLA_FALL_BACK("the knots do not ascend");
}
