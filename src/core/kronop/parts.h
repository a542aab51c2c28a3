// SPDX-License-Identifier: GPL-3.0-or-later
// What the files of this family share.
#ifndef GLA_CORE_KRONOP_PARTS_H
#define GLA_CORE_KRONOP_PARTS_H

#include "core/kronop/kronop.h"
#include "gla/kronop.h"

// The product being summed. Both matrices are contiguous and of one type, and each of their vectors
// has `inner` as its stride.
typedef struct gla_kron_sum {
  gla_matrix x, y;
  int64_t inner;
  bool has_begun; // y has storage, and holds the terms so far
  int passes;
} gla_kron_sum;

static inline bool gla_is_identity(gla_matrix factor) {
  return !factor.storage;
}

// Whether a factor can be a step of a pass.
static inline bool gla_is_small(gla_matrix factor) {
  return gla_max(factor.rows, factor.cols) <= GLA_SMALL_ORDER;
}

// Building and running a pass (pass.c)

// With no steps and a window of order 1.
void gla_begin_pass(gla_pass *pass, gla_type type, int64_t inner);
// The largest window that the pass may have.
int64_t gla_window_room(const gla_pass *pass);
// Each of these three begins or adds to the last of the kind before.
gla_step *gla_add_step(gla_pass *pass, int64_t stride);
void gla_add_summand(gla_pass *pass, double re, double im);
gla_status gla_add_piece(gla_call *call, gla_pass *pass, gla_matrix factor, int64_t gap);
gla_status gla_run_pass(gla_call *call, gla_kron_sum *sum, gla_pass *pass);
// Makes the sum's y the product's, to be added to unless this is the first that it gets.
gla_status gla_aim_at_sum(gla_call *call, gla_mode_product *along, gla_kron_sum *sum);

// One factor that is not small, times re + i * im (large.c)

gla_status gla_apply_large(gla_call *call, gla_mode_product along, gla_matrix factor, double re,
                           double im);

// Adding terms to the sum

// Any one term, in as many passes as it takes (product.c).
gla_status gla_add_product(gla_call *call, gla_kron_sum *sum, const gla_kron_term *term);
// All of them, with those that act on a few neighbouring modes sharing their passes (sum.c).
gla_status gla_add_terms(gla_call *call, gla_kron_sum *sum, const gla_kron_term *terms, int count);

#endif
