// SPDX-License-Identifier: GPL-3.0-or-later
// One Kronecker product, applied in stages. A stage is a pass for a run of small factors, or for
// one that is sparse, or the products with a large dense one. Identities are skipped, and diagonal
// factors are applied as weights within another factor's pass.
#include <stdlib.h>

#include "core/kron/kron.h"
#include "core/kronop/parts.h"

typedef struct mode {
  gla_matrix factor;
  bool is_pending;
} mode;

typedef struct product {
  gla_kron_sum *sum;
  const gla_kron_term *term;
  mode *modes; // the fastest first
  gla_matrix so_far;
} product;

static int64_t extent(mode m) {
  return m.is_pending ? m.factor.cols : m.factor.rows;
}

static bool is_weight(gla_matrix a) {
  return a.kind == GLA_KIND_DIAGONAL && a.rows == a.cols;
}

static int64_t stride_of(const product *p, int at) {
  int64_t stride = p->sum->inner;
  for (int i = 0; i < at; i++)
    stride *= extent(p->modes[i]);
  return stride;
}

// An m x n factor costs m operations for each entry, and leaves m / n as many. Exchanging two shows
// that the work is least if this key ascends.
static double growth(gla_matrix a) {
  return 1 / (double)a.cols - 1 / (double)a.rows;
}

// The mode with which the next stage begins, or -1 if at most diagonals are left.
static int first_mode_of_stage(const product *p) {
  int best = -1;
  for (int i = 0; i < p->term->count; i++) {
    const mode m = p->modes[i];
    if (m.is_pending && !is_weight(m.factor) &&
        (best < 0 || growth(m.factor) < growth(p->modes[best].factor)))
      best = i;
  }
  return best;
}

static bool has_pending(const product *p) {
  for (int i = 0; i < p->term->count; i++)
    if (p->modes[i].is_pending)
      return true;
  return false;
}

// Takes mode `first` into the pass, and as many of the slower factors as fit. `gap` is the order of
// the modes that have been passed over since the last one taken.
static gla_status take_steps(gla_call *call, product *p, gla_pass *pass, int first) {
  const bool may_grow = growth(p->modes[first].factor) > 0;
  const int64_t room = gla_window_room(pass);
  gla_pass_step *step = NULL;
  int64_t widest = 1;
  int64_t gap = 1;
  int64_t gap_in_step = 1;
  for (mode *m = &p->modes[first]; m < p->modes + p->term->count && gap <= room; m++) {
    const gla_matrix a = m->factor;
    if (!m->is_pending || !gla_is_small(a) || (growth(a) > 0 && !may_grow)) {
      gap *= extent(*m);
      continue;
    }
    widest *= gap * gla_max(a.rows, a.cols);
    const bool merges = step && step->rows * gap * a.rows <= GLA_MERGED_ORDER &&
                        step->cols * gap * a.cols <= GLA_MERGED_ORDER;
    if (widest > room || pass->pieces == GLA_MAX_PIECES ||
        (!merges && pass->steps == GLA_MAX_STEPS))
      break;
    if (!merges) {
      step = gla_add_step(pass, pass->window.rows * gap);
      gla_add_summand(pass, 1, 0);
    }
    gap_in_step = merges ? gap_in_step * gap : 1;
    GLA_TRY(gla_add_piece(call, pass, a, gap_in_step));
    step->rows *= (int)((merges ? gap : 1) * a.rows);
    step->cols *= (int)((merges ? gap : 1) * a.cols);
    pass->window.rows *= gap * a.rows;
    pass->window.cols *= gap * a.cols;
    m->is_pending = false;
    gap = 1;
  }
  return GLA_OK;
}

static bool has_small_factor_pending(const product *p) {
  for (const mode *m = p->modes; m < p->modes + p->term->count; m++)
    if (m->is_pending && !is_weight(m->factor) && gla_is_small(m->factor))
      return true;
  return false;
}

// Small diagonals are left to a later pass if there is one, whose steps may absorb them.
static gla_status take_weights(gla_call *call, product *p, gla_vectors *vectors) {
  const int count = p->term->count;
  const int64_t merged_order = call->backend->tuning()->kronop.merged_diagonal_order;
  const bool takes_small = !has_small_factor_pending(p);
  for (int i = 0; i < count && vectors->weights < GLA_MAX_WEIGHTS; i++) {
    gla_matrix d = p->modes[i].factor;
    if (!p->modes[i].is_pending || !is_weight(d) || (gla_is_small(d) && !takes_small))
      continue;
    const int64_t stride = stride_of(p, i);
    p->modes[i].is_pending = false;
    while (i + 1 < count && p->modes[i + 1].is_pending && is_weight(p->modes[i + 1].factor) &&
           d.rows * p->modes[i + 1].factor.rows <= merged_order) {
      const gla_matrix pair[] = {p->modes[++i].factor, d};
      GLA_TRY(gla_kron(call, &d, pair, 2));
      p->modes[i].is_pending = false;
    }
    GLA_TRY(gla_convert(call, &d, vectors->type));
    GLA_TRY(gla_make_plain(call, &d));
    vectors->weight[vectors->weights++] = (gla_weight){gla_values_view(d).data, stride, d.rows};
  }
  return GLA_OK;
}

