// SPDX-License-Identifier: GPL-3.0-or-later
// Dimensions, new arrays and their descriptors.
#include "core/array/parts.h"

#include <string.h>

int64_t gla_span(const gla_dims *dims, int first, int end) {
  uint64_t product = 1; // the sizes of an empty array may overflow before its 0 comes
  for (int d = first; d < end && d < dims->rank; ++d)
    product *= (uint64_t)dims->size[d];
  return (int64_t)product;
}

gla_dims gla_trimmed(gla_dims dims) {
  while (dims.rank > 2 && dims.size[dims.rank - 1] == 1)
    --dims.rank;
  while (dims.rank < 2)
    dims.size[dims.rank++] = 1;
  return dims;
}

bool gla_same_dims(const gla_dims *a, const gla_dims *b) {
  return a->rank == b->rank && memcmp(a->size, b->size, a->rank * sizeof a->size[0]) == 0;
}

int gla_resolved_dim(const gla_dims *dims, int dim) {
  for (int d = 0; dim == GLA_FIRST_LONG_DIM && d < dims->rank; ++d) {
    if (dims->size[d] != 1)
      return d;
  }
  return dim == GLA_FIRST_LONG_DIM ? 0 : dim;
}

gla_dims gla_resized(gla_dims dims, int dim, int64_t size) {
  while (dims.rank <= dim)
    dims.size[dims.rank++] = 1;
  dims.size[dim] = size;
  return dims;
}

gla_status gla_make_plain_array(gla_call *call, gla_array *x, gla_type type) {
  GLA_TRY(gla_require_array(call, x->matrix));
  GLA_TRY(gla_make_dense(call, &x->matrix));
  GLA_TRY(gla_convert(call, &x->matrix, type));
  return gla_make_plain(call, &x->matrix);
}

gla_status gla_folded_cols(int64_t *cols, const gla_dims *dims) {
  int64_t entries = 0;
  *cols = 1;
  for (int d = 1; d < dims->rank; ++d)
    GLA_TRY(gla_multiply_sizes(cols, *cols, dims->size[d]));
  return gla_multiply_sizes(&entries, gla_size(dims, 0), *cols);
}

gla_status gla_new_array(gla_call *call, gla_array *out, gla_type type, gla_dims dims) {
  out->dims = gla_trimmed(dims);
  int64_t cols = 0;
  GLA_TRY(gla_folded_cols(&cols, &dims));
  return gla_new_dense(call, &out->matrix, type, out->dims.size[0], cols);
}

gla_array gla_diagonal_values(gla_matrix d) {
  d.kind = GLA_KIND_DENSE;
  d.rows = gla_min(d.rows, d.cols);
  d.cols = 1;
  d.shape = GLA_FULL;
  d.transposed = false;
  return gla_array_of(d);
}

gla_array gla_as_diagonal(gla_matrix values, int64_t rows, int64_t cols) {
  if (rows != 1 || cols != 1) {
    values.kind = GLA_KIND_DIAGONAL;
    values.rows = rows;
    values.cols = cols;
    values.shape = GLA_DIAGONAL;
  }
  return gla_array_of(values);
}

gla_strided gla_strided_view(gla_array a) {
  const gla_dense folded = gla_dense_view(a.matrix);
  gla_strided view = {.data = folded.data,
                      .type = folded.type,
                      .conjugate = folded.conjugate,
                      .narrowable = a.matrix.narrowable};
  for (int d = 0; d < a.dims.rank; ++d) {
    if (a.dims.size[d] != 1)
      view.stride[d] = d == 0 ? folded.row_stride : folded.col_stride * gla_span(&a.dims, 1, d);
  }
  return view;
}

gla_status gla_strided_operand(gla_call *call, gla_strided *view, gla_array a) {
  const gla_matrix m = a.matrix;
  if (gla_is_scalar(m) && m.kind == GLA_KIND_DENSE && m.storage->backend == call->host) {
    const double imaginary = gla_is_complex(gla_holder(m.type)) ? gla_host_part(m, 1) : 0;
    *view = (gla_strided){.constant = {gla_host_part(m, 0), m.conjugate ? -imaginary : imaginary},
                          .type = m.type};
    return GLA_OK;
  }
  GLA_TRY(gla_make_dense(call, &a.matrix));
  *view = gla_strided_view(a);
  return GLA_OK;
}

