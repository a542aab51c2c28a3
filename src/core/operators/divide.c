// SPDX-License-Identifier: GPL-3.0-or-later
// From the operands of gputrsm, \ and / to a substitution: finding the triangle and judging it.
#include "core/operators/operators.h"
#include "core/operators/triangle.h"

#include <float.h>
#include <inttypes.h>
#include <stddef.h>

// A sparse solution is computed dense, which is worth it up to this many entries.
enum { MOST_DENSE_ENTRIES = 1 << 27 };

static double epsilon(gla_type type) {
  return gla_is_single(type) ? FLT_EPSILON : DBL_EPSILON;
}

// The triangle's shape is lower or upper, or full if there is no triangle to be found.
static gla_status find_triangle(gla_call *call, gla_masked *t, gla_matrix a, gla_part part,
                                gla_type type) {
  if (a.kind == GLA_KIND_DENSE) {
    GLA_TRY(gla_mask(call, t, a, part, type));
  } else {
    GLA_TRY(gla_make_sparse(call, &a));
    GLA_TRY(gla_find_shape(call, &a));
    GLA_TRY(gla_take_part(call, &a, part));
    *t = (gla_masked){a, false};
  }
  if (t->matrix.shape == GLA_DIAGONAL)
    t->matrix.shape = GLA_LOWER;
  return GLA_OK;
}

// Sets the call's warning from the diagonal, or from an estimate if `rcond` asks for one.
static gla_status warn_if_singular(gla_call *call, double *rcond, gla_masked t, gla_type type) {
  gla_diagonal_range diagonal;
  GLA_TRY(gla_measure_diagonal(call, &diagonal, t));
  if (diagonal.smallest == 0) {
    call->warning = GLA_SINGULAR;
    if (rcond)
      *rcond = 0;
    return GLA_OK;
  }
  call->rcond = diagonal.smallest / diagonal.largest;
  if (rcond) {
    GLA_TRY(gla_estimate_rcond(call, rcond, t, NULL));
    call->rcond = *rcond;
  }
  if (call->rcond < epsilon(type))
    call->warning = GLA_NEARLY_SINGULAR;
  return GLA_OK;
}

static bool too_sparse_to_expand(const gla_call *call, gla_matrix a, gla_matrix b) {
  return a.kind != GLA_KIND_DENSE && b.kind == GLA_KIND_SPARSE &&
         (call->backend == call->host || (double)b.rows * (double)b.cols > MOST_DENSE_ENTRIES);
}

static gla_matrix as_asked(gla_matrix a, gla_solve_options options) {
  a = options.transpose ? gla_transposed(a) : a;
  return options.conjugate ? gla_conjugated(a) : a;
}

gla_status gla_pose_system(gla_call *call, gla_system *system, double *rcond, gla_matrix a,
                           gla_matrix b, gla_solve_options options) {
  if (a.rows != a.cols)
    return GLA_FAIL(GLA_NONCONFORMANT, "A must be square, not %" PRId64 "x%" PRId64, a.rows,
                    a.cols);
  const int64_t equations = options.right ? b.cols : b.rows;
  GLA_TRY(gla_check_operands(a, b, gla_is_scalar(a) ? equations : a.rows, equations));
  *system = (gla_system){.b = b, .type = gla_common_type(a.type, b.type), .right = options.right};
  gla_masked *t = &system->triangle;
  GLA_TRY(find_triangle(call, t, a, options.part, system->type));
  if (t->matrix.shape == GLA_FULL)
    return GLA_FAIL(GLA_NOT_TRIANGULAR,
                    "A is not triangular; name the part to use, such as \"lower\" or \"upper\"");
  GLA_TRY(warn_if_singular(call, rcond, *t, system->type));
  t->matrix = as_asked(t->matrix, options);

  // The operators answer a singular system by least squares.
  const bool regular = call->warning != GLA_SINGULAR;
  if (gla_is_scalar(a) || (regular && a.kind == GLA_KIND_DIAGONAL && !options.part.unit)) {
    GLA_TRY(gla_take_part(call, &a, options.part));
    system->divisor = as_asked(a, options);
    system->for_operator = true;
  } else if (regular && too_sparse_to_expand(call, a, b)) {
    system->divisor = t->matrix;
    system->for_operator = true;
  }
  return GLA_OK;
}

gla_status gla_solve(gla_call *call, gla_matrix *x, const gla_system *system) {
  GLA_TRY(gla_substitute(call, x, system->triangle, system->b, system->right));
  GLA_TRY(gla_convert(call, x, system->type));
  if (system->triangle.matrix.kind == GLA_KIND_SPARSE && system->b.kind == GLA_KIND_SPARSE)
    GLA_TRY(gla_make_sparse(call, x));
  x->narrowable = gla_is_complex(x->type);
  return GLA_OK;
}

// With a condition estimate below eps, Octave warns and turns to other methods. The pivots are no
// guide to that: a smooth kernel's can be harmless while the matrix is singular.
static gla_status factor_if_definite(gla_call *call, gla_masked *l, gla_matrix a) {
  const gla_dense_ops *ops = call->backend->dense;
  const gla_dense view = gla_dense_view(a);
  bool hermitian = false;
  if (ops->is_hermitian)
    GLA_TRY(ops->is_hermitian(&view, &hermitian));
  if (!hermitian)
    return GLA_UNSUPPORTED;
  int64_t failed_pivot = 0;
  *l = (gla_masked){0};
  GLA_TRY(gla_cholesky(call, &l->matrix, &failed_pivot, a, GLA_LOWER));
  if (failed_pivot != 0)
    return GLA_UNSUPPORTED;
  double rcond = 0;
  GLA_TRY(gla_estimate_rcond(call, &rcond, *l, &a));
  return rcond >= epsilon(a.type) ? GLA_OK : GLA_UNSUPPORTED;
}

// A = L * L', so on the left L comes first, and on the right L'.
static gla_status solve_definite(gla_call *call, gla_matrix *x, gla_system system) {
  gla_masked l;
  GLA_TRY(factor_if_definite(call, &l, system.triangle.matrix));
  const gla_masked adjoint = gla_masked_adjoint(l);
  GLA_TRY(gla_substitute(call, &system.b, system.right ? adjoint : l, system.b, system.right));
  system.triangle = system.right ? l : adjoint;
  return gla_solve(call, x, &system);
}

gla_status gla_divide(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b, bool right) {
  if (a.rows != a.cols || gla_is_empty(a) || too_sparse_to_expand(call, a, b) ||
      gla_check_operands(a, b, a.rows, right ? b.cols : b.rows) != GLA_OK)
    return GLA_UNSUPPORTED;
  gla_system system = {.b = b, .type = gla_common_type(a.type, b.type), .right = right};
  GLA_TRY(find_triangle(call, &system.triangle, a, (gla_part){.automatic = true}, system.type));
  if (system.triangle.matrix.shape == GLA_FULL)
    return a.kind == GLA_KIND_DENSE ? solve_definite(call, x, system) : GLA_UNSUPPORTED;
  GLA_TRY(warn_if_singular(call, NULL, system.triangle, system.type));
  if (call->warning == GLA_SINGULAR)
    return GLA_UNSUPPORTED;
  if (a.kind == GLA_KIND_SPARSE) // Octave does not judge the condition of a sparse triangle
    call->warning = GLA_NO_WARNING;
  return gla_solve(call, x, &system);
}
