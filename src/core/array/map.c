// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions: the size, class and kind of their results.
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "core/array/parts.h"

static gla_type result_type(gla_function function, gla_type working, gla_type x, gla_type y) {
  if (gla_has_trait(function, GLA_LOGICAL_RESULT))
    return GLA_LOGICAL;
  if (gla_has_trait(function, GLA_KEEPS_LOGICAL))
    return gla_joint_type(x, y);
  return gla_has_trait(function, GLA_REAL_RESULT) ? gla_real_type(working) : working;
}

// Asking the device means waiting for it, so whatever the host can rule out is ruled out here.
static bool may_leave_domain(gla_function function, gla_type working, gla_known x, gla_known y) {
  if (gla_has_trait(function, GLA_REFUSES_NAN))
    return x.type != GLA_LOGICAL || y.type != GLA_LOGICAL;
  if (!gla_has_trait(function, GLA_TURNS_COMPLEX) || gla_is_complex(working))
    return false;
  if (gla_has_trait(function, GLA_SPECIAL))
    return true;
  const bool whole = y.is_number && y.number == rint(y.number) && fabs(y.number) <= INT16_MAX;
  return !x.nonnegative && (function != GLA_POWER || !(whole || y.type == GLA_LOGICAL));
}

gla_known gla_known_of(const gla_strided *a) {
  const bool is_number = !a->data && !gla_is_complex(a->type);
  return (gla_known){a->type, is_number, a->constant[0],
                     a->type == GLA_LOGICAL || gla_kind_of_number(a->type) == GLA_UNSIGNED ||
                         (is_number && !signbit(a->constant[0]))};
}

static bool is_stored(gla_matrix a, bool transposed) {
  return a.rows > 1 && a.cols > 1 && (a.kind == GLA_KIND_DENSE && a.transposed) == transposed;
}

bool gla_is_result_transposed(const gla_dims *dims, gla_matrix x, gla_matrix y) {
  return dims->rank == 2 && (is_stored(x, true) || is_stored(y, true)) && !is_stored(x, false) &&
         !is_stored(y, false);
}

// The form of max (x, y) or min (x, y) that the running Octave uses for that type.
static gla_function in_dialect(const gla_call *call, gla_function function, gla_type type) {
  if (!gla_is_complex(type) || !call->dialect.pair_ties_by_angle)
    return function;
  return function == GLA_LARGER    ? GLA_LARGER_BY_ANGLE
         : function == GLA_SMALLER ? GLA_SMALLER_BY_ANGLE
                                   : function;
}

gla_map_plan gla_plan_map(const gla_call *call, gla_function function, gla_known x, gla_known y) {
  if (gla_has_trait(function, GLA_BITWISE) ||
      ((gla_is_integer(x.type) || gla_is_integer(y.type)) &&
       gla_has_trait(function, GLA_KEEPS_INTEGER | GLA_LOGICAL_RESULT)))
    return gla_plan_integer_map(function, x, y);
  gla_type working = gla_common_type(x.type, y.type);
  if (function == GLA_MAKE_COMPLEX)
    working = gla_float_type(gla_is_single(working), true);
  if (function == GLA_POWER && y.is_number && y.number == 2)
    function = GLA_SQUARE;
  function = in_dialect(call, function, working);
  const gla_type result = result_type(function, working, x.type, y.type);
  const bool is_logic = result == GLA_LOGICAL && x.type == GLA_LOGICAL && y.type == GLA_LOGICAL;
  return (gla_map_plan){function, is_logic ? GLA_LOGICAL : working, result,
                        may_leave_domain(function, working, x, y)};
}

static gla_status new_result(gla_call *call, gla_array *out, gla_map *map, gla_type type,
                             bool transposed) {
  GLA_TRY(gla_new_array(call, out, type, map->dims));
  out->matrix.transposed = transposed;
  map->out = gla_strided_view(*out);
  return GLA_OK;
}

