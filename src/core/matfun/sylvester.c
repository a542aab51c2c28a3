// SPDX-License-Identifier: GPL-3.0-or-later
// A * X + X * B = C. With A = U * S * U' and B = V * T * V', it becomes S * Y + Y * T = U' * C * V,
// and X = U * Y * V'.
#include <math.h>

#include "core/array/parts.h"
#include "core/matfun/matfun.h"
#include "core/solver/parts.h"
#include "gla/matfun.h"

// With S = [S11, 0; S21, S22]:  solve for Y1,  Y2 -= S21 * Y1,  solve for Y2.
// An upper S takes the same steps from the bottom, and T those of the transposed equation.
gla_status gla_triangular_sylvester(gla_call *call, gla_dense s, gla_dense t, gla_dense y,
                                    double least) {
  GLA_TRY(gla_poll());
  if ((s.shape == GLA_DIAGONAL && t.shape == GLA_DIAGONAL) ||
      gla_max(s.rows, t.rows) <= GLA_SYLVESTER_LEAF_ORDER)
    return call->backend->matfun->sylvester_leaf(&s, &t, &y, least);
  if (s.rows < t.rows)
    return gla_triangular_sylvester(call, gla_dense_transposed(t), gla_dense_transposed(s),
                                    gla_dense_transposed(y), least);

  const int64_t half = s.rows > GLA_TILE_ORDER ? gla_first_half(s.rows) : GLA_SYLVESTER_LEAF_ORDER;
  const bool upper = s.shape == GLA_UPPER;
  const int64_t at1 = upper ? half : 0;
  const int64_t at2 = upper ? 0 : half;
  const int64_t n1 = upper ? s.rows - half : half;
  const int64_t n2 = s.rows - n1;
  const gla_dense y1 = gla_dense_block(y, at1, 0, n1, y.cols);
  const gla_dense y2 = gla_dense_block(y, at2, 0, n2, y.cols);
  const gla_dense s21 = gla_dense_block(s, at2, at1, n2, n1);
  GLA_TRY(gla_triangular_sylvester(call, gla_dense_block(s, at1, at1, n1, n1), t, y1, least));
  if (s.shape != GLA_DIAGONAL)
    GLA_TRY(call->backend->dense->multiply(&y2, &s21, &y1, GLA_SUBTRACT));
  return gla_triangular_sylvester(call, gla_dense_block(s, at2, at2, n2, n2), t, y2, least);
}

// Also raises *largest to its largest modulus.
static gla_status triangle_view(gla_call *call, gla_dense *view, double *largest, gla_matrix t,
                                gla_type type) {
  GLA_TRY(gla_convert(call, &t, type));
  double modulus = 0;
  GLA_TRY(gla_reduce_to_number(call, &modulus, GLA_LARGEST_MODULUS, gla_array_of(t)));
  *largest = fmax(*largest, modulus);
  if (t.kind == GLA_KIND_DIAGONAL) {
    *view = gla_values_view(t);
    view->cols = view->rows;
    view->col_stride = 0;
    view->shape = GLA_DIAGONAL;
    return GLA_OK;
  }
  GLA_TRY(gla_find_shape(call, &t));
  *view = gla_dense_view(t);
  return t.shape == GLA_FULL ? GLA_FALL_BACK("a Schur form is not triangular") : GLA_OK;
}

// x = left * x * right, for an x of this call's own, and factors that may be the identity.
static gla_status change_bases(gla_call *call, gla_matrix *x, gla_matrix left, gla_matrix right) {
  for (int side = 0; side < 2; ++side) {
    const gla_matrix old = *x;
    if (!(side == 0 ? left : right).storage)
      continue;
    GLA_TRY(gla_dense_product(call, x, side == 0 ? left : old, gla_whole, side == 0 ? old : right,
                              gla_whole));
    gla_discard(call, old);
  }
  return GLA_OK;
}

static gla_schur_form form_of_b(const gla_sylvester_equation *equation) {
  if (!equation->b_is_a.holds)
    return equation->b;
  gla_schur_form b = equation->a;
  if (equation->b_is_a.transposed)
    b = (gla_schur_form){.u = gla_conjugated(b.u), .t = gla_transposed(b.t)};
  if (equation->b_is_a.conjugate)
    b = (gla_schur_form){.u = gla_conjugated(b.u), .t = gla_conjugated(b.t)};
  return b;
}

static gla_type type_of_form(gla_schur_form form) {
  return form.u.storage ? gla_common_type(form.u.type, form.t.type) : form.t.type;
}

