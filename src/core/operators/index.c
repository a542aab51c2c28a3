// SPDX-License-Identifier: GPL-3.0-or-later
// a(subscripts) and a(subscripts) = x, for every kind. Single entries and permutations of a sparse,
// diagonal or permutation matrix have fast paths, which every back end has.
#include "core/operators/operators.h"

#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"
#include "core/operators/entry.h"
#include "core/operators/functions.h"
#include "core/reorder/reorder.h"

static const gla_subscript colon = {.kind = GLA_COLON};

// How many numbers a subscript lists: none for ":" or a mask.
static int64_t numbers_in(const gla_subscript *s) {
  if (s->kind == GLA_LIST)
    return s->list.matrix.type == GLA_LOGICAL ? 0 : gla_count(s->list);
  return s->kind == GLA_RANGE ? s->count : 0;
}

// The position, from 0, that a subscript of one number names.
static gla_status single_position(gla_call *call, int64_t *position, const gla_subscript *s,
                                  double extent) {
  double number = (double)s->first + 1;
  if (s->kind == GLA_LIST)
    GLA_TRY(gla_read_number(call, &number, s->list.matrix));
  if (number != floor(number) || number < 1 || number > fmin(extent, 0x1p53))
    return GLA_FALL_BACK("a subscript is not an integer within its range");
  *position = (int64_t)number - 1;
  return GLA_OK;
}

static gla_status single_entry(gla_call *call, gla_matrix *out, gla_matrix a,
                               const gla_subscript *subscripts, int count) {
  int64_t first = 0;
  int64_t col = 0;
  GLA_TRY(single_position(call, &first, &subscripts[0],
                          (double)a.rows * (count == 1 ? (double)a.cols : 1)));
  if (count == 2)
    GLA_TRY(single_position(call, &col, &subscripts[1], (double)a.cols));
  return gla_entry(call, out, a, first % a.rows, first / a.rows + col);
}

// The numbers in a subscript that may be a permutation of that order, or is ":".
static gla_status candidate_vector(gla_call *call, gla_matrix *vector, const gla_subscript *s,
                                   int64_t order) {
  if (s->kind == GLA_COLON)
    return GLA_OK;
  if (numbers_in(s) != order || (s->kind == GLA_LIST && s->list.dims.rank > 2))
    return GLA_FALL_BACK(
        "a subscript of a diagonal or permutation matrix is not a permutation; try full (A)");
  *vector = s->list.matrix;
  if (s->kind == GLA_LIST)
    return GLA_OK;
  GLA_TRY(gla_new_on_host(call, vector, GLA_DOUBLE, 1, order));
  double *numbers = gla_dense_view(*vector).data;
  for (int64_t i = 0; i < order; ++i)
    numbers[i] = (double)(s->first + 1 + i * s->step);
  return GLA_OK;
}

// Octave keeps a matrix diagonal under some ranges that start at 1, so those are left to it.
static bool may_stay_diagonal(const gla_subscript *s) {
  return s->kind == GLA_COLON || numbers_in(s) <= 1 || (s->kind == GLA_RANGE && s->first == 0);
}

static gla_status permuted(gla_call *call, gla_matrix *out, gla_matrix a, const gla_subscript *p,
                           const gla_subscript *q) {
  const bool all_rows = p->kind == GLA_COLON;
  const bool all_cols = q->kind == GLA_COLON;
  if (a.kind == GLA_KIND_DIAGONAL && may_stay_diagonal(p) && may_stay_diagonal(q) &&
      !(all_rows && all_cols))
    return GLA_FALL_BACK("the block of a diagonal matrix may itself be diagonal; try full (A)");
  gla_matrix rows, cols;
  GLA_TRY(candidate_vector(call, &rows, p, a.rows));
  GLA_TRY(candidate_vector(call, &cols, q, a.cols));
  return gla_reorder_if_permutations(call, out, a, all_rows ? NULL : &rows,
                                     all_cols ? NULL : &cols);
}