// `y` is null for a function of one argument.
static gla_status map_dense(gla_call *call, gla_array *out, gla_function function, gla_dims dims,
                            const gla_array *x, const gla_array *y) {
  gla_map map = {.dims = dims, .y.type = GLA_LOGICAL};
  GLA_TRY(gla_strided_operand(call, &map.x, *x));
  if (y)
    GLA_TRY(gla_strided_operand(call, &map.y, *y));
  GLA_TRY(gla_check_integers(function, map.x.type, map.y.type));
  const gla_map_plan plan =
      gla_plan_map(call, function, gla_known_of(&map.x), gla_known_of(&map.y));
  const bool transposed = gla_is_result_transposed(&dims, x->matrix, (y ? y : x)->matrix);
  map.function = plan.function;
  map.working = plan.working;

  bool out_of_domain = false;
  GLA_TRY(new_result(call, out, &map, plan.result, transposed));
  GLA_TRY(gla_run_map(call, &map, plan.may_leave_domain ? &out_of_domain : NULL));
  if (!out_of_domain)
    return GLA_OK;
  if (gla_is_integer(plan.working))
    return GLA_FALL_BACK(
        "a 64-bit integer meets a fraction or a huge number, or a shift is fractional");
  if (!gla_has_trait(function, GLA_TURNS_COMPLEX))
    return GLA_FALL_BACK("NaN is taken as a logical value");
  gla_discard(call, out->matrix);
  map.working = gla_float_type(gla_is_single(map.working), true);
  GLA_TRY(new_result(call, out, &map, map.working, transposed));
  return gla_run_map(call, &map, NULL);
}

// Declines a class that the function refuses. `a` is narrowed first if the result depends on
// whether it is complex, or if that needs no synchronisation.
static gla_status check_operand(gla_call *call, gla_function function, gla_matrix *a) {
  if (gla_has_trait(function, GLA_NARROWS) || a->storage->facts.surveyed) {
    GLA_TRY(gla_narrow(call, a));
    a->narrowable = false;
  }
  if (gla_is_complex(a->type) && gla_has_trait(function, GLA_NO_COMPLEX))
    return GLA_FALL_BACK("an operand is complex");
  return gla_has_trait(function, GLA_NO_LOGICAL) ? gla_require_numeric(*a) : GLA_OK;
}

static gla_status map_diagonal(gla_call *call, gla_array *out, gla_function function, gla_matrix x,
                               const gla_matrix *y) {
  const gla_array left = gla_diagonal_values(x);
  const gla_array right = gla_diagonal_values(y ? *y : x);
  GLA_TRY(map_dense(call, out, function, left.dims, &left, y ? &right : NULL));
  *out = gla_as_diagonal(out->matrix, x.rows, x.cols);
  return GLA_OK;
}

static bool only_relabels(gla_function function, gla_matrix x) {
  if (x.kind == GLA_KIND_PERMUTATION)
    return false;
  if (x.type == GLA_LOGICAL)
    return function == GLA_TRUTH;
  return function == GLA_COPY || function == GLA_CONJ ||
         (function == GLA_REAL && !gla_is_complex(x.type));
}

gla_status gla_array_map1(gla_call *call, gla_array *out, gla_function function, gla_array x) {
  if (only_relabels(function, x.matrix)) {
    *out = x;
    out->matrix = function == GLA_CONJ ? gla_conjugated(x.matrix) : x.matrix;
    return gla_to_backend(call, &out->matrix);
  }
  GLA_TRY(check_operand(call, function, &x.matrix));
  if (x.matrix.kind != GLA_KIND_DIAGONAL || !gla_has_trait(function, GLA_KEEPS_DIAGONAL))
    return map_dense(call, out, function, x.dims, &x, NULL);
  if (function == GLA_IMAG && x.matrix.type == GLA_SINGLE) // Octave makes this one double
    GLA_TRY(gla_convert(call, &x.matrix, GLA_DOUBLE));
  return map_diagonal(call, out, function, x.matrix, NULL);
}

bool gla_broadcast(gla_dims *dims, const gla_dims *x, const gla_dims *y) {
  dims->rank = x->rank > y->rank ? x->rank : y->rank;
  for (int d = 0; d < dims->rank; ++d) {
    const int64_t left = gla_size(x, d);
    const int64_t right = gla_size(y, d);
    if (left != right && left != 1 && right != 1)
      return false;
    dims->size[d] = left == 1 ? right : left;
  }
  return true;
}

