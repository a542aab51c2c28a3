// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise operations that are put off, so that a whole statement becomes one program.
//
// A pending result has the bits, class and layout that its steps would give one by one. It holds
// its operands, so a write to one of those copies it first. Whatever could raise an error or fall
// back is never put off, apart from running out of memory.
#ifndef GLA_CORE_FUSION_FUSION_H
#define GLA_CORE_FUSION_FUSION_H

#include "core/array/array.h"

typedef struct gla_expression gla_expression;

// An array, or a pending expression and the label of its result. That label has no storage, and may
// yet turn from real to complex or back.
typedef struct gla_term {
  gla_array array;
  gla_expression *pending;
} gla_term;

// Counting references (expression.c). Releasing takes null.

void gla_release_expression(gla_expression *expression);
// What it stands for: itself, or its result once that has been computed.
gla_term gla_term_of(gla_expression *expression);
// False if an operand's data is gone, as gla_check_alive has it.
bool gla_is_expression_alive(const gla_expression *expression);
// Whether it is real or complex before it is computed just as it is afterwards.
bool gla_has_final_type(const gla_expression *expression);

// Computing (compute.c)

// Leaves the term an array. An expression keeps its result, for all who refer to it.
gla_status gla_compute(gla_call *call, gla_term *term);
// Like gla_reduce without positions.
gla_status gla_reduce_term(gla_call *call, gla_array *out, gla_reduction reduction, gla_term x,
                           int dim);

// Putting off (defer.c). Each is its namesake in core/operators, and is done at once where it must
// be. The caller owns a reference to a pending result.

// `y` is null for a function of one argument.
gla_status gla_defer_map(gla_call *call, gla_term *out, gla_function function, const gla_term *x,
                         const gla_term *y);
gla_status gla_defer_merge(gla_call *call, gla_term *out, const gla_term *mask, const gla_term *x,
                           const gla_term *y);
gla_status gla_defer_change_class(gla_call *call, gla_term *out, gla_type type, const gla_term *x);
gla_status gla_defer_transpose(gla_call *call, gla_term *out, const gla_term *x, bool conjugate);
gla_status gla_defer_index(gla_call *call, gla_term *out, const gla_term *x,
                           const gla_subscript *subscripts, int count);

#endif