static gla_status solve_once(gla_call *call, gla_matrix *x, const gla_sylvester_equation *equation,
                             gla_matrix c) {
  const gla_schur_form a = equation->a;
  const gla_schur_form b = form_of_b(equation);
  const gla_type type = gla_common_type(gla_common_type(type_of_form(a), type_of_form(b)), c.type);
  gla_dense s;
  gla_dense t;
  double largest = gla_realmin(type) / gla_epsilon(type);
  GLA_TRY(triangle_view(call, &s, &largest, a.t, type));
  GLA_TRY(triangle_view(call, &t, &largest, b.t, type));

  GLA_TRY(gla_new_dense(call, x, type, c.rows, c.cols));
  GLA_TRY(gla_copy(call, gla_dense_view(*x), gla_dense_view(c)));
  GLA_TRY(change_bases(call, x, gla_adjoint(a.u), b.u));
  GLA_TRY(gla_triangular_sylvester(call, s, t, gla_dense_view(*x), gla_epsilon(type) * largest));
  GLA_TRY(change_bases(call, x, a.u, gla_adjoint(b.u)));
  return equation->is_real ? gla_convert(call, x, gla_real_type(type)) : GLA_OK;
}

// X += the solution for C - A * X - X * B. Each entry of that residual errs relative to its own
// terms, and so shows the errors in small entries that a change of bases has made.
static gla_status refine(gla_call *call, gla_matrix *x, const gla_sylvester_equation *equation) {
  const struct gla_held *mark = call->held;
  gla_array sum = gla_array_of(equation->c);
  gla_matrix part;
  for (int side = 0; side < 2; ++side) {
    const gla_matrix given = equation->coefficients[side];
    GLA_TRY(gla_dense_product(call, &part, side == 0 ? given : *x, gla_whole,
                              side == 0 ? *x : given, gla_whole));
    GLA_TRY(gla_array_map2(call, &sum, GLA_MINUS, sum, gla_array_of(part)));
  }
  GLA_TRY(solve_once(call, &part, equation, sum.matrix));
  GLA_TRY(gla_array_map2(call, &sum, GLA_PLUS, gla_array_of(*x), gla_array_of(part)));
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, &sum.matrix));
  if (!(findings & GLA_NOT_FINITE))
    *x = sum.matrix;
  return gla_discard_all_but(call, mark, *x);
}

gla_status gla_solve_sylvester(gla_call *call, gla_matrix *x,
                               const gla_sylvester_equation *equation) {
  GLA_TRY(solve_once(call, x, equation, equation->c));
  return equation->a.is_graded || equation->b.is_graded ? refine(call, x, equation) : GLA_OK;
}

static gla_status as_numbers(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_narrow(call, a));
  GLA_TRY(gla_convert(call, a, gla_common_type(a->type, a->type)));
  return gla_make_dense(call, a);
}

static gla_status find_form(gla_call *call, gla_schur_form *form, gla_matrix a) {
  GLA_TRY(gla_require_finite(call, &a));
  GLA_TRY(gla_find_shape(call, &a));
  *form = (gla_schur_form){.t = a};
  if (a.shape != GLA_FULL)
    return GLA_OK;
  gla_matrix values;
  const gla_status status = gla_hermitian_eigen(call, &values, &form->u, a);
  form->is_missing = status == GLA_UNSUPPORTED;
  if (status != GLA_OK)
    return form->is_missing ? GLA_OK : status;
  form->t = gla_on_diagonal(values, a.rows, a.rows);
  return gla_is_graded(call, &form->is_graded, a, 0);
}

gla_status gla_prepare_sylvester(gla_call *call, gla_sylvester_equation *equation, gla_matrix a,
                                 gla_matrix b, gla_matrix c) {
  if (!call->backend->matfun || gla_is_empty(c) || a.rows != c.rows || a.cols != c.rows ||
      b.rows != c.cols || b.cols != c.cols)
    return GLA_FALL_BACK("the matrices are empty or do not conform, or there is no GPU");
  // As in Lyapunov's and Poisson's equations, where one decomposition serves both sides.
  *equation = (gla_sylvester_equation){
      .b_is_a = {a.storage == b.storage, a.transposed != b.transposed, a.conjugate != b.conjugate},
      .c = c};
  GLA_TRY(as_numbers(call, &equation->c));
  GLA_TRY(as_numbers(call, &a));
  GLA_TRY(find_form(call, &equation->a, a));
  equation->is_real = !gla_is_complex(a.type) && !gla_is_complex(equation->c.type);
  GLA_TRY(as_numbers(call, &b));
  equation->coefficients[0] = a;
  equation->coefficients[1] = b;
  if (equation->b_is_a.holds)
    return GLA_OK;
  equation->is_real &= !gla_is_complex(b.type);
  return find_form(call, &equation->b, b);
}
