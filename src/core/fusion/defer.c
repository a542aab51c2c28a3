// SPDX-License-Identifier: GPL-3.0-or-later
// Which operations may be put off, and what is known of their results meanwhile.
#include <string.h>

#include "core/fusion/expression.h"
#include "core/operators/functions.h"
#include "core/operators/operators.h"

static bool are_plain_arrays(const gla_call *call, const gla_term *terms, int count) {
  bool are_plain = call->backend->array != NULL;
  for (int k = 0; k < count; ++k)
    are_plain &=
        terms[k].array.matrix.kind == GLA_KIND_DENSE && !gla_is_empty(terms[k].array.matrix);
  return are_plain;
}

static gla_status compute_all(gla_call *call, gla_term *out, gla_term *terms, int count) {
  out->pending = NULL;
  for (int k = 0; k < count; ++k)
    GLA_TRY(gla_compute(call, &terms[k]));
  return GLA_OK;
}

// Uploads the operands, except numbers, and computes the largest until the rest fit a program.
static gla_status make_fit(gla_call *call, gla_operation operation, gla_term *terms, int count,
                           int rank) {
  for (gla_term *term = terms; term < terms + count; ++term)
    if (!term->pending && !gla_is_scalar(term->array.matrix))
      GLA_TRY(gla_to_backend(call, &term->array.matrix));
  while (!gla_fits_a_program(gla_joint_cost(operation, terms, count), rank)) {
    gla_term *largest = terms;
    for (gla_term *term = terms; term < terms + count; ++term)
      if (gla_cost_of(term).instructions > gla_cost_of(largest).instructions)
        largest = term;
    GLA_TRY(gla_compute(call, largest));
  }
  return GLA_OK;
}

static gla_status make(gla_term *out, gla_operation operation, const gla_term *terms, int count,
                       gla_map_plan plan, const gla_dims *dims, bool transposed) {
  gla_array label = {{.kind = GLA_KIND_DENSE,
                      .type = plan.result,
                      .rows = dims->size[0],
                      .cols = 1,
                      .transposed = transposed,
                      .narrowable = gla_is_complex(plan.result)},
                     gla_trimmed(*dims)};
  GLA_TRY(gla_folded_cols(&label.matrix.cols, dims));
  GLA_TRY(gla_new_expression(&out->pending, operation, terms, count));
  out->array = out->pending->result = label;
  out->pending->function = plan.function;
  out->pending->plan = plan;
  out->pending->assumes |= plan.may_leave_domain;
  return GLA_OK;
}

static bool may_be_complex(const gla_term *x) {
  return gla_is_complex(x->array.matrix.type) || (x->pending && !gla_has_final_type(x->pending));
}

static bool is_never_negative(const gla_term *x) {
  const gla_number_kind kind = gla_kind_of_number(x->array.matrix.type);
  return kind == GLA_TRUTH_VALUES || kind == GLA_UNSIGNED ||
         (x->pending && x->pending->nonnegative);
}

// A function with GLA_NARROWS first finds out whether a complex operand is real. Of a pending one
// it assumes not. Whatever would be refused for being complex must be known.
static gla_status settle_realness(gla_call *call, gla_function function, gla_term *x,
                                  bool meets_integer) {
  const bool narrows = gla_has_trait(function, GLA_NARROWS);
  if (x->pending && gla_is_complex(x->array.matrix.type) && narrows &&
      x->pending->operation == GLA_INDEXING)
    GLA_TRY(gla_compute(call, x));
  if ((gla_has_trait(function, GLA_NO_COMPLEX) || meets_integer) && may_be_complex(x))
    GLA_TRY(gla_compute(call, x));
  if (x->pending && narrows && gla_is_complex(x->array.matrix.type))
    x->pending->assumes_complex = x->pending->assumes = true;
  else if (!x->pending && (narrows || x->array.matrix.storage->facts.surveyed))
    GLA_TRY(gla_narrow(call, &x->array.matrix));
  if (narrows || (!x->pending && x->array.matrix.storage->facts.surveyed))
    x->array.matrix.narrowable = false;
  return GLA_OK;
}

static gla_status find_known(gla_call *call, gla_known *known, const gla_term *x) {
  const gla_matrix a = x->array.matrix;
  *known = (gla_known){a.type, .nonnegative = is_never_negative(x)};
  if (x->pending || !gla_is_scalar(a))
    return GLA_OK;
  gla_strided view;
  GLA_TRY(gla_strided_operand(call, &view, x->array));
  *known = gla_known_of(&view);
  return GLA_OK;
}

