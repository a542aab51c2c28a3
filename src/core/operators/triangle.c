// SPDX-License-Identifier: GPL-3.0-or-later
// What dense and sparse triangles share.
#include "core/operators/triangle.h"

#include <math.h>

#include "core/direct/direct.h"
#include "core/solver/condition.h"

gla_status gla_take_part(gla_call *call, gla_matrix *a, gla_part part) {
  if (part.shape == GLA_FULL || (!part.unit && (a->shape & part.shape)))
    return GLA_OK;
  if (a->kind == GLA_KIND_SPARSE)
    return gla_sparse_triangle(call, a, *a, part.shape, part.unit);
  gla_masked masked;
  GLA_TRY(gla_make_dense(call, a));
  GLA_TRY(gla_mask(call, &masked, *a, part, a->type));
  return gla_write_out(call, a, masked, a->type);
}

gla_status gla_substitute(gla_call *call, gla_matrix *x, gla_masked t, gla_matrix b, bool right) {
  if (gla_is_empty(b))
    return gla_new_dense(call, x, gla_common_type(t.matrix.type, b.type), b.rows, b.cols);
  if (t.matrix.kind == GLA_KIND_DENSE)
    return gla_dense_substitute(call, x, t, b, right);
  GLA_TRY(gla_make_dense(call, &b));
  GLA_TRY(gla_convert(call, &b, gla_float_type(false, gla_is_complex(b.type))));
  bool is_done = false;
  t.matrix = gla_transposed_if(right, t.matrix);
  b = gla_transposed_if(right, b);
  GLA_TRY(gla_substitute_by_fronts(call, &is_done, x, t.matrix, b));
  if (!is_done)
    GLA_TRY(gla_sparse_substitute(call, x, t.matrix, b));
  *x = gla_transposed_if(right, *x);
  return GLA_OK;
}

static gla_status measure(gla_call *call, gla_diagonal_range *range, gla_matrix a) {
  const gla_backend *backend = call->backend;
  if (a.kind == GLA_KIND_DENSE) {
    const gla_dense diagonal = gla_dense_diagonal(gla_dense_view(a));
    return backend->dense->measure_diagonal(&diagonal, range);
  }
  if (backend->sparse->measure_diagonal) {
    const gla_csr stored = gla_csr_view(a);
    return backend->sparse->measure_diagonal(&stored, range);
  }
  gla_matrix column;
  GLA_TRY(gla_sparse_diagonal(call, &column, a));
  GLA_TRY(gla_convert(call, &column, gla_common_type(a.type, GLA_DOUBLE)));
  const gla_dense diagonal = gla_dense_view(column);
  return backend->dense->measure_diagonal(&diagonal, range);
}

gla_status gla_measure_diagonal(gla_call *call, gla_diagonal_range *range, gla_masked t) {
  gla_facts *facts = &t.matrix.storage->facts;
  if (t.unit || gla_is_empty(t.matrix)) {
    *range = (gla_diagonal_range){1, 1};
    return GLA_OK;
  }
  if (!facts->diagonal_measured) {
    GLA_TRY(measure(call, &facts->diagonal, t.matrix));
    facts->diagonal_measured = true;
  }
  *range = facts->diagonal;
  return GLA_OK;
}

static gla_status divide_by(gla_call *call, gla_matrix *x, const void *triangle, bool adjoint) {
  const gla_masked *t = triangle;
  return gla_substitute(call, x, adjoint ? gla_masked_adjoint(*t) : *t, *x, false);
}

static gla_status estimate(gla_call *call, double *rcond, gla_masked t, double enough) {
  return gla_estimate_rcond(call, rcond, t, (gla_inverse){divide_by, &t}, enough);
}

// Like Octave, L' \ b and b / L go by the condition of L as it is stored, so one estimate serves
// all.
static gla_status cached_estimate(gla_call *call, double *rcond, gla_masked t, gla_facts *facts) {
  t.matrix = gla_transposed_if(t.matrix.transposed, t.matrix);
  t.matrix.conjugate = false;
  const gla_type type = t.matrix.type;
  double *condition =
      &facts->triangle_conditions[t.matrix.shape == GLA_UPPER][t.unit][gla_is_single(type)];
  if (*condition != 0) {
    *rcond = 1 / *condition;
  } else if (call->warns_of_singularity()) {
    GLA_TRY(estimate(call, rcond, t, gla_epsilon(type)));
    *condition = 1 / *rcond;
  }
  return GLA_OK;
}

gla_status gla_warn_of_triangle(gla_call *call, double *rcond, gla_masked t, gla_matrix whole) {
  gla_diagonal_range diagonal;
  GLA_TRY(gla_measure_diagonal(call, &diagonal, t));
  // The diagonal's range bounds the condition, and is all that is asked of a sparse triangle.
  double found = diagonal.smallest == 0 ? 0 : fmin(diagonal.smallest / diagonal.largest, 1);
  if (diagonal.smallest != 0 && rcond)
    GLA_TRY(estimate(call, &found, t, 0));
  else if (diagonal.smallest != 0 && t.matrix.kind == GLA_KIND_DENSE && t.matrix.rows > 1)
    GLA_TRY(cached_estimate(call, &found, t, &whole.storage->facts));
  gla_warn_of_condition(call, found, t.matrix.type);
  if (rcond)
    *rcond = found;
  return GLA_OK;
}
