// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions of sparse matrices: Octave's rules for which results are sparse.
#include "core/sparse/parts.h"

#include <math.h>

gla_status gla_sparse_map1(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a) {
  if (!gla_has_trait(function, GLA_KEEPS_ZERO)) {
    gla_array full;
    GLA_TRY(gla_make_dense(call, &a));
    GLA_TRY(gla_array_map1(call, &full, function, gla_array_of(a)));
    *out = full.matrix;
    return function == GLA_SPACING ? GLA_OK : gla_make_sparse(call, out);
  }
  if (function != GLA_TRUTH)
    GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, a.type)));
  GLA_TRY(gla_to_backend(call, &a));
  if (function == GLA_CONJ) {
    *out = gla_conjugated(a);
    return GLA_OK;
  }
  gla_array values;
  GLA_TRY(gla_values_of(call, &values, a));
  GLA_TRY(gla_array_map1(call, &values, function, values));
  return gla_with_values(call, out, a, values.matrix);
}

static bool same_size(gla_matrix a, gla_matrix b) {
  return a.rows == b.rows && a.cols == b.cols;
}

static bool is_full_matrix(gla_matrix a) {
  return !gla_is_sparse(a) && !gla_is_scalar(a);
}

// Whether the function is 0 wherever the sparse matrices among its operands have no entry.
static gla_status keeps_zeros(gla_call *call, bool *keeps, gla_function function, gla_matrix a,
                              gla_matrix b) {
  gla_matrix *const operands[] = {&a, &b};
  for (int k = 0; k < 2; ++k)
    if (!gla_is_scalar(*operands[k]))
      GLA_TRY(gla_new_zeros(call, operands[k], operands[k]->type, 1, 1));
  GLA_TRY(gla_map_everywhere(call, &a, function, a, b));
  *keeps = a.storage->count == 0;
  return GLA_OK;
}

// The function at the entries of either of two sparse matrices.
static gla_status map_union(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                            gla_matrix b) {
  gla_matrix x, y, both, i, j;
  GLA_TRY(gla_sparse_ones(call, &x, a, GLA_DOUBLE));
  GLA_TRY(gla_sparse_ones(call, &y, b, GLA_DOUBLE));
  GLA_TRY(gla_sparse_merge(call, &both, GLA_MERGE_PLUS, x, y));
  GLA_TRY(gla_list_entries(call, &i, &j, both));
  const gla_places places = {.rows = gla_list_of(i), .cols = gla_list_of(j)};
  GLA_TRY(gla_look_up(call, &x, a, places));
  GLA_TRY(gla_look_up(call, &y, b, places));
  GLA_TRY(gla_map_as_full(call, &x, function, x, y));
  return gla_with_values(call, out, both, x);
}

// function (a, b) as a sparse matrix. Only stored entries are visited if it is 0 everywhere else.
static gla_status map_to_sparse(gla_call *call, gla_matrix *out, gla_function function,
                                gla_matrix a, gla_matrix b) {
  if (gla_is_empty(a) || gla_is_empty(b)) // Octave makes some of these 0x0
    return GLA_FALL_BACK("an operand is empty");
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_narrow(call, &b));
  bool keeps = false;
  if (!is_full_matrix(a) && !is_full_matrix(b) && !(gla_is_scalar(a) && gla_is_scalar(b)))
    GLA_TRY(keeps_zeros(call, &keeps, function, a, b));
  if (!keeps)
    return gla_map_everywhere(call, out, function, a, b);
  if (same_size(a, b))
    return map_union(call, out, function, a, b);

  gla_matrix *const sparse = gla_is_scalar(a) ? &b : &a;
  GLA_TRY(gla_to_backend(call, sparse));
  const gla_matrix pattern = *sparse;
  gla_array values;
  GLA_TRY(gla_values_of(call, &values, pattern));
  *sparse = values.matrix;
  GLA_TRY(gla_map_as_full(call, out, function, a, b));
  return gla_with_values(call, out, pattern, *out);
}

static bool stays_sparse_in_a_sum(gla_matrix a) {
  return gla_is_sparse(a) || a.kind == GLA_KIND_DIAGONAL;
}

