// SPDX-License-Identifier: GPL-3.0-or-later
// a \ b and b / a, for every pair of kinds.
#include "core/direct/direct.h"
#include "core/operators/operands.h"
#include "core/operators/operators.h"
#include "core/operators/triangle.h"
#include "core/reorder/reorder.h"
#include "core/solver/solver.h"

#include <inttypes.h>
#include <stddef.h>

// A sparse solution is computed dense, which is worth it up to this many entries.
enum { MOST_DENSE_ENTRIES = 1 << 27 };

typedef struct division {
  gla_masked divisor;
  gla_matrix b;
  gla_type type; // of the solution
  bool right;
  bool is_declared; // the user named the divisor's triangle; the rest need not be zero
  bool is_triangle; // the divisor's shape has been found or named, and its diagonal looked at
} division;

// Gives `t` the shape lower or upper, or leaves it full if `a` has no triangle.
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

static gla_status solve_triangular(gla_call *call, gla_matrix *x, division d) {
  GLA_TRY(gla_substitute(call, x, d.divisor, d.b, d.right));
  if (x->type != d.type)
    GLA_TRY(gla_convert(call, x, d.type));
  if (gla_is_sparse(d.divisor.matrix) && gla_is_sparse(d.b))
    GLA_TRY(gla_make_sparse(call, x));
  return GLA_OK;
}

static gla_status solve_sparse(gla_call *call, gla_matrix *x, gla_matrix a, division d) {
  GLA_TRY(
      gla_direct_solve(call, x, gla_transposed_if(d.right, a), gla_transposed_if(d.right, d.b)));
  *x = gla_transposed_if(d.right, *x);
  return d.b.kind == GLA_KIND_SPARSE ? gla_make_sparse(call, x) : GLA_OK;
}

// X * A = B is A.' * X.' = B.'.
static gla_status solve_full(gla_call *call, gla_matrix *x, gla_matrix a, division d) {
  if (gla_is_sparse(a))
    return a.rows == a.cols && a.rows > 0
               ? GLA_FALL_BACK("the sparse triangle has a zero on its diagonal")
               : GLA_FALL_BACK("the sparse matrix is empty or not square; try full (A)");
  if (d.is_declared)
    GLA_TRY(gla_dense_triangle(call, &a, a, a.shape, 0));
  GLA_TRY(gla_solve(call, x, gla_transposed_if(d.right, a), gla_transposed_if(d.right, d.b)));
  *x = gla_transposed_if(d.right, *x);
  return GLA_OK;
}

// A dense or sparse divisor of unknown shape. To Octave, a singular triangle is a full matrix.
static gla_status solve_any(gla_call *call, gla_matrix *x, division d) {
  gla_matrix a = d.divisor.matrix;
  if (a.rows != a.cols || gla_is_empty(a))
    return solve_full(call, x, a, d);
  if (a.kind == GLA_KIND_DENSE && a.shape == GLA_FULL)
    GLA_TRY(gla_find_shape(call, &a));
  if (a.kind == GLA_KIND_DENSE && a.shape == GLA_FULL)
    return solve_full(call, x, a, d);
  GLA_TRY(find_triangle(call, &d.divisor, a, gla_any_triangle, d.type));
  if (d.divisor.matrix.shape == GLA_FULL)
    return solve_sparse(call, x, a, d);
  gla_diagonal_range diagonal;
  GLA_TRY(gla_measure_diagonal(call, &diagonal, d.divisor));
  if (diagonal.smallest == 0)
    return solve_full(call, x, a, d);
  if (!gla_is_sparse(a)) // Octave does not estimate the condition of a sparse triangle
    GLA_TRY(gla_warn_of_triangle(call, NULL, d.divisor, a));
  return solve_triangular(call, x, d);
}

// Octave's own solver keeps the solution sparse throughout, but cannot give Inf for a zero pivot.
static bool is_better_kept_sparse(const gla_call *call, division d) {
  return gla_is_sparse(d.divisor.matrix) && gla_is_sparse(d.b) && call->warning != GLA_SINGULAR &&
         (call->backend == call->host || (double)d.b.rows * (double)d.b.cols > MOST_DENSE_ENTRIES);
}

