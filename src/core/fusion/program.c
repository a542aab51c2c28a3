// SPDX-License-Identifier: GPL-3.0-or-later
// From a tree of pending operations to a program. Of two operands that are both computed, the one
// that needs more slots goes first, and waits in a slot for the other.
#include "core/fusion/expression.h"

typedef struct writer {
  gla_call *call;
  gla_program *program;
  int free_slot;
  bool flipped; // the part in hand is transposed
} writer;

static gla_status view_of(writer w, gla_strided *view, const gla_term *term) {
  if (gla_is_pending(term))
    *view = term->pending->block;
  else
    GLA_TRY(gla_strided_operand(w.call, view, term->pending ? term->pending->result : term->array));
  const int64_t down = view->stride[w.flipped], across = view->stride[!w.flipped];
  view->stride[0] = down;
  view->stride[1] = across;
  return GLA_OK;
}

static gla_status write_expression(writer w, gla_expression *e);

static gla_status write_term(writer w, const gla_term *term) {
  if (!gla_is_direct(term))
    return write_expression(w, term->pending);
  gla_strided view;
  GLA_TRY(view_of(w, &view, term));
  gla_append_load(w.program, &view);
  return GLA_OK;
}

static gla_status write_to_slot(writer *w, const gla_term *term) {
  GLA_TRY(write_term(*w, term));
  gla_instruction *const last = &w->program->instructions[w->program->count - 1];
  last->keeps = true;
  last->kept_slot = w->free_slot++;
  return GLA_OK;
}

static gla_realness realness_of(const gla_term *term) {
  const gla_matrix a = term->array.matrix;
  const bool is_number = a.storage && !a.storage->backend->array;
  return gla_realness_of(a.type, a.narrowable && !is_number);
}

static gla_status write_binary(writer w, gla_instruction **step, const gla_expression *e) {
  const gla_term *const x = &e->operands[0], *const y = &e->operands[1];
  const bool is_x_operand =
      !gla_is_direct(y) && (gla_is_direct(x) || gla_cost_of(x).slots > gla_cost_of(y).slots);
  const gla_term *const operand = is_x_operand ? x : y;
  const bool is_named = gla_is_direct(operand);
  gla_strided view;
  GLA_TRY(is_named ? view_of(w, &view, operand) : write_to_slot(&w, operand));
  GLA_TRY(write_term(w, is_x_operand ? y : x));
  *step = gla_append(w.program, e->plan.function, e->plan.working, is_named ? &view : NULL);
  if (!is_named) {
    (*step)->source = GLA_FROM_SLOT;
    (*step)->index = w.free_slot - 1;
  }
  const bool commutes = e->plan.function == GLA_PLUS || e->plan.function == GLA_TIMES;
  (*step)->swapped = is_x_operand && !commutes;
  (*step)->realness[is_x_operand && commutes] = realness_of(x);
  (*step)->realness[!(is_x_operand && commutes)] = realness_of(y);
  return GLA_OK;
}

static gla_status write_expression(writer w, gla_expression *e) {
  gla_instruction *step = NULL;
  w.flipped ^= e->operation == GLA_TRANSPOSING;
  if (e->operation == GLA_MERGING)
    GLA_TRY(write_to_slot(&w, &e->operands[2]));
  if (gla_has_trait(e->plan.function, GLA_BINARY)) {
    GLA_TRY(write_binary(w, &step, e));
  } else {
    GLA_TRY(write_term(w, &e->operands[0]));
    step = gla_append(w.program, e->plan.function, e->plan.working, NULL);
    step->realness[0] = realness_of(&e->operands[0]);
  }
  step->result = e->plan.result;
  step->mask_slot = w.free_slot - (e->operation == GLA_MERGING);
  step->assumes_domain = e->plan.may_leave_domain;
  step->assumes_complex = e->assumes_complex;
  return GLA_OK;
}

gla_status gla_write_program(gla_call *call, gla_program *program, gla_expression *root) {
  const gla_term whole = gla_term_of(root);
  gla_begin_program(program, &root->result.dims);
  GLA_TRY(write_term((writer){call, program, 0, false}, &whole));
  if (root->operation == GLA_INDEXING)
    program->instructions->working = gla_working_type(root->result.matrix.type);
  return GLA_OK;
}
