// SPDX-License-Identifier: GPL-3.0-or-later
// Making the forms of pairs: by Hermitian eigenproblems where they have those, and else on the
// host.
#include "core/kronsolve/standard_problem.h"
#include "core/solver/parts.h"

static gla_status solve_alone(gla_call *call, gla_pair_problem *r) {
  GLA_TRY(gla_normwise_eigen(call, &r->values, &r->vectors, r->c));
  return r->is_c_graded ? gla_refine_small_eigenvalues(call, &r->values, &r->vectors, r->c)
                        : GLA_OK;
}

static gla_status solve_side_by_side(gla_call *call, gla_pair_problem *const *group, int count) {
  const int64_t n = group[0]->c.rows;
  gla_matrix pages, values, vectors;
  GLA_TRY(gla_new_dense(call, &pages, group[0]->c.type, n, n * count));
  for (int k = 0; k < count; ++k)
    GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(pages), 0, k * n, n, n),
                     gla_dense_view(group[k]->c)));
  GLA_TRY(gla_page_eigen(call, &values, &vectors, pages));
  for (int k = 0; k < count; ++k) {
    gla_matrix q;
    GLA_TRY(
        gla_copy_of(call, &group[k]->values, gla_dense_block(gla_dense_view(values), 0, k, n, 1)));
    GLA_TRY(gla_copy_of(call, &q, gla_dense_block(gla_dense_view(vectors), 0, k * n, n, n)));
    GLA_TRY(gla_check_orthonormal(call, q));
    group[k]->vectors = q;
  }
  return GLA_OK;
}

// One eigenproblem of modest order leaves most of a card idle, so those that are alike go together.
static gla_status solve_with_its_like(gla_call *call, gla_pair_problem *first,
                                      const gla_pair_problem *end) {
  gla_pair_problem *group[GLA_MOST_MODES];
  int count = 0;
  if (first->c.rows <= call->backend->tuning()->kronop.largest_grouped_eigen)
    for (gla_pair_problem *r = first; r < end; ++r)
      if (r->c.storage && !r->is_c_graded && !first->is_c_graded && r->c.rows == first->c.rows &&
          r->c.type == first->c.type)
        group[count++] = r;
  return count > 1 ? solve_side_by_side(call, group, count) : solve_alone(call, first);
}

static gla_status reduce_on_host(gla_call *call, const gla_pair_problem *r, bool triangular) {
  enum { LEFT, RIGHT, VALUES, GROWTH, LOG_DET, FIRST, SECOND };
  enum { CONJUGATE_PAIRS = FIRST, DRIFT }; // of a diagonal form, which has no triangles
  gla_pair_form *const form = r->form;
  const int count = gla_is_identity(r->pair[1]) ? 1 : 2;
  gla_matrix found[SECOND + 1];
  GLA_TRY(gla_ask_octave(call, triangular ? "triangular_form" : "diagonal_form", found,
                         triangular ? FIRST + count : DRIFT + 1, r->pair, count));
  form->left = found[LEFT];
  form->right = found[RIGHT];
  form->values = found[VALUES];
  for (int i = 0; triangular && i < count; ++i) {
    form->triangles[i] = found[FIRST + i];
    form->triangles[i].shape = GLA_UPPER;
  }
  double conjugate_pairs = 0;
  if (!triangular) {
    GLA_TRY(gla_read_number(call, &conjugate_pairs, found[CONJUGATE_PAIRS]));
    GLA_TRY(gla_read_number(call, &form->drift, found[DRIFT]));
  }
  form->conjugate_pairs = (int64_t)conjugate_pairs;
  form->asymmetry = 0;
  GLA_TRY(gla_read_number(call, &form->growth, found[GROWTH]));
  GLA_TRY(gla_convert(call, &found[LOG_DET], GLA_COMPLEX_DOUBLE));
  GLA_TRY(gla_to_host(call, &found[LOG_DET]));
  const double complex *const modulus_and_phase = gla_values_view(found[LOG_DET]).data;
  form->log_modulus = creal(modulus_and_phase[0]);
  form->phase = modulus_and_phase[1];
  return GLA_OK;
}

static gla_status finish(gla_call *call, gla_pair_problem *r, const gla_pair_problem *end,
                         bool triangular) {
  if (r->c.storage && !r->vectors.storage) {
    const gla_backend *const working = call->backend;
    call->backend = r->place;
    const gla_status status = solve_with_its_like(call, r, end);
    call->backend = working;
    if (status == GLA_UNSUPPORTED)
      return reduce_on_host(call, r, false);
    GLA_TRY(status);
  }
  if (!r->c.storage) {
    gla_describe_fallback("only the host has the Schur form, which is needed for a factor that is "
                          "not Hermitian, and for two factors of one mode if neither is definite");
    return reduce_on_host(call, r, triangular);
  }
  GLA_TRY_ON(call, r->place, gla_take_eigenvectors(call, r));
  GLA_TRY(gla_to_backend(call, &r->form->values));
  GLA_TRY(gla_to_backend(call, &r->form->right));
  r->form->left = gla_adjoint(r->form->right);
  return GLA_OK;
}

gla_status gla_reduce_pairs(gla_call *call, gla_pair *pairs, int count, bool triangular) {
  gla_pair_problem all[GLA_MOST_MODES];
  for (int k = 0; k < count; ++k) {
    const int64_t n = pairs[k].factors[0].rows;
    all[k] = (gla_pair_problem){.form = &pairs[k].form, .definite = 1};
    GLA_TRY(gla_choose_solver(call, &all[k].place, GLA_EIGEN, n, n));
    GLA_TRY_ON(call, all[k].place,
               gla_find_standard_problem(call, &all[k], pairs[k].factors, triangular));
  }
  for (int k = 0; k < count; ++k)
    GLA_TRY(finish(call, &all[k], all + count, triangular));
  return GLA_OK;
}