static bool is_nonnegative(gla_map_plan plan, gla_known x, gla_known y) {
  switch (gla_is_complex(plan.result) ? GLA_NEGATE : plan.function) {
    case GLA_ABS:
    case GLA_SQUARE:
    case GLA_EXP: return true;
    case GLA_SQRT: return x.nonnegative;
    case GLA_PLUS:
    case GLA_TIMES: return x.nonnegative && y.nonnegative;
    default: return false;
  }
}

static bool is_slow(gla_map_plan plan) {
  const gla_trait in_line =
      gla_is_complex(plan.working) ? GLA_INLINE_IF_COMPLEX : GLA_INLINE_IF_REAL;
  return !gla_has_trait(plan.function, in_line) || plan.function == GLA_DIVIDE ||
         gla_has_trait(plan.function, GLA_DOUBLE_IF_COMPLEX); // as exp, log and sqrt have
}

static bool may_refuse(gla_function function, gla_type type) {
  return (type == GLA_LOGICAL && gla_has_trait(function, GLA_NO_LOGICAL)) ||
         (gla_is_floating(type) && gla_has_trait(function, GLA_REFUSES_NAN)) ||
         (gla_is_complex(type) && gla_has_trait(function, GLA_NO_COMPLEX));
}

static gla_status try_to_defer_map(gla_call *call, gla_term *out, gla_function function,
                                   gla_term *terms, int count) {
  const gla_array *const x = &terms[0].array, *const y = &terms[count - 1].array;
  gla_dims dims;
  // These may only relabel an array, and complex () gives a result that must not be narrowed.
  const bool is_free = count == 1 && !terms->pending &&
                       (function == GLA_COPY || function == GLA_CONJ || function == GLA_TRUTH ||
                        (function == GLA_REAL && !gla_is_complex(x->matrix.type)));
  if (is_free || function == GLA_MAKE_COMPLEX || !are_plain_arrays(call, terms, count) ||
      !gla_broadcast(&dims, &x->dims, &y->dims))
    return GLA_OK;
  if (gla_has_trait(function, GLA_NO_BROADCAST) && !gla_same_dims(&x->dims, &y->dims) &&
      gla_count(*x) != 1 && gla_count(*y) != 1)
    return GLA_OK;
  GLA_TRY(make_fit(call, GLA_MAPPING, terms, count, dims.rank));
  gla_known known[2] = {[1] = {GLA_LOGICAL, true, 0, true}};
  for (int k = 0; k < count; ++k) {
    GLA_TRY(settle_realness(call, function, &terms[k],
                            gla_is_integer(terms[count - 1 - k].array.matrix.type)));
    if (may_refuse(function, terms[k].array.matrix.type))
      return GLA_OK;
    GLA_TRY(find_known(call, &known[k], &terms[k]));
  }
  if (gla_check_integers(function, known[0].type, known[1].type) != GLA_OK)
    return GLA_OK;
  const gla_map_plan plan = gla_plan_map(call, function, known[0], known[1]);
  if (plan.may_leave_domain && !gla_is_floating(plan.working))
    return GLA_OK;
  GLA_TRY(make(out, GLA_MAPPING, terms, count, plan, &dims,
               gla_is_result_transposed(&dims, x->matrix, y->matrix)));
  gla_expression *const made = out->pending;
  made->function = function;
  made->nonnegative = is_nonnegative(plan, known[0], known[1]);
  made->cost.is_slow |= is_slow(plan);
  return GLA_OK;
}

gla_status gla_defer_map(gla_call *call, gla_term *out, gla_function function, const gla_term *x,
                         const gla_term *y) {
  gla_term terms[2] = {*x, y ? *y : *x};
  const int count = y ? 2 : 1;
  out->pending = NULL;
  GLA_TRY(try_to_defer_map(call, out, function, terms, count));
  if (out->pending)
    return GLA_OK;
  GLA_TRY(compute_all(call, out, terms, count));
  return y ? gla_map2(call, &out->array, function, terms[0].array, terms[1].array)
           : gla_map1(call, &out->array, function, terms[0].array);
}