// Finds a stage's x and y, and with them its outer size. The last stage applies the scale, and
// writes to the sum or becomes it.
static gla_status set_vectors(gla_call *call, product *p, gla_vectors *vectors, gla_mode *along,
                              bool in_place) {
  gla_kron_sum *sum = p->sum;
  const bool is_last = !has_pending(p);
  vectors->x = p->so_far.storage->values->data;
  vectors->re = is_last ? p->term->re : 1;
  vectors->im = is_last ? p->term->im : 0;
  along->outer = p->so_far.rows * p->so_far.cols / along->inner / along->cols;
  in_place = in_place && along->rows == along->cols && p->so_far.storage != sum->x.storage;
  if (is_last && (sum->has_begun || !in_place))
    return gla_set_output_to_sum(call, vectors, sum);
  if (!in_place)
    GLA_TRY(
        gla_new_dense(call, &p->so_far, vectors->type, along->inner * along->outer, along->rows));
  vectors->y = p->so_far.storage->values->data;
  if (is_last) {
    GLA_TRY(gla_reshape(call, &p->so_far, sum->y.rows, sum->y.cols));
    sum->y = p->so_far;
    sum->has_begun = true;
  }
  return GLA_OK;
}

static gla_status run_small_stage(gla_call *call, product *p, int first) {
  gla_pass pass;
  gla_begin_pass(&pass, p->so_far.type, first < 0 ? 1 : stride_of(p, first));
  if (first >= 0)
    GLA_TRY(take_steps(call, p, &pass, first));
  GLA_TRY(take_weights(call, p, &pass.vectors));
  GLA_TRY(set_vectors(call, p, &pass.vectors, &pass.window, true));
  return gla_run_pass(call, p->sum, &pass);
}

static gla_status run_large_stage(gla_call *call, product *p, int first) {
  const gla_matrix a = p->modes[first].factor;
  gla_mode along = {.inner = stride_of(p, first), .rows = a.rows, .cols = a.cols};
  gla_vectors vectors = {.type = p->so_far.type};
  p->modes[first].is_pending = false;
  if (a.kind != GLA_KIND_DENSE)
    GLA_TRY(take_weights(call, p, &vectors));
  GLA_TRY(set_vectors(call, p, &vectors, &along, false));
  if (a.kind == GLA_KIND_DENSE)
    return gla_apply_large(call, &vectors, along, a);
  gla_sparse_pass pass = {.vectors = vectors, .entries = along.inner * along.rows * along.outer};
  GLA_TRY(gla_add_sparse_term(call, &pass, a, along.inner, 1, 0));
  return gla_run_sparse_pass(call, &pass);
}

static bool fills_tile_with_next(const product *p, int first) {
  if (first + 1 == p->term->count || stride_of(p, first) != 1)
    return false;
  const gla_matrix a = p->modes[first].factor;
  const mode next = p->modes[first + 1];
  const int tile = gla_tile_entries(p->so_far.type);
  return next.is_pending && gla_is_small(next.factor) && a.rows * next.factor.rows == tile &&
         a.cols * next.factor.cols == tile;
}

// For a factor of high order a step is slower than the vendor's product, even though that reads
// and writes the vector once more. But two steps that exactly fill a tile beat two products.
static bool is_best_as_product(const gla_call *call, const product *p, int first) {
  const gla_tuning *tuning = call->backend->tuning();
  const int64_t least_order = tuning->kronop.least_product_order;
  for (const mode *m = p->modes; m < p->modes + p->term->count; m++)
    if (m->is_pending && is_weight(m->factor))
      return false;
  const gla_matrix a = p->modes[first].factor;
  const int64_t inner = stride_of(p, first);
  return a.kind == GLA_KIND_DENSE && p->so_far.type == GLA_DOUBLE &&
         gla_min(a.rows, a.cols) >= least_order && (inner == 1 || inner >= least_order) &&
         p->so_far.rows * p->so_far.cols >= tuning->kronop.least_product_entries &&
         !fills_tile_with_next(p, first);
}

static gla_status run_stages(gla_call *call, product *p) {
  const gla_kron_sum *sum = p->sum;
  do {
    const gla_matrix before = p->so_far;
    const int first = first_mode_of_stage(p);
    const bool is_small =
        first < 0 || (gla_is_small(p->modes[first].factor) && !is_best_as_product(call, p, first));
    GLA_TRY((is_small ? run_small_stage : run_large_stage)(call, p, first));
    const bool is_unused = !has_pending(p) || before.storage != p->so_far.storage;
    if (is_unused && before.storage != sum->x.storage && before.storage != sum->y.storage)
      gla_discard(call, before);
  } while (has_pending(p));
  return GLA_OK;
}

gla_status gla_add_product(gla_call *call, gla_kron_sum *sum, const gla_kron_term *term) {
  product p = {sum, term, calloc((size_t)term->count + 1, sizeof(mode)), sum->x};
  if (!p.modes)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of memory");
  for (int i = 0; i < term->count; i++) {
    const gla_matrix factor = term->factors[term->count - 1 - i];
    p.modes[i] = (mode){factor, !gla_is_identity(factor)};
  }
  const gla_status status = run_stages(call, &p);
  free(p.modes);
  return status;
}