static gla_status index_structured(gla_call *call, gla_matrix *out, gla_matrix a,
                                   const gla_subscript *s, int count) {
  if (count > 2)
    return GLA_FALL_BACK(
        "a diagonal or permutation matrix has more than two subscripts; try full (A)");
  if (numbers_in(&s[0]) == 1 && numbers_in(&s[count - 1]) == 1)
    return single_entry(call, out, a, s, count);
  if (count == 2)
    return permuted(call, out, a, &s[0], &s[1]);
  // One subscript keeps the orientation of a vector, unless it is ":".
  if (!gla_is_sparse(a) || gla_is_empty(a) ||
      (a.cols != 1 && (a.rows != 1 || s->kind == GLA_COLON)))
    return GLA_FALL_BACK("one subscript can permute only a sparse vector");
  return a.cols == 1 ? permuted(call, out, a, s, &colon) : permuted(call, out, a, &colon, s);
}

static bool may_list_all(const gla_subscript *s, int64_t length) {
  return s->kind == GLA_COLON || (s->kind == GLA_RANGE ? s->count : gla_count(s->list)) == length;
}

// Whether a diagonal or permutation matrix is indexed as a full one: no fast path applies, and
// Octave would not keep its kind.
static bool becomes_full(gla_matrix a, const gla_subscript *s, int count) {
  if (a.kind == GLA_KIND_DENSE || gla_is_sparse(a) ||
      (numbers_in(&s[0]) == 1 && numbers_in(&s[count - 1]) == 1))
    return false;
  if (count != 2)
    return true;
  const bool may_permute = may_list_all(&s[0], a.rows) && may_list_all(&s[1], a.cols);
  return !may_permute &&
         !(a.kind == GLA_KIND_DIAGONAL && may_stay_diagonal(&s[0]) && may_stay_diagonal(&s[1]));
}

static bool has_long_range(const gla_subscript *subscripts, int count) {
  for (int k = 0; k < count; ++k)
    if (subscripts[k].kind == GLA_RANGE && subscripts[k].count > 1)
      return true;
  return false;
}

gla_status gla_index(gla_call *call, gla_array *out, gla_array a, const gla_subscript *subscripts,
                     int count) {
  if (call->backend->array && becomes_full(a.matrix, subscripts, count))
    GLA_TRY(gla_make_dense(call, &a.matrix));
  if (a.matrix.kind == GLA_KIND_DENSE) {
    GLA_TRY(gla_require_array(call, a.matrix));
    return gla_array_index(call, out, a, subscripts, count);
  }
  gla_matrix part;
  // The fast paths come first, unless they would upload the numbers of a range.
  const bool takes_any = gla_is_sparse(a.matrix) && call->backend->array;
  const bool tries_fast = !takes_any || !has_long_range(subscripts, count);
  gla_status status =
      tries_fast ? index_structured(call, &part, a.matrix, subscripts, count) : GLA_OK;
  if (takes_any && (!tries_fast || status == GLA_UNSUPPORTED))
    status = gla_sparse_index(call, &part, a.matrix, subscripts, count);
  GLA_TRY(status);
  *out = gla_array_of(part);
  return GLA_OK;
}

gla_status gla_assign_to(gla_call *call, gla_array *out, gla_array a, gla_array x,
                         const gla_subscript *subscripts, int count) {
  if (!call->backend->array || !gla_is_sparse(a.matrix)) {
    // Octave takes a sparse value as a full one, but not into a single array or a logical scalar.
    const bool is_logical_scalar = a.matrix.type == GLA_LOGICAL && gla_count(a) == 1;
    if (call->backend->array && a.matrix.kind == GLA_KIND_DENSE && gla_is_sparse(x.matrix) &&
        gla_fits_sparse(a.matrix.type) && !(is_logical_scalar && x.matrix.type != GLA_LOGICAL))
      GLA_TRY(gla_make_dense(call, &x.matrix));
    return gla_assign(call, out, a, x, subscripts, count);
  }
  gla_matrix assigned;
  GLA_TRY(gla_require_2d(x));
  GLA_TRY(gla_require_no_integers(x.matrix));
  GLA_TRY(gla_sparse_assign(call, &assigned, a.matrix, x.matrix, subscripts, count));
  *out = gla_array_of(assigned);
  return GLA_OK;
}
