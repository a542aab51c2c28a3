// SPDX-License-Identifier: GPL-3.0-or-later
// Hermitian eigenproblems as a library solves them, with errors that are relative to the norm.
#include <stddef.h>

#include "core/solver/parts.h"
#include "gla/pages.h"

static gla_status run_solver(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                             gla_matrix a) {
  gla_matrix work;
  int exponent = 0;
  GLA_TRY(gla_scaled_copy(call, &work, &exponent, a));
  GLA_TRY(gla_new_dense(call, values, gla_real_type(a.type), a.rows, 1));
  const gla_dense view = gla_dense_view(work);
  GLA_TRY(call->backend->solver->eigen(&view, gla_values_view(*values).data, vectors != NULL));
  if (vectors) {
    *vectors = work;
    GLA_TRY(gla_check_orthonormal(call, work));
  }
  return gla_rescale(call, values, exponent);
}

gla_status gla_normwise_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                              gla_matrix a) {
  const gla_backend *solver = NULL;
  GLA_TRY(gla_open_solver(call, &solver, GLA_EIGEN, a.rows, a.cols));
  GLA_TRY_ON(call, solver, run_solver(call, values, vectors, a));
  return GLA_OK;
}

static gla_status run_on_pages(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                               gla_matrix a) {
  const gla_solver_ops *solver = call->backend->solver;
  const int64_t order = a.rows;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_copy_of(call, vectors, gla_dense_view(a)));
  GLA_TRY(gla_new_dense(call, values, gla_real_type(a.type), order, a.cols / order));
  const gla_dense columns = gla_dense_view(*values);
  gla_dense pages = gla_column_major(gla_dense_view(*vectors).data, a.type, order, order);
  pages.pages = (gla_paging){columns.cols, order * order, NULL};
  if (solver->page_eigen)
    return solver->page_eigen(&pages, columns.data);
  for (int64_t k = 0; k < columns.cols; k++) {
    const gla_dense page = gla_page(pages, k);
    GLA_TRY(gla_poll());
    GLA_TRY(solver->eigen(&page, gla_dense_block(columns, 0, k, order, 1).data, true));
  }
  return GLA_OK;
}

gla_status gla_page_eigen(gla_call *call, gla_matrix *values, gla_matrix *vectors, gla_matrix a) {
  const gla_backend *solver = NULL;
  GLA_TRY(gla_open_solver(call, &solver, GLA_EIGEN, a.rows, a.rows));
  GLA_TRY_ON(call, solver, run_on_pages(call, values, vectors, a));
  return GLA_OK;
}
