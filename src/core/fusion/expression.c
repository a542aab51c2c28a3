// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/fusion/expression.h"

#include <stdlib.h>

gla_cost gla_cost_of(const gla_term *term) {
  return gla_is_direct(term) ? (gla_cost){1, 1, 0, false} : term->pending->cost;
}

static int larger(int a, int b) {
  return a > b ? a : b;
}

gla_cost gla_joint_cost(gla_operation operation, const gla_term *operands, int count) {
  gla_cost all = {.instructions = 1};
  int slots[GLA_MOST_OPERANDS] = {0};
  for (int k = 0; k < count; ++k) {
    const gla_cost own = gla_cost_of(&operands[k]);
    const bool is_number = !operands[k].pending && gla_is_scalar(operands[k].array.matrix) &&
                           !operands[k].array.matrix.storage->backend->array;
    all.instructions += own.instructions;
    all.arrays += is_number ? 0 : own.arrays;
    all.is_slow |= own.is_slow;
    slots[k] = own.slots;
  }
  const bool has_direct = count < 2 || gla_is_direct(&operands[0]) || gla_is_direct(&operands[1]);
  all.instructions -= count > 1 && has_direct;
  all.slots = larger(slots[0], slots[1]) + (!has_direct && slots[0] == slots[1]);
  if (operation == GLA_MERGING)
    all.slots = larger(slots[2], all.slots + 1);
  return all;
}

bool gla_fits_a_program(gla_cost cost, int rank) {
  return cost.instructions <= GLA_MAX_INSTRUCTIONS && cost.arrays <= GLA_MAX_ARRAYS &&
         (cost.arrays + 1) * rank <= GLA_MAX_STRIDES && cost.slots <= GLA_MAX_SLOTS;
}

gla_status gla_new_expression(gla_expression **out, gla_operation operation,
                              const gla_term *operands, int count) {
  gla_expression *const made = malloc(sizeof *made);
  if (!made)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  made->references = 1;
  made->operation = operation;
  made->cost = gla_joint_cost(operation, operands, count);
  made->nonnegative = made->assumes_complex = made->assumes = made->was_inlined = false;
  made->count = count;
  for (int k = 0; k < count; ++k) {
    made->operands[k] = operands[k];
    made->assumes |= operands[k].pending && operands[k].pending->assumes;
    if (operands[k].pending)
      ++operands[k].pending->references;
    else
      gla_retain(operands[k].array.matrix.storage);
  }
  *out = made;
  return GLA_OK;
}

static void release_operands(gla_expression *expression) {
  while (expression->count > 0) {
    const gla_term *const operand = &expression->operands[--expression->count];
    gla_release_expression(operand->pending);
    gla_release(operand->array.matrix.storage);
  }
}

void gla_settle_expression(gla_expression *expression, gla_array result) {
  gla_retain(result.matrix.storage);
  expression->result = result;
  expression->result.matrix.narrowable = gla_is_complex(result.matrix.type);
  release_operands(expression);
}

void gla_release_expression(gla_expression *expression) {
  if (!expression || --expression->references > 0)
    return;
  release_operands(expression);
  gla_release(expression->result.matrix.storage);
  free(expression);
}

gla_term gla_term_of(gla_expression *expression) {
  return (gla_term){expression->result, expression->result.matrix.storage ? NULL : expression};
}

bool gla_is_expression_alive(const gla_expression *expression) {
  bool is_alive =
      !expression->result.matrix.storage || gla_check_alive(expression->result.matrix) == GLA_OK;
  for (const gla_term *term = expression->operands; term < expression->operands + expression->count;
       ++term)
    is_alive &= term->pending ? gla_is_expression_alive(term->pending)
                              : gla_check_alive(term->array.matrix) == GLA_OK;
  return is_alive;
}

bool gla_has_final_type(const gla_expression *expression) {
  return !expression->assumes || !gla_is_floating(expression->result.matrix.type);
}
