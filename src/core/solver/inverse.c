// SPDX-License-Identifier: GPL-3.0-or-later
// The inverse and the condition of a square matrix.
#include <math.h>
#include <stddef.h>

#include "core/array/array.h"
#include "core/solver/factors.h"

static gla_status has_zero_on_diagonal(gla_call *call, bool *has_zero, gla_dense diagonal) {
  gla_diagonal_range range;
  GLA_TRY(call->backend->dense->measure_diagonal(&diagonal, &range));
  *has_zero = range.smallest == 0;
  return GLA_OK;
}

// A triangle is its own factor. Its estimate is left to the caller.
static gla_status as_factors(gla_call *call, gla_factors *f, gla_masked t) {
  *f = (gla_factors){.type = t.matrix.type, .count = 1, .steps = {{t, true}}};
  if (t.matrix.shape == GLA_DIAGONAL)
    f->steps[0].by.matrix.shape = GLA_LOWER;
  GLA_TRY(gla_require_finite(call, &t.matrix));
  return has_zero_on_diagonal(call, &f->is_singular, gla_dense_diagonal(gla_masked_view(t)));
}

gla_status gla_factorize_square(gla_call *call, gla_factors *f, gla_matrix *rcond, gla_matrix a,
                                gla_shape declared) {
  const gla_type type = gla_common_type(a.type, a.type);
  gla_masked part;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_mask(call, &part, a, (gla_part){declared, false, declared == GLA_FULL}, type));
  const bool is_triangle = part.matrix.shape != GLA_FULL;
  GLA_TRY(is_triangle ? as_factors(call, f, part)
                      : gla_factorize(call, f, a, gla_is_single(type), true));
  if (!f->is_singular && (rcond || is_triangle))
    GLA_TRY(gla_estimate_from_factors(call, f, part, rcond ? 0 : gla_epsilon(type)));
  return rcond ? gla_new_number(call, rcond, gla_real_type(type), f->rcond) : GLA_OK;
}

gla_status gla_rcond(gla_call *call, gla_matrix *rcond, gla_matrix a, gla_shape declared) {
  gla_factors f;
  GLA_TRY(gla_require_square(call, a));
  return gla_factorize_square(call, &f, rcond, a, declared);
}

static gla_status invert_triangle(gla_call *call, gla_matrix *out, gla_masked t) {
  gla_matrix x;
  GLA_TRY(gla_new_identity(call, &x, t.matrix.type, t.matrix.rows));
  GLA_TRY(gla_dense_substitute(call, &x, t, x, false));
  x.shape = t.matrix.shape;
  GLA_TRY(gla_write_out(call, out, (gla_masked){x, false}, x.type)); // or some zeros would be -0
  gla_discard(call, x);
  return GLA_OK;
}

// inv (L * L') = inv (L)' * inv (L), which as such a product is exactly Hermitian.
static gla_status invert_product(gla_call *call, gla_matrix *out, gla_masked l) {
  gla_matrix y;
  GLA_TRY(invert_triangle(call, &y, l));
  return gla_dense_product(call, out, gla_adjoint(y), gla_whole, y, gla_whole);
}

static gla_status invert_factors(gla_call *call, gla_matrix *out, const gla_factors *f,
                                 int64_t order) {
  if (f->rcond == 0) {
    const gla_recipe infinite = {.type = gla_real_type(f->type), .constant = INFINITY};
    return gla_create(call, out, infinite, order, order);
  }
  const gla_step first = f->steps[0];
  if (first.divides)
    return (f->count == 1 ? invert_triangle : invert_product)(call, out, first.by);
  // inv (A) = U \ (L \ P), in place in a full copy of P.
  *out = first.by.matrix;
  GLA_TRY(gla_make_dense(call, out));
  GLA_TRY(gla_convert(call, out, f->type));
  GLA_TRY(gla_solve_in_place(call->backend->dense, gla_masked_view(f->steps[1].by),
                             gla_dense_view(*out)));
  return gla_solve_in_place(call->backend->dense, gla_masked_view(f->steps[2].by),
                            gla_dense_view(*out));
}

gla_status gla_invert_by_factors(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                                 gla_shape declared) {
  gla_factors f;
  GLA_TRY(gla_factorize_square(call, &f, rcond, a, declared));
  if (!rcond)
    gla_warn_of_condition(call, f.rcond, f.type);
  return invert_factors(call, out, &f, a.rows);
}

// What a zero on the diagonal leads to differs between versions of Octave.
static gla_status invert_diagonal(gla_call *call, gla_matrix *out, gla_matrix d) {
  bool has_zero = false;
  GLA_TRY(gla_to_backend(call, &d));
  GLA_TRY(has_zero_on_diagonal(call, &has_zero, gla_values_view(d)));
  return has_zero ? GLA_FALL_BACK("the diagonal matrix is singular")
                  : gla_divide_identity(call, out, d);
}

gla_status gla_invert(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                      gla_shape declared) {
  GLA_TRY(gla_require_square(call, a));
  if (a.type == GLA_LOGICAL || gla_is_scalar(a))
    return GLA_FALL_BACK("the matrix is logical or a scalar");
  if (rcond && a.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the second output needs a full matrix; use full (A)");
  if (a.kind == GLA_KIND_DIAGONAL)
    return invert_diagonal(call, out, a);
  *out = gla_transposed(a);
  if (a.kind == GLA_KIND_PERMUTATION)
    return GLA_OK;
  return gla_invert_by_factors(call, out, rcond, a, declared);
}

gla_status gla_invert_from_cholesky(gla_call *call, gla_matrix *out, gla_matrix r) {
  GLA_TRY(gla_require_square(call, r));
  gla_masked upper;
  gla_factors f;
  GLA_TRY(gla_make_dense(call, &r));
  GLA_TRY(
      gla_mask(call, &upper, r, (gla_part){.shape = GLA_UPPER}, gla_common_type(r.type, r.type)));
  GLA_TRY(as_factors(call, &f, upper));
  return f.is_singular ? GLA_FALL_BACK("the factor is singular")
                       : invert_product(call, out, gla_masked_adjoint(upper));
}

gla_status gla_invert_definite(gla_call *call, gla_matrix *out, gla_matrix a) {
  GLA_TRY(gla_require_square(call, a));
  gla_matrix r;
  int64_t failed_pivot = 0;
  GLA_TRY(gla_cholesky(call, &r, &failed_pivot, a, GLA_UPPER));
  return failed_pivot == 0 ? gla_invert_from_cholesky(call, out, r)
                           : GLA_FALL_BACK("the matrix is not positive definite");
}