gla_strided gla_advanced(gla_strided a, int dim, int64_t count) {
  a.data = (char *)a.data + count * a.stride[dim] * gla_type_size(a.type);
  return a;
}

gla_lines gla_lines_along(const gla_call *call, gla_reduction reduction, gla_array x, int dim) {
  const int64_t before = gla_span(&x.dims, 0, dim);
  const int64_t after = gla_span(&x.dims, dim + 1, GLA_MAX_RANK);
  const bool swapped = x.matrix.transposed && dim < 2;
  return (gla_lines){.reduction = reduction,
                     .inner = swapped ? after : before,
                     .length = gla_size(&x.dims, dim),
                     .outer = swapped ? before : after,
                     .x = x.matrix.storage ? gla_strided_view(x)
                                           : (gla_strided){.type = x.matrix.type},
                     .minus_pi_is_least = call->dialect.minus_pi_is_least};
}

gla_realness gla_realness_of(gla_type type, bool narrowable) {
  if (gla_is_integer(type))
    return GLA_IS_INTEGER;
  return !gla_is_complex(type) ? GLA_IS_REAL : narrowable ? GLA_MAY_BE_REAL : GLA_IS_COMPLEX;
}

gla_status gla_run_map(gla_call *call, const gla_map *map, bool *out_of_domain) {
  if (gla_span(&map->dims, 0, GLA_MAX_RANK) == 0)
    return GLA_OK;
  gla_program program;
  gla_begin_program(&program, &map->dims);
  gla_append_load(&program, &map->x);
  gla_instruction *const step =
      gla_append(&program, map->function, map->working,
                 gla_has_trait(map->function, GLA_BINARY) ? &map->y : NULL);
  step->realness[0] = gla_realness_of(map->x.type, map->x.narrowable);
  step->realness[1] = gla_realness_of(map->y.type, map->y.narrowable);
  step->result = gla_is_complex(map->out.type) ? gla_real_type(map->out.type) : map->out.type;
  step->assumes_domain = out_of_domain != NULL;
  gla_strided out = map->out;
  bool unasked = false;
  return call->backend->array->evaluate(&out, &program, out_of_domain ? out_of_domain : &unasked);
}

gla_type gla_working_type(gla_type type) {
  return !gla_is_floating(type) && gla_holder(type) == GLA_SINGLE ? GLA_LOGICAL : gla_holder(type);
}

gla_map_plan gla_plan_conversion(gla_type from, gla_type to) {
  gla_map_plan plan = {GLA_COPY, GLA_DOUBLE, to, false};
  if (from == to && gla_is_integer(to))
    plan.working = gla_working_type(to);
  else if (gla_is_wide(to) || (gla_is_wide(from) && gla_is_single(to)))
    plan.working = gla_joint_type(to, from);
  else if (gla_is_integer(to))
    plan.working =
        gla_holder(from) == GLA_SINGLE && gla_holder(to) == GLA_SINGLE ? GLA_LOGICAL : GLA_DOUBLE;
  else
    plan.working = gla_is_integer(from) ? gla_real_type(to) : gla_common_type(to, from);
  return plan;
}

gla_status gla_copy_strided(gla_call *call, gla_dims dims, gla_strided to, gla_strided from) {
  const gla_map map = {.function = GLA_COPY,
                       .working = gla_plan_conversion(from.type, to.type).working,
                       .dims = dims,
                       .out = to,
                       .x = from};
  return gla_run_map(call, &map, NULL);
}

gla_status gla_fill(gla_call *call, gla_array *out, gla_type type, gla_dims dims, double value) {
  GLA_TRY(gla_new_array(call, out, type, dims));
  const gla_buffer *values = out->matrix.storage->values;
  if (value == 0)
    return call->backend->memory->clear(values->data, values->bytes);
  if (call->backend->array)
    return gla_copy_strided(call, out->dims, gla_strided_view(*out),
                            (gla_strided){.constant = {value}, .type = type});
  gla_dense repeated = gla_column_major(&value, GLA_DOUBLE, gla_count(*out), 1);
  repeated.row_stride = 0;
  return gla_copy(call, gla_values_view(out->matrix), repeated);
}