gla_status gla_defer_merge(gla_call *call, gla_term *out, const gla_term *mask, const gla_term *x,
                           const gla_term *y) {
  gla_term terms[] = {*x, *y, *mask};
  if (mask->array.matrix.type != GLA_LOGICAL || !are_plain_arrays(call, terms, 3)) {
    GLA_TRY(compute_all(call, out, terms, 3));
    return gla_merge(call, &out->array, terms[2].array, terms[0].array, terms[1].array);
  }
  const gla_dims dims = gla_merged_dims(&mask->array.dims, &x->array.dims, &y->array.dims);
  GLA_TRY(make_fit(call, GLA_MERGING, terms, 3, dims.rank));
  const gla_type type = gla_joint_type(terms[0].array.matrix.type, terms[1].array.matrix.type);
  return make(out, GLA_MERGING, terms, 3,
              (gla_map_plan){GLA_MERGE, gla_working_type(type), type, false}, &dims, false);
}

gla_status gla_defer_change_class(gla_call *call, gla_term *out, gla_type type, const gla_term *x) {
  gla_term term = *x;
  const bool may_refuse = gla_is_integer(type) && may_be_complex(&term);
  const bool is_same = strcmp(gla_class_name(term.array.matrix.type), gla_class_name(type)) == 0;
  if (may_refuse || (is_same && !term.pending) || !are_plain_arrays(call, &term, 1)) {
    GLA_TRY(compute_all(call, out, &term, 1));
    return gla_change_class(call, &out->array, type, term.array);
  }
  GLA_TRY(make_fit(call, GLA_CONVERTING, &term, 1, x->array.dims.rank));
  const gla_type from = term.array.matrix.type;
  if (!gla_is_integer(type))
    type = gla_float_type(gla_is_single(type), gla_is_complex(from));
  const gla_map_plan plan = gla_is_integer(type) || gla_is_integer(from)
                                ? gla_plan_conversion(from, type)
                                : (gla_map_plan){GLA_COPY, type, type, false};
  GLA_TRY(
      make(out, GLA_CONVERTING, &term, 1, plan, &term.array.dims, term.array.matrix.transposed));
  out->pending->nonnegative = is_never_negative(&term) && !gla_is_complex(from);
  return GLA_OK;
}

gla_status gla_defer_transpose(gla_call *call, gla_term *out, const gla_term *x, bool conjugate) {
  gla_term term = *x;
  if (term.pending)
    GLA_TRY(make_fit(call, GLA_TRANSPOSING, &term, 1, 2));
  const gla_array label = gla_array_of(gla_transpose(term.array.matrix, conjugate));
  *out = (gla_term){label, NULL};
  if (!term.pending)
    return GLA_OK;
  const gla_type type = label.matrix.type;
  return make(out, GLA_TRANSPOSING, &term, 1,
              (gla_map_plan){conjugate && !gla_is_integer(type) ? GLA_CONJ : GLA_COPY,
                             gla_working_type(type), type, false},
              &label.dims, label.matrix.transposed);
}

gla_status gla_defer_index(gla_call *call, gla_term *out, const gla_term *x,
                           const gla_subscript *subscripts, int count) {
  gla_term term = *x;
  gla_strided block;
  gla_dims dims;
  bool is_block = false;
  GLA_TRY(compute_all(call, out, &term, 1));
  const gla_matrix a = term.array.matrix;
  if (count <= GLA_MOST_RANGES && are_plain_arrays(call, &term, 1) &&
      a.storage->backend == call->backend)
    GLA_TRY(gla_view_block(call, &is_block, &block, &dims, term.array, subscripts, count));
  // One entry is cheap, and all of them in order may be a relabelling.
  const int64_t entries = is_block ? gla_span(&dims, 0, GLA_MAX_RANK) : 0;
  bool has_range = false;
  for (int d = 0; d < count; ++d)
    has_range |= subscripts[d].kind == GLA_RANGE;
  if (entries < 2 || !has_range)
    return gla_index(call, &out->array, term.array, subscripts, count);
  GLA_TRY(make(out, GLA_INDEXING, &term, 1, (gla_map_plan){GLA_COPY, a.type, a.type, false}, &dims,
               false));
  gla_expression *const made = out->pending;
  made->block = block;
  made->range_count = count;
  for (int d = 0; d < count; ++d)
    made->ranges[d] = (gla_range_subscript){subscripts[d].kind, subscripts[d].first,
                                            subscripts[d].step, subscripts[d].count};
  return GLA_OK;
}
