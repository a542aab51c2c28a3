// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/method.h"

#include <math.h>

#include "core/solver/solver.h"
#include "gla/kronop.h"

double gla_growth(const gla_kron_method *method) {
  double growth = 1, asymmetry = 0;
  for (int k = 0; k < method->sum.modes; ++k) {
    const gla_pair_form *const form = &method->sum.pairs[k].form;
    growth *= gla_is_paired(&method->sum, k) ? form->growth : 1;
    asymmetry += form->asymmetry;
  }
  return growth + asymmetry;
}

double gla_harmless_growth(const gla_kron_method *method) {
  return fmax(16, sqrt((double)method->cols) / 4);
}

// A product with an inverse leaves a residual up to cond (A) times that of substitution, though
// mostly a hundredth of that. Small factors are merged, and their conditions then multiply.
static bool is_safe_to_invert(const gla_kron_method *method, gla_matrix a, double rcond) {
  const double limit = fmin(pow(gla_epsilon(method->type), -0.25), 32 * sqrt((double)method->cols));
  const double share = fmin(log2((double)gla_max(a.rows, a.cols)) / log2(GLA_MERGED_ORDER), 1);
  return a.kind == GLA_KIND_DIAGONAL || rcond >= 0.999 * pow(limit, -share);
}

// Least squares drop a singular value that is only rounding, and LU would divide by it.
static gla_status take_pseudo_inverse(gla_call *call, gla_divisors *d, gla_matrix a) {
  *d = (gla_divisors){.has_inverse = true, .rcond = d->rcond};
  GLA_TRY(gla_make_dense(call, &a));
  const gla_status status = gla_pseudo_inverse(call, &d->inverse, a, NULL);
  GLA_TRY(status == GLA_UNSUPPORTED ? gla_ask_octave(call, "pinv", &d->inverse, 1, &a, 1) : status);
  return gla_to_backend(call, &d->inverse);
}

static gla_status take_shared_factor(gla_call *call, gla_kron_method *method, int k,
                                     bool is_least_squares) {
  const gla_matrix a = method->sum.pairs[k].factors[0];
  gla_divisors *const d = &method->shared[k];
  double norm = 0;
  GLA_TRY(gla_find_divisors(call, d, a));
  GLA_TRY(gla_factor_norm(call, &norm, a));
  method->shared_norm *= norm;
  method->shared_rcond *= a.rows == a.cols ? d->rcond : 0;
  if (is_least_squares && a.rows == a.cols && a.kind != GLA_KIND_DIAGONAL &&
      d->rcond < gla_epsilon(a.type))
    return take_pseudo_inverse(call, d, a);
  d->has_inverse &= is_safe_to_invert(method, a, d->rcond);
  return GLA_OK;
}

// Eigenvectors so ill conditioned that refinement would hardly converge give way, the worst first.
static uint64_t modes_of_too_much_growth(const gla_kron_method *method) {
  const gla_reduced_sum *const sum = &method->sum;
  for (uint64_t modes = 0;;) {
    double growth = 1, worst_growth = 0;
    int worst = 0;
    for (int k = 0; k < sum->modes; ++k) {
      const double own = (sum->paired & ~modes) >> k & 1 ? sum->pairs[k].form.growth : 1;
      growth *= own;
      worst = own > worst_growth ? k : worst;
      worst_growth = fmax(own, worst_growth);
    }
    if (!(growth > pow(gla_epsilon(method->type), -0.75)))
      return modes;
    modes |= UINT64_C(1) << worst;
  }
}

// For a real system, the parts of the solution along two conjugate eigenvectors are conjugates. So
// one mode drops one of each pair and counts the other twice, and the real part is the solution.
static gla_status halve_a_mode(gla_call *call, gla_kron_method *method) {
  int k = 8 * sizeof method->halved - 1;
  while (k >= 0 && (k >= method->sum.modes || method->sum.pairs[k].form.conjugate_pairs == 0))
    --k;
  if (k < 0)
    return GLA_OK;
  gla_pair_form *const form = &method->sum.pairs[k].form;
  const int64_t n = form->right.rows;
  const int64_t kept = n - form->conjugate_pairs;
  GLA_TRY(gla_copy_of(call, &form->values,
                      gla_dense_block(gla_dense_view(form->values), 0, 0, kept, 2)));
  GLA_TRY(
      gla_copy_of(call, &form->left, gla_dense_block(gla_dense_view(form->left), 0, 0, kept, n)));
  GLA_TRY(
      gla_copy_of(call, &form->right, gla_dense_block(gla_dense_view(form->right), 0, 0, n, kept)));
  const gla_dense doubled =
      gla_dense_block(gla_dense_view(form->right), 0, 0, n, form->conjugate_pairs);
  method->halved = UINT64_C(1) << k;
  return gla_add_multiple(call, doubled, false, 2, 0, doubled);
}

static gla_status finish_sum(gla_call *call, gla_kron_method *method, uint64_t triangular_modes) {
  if (triangular_modes != 0) {
    GLA_TRY(gla_make_triangular(call, &method->sum, triangular_modes | method->halved));
    method->is_triangular = true;
    method->halved = 0;
  }
  method->has_rcond = false;
  return gla_reduced_diagonal(call, &method->diagonal, &method->sum, 0,
                              gla_is_single(method->type));
}

gla_status gla_smallest_pivot(gla_call *call, double *smallest, const gla_kron_method *method) {
  gla_diagonal_range range;
  const gla_dense diagonal = gla_values_view(method->diagonal);
  GLA_TRY(call->backend->dense->measure_diagonal(&diagonal, &range));
  *smallest = range.smallest;
  return GLA_OK;
}

