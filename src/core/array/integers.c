// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's rules for integer operands, and changes of class to and from them.
//
// Up to 32 bits, a result is computed in floating point, and then rounded and saturated. The rest,
// and the bit operations, work in an integer type, which is slower.
#include <math.h>

#include "core/array/parts.h"

gla_status gla_check_integers(gla_function function, gla_type x, gla_type y) {
  const bool is_bitwise = gla_has_trait(function, GLA_BITWISE);
  if (!gla_is_integer(x) && !gla_is_integer(y))
    return function == GLA_BIT_SHIFT && x == GLA_LOGICAL ? GLA_FALL_BACK("an operand is logical")
                                                         : GLA_OK;
  if (gla_is_complex(x) || gla_is_complex(y) || function == GLA_MAKE_COMPLEX ||
      function == GLA_SPACING || (function == GLA_POWER && x == GLA_SINGLE) ||
      (function == GLA_BIT_SHIFT && x == GLA_LOGICAL))
    return GLA_FALL_BACK("an operand is an integer; try double (A)");
  const bool needs_one_class = is_bitwise ? function != GLA_BIT_SHIFT
                                          : gla_has_trait(function, GLA_KEEPS_INTEGER) ||
                                                function == GLA_AND || function == GLA_OR;
  return needs_one_class && gla_is_integer(x) && gla_is_integer(y) && x != y
             ? GLA_FALL_BACK("the integers are of two classes; convert one")
             : GLA_OK;
}

static bool is_whole_within(gla_known a, double bound) {
  return !gla_is_floating(a.type) ||
         (a.is_number && a.number == rint(a.number) && fabs(a.number) < bound);
}

// Sums, products and quotients of such numbers round to the same integer in single and double.
static bool is_short(gla_known a) {
  return gla_is_floating(a.type) ? is_whole_within(a, 0x1p16) : gla_holder(a.type) == GLA_SINGLE;
}

static bool changes_no_integer(gla_function function) {
  return function == GLA_COPY || function == GLA_REAL || function == GLA_CONJ ||
         function == GLA_FLOOR || function == GLA_CEIL || function == GLA_ROUND ||
         function == GLA_FIX;
}

gla_map_plan gla_plan_integer_map(gla_function function, gla_known x, gla_known y) {
  const gla_type joint = gla_joint_type(x.type, y.type);
  const bool are_whole = is_whole_within(x, 0x1p63) && is_whole_within(y, 0x1p63);
  const gla_type floating = is_short(x) && is_short(y) ? GLA_LOGICAL : GLA_DOUBLE;
  if (function == GLA_BIT_SHIFT)
    return (gla_map_plan){function, gla_is_integer(x.type) ? x.type : GLA_UINT64, x.type,
                          !is_whole_within(y, 0x1p63)};
  if (gla_has_trait(function, GLA_BITWISE))
    return (gla_map_plan){function, gla_is_integer(joint) ? joint : GLA_UINT64, joint, false};
  if (gla_has_trait(function, GLA_LOGICAL_RESULT)) {
    const bool refuses_nan = gla_has_trait(function, GLA_REFUSES_NAN);
    const gla_type wide = gla_is_wide(x.type) ? x.type : y.type;
    const bool compares = gla_has_trait(function, GLA_BINARY) && !refuses_nan;
    return (gla_map_plan){function, compares && gla_is_wide(wide) ? wide : floating, GLA_LOGICAL,
                          refuses_nan && !are_whole};
  }
  if (changes_no_integer(function))
    return gla_plan_conversion(joint, joint);
  // These first convert a floating operand, which makes a NaN 0.
  const bool chooses = function == GLA_LARGER || function == GLA_SMALLER;
  if (function == GLA_MOD || function == GLA_REM || (chooses && (gla_is_wide(joint) || !are_whole)))
    return (gla_map_plan){function, joint, joint, false};
  if ((gla_is_wide(joint) && function != GLA_SIGN && function != GLA_IMAG) ||
      (function == GLA_POWER && x.type == y.type))
    return (gla_map_plan){function, joint, joint, !are_whole};
  if (function == GLA_POWER)
    return (gla_map_plan){y.is_number && y.number == 2 ? GLA_SQUARE : function, GLA_DOUBLE, joint,
                          false};
  return (gla_map_plan){function, floating, joint, false};
}

gla_status gla_cast(gla_call *call, gla_array *x, gla_type type) {
  const gla_matrix from = x->matrix;
  if (from.type == type || (!gla_is_integer(from.type) && !gla_is_integer(type)))
    return gla_convert(call, &x->matrix, type);
  gla_strided view;
  GLA_TRY(gla_require_array(call, from));
  GLA_TRY(gla_narrow(call, &x->matrix));
  if (gla_is_complex(x->matrix.type))
    return GLA_FALL_BACK("an operand is complex");
  GLA_TRY(gla_strided_operand(call, &view, *x));
  GLA_TRY(gla_new_array(call, x, type, x->dims));
  x->matrix.transposed = from.kind == GLA_KIND_DENSE && from.transposed;
  return gla_copy_strided(call, x->dims, gla_strided_view(*x), view);
}

// Copies the parts as they are, and so between a 64-bit integer and its holder. The result is
// rounded and saturated if it is an integer.
static gla_status copy_parts(gla_call *call, gla_array *x, gla_type type, gla_type working) {
  gla_map map = {.function = GLA_COPY, .working = working, .dims = x->dims};
  const bool transposed = x->matrix.transposed;
  GLA_TRY(gla_strided_operand(call, &map.x, *x));
  GLA_TRY(gla_new_array(call, x, type, x->dims));
  x->matrix.transposed = transposed;
  x->matrix.narrowable = false;
  map.out = gla_strided_view(*x);
  return gla_run_map(call, &map, NULL);
}

gla_status gla_to_holder(gla_call *call, gla_array *x) {
  const gla_type holder = gla_holder(x->matrix.type);
  return gla_is_integer(x->matrix.type) ? copy_parts(call, x, holder, holder) : GLA_OK;
}

gla_status gla_from_holder(gla_call *call, gla_array *x, gla_type type) {
  return gla_is_integer(type) ? copy_parts(call, x, type, gla_is_wide(type) ? type : GLA_DOUBLE)
                              : GLA_OK;
}

gla_status gla_typecast(gla_call *call, gla_array *out, gla_array x, gla_type type) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  GLA_TRY(gla_narrow(call, &x.matrix));
  const int64_t bytes = gla_count(x) * gla_type_size(x.matrix.type);
  if (!gla_is_vector(x) || x.matrix.kind != GLA_KIND_DENSE || bytes % gla_type_size(type) != 0)
    return GLA_FALL_BACK("X is not a vector, or its bytes make no whole number of entries");
  GLA_TRY(gla_make_plain(call, &x.matrix));
  const int64_t count = bytes / gla_type_size(type);
  const bool is_row = x.matrix.rows == 1;
  GLA_TRY(gla_use_room(call, &x.matrix, is_row ? 1 : count, is_row ? count : 1));
  x.matrix.type = type;
  x.matrix.shape = GLA_FULL;
  *out = gla_array_of(x.matrix);
  return GLA_OK;
}
