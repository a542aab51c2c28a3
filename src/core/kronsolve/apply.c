// SPDX-License-Identifier: GPL-3.0-or-later
// One solve by a method, and one product with its operator.
#include <math.h>

#include "core/kronsolve/method.h"
#include "core/solver/solver.h"

// Gathers the fibres of one mode as columns, divides them, and puts them back.
static gla_status divide_along(gla_call *call, gla_matrix *x, int64_t inner, gla_matrix a,
                               const gla_divisors *d, bool transposed) {
  const gla_matrix seen = gla_transposed_if(transposed, a);
  const int64_t columns = x->cols;
  const int64_t outer = x->rows * columns / seen.rows / inner;
  const struct gla_held *mark = call->held;
  GLA_TRY(gla_rotate_modes(call, x, inner));
  GLA_TRY(gla_reshape(call, x, seen.rows, outer * inner));
  GLA_TRY(gla_divide_by_steps(call, x, a, d, transposed));
  GLA_TRY(gla_discard_all_but(call, mark, *x));
  GLA_TRY(gla_rotate_modes(call, x, seen.cols * outer));
  return gla_reshape(call, x, seen.cols * outer * inner / columns, columns);
}

static gla_status multiply(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                           double complex scale, const gla_matrix *factors) {
  const gla_kron_term product = {creal(scale), cimag(scale),
                                 gla_float_type(gla_is_single(method->type), cimag(scale) != 0),
                                 factors, method->sum.modes};
  return gla_apply_kron_terms(call, x, &product, 1, *x);
}

// The changes of bases on one side of the reduced terms, as they act on a vector.
static gla_matrix basis_of(const gla_pair_form *form, bool before, bool transposed) {
  return gla_transposed_if(transposed, before != transposed ? form->left : form->right);
}

// Zero gets the solution of least norm.
static double complex reciprocal(double complex scale) {
  if (cimag(scale) != 0)
    return 1 / scale;
  return creal(scale) == 0 ? 0 : 1 / creal(scale);
}

// Relabels a matrix between complex entries and their parts, which alternate down each column.
static gla_status reinterpret(gla_call *call, gla_matrix *a, bool as_complex) {
  GLA_TRY(gla_make_plain(call, a));
  a->type = gla_float_type(gla_is_single(a->type), as_complex);
  a->shape = GLA_FULL;
  return gla_use_room(call, a, as_complex ? a->rows / 2 : 2 * a->rows, a->cols);
}

// x = kron (I, a) * x, for a real x and a complex `a`, or the real part of that for a complex x. A
// real product does this in half the flops, and converts nothing.
static gla_status multiply_by_parts(gla_call *call, gla_matrix *x, gla_matrix a) {
  const bool to_real = gla_is_complex(x->type);
  gla_matrix factors[] = {gla_identity_factor(x->rows / a.cols),
                          to_real ? gla_transposed(gla_conjugated(a)) : a};
  GLA_TRY(reinterpret(call, &factors[1], false));
  factors[1] = gla_transposed_if(to_real, factors[1]);
  if (to_real)
    GLA_TRY(reinterpret(call, x, false));
  const gla_kron_term product = {1, 0, x->type, factors, 2};
  GLA_TRY(gla_apply_kron_terms(call, x, &product, 1, *x));
  return to_real ? GLA_OK : reinterpret(call, x, true);
}

static gla_status solve_in_stages(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                                  bool transposed) {
  const gla_reduced_sum *const sum = &method->sum;
  const struct gla_held *mark = call->held;
  gla_matrix before[GLA_MOST_MODES], after[GLA_MOST_MODES];
  int64_t inner = 1;
  for (int k = sum->modes - 1; k >= 0; --k) {
    const gla_pair *const pair = &sum->pairs[k];
    const gla_matrix seen = gla_transposed_if(transposed, pair->factors[0]);
    before[k] = after[k] = gla_identity_factor(seen.cols);
    if (gla_is_paired(sum, k)) {
      before[k] = basis_of(&pair->form, true, transposed);
      after[k] = basis_of(&pair->form, false, transposed);
    } else if (method->shared[k].has_inverse) {
      before[k] = gla_transposed_if(transposed, method->shared[k].inverse);
    } else {
      GLA_TRY(divide_along(call, x, inner, pair->factors[0], &method->shared[k], transposed));
      GLA_TRY(gla_discard_all_but(call, mark, *x));
    }
    inner *= before[k].cols;
  }
  if (!sum->paired)
    return multiply(call, x, method, reciprocal(sum->given->weight), before);
  // Each half of the exponent may fit the precision when the whole does not.
  const int half = sum->exponent / 2;
  const int last = sum->modes - 1;
  const gla_matrix last_basis = after[last];
  const bool by_parts =
      method->halved >> last & 1 && !gla_is_complex(x->type) && sum->exponent == 0;
  if (by_parts) {
    GLA_TRY(multiply_by_parts(call, x, before[last]));
    before[last] = after[last] = gla_identity_factor(last_basis.cols);
  }
  GLA_TRY(multiply(call, x, method, ldexp(1, -half), before));
  GLA_TRY(gla_discard_all_but(call, mark, *x));
  GLA_TRY(method->is_triangular
              ? gla_substitute_reduced(call, x, sum, method->diagonal, transposed)
              : gla_divide_by_factor(call, x, gla_on_diagonal(method->diagonal, x->rows, x->rows)));
  GLA_TRY(gla_discard_all_but(call, mark, *x));
  GLA_TRY(multiply(call, x, method, ldexp(1, half - sum->exponent), after));
  GLA_TRY(gla_discard_all_but(call, mark, *x));
  return by_parts ? multiply_by_parts(call, x, last_basis) : GLA_OK;
}

gla_status gla_apply_method(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                            gla_matrix b, bool transposed) {
  const struct gla_held *mark = call->held;
  *x = b;
  GLA_TRY(solve_in_stages(call, x, method, transposed));
  GLA_TRY(gla_discard_all_but(call, mark, *x));
  // A real operator may have complex eigenvectors.
  GLA_TRY(gla_convert(call, x, gla_common_type(method->type, b.type)));
  return gla_discard_all_but(call, mark, *x);
}

gla_status gla_apply_operator(gla_call *call, gla_matrix *y, const gla_kron_method *method,
                              gla_matrix x, bool transposed) {
  const gla_reduced_sum *const sum = &method->sum;
  gla_matrix options[2 * GLA_MOST_MODES];
  for (int k = 0; k < 2 * sum->modes; ++k)
    options[k] = gla_transposed_if(transposed, sum->pairs[k / 2].factors[k % 2]);
  GLA_TRY(gla_apply_chosen(call, y,
                           (gla_chosen_sum){options, 0, sum->modes, sum->given, sum->terms}, x));
  return gla_convert(call, y, gla_common_type(method->type, x.type));
}