gla_status gla_array_map2(gla_call *call, gla_array *out, gla_function function, gla_array x,
                          gla_array y) {
  gla_dims dims;
  if (!gla_broadcast(&dims, &x.dims, &y.dims))
    return GLA_FALL_BACK("the sizes do not agree");
  const int diagonals = (x.matrix.kind == GLA_KIND_DIAGONAL) + (y.matrix.kind == GLA_KIND_DIAGONAL);
  const bool diagonal_refuses =
      diagonals == 2 || (diagonals == 1 && (dims.rank > 2 || !call->dialect.diagonal_broadcasts));
  const bool strict = gla_has_trait(function, GLA_NO_BROADCAST) ||
                      (gla_has_trait(function, GLA_KEEPS_DIAGONAL) && diagonal_refuses);
  if (strict && !gla_same_dims(&x.dims, &y.dims) && gla_count(x) != 1 && gla_count(y) != 1)
    return GLA_FALL_BACK("the sizes differ, and these operands do not broadcast");

  GLA_TRY(check_operand(call, function, &x.matrix));
  GLA_TRY(check_operand(call, function, &y.matrix));
  if (diagonals == 2 && gla_has_trait(function, GLA_KEEPS_DIAGONAL) &&
      gla_is_single(x.matrix.type) == gla_is_single(y.matrix.type))
    return map_diagonal(call, out, function, x.matrix, &y.matrix);
  return map_dense(call, out, function, dims, &x, &y);
}

gla_status gla_with_number(gla_call *call, gla_array *out, gla_function function, gla_array x,
                           double number) {
  gla_matrix y;
  GLA_TRY(gla_new_number(call, &y, GLA_DOUBLE, number));
  return gla_array_map2(call, out, function, x, gla_array_of(y));
}

gla_status gla_check_merge(const gla_call *call, const gla_array *mask, const gla_array *x,
                           const gla_array *y) {
  GLA_TRY(gla_require_numeric(x->matrix));
  GLA_TRY(gla_require_numeric(y->matrix));
  GLA_TRY(gla_require_nonempty(mask->matrix));
  if (strcmp(gla_class_name(x->matrix.type), gla_class_name(y->matrix.type)) != 0)
    return GLA_FALL_BACK("the operands are of two classes");
  GLA_TRY(gla_require_array(call, x->matrix));
  GLA_TRY(gla_require_array(call, y->matrix));
  if (!(gla_is_scalar(x->matrix) || gla_same_dims(&x->dims, &mask->dims)) ||
      !(gla_is_scalar(y->matrix) || gla_same_dims(&y->dims, &mask->dims)))
    return GLA_FALL_BACK("the sizes do not agree");
  return gla_require_array(call, mask->matrix);
}

gla_dims gla_merged_dims(const gla_dims *mask, const gla_dims *x, const gla_dims *y) {
  gla_dims two = {0}, all = {0};
  gla_broadcast(&two, x, y);
  gla_broadcast(&all, &two, mask);
  return all;
}

gla_status gla_merge(gla_call *call, gla_array *out, gla_array mask, gla_array x, gla_array y) {
  gla_strided truths, first, second;
  const gla_dims dims = gla_merged_dims(&mask.dims, &x.dims, &y.dims);
  GLA_TRY(gla_array_map1(call, &mask, GLA_TRUTH, mask));
  GLA_TRY(gla_strided_operand(call, &truths, mask));
  GLA_TRY(gla_strided_operand(call, &first, x));
  GLA_TRY(gla_strided_operand(call, &second, y));
  GLA_TRY(gla_new_array(call, out, gla_joint_type(first.type, second.type), dims));
  gla_strided to = gla_strided_view(*out);
  gla_program program;
  bool has_failed = false;
  gla_begin_program(&program, &dims);
  gla_append_load(&program, &truths)->keeps = true;
  gla_append_load(&program, &first);
  gla_append(&program, GLA_MERGE, gla_working_type(to.type), &second);
  return call->backend->array->evaluate(&to, &program, &has_failed);
}

static gla_status make_complex(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_narrow(call, a));
  if (gla_is_complex(a->type))
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, a));
  return gla_convert(call, a, gla_float_type(gla_is_single(a->type), true));
}

gla_status gla_array_convert(gla_call *call, gla_matrix *a, gla_conversion conversion) {
  if (conversion == GLA_TO_COMPLEX)
    return make_complex(call, a);
  const bool is_complex = gla_is_complex(a->type);
  if (conversion == GLA_TO_FULL)
    return gla_make_dense(call, a);
  return gla_convert(call, a, gla_float_type(conversion == GLA_TO_SINGLE, is_complex));
}
