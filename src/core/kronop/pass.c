// SPDX-License-Identifier: GPL-3.0-or-later
// Filling in a pass, and handing it to the back end.
#include "core/kronop/parts.h"

void gla_begin_pass(gla_pass *pass, gla_type type, int64_t inner) {
  *pass = (gla_pass){.vectors = {.type = type, .re = 1},
                     .window = {.inner = inner, .rows = 1, .cols = 1}};
}

int64_t gla_window_room(const gla_pass *pass) {
  const gla_type type = pass->vectors.type;
  return gla_tile_entries(type) / gla_min(pass->window.inner, gla_least_run(type));
}

gla_pass_step *gla_add_step(gla_pass *pass, int64_t stride) {
  gla_pass_step *step = &pass->step[pass->steps++];
  *step =
      (gla_pass_step){.rows = 1, .cols = 1, .stride = (int)stride, .first_summand = pass->summands};
  return step;
}

void gla_add_summand(gla_pass *pass, double re, double im) {
  pass->step[pass->steps - 1].summands++;
  pass->summand[pass->summands++] = (gla_summand){.re = re, .im = im, .first_piece = pass->pieces};
}

gla_status gla_add_piece(gla_call *call, gla_pass *pass, gla_matrix factor, int64_t gap) {
  const bool diagonal = factor.kind == GLA_KIND_DIAGONAL;
  GLA_TRY((diagonal ? gla_to_backend : gla_make_dense)(call, &factor));
  const gla_dense view = diagonal ? gla_values_view(factor) : gla_dense_view(factor);
  pass->summand[pass->summands - 1].pieces++;
  pass->piece[pass->pieces++] = (gla_piece){.data = view.data,
                                            .rows = (int)factor.rows,
                                            .cols = (int)factor.cols,
                                            .row_stride = (int)view.row_stride,
                                            .col_stride = diagonal ? 0 : (int)view.col_stride,
                                            .gap = (int)gap,
                                            .type = factor.type,
                                            .diagonal = diagonal,
                                            .conjugate = factor.conjugate};
  return GLA_OK;
}

gla_status gla_run_pass(gla_call *call, gla_kron_sum *sum, gla_pass *pass) {
  GLA_TRY(gla_poll());
  pass->backwards = sum->passes++ % 2;
  return call->backend->kronop->pass(pass);
}

// A pass with no steps, which every back end has.
gla_status gla_add_multiple(gla_call *call, gla_dense y, bool accumulate, double re, double im,
                            gla_dense x) {
  gla_pass pass;
  gla_begin_pass(&pass, y.type, 1);
  pass.vectors = (gla_vectors){
      .y = y.data, .x = x.data, .type = y.type, .accumulate = accumulate, .re = re, .im = im};
  pass.window.outer = y.rows * y.cols;
  return pass.window.outer > 0 ? call->backend->kronop->pass(&pass) : GLA_OK;
}

gla_status gla_add_sparse_term(gla_call *call, gla_sparse_pass *pass, gla_matrix a, int64_t inner,
                               double re, double im) {
  gla_csr rows = {.rows = a.rows, .cols = a.cols, .nnz = a.rows};
  if (!gla_is_identity(a)) {
    const bool is_diagonal = a.kind == GLA_KIND_DIAGONAL && a.rows == a.cols;
    if (!is_diagonal) {
      GLA_TRY(gla_make_sparse(call, &a));
      GLA_TRY(gla_orient(call, &a, false));
    }
    GLA_TRY(gla_convert(call, &a, pass->vectors.type));
    GLA_TRY(gla_make_plain(call, &a));
    if (is_diagonal)
      rows.values = gla_values_view(a).data;
    else
      rows = gla_csr_view(a);
  }
  pass->term[pass->terms++] = (gla_sparse_term){rows, inner, re, im};
  return GLA_OK;
}

gla_status gla_run_sparse_pass(gla_call *call, const gla_sparse_pass *pass) {
  GLA_TRY(gla_poll());
  return call->backend->kronop->sparse_pass(pass);
}

gla_status gla_set_output_to_sum(gla_call *call, gla_vectors *vectors, gla_kron_sum *sum) {
  if (!sum->has_begun)
    GLA_TRY(gla_new_dense(call, &sum->y, sum->x.type, sum->y.rows, sum->y.cols));
  vectors->y = sum->y.storage->values->data;
  vectors->accumulate = sum->has_begun;
  sum->has_begun = true;
  return GLA_OK;
}
