// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/standard_problem.h"

#include <math.h>
#include <stdlib.h>

#include "core/pages/pages.h"
#include "core/reorder/reorder.h"
#include "core/solver/factors.h"

typedef struct column_norms {
  const double *of;
  double largest;
  bool is_graded;
} column_norms;

static gla_status measure_columns(gla_call *call, column_norms *norms, gla_matrix a) {
  *norms = (column_norms){0};
  GLA_TRY(gla_column_norms(call, &norms->of, a));
  for (int64_t j = 0; j < a.cols; ++j)
    norms->largest = fmax(norms->largest, norms->of[j]);
  for (int64_t j = 0; j < a.cols; ++j)
    norms->is_graded |= norms->of[j] > 0 && norms->of[j] < norms->largest / GLA_HARMLESS_SPREAD;
  return GLA_OK;
}

// Gives the Hermitian part of `a`, if the rest is within rows * eps of the norm, and else a matrix
// without storage. The small columns of a graded matrix are held to their own norms.
static gla_status hermitian_part(gla_call *call, gla_matrix *part, gla_pair_form *form,
                                 gla_matrix a) {
  column_norms norms, rest;
  GLA_TRY(measure_columns(call, &norms, a));
  form->is_graded |= norms.is_graded;
  GLA_TRY(gla_multiple_of(call, part, -0.5, gla_adjoint(a), a.type));
  GLA_TRY(gla_add_multiple(call, gla_values_view(*part), true, 0.5, 0, gla_values_view(a)));
  GLA_TRY(measure_columns(call, &rest, *part));
  const double epsilon = gla_epsilon(a.type);
  for (int64_t j = 0; j < a.cols; ++j) {
    if (rest.of[j] >
        (double)a.rows * epsilon * fmin(norms.largest, GLA_HARMLESS_SPREAD * norms.of[j])) {
      *part = (gla_matrix){0};
      GLA_TRY(measure_columns(call, &norms, gla_transposed(a)));
      form->is_graded |= norms.is_graded;
      return GLA_OK;
    }
  }
  if (rest.largest == 0) {
    *part = a;
    return GLA_OK;
  }
  form->asymmetry += rest.largest / (epsilon * norms.largest);
  GLA_TRY(gla_combine_factors(call, part, (const double complex[]){1, -1},
                              (const gla_matrix[]){a, *part}));
  const gla_dense view = gla_dense_view(*part);
  return call->backend->dense->mirror(&view, true);
}

static gla_status diagonal_on_host(gla_call *call, const double **diagonal, gla_matrix a) {
  gla_matrix column;
  GLA_TRY(gla_new_dense(call, &column, GLA_DOUBLE, a.rows, 1));
  GLA_TRY(gla_copy(call, gla_dense_view(column), gla_dense_diagonal(gla_dense_view(a))));
  GLA_TRY(gla_to_host(call, &column));
  *diagonal = gla_values_view(column).data;
  return GLA_OK;
}

// The CPU back end has Cholesky factors only among the page functions.
static gla_status try_cholesky(gla_call *call, bool *is_definite, gla_matrix *l, gla_matrix a) {
  gla_array factor, failure;
  double failed_pivot = 0;
  GLA_TRY(gla_page_cholesky(call, &factor, &failure, gla_array_of(a), GLA_LOWER));
  GLA_TRY(gla_read_number(call, &failed_pivot, failure.matrix));
  *is_definite = failed_pivot == 0;
  *l = factor.matrix;
  l->shape = GLA_LOWER;
  return GLA_OK;
}

// Makes pair[i] the B of the problem, if it is definite and better conditioned than the last.
static gla_status consider_as_definite(gla_call *call, gla_pair_problem *r, gla_matrix b, int i) {
  const double *diagonal = NULL;
  GLA_TRY(diagonal_on_host(call, &diagonal, b));
  const double sign = diagonal[0] < 0 ? -1 : 1;
  GLA_TRY(gla_multiple_of(call, &b, sign, b, b.type));
  bool is_definite = false;
  gla_matrix l;
  GLA_TRY(try_cholesky(call, &is_definite, &l, b));
  if (!is_definite)
    return GLA_OK;
  gla_factors f = {
      .type = b.type,
      .count = 2,
      .steps = {gla_dividing(l, GLA_LOWER, false), gla_dividing(gla_adjoint(l), GLA_UPPER, false)}};
  GLA_TRY(gla_estimate_from_factors(call, &f, (gla_masked){b, false}, 0));
  if (gla_is_nearly_singular(f.rcond, f.type) ||
      (r->l.matrix.storage && 1 / f.rcond >= r->form->growth))
    return GLA_OK;
  r->definite = i;
  r->l = (gla_masked){l, false};
  r->form->growth = 1 / f.rcond;
  r->sign = sign;
  return GLA_OK;
}

typedef struct sized_column {
  double size;
  int64_t number;
} sized_column;