static gla_status add(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                      gla_matrix b) {
  if (!stays_sparse_in_a_sum(a) || !stays_sparse_in_a_sum(b))
    return gla_map_as_full(call, out, function, a, b);
  if (!same_size(a, b))
    return gla_is_sparse(a) && gla_is_sparse(b) ? map_to_sparse(call, out, function, a, b)
                                                : GLA_FALL_BACK("the sizes do not agree");
  GLA_TRY(gla_make_sparse(call, &a));
  GLA_TRY(gla_make_sparse(call, &b));
  return gla_sparse_merge(call, out, function == GLA_PLUS ? GLA_MERGE_PLUS : GLA_MERGE_MINUS, a, b);
}

// `a` is sparse. Whether a missing entry times Inf is NaN depends on the kind of the other operand.
static gla_status multiply(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  GLA_TRY(gla_check_sparse_scalar(call, &a, &b));
  if (gla_is_scalar(b))
    return gla_map_stored(call, out, GLA_TIMES, a, b, GLA_ON_THE_RIGHT);
  if (gla_is_sparse(b)) {
    GLA_TRY(gla_require_both_finite(call, &a, &b));
    return gla_sparse_merge(call, out, GLA_MERGE_TIMES, a, b);
  }
  unsigned findings = 0;
  GLA_TRY(gla_make_dense(call, &b));
  GLA_TRY(gla_survey(call, &findings, &b));
  return gla_is_scalar(a) || findings & GLA_NOT_FINITE
             ? gla_map_everywhere(call, out, GLA_TIMES, a, b)
             : gla_map_stored(call, out, GLA_TIMES, a, b, GLA_ON_THE_RIGHT);
}

static gla_status divide_entries(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  if (!gla_is_sparse(b))
    return gla_is_scalar(b) ? gla_map_stored(call, out, GLA_DIVIDE, a, b, GLA_ON_THE_RIGHT)
                            : gla_map_everywhere(call, out, GLA_DIVIDE, a, b);
  if (!gla_is_sparse(a) && (gla_is_scalar(a) || call->dialect.full_operand_wins))
    return gla_map_as_full(call, out, GLA_DIVIDE, a, b);
  return map_to_sparse(call, out, GLA_DIVIDE, a, b);
}

// A power with a full scalar is full, unless that is a positive exponent. For two matrices Octave
// has rules of its own about missing entries.
static gla_status power(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  GLA_TRY(gla_narrow(call, &b));
  GLA_TRY(gla_require_nonempty(a));
  GLA_TRY(gla_require_nonempty(b));
  if (gla_is_complex(b.type))
    return GLA_FALL_BACK("an operand is sparse and the exponent is complex; try full (A)");
  GLA_TRY(gla_require_finite(call, gla_is_sparse(a) ? &a : &b));
  if (!gla_is_sparse(a) && gla_is_scalar(a))
    return gla_map_as_full(call, out, GLA_POWER, a, b);
  if (!gla_is_scalar(b))
    return GLA_FALL_BACK("an operand is sparse and the exponent is a matrix; try full (A)");
  double exponent = 0;
  GLA_TRY(gla_read_number(call, &exponent, b));
  if (!isfinite(exponent))
    return GLA_FALL_BACK("the exponent is Inf or NaN");
  return exponent > 0 ? gla_map_stored(call, out, GLA_POWER, a, b, GLA_ON_THE_RIGHT)
                      : gla_map_as_full(call, out, GLA_POWER, a, b);
}

// Beside a full matrix, max and min take the sparse one as full too.
static gla_status min_max(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                          gla_matrix b) {
  if (gla_is_sparse(a) && gla_is_sparse(b) && !same_size(a, b))
    return GLA_FALL_BACK("the sparse operands differ in size");
  if (is_full_matrix(a) || is_full_matrix(b) || (a.type == GLA_LOGICAL && b.type == GLA_LOGICAL))
    return gla_map_as_full(call, out, function, a, b);
  // A scalar wins a tie, on whichever side it stands.
  return gla_is_sparse(b) ? map_to_sparse(call, out, function, a, b)
                          : map_to_sparse(call, out, function, b, a);
}

