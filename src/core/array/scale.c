// SPDX-License-Identifier: GPL-3.0-or-later
// The cases of *, \ and / that only scale entries.
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"

static bool is_diagonal(gla_array a) {
  return a.matrix.kind == GLA_KIND_DIAGONAL;
}

// Octave has no operators for diagonal matrices of mixed precision, and makes them full first.
static bool same_precision(gla_array a, gla_array b) {
  return gla_is_single(a.matrix.type) == gla_is_single(b.matrix.type);
}

gla_status gla_spoils_zeros(gla_call *call, bool *spoils, gla_function function,
                            gla_matrix scalar) {
  GLA_TRY(gla_to_host(call, &scalar));
  const double real = gla_host_part(scalar, 0);
  const double imaginary = gla_is_complex(scalar.type) ? gla_host_part(scalar, 1) : 0;
  const double modulus = hypot(real, imaginary);
  *spoils = function == GLA_DIVIDE ? modulus == 0 || isnan(modulus)
                                   : !isfinite(real) || !isfinite(imaginary);
  return GLA_OK;
}

static gla_status by_scalar(gla_call *call, gla_array *out, gla_function function, gla_array a,
                            gla_array scalar) {
  bool turns_full = false;
  if (is_diagonal(a) && call->dialect.scalar_fills_diagonal)
    GLA_TRY(gla_spoils_zeros(call, &turns_full, function, scalar.matrix));
  if (!is_diagonal(a) || !same_precision(a, scalar) || turns_full)
    return gla_array_map2(call, out, function, a, scalar);
  GLA_TRY(gla_array_map2(call, out, function, gla_diagonal_values(a.matrix), scalar));
  *out = gla_as_diagonal(out->matrix, a.matrix.rows, a.matrix.cols);
  return GLA_OK;
}

// Scales the rows (dim 0) or columns of `a` by the diagonal of `d`, and cuts them or pads them with
// zeros to `size`.
static gla_status scale_lines(gla_call *call, gla_array *out, gla_function function, gla_array a,
                              gla_matrix d, int dim, int64_t size) {
  gla_map map = {
      .function = function, .working = gla_common_type(a.matrix.type, d.type), .dims = a.dims};
  GLA_TRY(gla_strided_operand(call, &map.x, a));
  GLA_TRY(gla_strided_operand(call, &map.y, gla_diagonal_values(d)));
  map.y.stride[1 - dim] = 0;
  map.y.stride[dim] = 1;
  map.dims.size[dim] = gla_min(a.dims.size[dim], gla_min(d.rows, d.cols));

  gla_dims dims = a.dims;
  dims.size[dim] = size;
  GLA_TRY(size > map.dims.size[dim] ? gla_fill(call, out, map.working, dims, 0)
                                    : gla_new_array(call, out, map.working, dims));
  map.out = gla_strided_view(*out);
  return gla_run_map(call, &map, NULL);
}

// `d` stands on the left of `a` for dim 0, and on its right for dim 1.
static gla_status by_diagonal(gla_call *call, gla_array *out, bool dividing, gla_array a,
                              gla_array d, int dim) {
  const int inner = dividing ? dim : 1 - dim;
  if (a.dims.size[dim] != d.dims.size[inner])
    return GLA_FALL_BACK("the sizes do not agree");
  if (dividing && !same_precision(a, d))
    return GLA_FALL_BACK("the diagonal divisor has another precision; give both one class");
  const gla_function function = dividing ? GLA_DIVIDE_OR_ZERO : GLA_TIMES;
  gla_dims dims = a.dims;
  dims.size[dim] = d.dims.size[1 - inner];
  if (!is_diagonal(a) || !same_precision(a, d))
    return scale_lines(call, out, function, a, d.matrix, dim, dims.size[dim]);
  GLA_TRY(scale_lines(call, out, function, gla_diagonal_values(a.matrix), d.matrix, 0,
                      gla_min(dims.size[0], dims.size[1])));
  *out = gla_as_diagonal(out->matrix, dims.size[0], dims.size[1]);
  return GLA_OK;
}

static gla_status scale(gla_call *call, gla_array *out, gla_scaling scaling, gla_array a,
                        gla_array b) {
  const bool dividing = scaling != GLA_MULTIPLY;
  const bool left = scaling != GLA_RIGHT_DIVIDE;
  const bool right = scaling != GLA_LEFT_DIVIDE;
  const gla_function function = dividing ? GLA_DIVIDE : GLA_TIMES;
  if (left && gla_is_scalar(a.matrix))
    return by_scalar(call, out, function, b, a);
  if (right && gla_is_scalar(b.matrix))
    return by_scalar(call, out, function, a, b);
  if (left && is_diagonal(a))
    return by_diagonal(call, out, dividing, b, a, 0);
  return right && is_diagonal(b) ? by_diagonal(call, out, dividing, a, b, 1)
                                 : GLA_FALL_BACK("neither operand is a scalar or diagonal");
}

gla_status gla_array_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                           gla_matrix b) {
  gla_array scaled;
  GLA_TRY(scale(call, &scaled, scaling, gla_array_of(a), gla_array_of(b)));
  *out = scaled.matrix;
  return GLA_OK;
}