static int by_size(const void *left, const void *right) {
  const sized_column *a = left, *b = right;
  return a->size != b->size      ? (a->size > b->size) - (a->size < b->size)
         : a->number < b->number ? -1
                                 : 1;
}

// L \ A adds each row of A to later ones, so the small rows of a graded A must come first.
static gla_status put_smallest_first(gla_call *call, gla_pair_problem *r, gla_matrix parts[2]) {
  const int64_t n = parts[0].rows;
  const double *norms[2];
  void *room = NULL;
  for (int i = 0; i < 2; ++i)
    GLA_TRY(gla_column_norms(call, &norms[i], parts[i]));
  GLA_TRY(gla_new_host_scratch(call, &room, n, sizeof(sized_column)));
  sized_column *const columns = room;
  for (int64_t j = 0; j < n; ++j)
    columns[j] = (sized_column){norms[1 - r->definite][j] / norms[r->definite][j], j};
  qsort(columns, (size_t)n, sizeof *columns, by_size);
  GLA_TRY_ON(call, call->host, gla_new_permutation(call, &r->p, n));
  for (int64_t j = 0; j < n; ++j)
    ((int64_t *)gla_positions_view(r->p).data)[j] = columns[j].number;
  for (int i = 0; i < 2; ++i) {
    GLA_TRY(gla_permutation_product(call, &parts[i], r->p, parts[i]));
    GLA_TRY(gla_permutation_product(call, &parts[i], parts[i], gla_transposed(r->p)));
  }
  r->l.matrix.storage = NULL;
  return consider_as_definite(call, r, parts[r->definite], r->definite);
}

static gla_status normalize(gla_call *call, gla_pair_problem *r, const gla_matrix factors[2]) {
  bool is_complex = false, in_single = true;
  for (int i = 0; i < 2; ++i) {
    r->pair[i] = factors[i];
    if (gla_is_identity(factors[i]))
      continue;
    if (call->backend == call->host)
      GLA_TRY(gla_prefer_host_copy(call, &r->pair[i]));
    GLA_TRY(gla_make_dense(call, &r->pair[i]));
    GLA_TRY(gla_narrow(call, &r->pair[i]));
    is_complex |= gla_is_complex(r->pair[i].type);
    in_single &= gla_is_single(r->pair[i].type);
  }
  for (int i = 0; i < 2 && !gla_is_identity(factors[i]); ++i)
    GLA_TRY(gla_multiple_of(call, &r->pair[i], 1 / r->form->scales[i], r->pair[i],
                            gla_float_type(in_single, is_complex)));
  return GLA_OK;
}

gla_status gla_find_standard_problem(gla_call *call, gla_pair_problem *r,
                                     const gla_matrix factors[2], bool triangular) {
  gla_matrix parts[2] = {0};
  GLA_TRY(normalize(call, r, factors));
  const int count = gla_is_identity(r->pair[1]) ? 1 : 2;
  for (int i = 0; i < count; ++i)
    GLA_TRY(hermitian_part(call, &parts[i], r->form, r->pair[i]));
  if (triangular || !parts[0].storage || !parts[count - 1].storage)
    return GLA_OK;
  if (count == 1) {
    r->c = parts[0];
    r->is_c_graded = r->form->is_graded;
    return GLA_OK;
  }
  for (int i = 0; i < 2; ++i)
    GLA_TRY(consider_as_definite(call, r, parts[i], i));
  if (r->l.matrix.storage && r->form->is_graded)
    GLA_TRY(put_smallest_first(call, r, parts));
  if (!r->l.matrix.storage)
    return GLA_OK;
  column_norms norms;
  GLA_TRY(gla_divide_on_both_sides(call, &r->c, r->l, parts[1 - r->definite]));
  GLA_TRY(measure_columns(call, &norms, r->c));
  r->is_c_graded = norms.is_graded;
  return GLA_OK;
}

gla_status gla_take_eigenvectors(gla_call *call, gla_pair_problem *r) {
  gla_pair_form *const form = r->form;
  const int64_t n = r->c.rows;
  const gla_recipe ones = {.type = r->values.type, .constant = 1};
  GLA_TRY(gla_create(call, &form->values, ones, n, 2));
  GLA_TRY(gla_to_backend(call, &r->values));
  GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(form->values), 0, 1 - r->definite, n, 1),
                   gla_dense_view(r->values)));
  form->right = r->vectors;
  if (!r->l.matrix.storage)
    return GLA_OK;
  const double *pivots = NULL;
  GLA_TRY(diagonal_on_host(call, &pivots, r->l.matrix));
  for (int64_t i = 0; i < n; ++i)
    form->log_modulus += 2 * log(pivots[i]);
  form->scales[r->definite] *= r->sign;
  GLA_TRY(gla_dense_substitute(call, &form->right, gla_masked_adjoint(r->l), r->vectors, false));
  return r->p.storage
             ? gla_permutation_product(call, &form->right, gla_transposed(r->p), form->right)
             : GLA_OK;
}