static gla_status scale(gla_call *call, gla_matrix *x, division d) {
  return d.right ? gla_scale(call, x, GLA_RIGHT_DIVIDE, d.b, d.divisor.matrix)
                 : gla_scale(call, x, GLA_LEFT_DIVIDE, d.divisor.matrix, d.b);
}

static gla_status divide(gla_call *call, gla_matrix *x, division d) {
  const gla_matrix a = d.divisor.matrix;
  if (gla_is_scalar(a))
    return scale(call, x, d);
  if (d.right ? d.b.cols != a.cols : d.b.rows != a.rows)
    return GLA_FALL_BACK("the sizes do not agree");
  if (a.kind == GLA_KIND_PERMUTATION) // its inverse is its transpose
    return d.right ? gla_multiply(call, x, d.b, gla_transposed(a))
                   : gla_multiply(call, x, gla_transposed(a), d.b);
  if (d.b.kind == GLA_KIND_PERMUTATION)
    GLA_TRY(gla_make_dense(call, &d.b));
  if (a.kind == GLA_KIND_DIAGONAL)
    return scale(call, x, d);
  if (is_better_kept_sparse(call, d))
    return GLA_FALL_BACK("the sparse solution is too large to compute as a full one; solve for "
                         "fewer columns at a time");
  return d.is_triangle ? solve_triangular(call, x, d) : solve_any(call, x, d);
}

gla_status gla_divide(gla_call *call, gla_matrix *x, gla_matrix a, gla_shape declared, gla_matrix b,
                      bool right) {
  const bool is_declared = declared != GLA_FULL && a.kind == GLA_KIND_DENSE;
  if (is_declared)
    a.shape = declared;
  const gla_type type = gla_common_type(a.type, b.type);
  if ((gla_is_sparse(a) || gla_is_sparse(b)) && gla_is_single(type))
    return GLA_FALL_BACK("one operand is sparse and another single; try double (A)");
  return divide(
      call, x,
      (division){.divisor = {a}, .b = b, .type = type, .right = right, .is_declared = is_declared});
}

static gla_status check_system(gla_matrix a, gla_matrix b, bool right) {
  if (a.rows != a.cols)
    return GLA_FAIL(GLA_NONCONFORMANT, "A must be square, not %" PRId64 "x%" PRId64, a.rows,
                    a.cols);
  const int64_t equations = right ? b.cols : b.rows;
  return gla_check_operands(a, b, gla_is_scalar(a) ? equations : a.rows, equations);
}

gla_status gla_divide_by_part(gla_call *call, gla_matrix *x, gla_matrix *rcond, gla_matrix *a,
                              gla_matrix b, gla_solve_options options) {
  GLA_TRY(check_system(*a, b, options.right));
  division d = {.b = b,
                .type = gla_common_type(a->type, b.type),
                .right = options.right,
                .is_triangle = true};
  GLA_TRY(find_triangle(call, &d.divisor, *a, options.part, d.type));
  if (d.divisor.matrix.shape == GLA_FULL)
    return GLA_FAIL(GLA_NOT_TRIANGULAR,
                    "A is not triangular; name the part to use, such as \"lower\" or \"upper\"");
  double estimate = 0;
  GLA_TRY(gla_warn_of_triangle(call, rcond ? &estimate : NULL, d.divisor, *a));
  if (rcond)
    GLA_TRY(gla_new_number(call, rcond, gla_real_type(d.type), estimate));

  // A zero on a diagonal matrix would scale by 0, where a substitution gives Inf.
  if (gla_is_scalar(*a) ||
      (a->kind == GLA_KIND_DIAGONAL && !options.part.unit && call->warning != GLA_SINGULAR)) {
    GLA_TRY(gla_take_part(call, a, options.part));
    d.divisor = (gla_masked){*a, false};
  }
  *a = gla_transposed_if(options.transpose, d.divisor.matrix);
  *a = options.conjugate ? gla_conjugated(*a) : *a;
  d.divisor.matrix = *a;
  return divide(call, x, d);
}
