// SPDX-License-Identifier: GPL-3.0-or-later
// a * b, for every pair of kinds.
#include "core/operators/operands.h"
#include "core/operators/operators.h"
#include "core/operators/triangle.h"
#include "core/reorder/reorder.h"

gla_matrix gla_transpose(gla_matrix a, bool conjugate) {
  return gla_transposed(conjugate ? gla_conjugated(a) : a);
}

static bool either_is(gla_kind kind, gla_matrix a, gla_matrix b) {
  return a.kind == kind || b.kind == kind;
}

static gla_status multiply(gla_call *call, gla_matrix *out, gla_matrix *a, gla_part a_part,
                           gla_matrix *b, gla_part b_part) {
  const bool has_scalar = gla_is_scalar(*a) || gla_is_scalar(*b);
  if (!has_scalar && a->cols != b->rows)
    return gla_check_operands(*a, *b, a->cols, b->rows);
  if (!has_scalar && a->kind == GLA_KIND_DENSE && b->kind == GLA_KIND_DENSE)
    return gla_dense_product(call, out, *a, a_part, *b, b_part);

  GLA_TRY(gla_take_part(call, a, a_part));
  GLA_TRY(gla_take_part(call, b, b_part));
  const bool has_permutation = either_is(GLA_KIND_PERMUTATION, *a, *b);
  const bool has_sparse = either_is(GLA_KIND_SPARSE, *a, *b);
  if (has_scalar) // Octave makes a permutation sparse against a sparse scalar
    return has_permutation && has_sparse
               ? GLA_FALL_BACK(
                     "a permutation matrix is multiplied by a sparse scalar; try full (S)")
               : gla_scale(call, out, GLA_MULTIPLY, *a, *b);
  if (has_permutation)
    return gla_permutation_product(call, out, *a, *b);
  if (either_is(GLA_KIND_DIAGONAL, *a, *b))
    return gla_scale(call, out, GLA_MULTIPLY, *a, *b);
  if (!has_sparse) // taking a part has made both dense
    return gla_dense_product(call, out, *a, gla_whole, *b, gla_whole);
  GLA_TRY(gla_require_sparse_arithmetic(call, *a, *b));
  return gla_sparse_product(call, out, *a, *b);
}

gla_status gla_multiply(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  return multiply(call, out, &a, gla_whole, &b, gla_whole);
}

gla_status gla_multiply_parts(gla_call *call, gla_matrix *out, gla_matrix *a, gla_part a_part,
                              gla_matrix *b, gla_part b_part) {
  const bool has_scalar = gla_is_scalar(*a) || gla_is_scalar(*b);
  GLA_TRY(gla_check_operands(*a, *b, a->cols, has_scalar ? a->cols : b->rows));
  return multiply(call, out, a, a_part, b, b_part);
}
