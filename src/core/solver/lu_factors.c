// SPDX-License-Identifier: GPL-3.0-or-later
// Reading packed LU factors, and checking those of a library that can get them wrong.
#include <math.h>

#include "core/array/parts.h"
#include "core/reorder/reorder.h"
#include "core/solver/parts.h"

gla_status gla_unpack_lu(gla_call *call, gla_matrix *out, gla_matrix packed, gla_shape side) {
  const int64_t count = gla_min(packed.rows, packed.cols);
  const bool lower = side == GLA_LOWER;
  gla_dense part = gla_dense_block(gla_dense_view(packed), 0, 0, lower ? packed.rows : count,
                                   lower ? count : packed.cols);
  part.shape = side;
  part.unit = lower;
  GLA_TRY(gla_copy_of(call, out, part));
  out->shape = side;
  return GLA_OK;
}

// x = F * x and bound = |F| * bound, for the factor F on that side.
static gla_status apply_factor(gla_call *call, gla_matrix *x, gla_matrix *bound, gla_matrix packed,
                               gla_shape side) {
  gla_matrix factor;
  gla_array moduli;
  GLA_TRY(gla_unpack_lu(call, &factor, packed, side));
  GLA_TRY(gla_dense_product(call, x, factor, gla_whole, *x, gla_whole));
  GLA_TRY(gla_array_map1(call, &moduli, GLA_ABS, gla_array_of(factor)));
  gla_discard(call, factor);
  GLA_TRY(gla_dense_product(call, bound, moduli.matrix, gla_whole, *bound, gla_whole));
  gla_discard(call, moduli.matrix);
  return GLA_OK;
}

// A probe that gives every column of A the same weight.
static gla_status weighted_probe(gla_call *call, gla_array *z, gla_matrix a) {
  gla_matrix probe;
  gla_array scales;
  GLA_TRY(gla_new_probe(call, &probe, a.type, a.cols));
  GLA_TRY(gla_column_scales(call, &scales, a));
  return gla_array_map2(call, z, GLA_DIVIDE, gla_array_of(probe),
                        gla_array_of(gla_transposed(scales.matrix)));
}

gla_status gla_check_lu(gla_call *call, const gla_lu_factors *lu, gla_matrix a) {
  gla_array z, bound, errors;
  gla_matrix expected;
  double size = 0, error = 0;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_convert(call, &a, lu->packed.type));
  GLA_TRY(weighted_probe(call, &z, a));
  GLA_TRY(gla_dense_product(call, &expected, a, gla_whole, z.matrix, gla_whole));
  GLA_TRY(gla_permutation_product(call, &expected, lu->p, expected));

  gla_matrix image = z.matrix;
  GLA_TRY(gla_array_map1(call, &bound, GLA_ABS, z));
  GLA_TRY(apply_factor(call, &image, &bound.matrix, lu->packed, GLA_UPPER));
  GLA_TRY(gla_reduce_to_number(call, &size, GLA_LARGEST_MODULUS, gla_array_of(image)));
  GLA_TRY(apply_factor(call, &image, &bound.matrix, lu->packed, GLA_LOWER));
  GLA_TRY(gla_array_map2(call, &errors, GLA_MINUS, gla_array_of(image), gla_array_of(expected)));

  // |L| * |U| * |z| bounds the errors of small rows, but is far too large for those of full ones.
  const double root = sqrt((double)a.cols), epsilon = gla_epsilon(a.type);
  const double underflow = gla_realmin(a.type) / epsilon;
  GLA_TRY(gla_with_number(call, &bound, GLA_SMALLER, gla_array_of(bound.matrix), fmax(size, root)));
  GLA_TRY(gla_with_number(call, &bound, GLA_PLUS, bound, underflow));
  GLA_TRY(gla_array_map2(call, &errors, GLA_DIVIDE, errors, bound));
  GLA_TRY(gla_reduce_to_number(call, &error, GLA_LARGEST_MODULUS, errors));
  return error <= 16 * root * epsilon ? GLA_OK
                                      : GLA_FALL_BACK("the library's LU factors failed a check");
}
