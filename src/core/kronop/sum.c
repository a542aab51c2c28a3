// SPDX-License-Identifier: GPL-3.0-or-later
// A sum of products. A term is local if it is an identity but for a few neighbouring modes. Local
// terms that act on much the same modes are added up into one step, and such steps share a pass.
// So do terms that have just one factor, which is large and not dense, whatever their modes.
#include <stdlib.h>

#include "core/kronop/parts.h"

enum { LOCAL_ORDER = 64, LOCAL_PIECES = 8 };

// The term's factors have strides from `low`, and below `high`.
typedef struct local {
  const gla_kron_term *term;
  int64_t low, high;
  int pieces;
} local;

static bool is_local(local *found, const gla_kron_term *term, int64_t stride) {
  *found = (local){term, stride, stride, 0};
  for (int i = term->count - 1; i >= 0; i--) {
    const gla_matrix a = term->factors[i];
    if (!gla_is_identity(a)) {
      if (a.rows != a.cols || !gla_is_small(a))
        return false;
      found->low = found->pieces++ == 0 ? stride : found->low;
      found->high = stride * a.rows;
    }
    stride *= a.rows;
  }
  return found->pieces <= 1 ||
         (found->pieces <= LOCAL_PIECES && found->high / found->low <= LOCAL_ORDER);
}

static int by_modes(const void *left, const void *right) {
  const local *a = left;
  const local *b = right;
  if (a->low != b->low)
    return a->low < b->low ? -1 : 1;
  if (a->high != b->high)
    return a->high > b->high ? -1 : 1;
  return a->term < b->term ? -1 : 1;
}

// The order of one run of modes that covers both the given one and the term's, which begins no
// earlier. Terms may cut a vector into modes in ways that have no such run: then it is too large.
static int64_t covering_order(int64_t low, int64_t order, local term) {
  const int64_t high = gla_max(low * order, term.high);
  const bool nests = term.low % low == 0 && high % term.high == 0 && high % (low * order) == 0;
  return nests ? high / low : INT64_MAX;
}

static bool fits(const gla_pass *pass, local term) {
  return pass->steps < GLA_MAX_STEPS && pass->summands < GLA_MAX_SUMMANDS &&
         pass->pieces + term.pieces <= GLA_MAX_PIECES &&
         covering_order(pass->window.inner, pass->window.rows, term) <= gla_window_room(pass);
}

static gla_pass_step *step_for(gla_pass *pass, local term) {
  gla_pass_step *step = pass->steps > 0 ? &pass->step[pass->steps - 1] : NULL;
  int64_t order =
      step ? covering_order(pass->window.inner * step->stride, step->rows, term) : INT64_MAX;
  if (!step || order > gla_max(GLA_MERGED_ORDER, step->rows)) {
    step = gla_add_step(pass, term.low / pass->window.inner);
    order = term.high / term.low;
  }
  step->rows = step->cols = (int)order;
  return step;
}

static gla_status add_to_pass(gla_call *call, gla_pass *pass, local term, int64_t stride) {
  pass->window.rows = pass->window.cols =
      covering_order(pass->window.inner, pass->window.rows, term);
  int64_t taken = pass->window.inner * step_for(pass, term)->stride;
  gla_add_summand(pass, term.term->re, term.term->im);
  for (int i = term.term->count - 1; i >= 0; i--) {
    const gla_matrix a = term.term->factors[i];
    if (!gla_is_identity(a)) {
      GLA_TRY(gla_add_piece(call, pass, a, stride / taken));
      taken *= a.rows;
    }
    stride *= a.rows;
  }
  return GLA_OK;
}

static gla_status add_locals(gla_call *call, gla_kron_sum *sum, const local *locals, int count) {
  for (int i = 0; i < count;) {
    gla_pass pass;
    gla_begin_pass(&pass, sum->x.type, locals[i].low);
    pass.is_sum = true;
    do
      GLA_TRY(add_to_pass(call, &pass, locals[i], sum->inner));
    while (++i < count && fits(&pass, locals[i]));
    pass.vectors.x = sum->x.storage->values->data;
    pass.window.outer = sum->x.rows * sum->x.cols / pass.window.inner / pass.window.cols;
    GLA_TRY(gla_set_output_to_sum(call, &pass.vectors, sum));
    GLA_TRY(gla_run_pass(call, sum, &pass));
  }
  return GLA_OK;
}

// The position of the only factor that is no identity, if it suits a sparse pass, and else -1.
static int lone_sparse_factor(const gla_kron_term *term) {
  int found = -1;
  for (int i = 0; i < term->count; i++) {
    const gla_matrix a = term->factors[i];
    if (gla_is_identity(a))
      continue;
    if (found >= 0 || a.kind == GLA_KIND_DENSE || gla_is_small(a))
      return -1;
    found = i;
  }
  return found;
}

static gla_status flush(gla_call *call, gla_kron_sum *sum, gla_sparse_pass *pass) {
  GLA_TRY(gla_set_output_to_sum(call, &pass->vectors, sum));
  GLA_TRY(gla_run_sparse_pass(call, pass));
  pass->terms = 0;
  return GLA_OK;
}

static gla_status add_to_sparse_pass(gla_call *call, gla_kron_sum *sum, gla_sparse_pass *pass,
                                     const gla_kron_term *term, int position) {
  if (pass->terms == GLA_MAX_SPARSE_TERMS)
    GLA_TRY(flush(call, sum, pass));
  int64_t inner = sum->inner;
  for (int i = position + 1; i < term->count; i++)
    inner *= term->factors[i].rows;
  return gla_add_sparse_term(call, pass, term->factors[position], inner, term->re, term->im);
}

// The products come first, since the first of them can work in the result's memory. A multiple of
// the identity can join any step, or a sparse pass.
static gla_status add_terms(gla_call *call, gla_kron_sum *sum, const gla_kron_term *terms,
                            int count, local *locals) {
  gla_sparse_pass sparse = {
      .vectors = {.x = sum->x.storage->values->data, .type = sum->x.type, .re = 1},
      .entries = sum->y.rows * sum->y.cols};
  int found = 0;
  const local *with_factors = NULL;
  for (const gla_kron_term *term = terms; term < terms + count; term++) {
    const int position = lone_sparse_factor(term);
    if (position >= 0)
      GLA_TRY(add_to_sparse_pass(call, sum, &sparse, term, position));
    else if (!is_local(&locals[found], term, sum->inner))
      GLA_TRY(gla_add_product(call, sum, term));
    else if (locals[found++].pieces > 0)
      with_factors = &locals[found - 1];
  }
  while (sparse.terms > 0 && !with_factors && found > 0)
    GLA_TRY(add_to_sparse_pass(call, sum, &sparse, locals[--found].term, 0));
  if (sparse.terms > 0)
    GLA_TRY(flush(call, sum, &sparse));

  if (found == 1)
    return gla_add_product(call, sum, locals[0].term);
  for (int i = 0; i < found && with_factors; i++)
    if (locals[i].pieces == 0)
      locals[i] = (local){locals[i].term, with_factors->low, with_factors->high, 0};
  qsort(locals, (size_t)found, sizeof *locals, by_modes);
  return add_locals(call, sum, locals, found);
}

gla_status gla_add_terms(gla_call *call, gla_kron_sum *sum, const gla_kron_term *terms, int count) {
  local *locals = calloc((size_t)count, sizeof *locals);
  if (!locals)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of memory");
  const gla_status status = add_terms(call, sum, terms, count, locals);
  free(locals);
  return status;
}
