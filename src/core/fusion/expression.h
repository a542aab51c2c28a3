// SPDX-License-Identifier: GPL-3.0-or-later
// One pending operation, and its place in a program.
#ifndef GLA_CORE_FUSION_EXPRESSION_H
#define GLA_CORE_FUSION_EXPRESSION_H

#include "core/array/parts.h"
#include "core/fusion/fusion.h"

typedef enum gla_operation {
  GLA_MAPPING,
  GLA_MERGING, // its operands are x, y and the mask
  GLA_CONVERTING,
  GLA_TRANSPOSING, // and conjugating, if its function is GLA_CONJ
  GLA_INDEXING,    // of an array, by ranges
} gla_operation;

enum { GLA_MOST_OPERANDS = 3, GLA_MOST_RANGES = 4 };

// At most this much of a program is needed for a term.
typedef struct gla_cost {
  int instructions, arrays, slots;
  bool is_slow; // it has a function that takes far longer than a load
} gla_cost;

typedef struct gla_range_subscript {
  gla_subscript_kind kind;
  int64_t first, step, count;
} gla_range_subscript;

struct gla_expression {
  int64_t references;
  gla_array result; // has storage once it is computed, and then the operands are gone
  gla_operation operation;
  gla_function function; // as it was asked for
  gla_map_plan plan;
  gla_cost cost;
  bool nonnegative;     // or NaN, if it is real
  bool assumes_complex; // of its result, which a function with GLA_NARROWS would first examine
  bool assumes;         // it does, or may leave its domain, or an operand of it assumes
  bool was_inlined;     // in a program that has run, so that another use computes it
  int count;
  gla_term operands[GLA_MOST_OPERANDS];
  int range_count;
  gla_range_subscript ranges[GLA_MOST_RANGES];
  gla_strided block; // where the ranges' entries lie
};

// With one reference, and holding its operands (expression.c).
gla_status gla_new_expression(gla_expression **out, gla_operation operation,
                              const gla_term *operands, int count);
// Takes its result, and lets its operands go.
void gla_settle_expression(gla_expression *expression, gla_array result);

static inline bool gla_is_pending(const gla_term *term) {
  return term->pending && !term->pending->result.matrix.storage;
}

// Whether an instruction can name it as its operand.
static inline bool gla_is_direct(const gla_term *term) {
  return !gla_is_pending(term) || term->pending->operation == GLA_INDEXING;
}

gla_cost gla_cost_of(const gla_term *term);
// Of an operation on those operands.
gla_cost gla_joint_cost(gla_operation operation, const gla_term *operands, int count);
bool gla_fits_a_program(gla_cost cost, int rank);

// Takes in all pending operands, and theirs (program.c).
gla_status gla_write_program(gla_call *call, gla_program *program, gla_expression *root);

#endif
