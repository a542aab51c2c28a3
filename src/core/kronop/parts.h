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

// Whether a factor can be a step of a pass, for which it is made full.
static inline bool gla_is_small(gla_matrix factor) {
  const int order = factor.kind == GLA_KIND_DENSE ? GLA_SMALL_ORDER : 2 * GLA_MERGED_ORDER;
  return gla_max(factor.rows, factor.cols) <= order;
}

// Building and running a pass (pass.c)

// With no steps and a window of order 1.
void gla_begin_pass(gla_pass *pass, gla_type type, int64_t inner);
// The largest window that the pass may have.
int64_t gla_window_room(const gla_pass *pass);
// A step is added to the pass, a summand to its last step, and a piece to its last summand.
gla_pass_step *gla_add_step(gla_pass *pass, int64_t stride);
void gla_add_summand(gla_pass *pass, double re, double im);
gla_status gla_add_piece(gla_call *call, gla_pass *pass, gla_matrix factor, int64_t gap);
gla_status gla_run_pass(gla_call *call, gla_kron_sum *sum, gla_pass *pass);
// The factor is of any kind but dense, or an identity.
gla_status gla_add_sparse_term(gla_call *call, gla_sparse_pass *pass, gla_matrix a, int64_t inner,
                               double re, double im);
gla_status gla_run_sparse_pass(gla_call *call, const gla_sparse_pass *pass);
// Makes a pass write to the sum's y. The first such pass assigns, and later ones add.
gla_status gla_set_output_to_sum(gla_call *call, gla_vectors *vectors, gla_kron_sum *sum);

// What a pass without weights would do, for a dense factor that is not small (large.c)

gla_status gla_apply_large(gla_call *call, const gla_vectors *vectors, gla_mode mode, gla_matrix a);

// Adding terms to the sum

// Any one term, in as many passes as it takes (product.c).
gla_status gla_add_product(gla_call *call, gla_kron_sum *sum, const gla_kron_term *term);
// All terms, in passes that they share where they can (sum.c).
gla_status gla_add_terms(gla_call *call, gla_kron_sum *sum, const gla_kron_term *terms, int count);

#endif
