// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions. Those of empty arrays move no data, and are left to Octave's own functions.
#include <stddef.h>

#include "core/array/parts.h"

// Octave's `all` takes NaN for false along strided lines, such as rows, of at most this length.
enum { SHORT_ROW = 8 };

static gla_type result_type(gla_reduction reduction, gla_type x, gla_type y) {
  switch (reduction) {
    case GLA_SUM_OF_SQUARES:
    case GLA_SUM_OF_MODULI:
    case GLA_LARGEST_MODULUS:
    case GLA_VARIANCE:
    case GLA_BIASED_VARIANCE:
    case GLA_DEVIATION:
    case GLA_BIASED_DEVIATION:
    case GLA_EUCLIDEAN: return gla_real_type(x);
    case GLA_COUNT_NONZERO: return GLA_DOUBLE;
    case GLA_WHOLE_SUM: return GLA_COMPLEX_DOUBLE;
    case GLA_ANY:
    case GLA_ALL:
    case GLA_ALL_NUMBERS: return GLA_LOGICAL;
    case GLA_MAXIMUM:
    case GLA_MINIMUM:
    case GLA_RUNNING_MAXIMUM: return x;
    default: return gla_common_type(x, y);
  }
}

gla_status gla_take_line_operand(gla_call *call, gla_array *x, gla_reduction reduction) {
  if (gla_keeps_integers(reduction))
    return gla_to_holder(call, x);
  return gla_is_integer(x->matrix.type) ? gla_cast(call, x, GLA_DOUBLE) : GLA_OK;
}

// The operands are dense, in the back end, of one size and stored alike.
static gla_status prepare_lines(gla_call *call, gla_lines *lines, gla_array *out,
                                gla_reduction reduction, gla_array x, const gla_array *y, int dim) {
  if (reduction == GLA_ALL && gla_span(&x.dims, 0, dim) > 1 && gla_size(&x.dims, dim) <= SHORT_ROW)
    reduction = GLA_ALL_NUMBERS;
  *lines = gla_lines_along(call, reduction, x, dim);
  lines->y = y ? gla_strided_view(*y) : lines->x;
  if (dim < x.dims.rank)
    x.dims.size[dim] = 1;
  GLA_TRY(gla_new_array(call, out, result_type(reduction, lines->x.type, lines->y.type), x.dims));
  lines->out = gla_strided_view(*out);
  return GLA_OK;
}

static gla_status reduce_lines(gla_call *call, gla_array *out, gla_array *positions,
                               gla_reduction reduction, gla_array x, const gla_array *y, int dim) {
  const gla_type type = x.matrix.type;
  gla_lines lines;
  GLA_TRY(gla_take_line_operand(call, &x, reduction));
  GLA_TRY(prepare_lines(call, &lines, out, reduction, x, y, dim));
  lines.by_parts = gla_is_wide(type);
  if (positions) {
    GLA_TRY(gla_new_array(call, positions, GLA_DOUBLE, out->dims));
    lines.positions = gla_strided_view(*positions).data;
  }
  GLA_TRY(call->backend->array->reduce(&lines));
  return gla_keeps_integers(reduction) ? gla_from_holder(call, out, type) : GLA_OK;
}

gla_status gla_reduce_program(gla_call *call, gla_array *out, bool *has_failed,
                              gla_reduction reduction, gla_array x, gla_program *program, int dim) {
  gla_lines lines;
  if (gla_is_integer(x.matrix.type))
    x.matrix.type = GLA_DOUBLE;
  GLA_TRY(prepare_lines(call, &lines, out, reduction, x, NULL, dim));
  return call->backend->array->reduce_program(&lines, program, dim, has_failed);
}

gla_status gla_array_reduce(gla_call *call, gla_array *out, gla_array *positions,
                            gla_reduction reduction, gla_array x, int dim) {
  GLA_TRY(gla_require_nonempty(x.matrix));
  if (reduction == GLA_MEAN && dim >= x.dims.rank) // its class differs between versions of Octave
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  dim = gla_resolved_dim(&x.dims, dim);
  if (reduction == GLA_MAXIMUM || reduction == GLA_MINIMUM)
    GLA_TRY(gla_narrow(call, &x.matrix));
  GLA_TRY(gla_make_dense(call, &x.matrix));
  if (dim >= x.dims.rank)
    GLA_TRY(gla_make_plain(call, &x.matrix));
  return reduce_lines(call, out, positions, reduction, x, NULL, dim);
}

// The stored entries as a column. It shares the matrix's cached facts, so it must not be returned.
static gla_array stored_column(gla_matrix a) {
  a.rows *= a.cols;
  a.cols = 1;
  a.transposed = false;
  return gla_array_of(a);
}

gla_status gla_reduce_all(gla_call *call, gla_array *out, gla_reduction reduction, gla_array x) {
  GLA_TRY(gla_require_nonempty(x.matrix));
  if (x.matrix.kind == GLA_KIND_DIAGONAL)
    x = gla_diagonal_values(x.matrix);
  GLA_TRY(gla_make_dense(call, &x.matrix));
  return reduce_lines(call, out, NULL, reduction, stored_column(x.matrix), NULL, 0);
}

gla_status gla_reduce_to_number(gla_call *call, double *number, gla_reduction reduction,
                                gla_array x) {
  GLA_TRY(gla_reduce_all(call, &x, reduction, x));
  return gla_read_number(call, number, x.matrix);
}

gla_status gla_dot(gla_call *call, gla_array *out, gla_array x, gla_array y, int dim) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_array(call, y.matrix));
  const bool as_columns = dim == GLA_FIRST_LONG_DIM && gla_is_vector(x) && gla_is_vector(y);
  const bool conform = as_columns ? gla_count(x) == gla_count(y) : gla_same_dims(&x.dims, &y.dims);
  GLA_TRY(gla_require_nonempty(x.matrix));
  GLA_TRY(gla_require_numeric(x.matrix));
  GLA_TRY(gla_require_numeric(y.matrix));
  if (!conform)
    return GLA_FALL_BACK("the sizes do not agree");
  if (dim >= x.dims.rank)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  GLA_TRY(gla_make_dense(call, &x.matrix));
  GLA_TRY(gla_make_dense(call, &y.matrix));
  if (as_columns) {
    x = stored_column(x.matrix);
    y = stored_column(y.matrix);
  } else if (x.matrix.transposed != y.matrix.transposed) {
    GLA_TRY(gla_make_plain(call, x.matrix.transposed ? &x.matrix : &y.matrix));
  }
  return reduce_lines(call, out, NULL, GLA_DOT, x, &y, gla_resolved_dim(&x.dims, dim));
}

gla_status gla_array_trace(gla_call *call, gla_array *out, gla_array x) {
  if (x.dims.rank > 2 || x.matrix.rows != x.matrix.cols)
    return GLA_FALL_BACK("the matrix is not square");
  GLA_TRY(gla_array_diag(call, out, x, 0));
  return gla_is_scalar(x.matrix) ? GLA_OK : gla_reduce_all(call, out, GLA_SUM, *out);
}