static gla_status describe(gla_call *call, gla_kron_method *method, gla_aligned_terms aligned,
                           bool in_single) {
  bool is_complex = false;
  for (const gla_aligned_term *term = aligned.terms; term < aligned.terms + aligned.count; ++term) {
    is_complex |= term->im != 0;
    for (int k = 0; k < aligned.modes; ++k) {
      gla_matrix a = term->factors[k];
      unsigned findings = 0;
      if (gla_is_complex(a.type))
        GLA_TRY(gla_survey(call, &findings, &a));
      is_complex |= (findings & GLA_IMAGINARY) != 0;
    }
  }
  method->backend = call->backend;
  method->type = gla_float_type(in_single, is_complex);
  method->rows = method->cols = 1;
  for (int k = 0; k < aligned.modes; ++k) {
    method->rows *= aligned.terms->factors[k].rows;
    method->cols *= aligned.terms->factors[k].cols;
  }
  return GLA_OK;
}

static gla_status make(gla_call *call, bool *is_structured, gla_kron_method *method,
                       gla_aligned_terms aligned, gla_type operands) {
  bool is_least_squares = false;
  for (int k = 0; k < aligned.modes; ++k)
    is_least_squares |= aligned.terms->factors[k].rows != aligned.terms->factors[k].cols;
  *is_structured = aligned.count == 1 || (aligned.count > 1 && !is_least_squares);
  if (!*is_structured)
    return GLA_OK;
  GLA_TRY(describe(call, method, aligned, gla_is_single(operands)));
  GLA_TRY(gla_reduce_sum(call, &method->sum, aligned, false));
  method->shared_norm = method->shared_rcond = 1;
  for (int k = 0; k < aligned.modes; ++k)
    if (!gla_is_paired(&method->sum, k))
      GLA_TRY(take_shared_factor(call, method, k, is_least_squares));
  const uint64_t triangular_modes = modes_of_too_much_growth(method);
  if (triangular_modes == 0 && !gla_is_complex(gla_common_type(method->type, operands)))
    GLA_TRY(halve_a_mode(call, method));
  return method->sum.paired ? finish_sum(call, method, triangular_modes) : GLA_OK;
}

// Keeps a copy, releases all that the call has made since `mark`, and points to the copy.
static gla_status keep(gla_call *call, gla_kron_method **method, gla_kronop k,
                       const struct gla_held *mark) {
  enum { FOR_EACH_MODE = GLA_FORM_MATRICES + GLA_MOST_DIVISORS + 3 };
  const gla_kron_method *const made = *method;
  void *room = NULL;
  const int count = 2 + made->sum.modes * FOR_EACH_MODE;
  GLA_TRY(gla_new_host_scratch(call, &room, count, sizeof(gla_matrix)));
  gla_matrix *next = room;
  *next++ = made->diagonal;
  *next++ = made->sum.room;
  for (int mode = 0; mode < made->sum.modes; ++mode) {
    gla_list_form(next, &made->sum.pairs[mode].form);
    next += GLA_FORM_MATRICES;
    *next++ = made->sum.pairs[mode].factors[0];
    *next++ = made->sum.pairs[mode].factors[1];
    *next++ = made->shared[mode].inverse;
    for (int i = 0; i < made->shared[mode].count; ++i)
      *next++ = made->shared[mode].steps[i];
  }
  GLA_TRY(gla_keep_record(call, k.holder, GLA_CACHED_METHOD,
                          (gla_record){made, sizeof *made, room, count}));
  gla_discard_since(call, mark);
  GLA_TRY(gla_find_record(call, &room, k.holder, GLA_CACHED_METHOD));
  *method = room;
  return GLA_OK;
}

gla_status gla_find_method(gla_call *call, gla_kron_method **method, gla_kronop k,
                           gla_type operands) {
  void *record = NULL;
  GLA_TRY(gla_find_record(call, &record, k.holder, GLA_CACHED_METHOD));
  *method = record;
  if (record && (*method)->backend == call->backend &&
      gla_is_single((*method)->type) == gla_is_single(operands) &&
      !((*method)->halved && gla_is_complex(operands)))
    return GLA_OK;
  GLA_TRY(gla_drop_record(call, k.holder, GLA_CACHED_METHOD));
  const struct gla_held *mark = call->held;
  gla_aligned_terms aligned;
  bool is_structured = false;
  GLA_TRY(gla_align_terms(call, &aligned, k, GLA_TWO_FACTORS));
  GLA_TRY(gla_new_host_scratch(call, &record, 1, sizeof **method));
  GLA_TRY(make(call, &is_structured, record, aligned, operands));
  *method = is_structured ? record : NULL;
  return is_structured ? keep(call, method, k, mark) : GLA_OK;
}

gla_status gla_make_stable(gla_call *call, bool *has_changed, gla_kron_method **method,
                           gla_kronop k) {
  const gla_reduced_sum *const sum = &(*method)->sum;
  uint64_t modes = 0;
  for (int mode = 0; mode < sum->modes; ++mode)
    if (sum->pairs[mode].form.growth > 1 || sum->pairs[mode].form.asymmetry > 0)
      modes |= UINT64_C(1) << mode;
  *has_changed = modes != 0;
  if (modes == 0)
    return GLA_OK;
  // The kept method must stay whole if this fails.
  const struct gla_held *mark = call->held;
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, 1, sizeof **method));
  gla_kron_method *const copy = room;
  *copy = **method;
  GLA_TRY(finish_sum(call, copy, modes));
  *method = copy;
  return keep(call, method, k, mark);
}
