// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/operators/functions.h"

#include "core/array/parts.h"
#include "core/solver/solver.h"

// The sparse family knows only matrices. This gives its result the dimensions of one.
static gla_status as_array(gla_array *out, gla_status status) {
  if (status == GLA_OK)
    *out = gla_array_of(out->matrix);
  return status;
}

static bool goes_to_sparse(const gla_call *call, gla_array x, gla_array y) {
  return (gla_is_sparse(x.matrix) || gla_is_sparse(y.matrix)) && x.dims.rank == 2 &&
         y.dims.rank == 2 && call->backend->array && gla_fits_sparse(x.matrix.type) &&
         gla_fits_sparse(y.matrix.type);
}

gla_status gla_map1(gla_call *call, gla_array *out, gla_function function, gla_array x) {
  if (goes_to_sparse(call, x, x))
    return as_array(out, gla_sparse_map1(call, &out->matrix, function, x.matrix));
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_array_map1(call, out, function, x);
}

gla_status gla_map2(gla_call *call, gla_array *out, gla_function function, gla_array x,
                    gla_array y) {
  if (goes_to_sparse(call, x, y))
    return as_array(out, gla_sparse_map2(call, &out->matrix, function, x.matrix, y.matrix));
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_array(call, y.matrix));
  return gla_array_map2(call, out, function, x, y);
}

gla_status gla_convert_to(gla_call *call, gla_array *out, gla_conversion conversion, gla_array x) {
  *out = x;
  if (conversion == GLA_TO_SPARSE)
    return x.dims.rank == 2 ? gla_make_sparse(call, &out->matrix)
                            : GLA_FALL_BACK("a sparse matrix has only two dimensions");
  if (goes_to_sparse(call, x, x) && conversion == GLA_TO_FULL)
    return gla_make_dense(call, &out->matrix);
  if (goes_to_sparse(call, x, x) && conversion == GLA_TO_DOUBLE)
    return gla_map1(call, out, GLA_COPY, x);
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_array_convert(call, &out->matrix, conversion);
}

gla_status gla_change_class(gla_call *call, gla_array *out, gla_type type, gla_array x) {
  if (!gla_is_integer(type) && !gla_is_integer(x.matrix.type))
    return gla_convert_to(call, out, gla_is_single(type) ? GLA_TO_SINGLE : GLA_TO_DOUBLE, x);
  *out = x;
  return gla_cast(call, out, type);
}

gla_status gla_reduce(gla_call *call, gla_array *out, gla_array *positions, gla_reduction reduction,
                      gla_array x, int dim) {
  if (goes_to_sparse(call, x, x))
    return as_array(out,
                    gla_sparse_reduce(call, &out->matrix, positions, reduction, x.matrix, dim));
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_array_reduce(call, out, positions, reduction, x, dim);
}

gla_status gla_count_nonzeros(gla_call *call, gla_array *out, gla_array x) {
  if (gla_is_sparse(x.matrix) || x.matrix.kind == GLA_KIND_PERMUTATION)
    return as_array(
        out, gla_new_number(call, &out->matrix, GLA_DOUBLE, (double)x.matrix.storage->count));
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_reduce_all(call, out, GLA_COUNT_NONZERO, x);
}

gla_status gla_find_nonzeros(gla_call *call, gla_array *outputs, int count, gla_array x,
                             int64_t most, bool last) {
  if (call->backend->array && x.matrix.kind != GLA_KIND_DENSE && !gla_is_single(x.matrix.type)) {
    GLA_TRY(gla_make_sparse(call, &x.matrix));
    return gla_sparse_find(call, outputs, count, x.matrix, most, last);
  }
  return gla_find(call, outputs, count, x, most, last);
}

gla_status gla_norm(gla_call *call, gla_array *out, gla_array x, gla_norm_kind kind) {
  if (goes_to_sparse(call, x, x))
    return as_array(out, gla_sparse_norm(call, &out->matrix, x.matrix, kind));
  GLA_TRY(gla_require_array(call, x.matrix));
  if (kind == GLA_NORM_2 && x.dims.rank == 2 && !gla_is_vector(x))
    return as_array(out, gla_spectral_norm(call, &out->matrix, x.matrix));
  return gla_array_norm(call, out, x, kind);
}

gla_status gla_trace(gla_call *call, gla_array *out, gla_array x) {
  if (goes_to_sparse(call, x, x))
    return as_array(out, gla_sparse_trace(call, &out->matrix, x.matrix));
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_array_trace(call, out, x);
}

static gla_status count_differences(gla_call *call, double *count, gla_array x, gla_array y) {
  gla_array differs, total;
  GLA_TRY(gla_map2(call, &differs, GLA_NOT_EQUAL, x, y));
  GLA_TRY(gla_count_nonzeros(call, &total, differs));
  return gla_read_number(call, count, total.matrix);
}

gla_status gla_are_equal(gla_call *call, bool *equal, const gla_array *arrays, int count) {
  *equal = true;
  for (int i = 1; i < count && *equal; ++i) {
    double differences = !gla_same_dims(&arrays->dims, &arrays[i].dims);
    if (differences == 0 && !gla_is_empty(arrays->matrix))
      GLA_TRY(count_differences(call, &differences, *arrays, arrays[i]));
    *equal = differences == 0;
  }
  return GLA_OK;
}

gla_status gla_has_shape(gla_call *call, bool *has, gla_array x, gla_shape shape) {
  GLA_TRY(gla_require_array_kernels(call));
  GLA_TRY(gla_require_nonempty(x.matrix));
  *has = false;
  if (x.dims.rank > 2)
    return GLA_OK;
  if (x.matrix.kind == GLA_KIND_PERMUTATION)
    GLA_TRY(gla_make_sparse(call, &x.matrix));
  if ((x.matrix.shape & shape) != shape)
    GLA_TRY(gla_find_shape(call, &x.matrix));
  *has = (x.matrix.shape & shape) == shape;
  return GLA_OK;
}

gla_status gla_diag(gla_call *call, gla_array *out, gla_array x, int64_t k) {
  if (goes_to_sparse(call, x, x))
    return as_array(out, gla_sparse_diag(call, &out->matrix, x.matrix, k));
  GLA_TRY(gla_require_array(call, x.matrix));
  return gla_array_diag(call, out, x, k);
}

gla_status gla_triangle(gla_call *call, gla_array *out, gla_array x, gla_shape side, int64_t k) {
  const gla_band band = side == GLA_LOWER ? (gla_band){-INT64_MAX, k} : (gla_band){k, INT64_MAX};
  if (goes_to_sparse(call, x, x))
    return as_array(out, gla_sparse_band(call, &out->matrix, x.matrix, band));
  if (gla_is_sparse(x.matrix))
    return GLA_FALL_BACK("the back end has no array kernels");
  GLA_TRY(gla_require_2d(x));
  return as_array(out, gla_dense_triangle(call, &out->matrix, x.matrix, side, k));
}
