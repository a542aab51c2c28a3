// SPDX-License-Identifier: GPL-3.0-or-later
// Computing an expression: as one program, or step by step if what that assumed does not hold.
#include "core/fusion/expression.h"
#include "core/operators/functions.h"
#include "core/operators/operators.h"

static gla_status compute(gla_call *call, gla_expression *e, bool may_assume);

// The last step alone, by the operation that it stands for.
static gla_status take_step(gla_call *call, gla_array *out, gla_expression *e, bool may_assume) {
  gla_array x[GLA_MOST_OPERANDS] = {0};
  gla_subscript subscripts[GLA_MOST_RANGES];
  for (int k = 0; k < e->count; ++k) {
    gla_expression *const operand = e->operands[k].pending;
    if (operand)
      GLA_TRY(compute(call, operand, may_assume));
    x[k] = operand ? operand->result : e->operands[k].array;
  }
  switch (e->operation) {
    case GLA_MAPPING:
      return e->count == 1 ? gla_array_map1(call, out, e->function, x[0])
                           : gla_array_map2(call, out, e->function, x[0], x[1]);
    case GLA_MERGING: return gla_merge(call, out, x[2], x[0], x[1]);
    case GLA_CONVERTING: return gla_change_class(call, out, e->plan.result, x[0]);
    case GLA_TRANSPOSING:
      *out = gla_array_of(gla_transpose(x[0].matrix, e->function == GLA_CONJ));
      return GLA_OK;
    case GLA_INDEXING: break;
  }
  for (int d = 0; d < e->range_count; ++d) {
    const gla_range_subscript range = e->ranges[d];
    subscripts[d] = (gla_subscript){range.kind, range.first, range.step, .count = range.count};
  }
  return gla_array_index(call, out, x[0], subscripts, e->range_count);
}

// A broadcast would repeat a slow function many times over.
static bool is_worth_inlining(const gla_expression *operand, const gla_expression *root) {
  enum { FEW_ENTRIES = 1 << 16 };
  const int64_t entries = gla_count(root->result);
  return !operand->was_inlined && (!operand->cost.is_slow || entries <= FEW_ENTRIES ||
                                   gla_count(operand->result) == entries);
}

// Computes the operands that have other users, so that each is computed once. *is_planned becomes
// false if one has turned out to be of another type than its user was planned for.
static gla_status compute_shared(gla_call *call, bool *is_planned, bool *inlines, gla_expression *e,
                                 const gla_expression *root) {
  for (gla_term *term = e->operands; term < e->operands + e->count; ++term) {
    gla_expression *const operand = term->pending;
    if (!operand)
      continue;
    if (gla_is_pending(term) && operand->references == 1 && is_worth_inlining(operand, root)) {
      *inlines = true;
      GLA_TRY(compute_shared(call, is_planned, inlines, operand, root));
    } else {
      GLA_TRY(compute(call, operand, true));
      *is_planned &=
          operand->result.matrix.type == term->array.matrix.type && !operand->assumes_complex;
    }
  }
  return GLA_OK;
}

static gla_status run_fused(gla_call *call, gla_array *out, bool *has_failed, gla_expression *e) {
  gla_program program;
  GLA_TRY(gla_write_program(call, &program, e));
  GLA_TRY(gla_new_array(call, out, e->result.matrix.type, e->result.dims));
  out->matrix.transposed = e->result.matrix.transposed;
  gla_strided view = gla_strided_view(*out);
  GLA_TRY(call->backend->array->evaluate(&view, &program, has_failed));
  if (*has_failed)
    gla_discard(call, out->matrix);
  return GLA_OK;
}

static gla_status compute(gla_call *call, gla_expression *e, bool may_assume) {
  if (e->result.matrix.storage)
    return GLA_OK;
  const struct gla_held *mark = call->held;
  gla_array result;
  bool is_planned = true, inlines = false, has_failed = false;
  if ((may_assume || !e->assumes) && e->operation != GLA_TRANSPOSING)
    GLA_TRY(compute_shared(call, &is_planned, &inlines, e, e));
  const bool is_fused = is_planned && inlines;
  if (is_fused)
    GLA_TRY(run_fused(call, &result, &has_failed, e));
  if (!is_fused || has_failed)
    GLA_TRY(take_step(call, &result, e, may_assume && !has_failed));
  gla_settle_expression(e, result);
  gla_discard_since(call, mark);
  return GLA_OK;
}

gla_status gla_compute(gla_call *call, gla_term *term) {
  if (!term->pending)
    return GLA_OK;
  GLA_TRY(compute(call, term->pending, true));
  *term = gla_term_of(term->pending);
  return GLA_OK;
}

static bool takes_a_program(gla_reduction reduction) {
  return reduction == GLA_SUM || reduction == GLA_MEAN || reduction == GLA_SUM_OF_SQUARES ||
         reduction == GLA_SUM_OF_MODULI || reduction == GLA_LARGEST_MODULUS ||
         reduction == GLA_EUCLIDEAN || reduction == GLA_ANY || reduction == GLA_ALL;
}

gla_status gla_reduce_term(gla_call *call, gla_array *out, gla_reduction reduction, gla_term x,
                           int dim) {
  gla_expression *const e = x.pending;
  bool is_planned = e && !e->was_inlined && takes_a_program(reduction) && dim < x.array.dims.rank;
  bool inlines = false, has_failed = false;
  if (is_planned)
    GLA_TRY(compute_shared(call, &is_planned, &inlines, e, e));
  if (is_planned) {
    gla_program program;
    GLA_TRY(gla_write_program(call, &program, e));
    const gla_status status = gla_reduce_program(call, out, &has_failed, reduction, x.array,
                                                 &program, gla_resolved_dim(&x.array.dims, dim));
    e->was_inlined = true;
    if (status != GLA_UNSUPPORTED && !has_failed)
      return status;
  }
  if (e)
    GLA_TRY(compute(call, e, !has_failed));
  return gla_reduce(call, out, NULL, reduction, e ? e->result : x.array, dim);
}
