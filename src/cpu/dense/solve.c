// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the solve on the host, the measures of a triangle, and the family's table.
#include "cpu/dense/dense.h"

#include <math.h>
#include <stddef.h>

#include "cpu/dense/blas.h"
#include "cpu/entries.h"
#include "cpu/memory.h"

static double modulus(double complex x) {
  return cimag(x) == 0 ? fabs(creal(x)) : cabs(x);
}

static gla_status measure_diagonal(const gla_dense *column, gla_diagonal_range *range) {
  *range = (gla_diagonal_range){INFINITY, 0};
  for (int64_t row = 0; row < column->rows; ++row) {
    const double size = modulus(gla_get(column, row, 0));
    range->smallest = size < range->smallest ? size : range->smallest;
    range->largest = size > range->largest ? size : range->largest;
  }
  return GLA_OK;
}

static gla_status norm1(const gla_dense *a, double factor, double *norm) {
  *norm = 0;
  for (int64_t col = 0; col < a->cols; ++col) {
    const int64_t last = a->shape & GLA_UPPER ? gla_min(col + 1, a->rows) : a->rows;
    double sum = 0;
    for (int64_t row = a->shape & GLA_LOWER ? col : 0; row < last; ++row)
      sum += a->unit && row == col ? factor : modulus(factor * gla_get(a, row, col));
    *norm = isnan(sum) || sum > *norm ? sum : *norm;
  }
  return GLA_OK;
}

// Optimised BLAS libraries multiply by the pivots' reciprocals, which may overflow or underflow.
static bool reciprocals_are_safe(const gla_dense *t) {
  const double limit = gla_is_single(t->type) ? 0x1p120 : 0x1p1000;
  const gla_dense diagonal = gla_dense_diagonal(*t);
  gla_diagonal_range range;
  measure_diagonal(&diagonal, &range);
  return t->unit || (range.smallest > 1 / limit && range.largest < limit);
}

static double complex quotient(double complex x, double complex pivot) {
  return cimag(pivot) == 0 ? x / creal(pivot) : x / pivot;
}

static gla_status solve_by_division(const gla_dense *t, const gla_dense *x) {
  for (int64_t step = 0; step < t->rows; ++step) {
    const int64_t row = t->shape == GLA_UPPER ? t->rows - 1 - step : step;
    const int64_t first_solved = t->shape == GLA_UPPER ? row + 1 : 0;
    const gla_dense unknowns = gla_dense_block(*x, row, 0, 1, x->cols);
    const gla_dense terms = gla_dense_block(*t, row, first_solved, 1, step);
    const gla_dense solved = gla_dense_block(*x, first_solved, 0, step, x->cols);
    if (step > 0)
      GLA_TRY(gla_cpu_multiply(&unknowns, &terms, &solved, GLA_SUBTRACT));
    const double complex pivot = gla_conjugate_if(t->conjugate, gla_get(t, row, row));
    for (int64_t col = 0; col < x->cols; ++col)
      gla_set(x, row, col, quotient(gla_get(x, row, col), pivot));
  }
  return GLA_OK;
}

static gla_status solve_leaf(const gla_dense *t, const gla_dense *x, const gla_dense *b) {
  GLA_TRY(gla_blas_check_size(x));
  if (b->data != x->data)
    GLA_TRY(gla_cpu_copy(x, b));
  if (!reciprocals_are_safe(t))
    return solve_by_division(t, x);
  if (gla_blas_can_read(x->row_stride == 1 ? *t : gla_dense_transposed(*t))) {
    gla_blas_trsm(*t, *x);
    return GLA_OK;
  }
  const int64_t bytes = t->rows * t->cols * gla_type_size(t->type);
  void *room = NULL;
  GLA_TRY(gla_cpu_memory.allocate(&room, bytes, sizeof(double)));
  gla_dense plain = *t;
  const gla_status status = gla_cpu_pack(&plain, room);
  plain.shape = t->shape;
  if (status == GLA_OK)
    gla_blas_trsm(plain, *x);
  gla_cpu_memory.release(room, bytes, sizeof(double));
  return status;
}

static int64_t leaf_order(int64_t right_hand_sides) {
  return right_hand_sides == 1 ? GLA_TILE_ORDER : 4 * GLA_TILE_ORDER;
}

const gla_dense_ops gla_cpu_dense = {
    .copy = gla_cpu_copy,
    .scatter = gla_cpu_scatter,
    .survey = gla_cpu_survey,
    .random = gla_cpu_random,
    .multiply = gla_cpu_multiply,
    .mirror = gla_cpu_mirror,
    .leaf_order = leaf_order,
    .solve_leaf = solve_leaf,
    .measure_diagonal = measure_diagonal,
    .norm1 = norm1,
};