// Repeats a vector up to that size, and keeps it sparse or full.
static gla_status expand(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols) {
  if (a->rows == rows && a->cols == cols)
    return GLA_OK;
  if ((a->rows != rows && a->rows != 1) || (a->cols != cols && a->cols != 1))
    return GLA_FALL_BACK("the sizes do not agree");
  if (gla_is_sparse(*a))
    return gla_sparse_block(call, a, *a, gla_spaced(0, a->rows > 1, rows),
                            gla_spaced(0, a->cols > 1, cols));
  gla_array full;
  GLA_TRY(
      gla_repeat(call, &full, gla_array_of(*a), (gla_dims){2, {rows / a->rows, cols / a->cols}}));
  *a = full.matrix;
  return GLA_OK;
}

// Whether the function just scales the rows or columns of a sparse `a` by the vector `b`.
static gla_status scales_lines(gla_call *call, bool *scaling, gla_function function, gla_matrix a,
                               gla_matrix b) {
  *scaling = gla_is_sparse(a) && (function == GLA_TIMES || function == GLA_DIVIDE) &&
             ((b.rows == a.rows && b.cols == 1) || (b.rows == 1 && b.cols == a.cols));
  if (!*scaling)
    return GLA_OK;
  GLA_TRY(gla_new_number(call, &a, GLA_DOUBLE, 0));
  GLA_TRY(gla_map_everywhere(call, &b, function, a, b));
  *scaling = b.storage->count == 0;
  return GLA_OK;
}

static gla_status broadcast(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                            gla_matrix b) {
  if (!call->dialect.diagonal_broadcasts || function == GLA_POWER || function == GLA_MOD ||
      function == GLA_REM)
    return GLA_FALL_BACK("the sizes differ, and an operand is sparse; try full (A)");
  GLA_TRY(gla_require_nonempty(a));
  GLA_TRY(gla_require_nonempty(b));
  const int64_t rows = gla_max(a.rows, b.rows), cols = gla_max(a.cols, b.cols);
  if (function == GLA_TIMES && b.rows == rows && b.cols == cols && gla_is_sparse(b))
    return broadcast(call, out, function, b, a);
  bool scaling = false;
  GLA_TRY(scales_lines(call, &scaling, function, a, b));
  if (scaling) {
    GLA_TRY(gla_make_dense(call, &b));
    return gla_map_stored(call, out, function, a, b, GLA_ON_THE_RIGHT);
  }
  GLA_TRY(expand(call, &a, rows, cols));
  GLA_TRY(expand(call, &b, rows, cols));
  return gla_sparse_map2(call, out, function, a, b);
}

gla_status gla_sparse_map2(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                           gla_matrix b) {
  if (function == GLA_LARGER || function == GLA_SMALLER)
    return min_max(call, out, function, a, b);
  if (!same_size(a, b) && !gla_is_scalar(a) && !gla_is_scalar(b))
    return broadcast(call, out, function, a, b);
  switch (function) {
    case GLA_PLUS:
    case GLA_MINUS: return add(call, out, function, a, b);
    case GLA_TIMES:
      if (gla_is_sparse(b) && (!gla_is_sparse(a) || gla_is_scalar(a)))
        return multiply(call, out, b, a);
      return multiply(call, out, a, b);
    case GLA_DIVIDE: return divide_entries(call, out, a, b);
    case GLA_POWER: return power(call, out, a, b);
    case GLA_OR:
      return call->dialect.full_operand_wins && !(gla_is_sparse(a) && gla_is_sparse(b))
                 ? gla_map_as_full(call, out, function, a, b)
                 : map_to_sparse(call, out, function, a, b);
    case GLA_MOD:
    case GLA_REM:
    case GLA_LESS:
    case GLA_LESS_EQUAL:
    case GLA_GREATER:
    case GLA_GREATER_EQUAL:
    case GLA_EQUAL:
    case GLA_NOT_EQUAL:
    case GLA_AND:
    case GLA_XOR: return map_to_sparse(call, out, function, a, b);
    default: return GLA_FALL_BACK("an operand is sparse; try full (A)");
  }
}
