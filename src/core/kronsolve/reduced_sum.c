// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/reduced_sum.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/array/parts.h"
#include "core/kronsolve/kept_forms.h"
#include "core/solver/parts.h"

// The product of the term's scales in its forms is sign * 2^exponent, and could overflow.
static int exponent_of_scales(double *sign, const gla_reduced_sum *sum, gla_chosen_term term) {
  int exponent = 0;
  *sign = 1;
  for (int k = 0; k < sum->modes; ++k) {
    const double scale = gla_is_paired(sum, k) ? sum->pairs[k].form.scales[gla_choice(term, k)] : 1;
    exponent += ilogb(scale);
    *sign *= copysign(1, scale);
  }
  return exponent;
}

// An exponent of 0 spares the solves a scale, and serves if the weights are well within range.
static int choose_exponent(const gla_reduced_sum *sum) {
  enum { HARMLESS_EXPONENT = 30 };
  int largest = INT_MIN;
  for (int t = 0; t < sum->terms; ++t) {
    double sign = 0;
    const double size = cabs(sum->given[t].weight);
    const int own = isfinite(size) && size > 0 ? ilogb(size) : 0;
    largest = (int)gla_max(largest, own + exponent_of_scales(&sign, sum, sum->given[t]));
  }
  return abs(largest) > HARMLESS_EXPONENT ? largest : 0;
}

static gla_status weigh_terms(gla_call *call, gla_reduced_sum *sum) {
  double norms[GLA_MOST_MODES][2];
  for (int k = 0; k < sum->modes; ++k)
    for (int i = 0; i < 2 && gla_is_paired(sum, k); ++i) {
      GLA_TRY(gla_factor_norm(call, &norms[k][i], sum->pairs[k].factors[i]));
      norms[k][i] /= fabs(sum->pairs[k].form.scales[i]);
    }
  sum->exponent = choose_exponent(sum);
  sum->norm = 0;
  for (int t = 0; t < sum->terms; ++t) {
    gla_chosen_term term = sum->given[t];
    double sign = 0;
    const int exponent = exponent_of_scales(&sign, sum, term);
    term.weight = sign * gla_times_power_of_two(term.weight, exponent - sum->exponent);
    sum->reduced[t] = term;
    double norm = cabs(term.weight);
    for (int k = 0; k < sum->modes; ++k)
      norm *= gla_is_paired(sum, k) ? norms[k][gla_choice(term, k)] : 1;
    sum->norm += norm;
  }
  return GLA_OK;
}

static gla_status find_forms(gla_call *call, gla_reduced_sum *sum, uint64_t modes,
                             bool triangular) {
  gla_pair *pairs[GLA_MOST_MODES];
  int count = 0;
  for (int k = 0; k < sum->modes; ++k)
    if (modes >> k & 1)
      pairs[count++] = &sum->pairs[k];
  GLA_TRY(gla_find_pair_forms(call, pairs, count, triangular));
  return weigh_terms(call, sum);
}

static gla_status new_lists(gla_call *call, gla_reduced_sum *sum) {
  GLA_TRY(gla_new_on_host(call, &sum->room, GLA_DOUBLE, sizeof(gla_chosen_term) / sizeof(double),
                          2 * (int64_t)sum->terms));
  sum->given = gla_values_view(sum->room).data;
  sum->reduced = sum->given + sum->terms;
  return GLA_OK;
}

// The weights change with the forms, and the old lists may belong to a kept method.
gla_status gla_make_triangular(gla_call *call, gla_reduced_sum *sum, uint64_t modes) {
  const gla_chosen_term *const given = sum->given;
  GLA_TRY(new_lists(call, sum));
  for (int t = 0; t < sum->terms; ++t)
    sum->given[t] = given[t];
  return find_forms(call, sum, modes, true);
}

static void pair_mode(gla_reduced_sum *sum, gla_aligned_terms aligned, int k, bool pairs_all) {
  const gla_matrix first = aligned.terms->factors[k];
  gla_matrix other = gla_identity_factor(first.rows);
  bool is_paired = pairs_all;
  for (int t = 1; t < aligned.count; ++t) {
    if (!gla_is_same_factor(aligned.terms[t].factors[k], first)) {
      other = aligned.terms[t].factors[k];
      is_paired = true;
    }
  }
  const bool swaps = is_paired && gla_comes_first(other, first);
  gla_pair *const pair = &sum->pairs[k];
  *pair = (gla_pair){.factors = {swaps ? other : first, swaps ? first : other}};
  sum->paired |= (uint64_t)is_paired << k;
  for (int t = 0; t < aligned.count; ++t)
    if (!gla_is_same_factor(aligned.terms[t].factors[k], pair->factors[0]))
      sum->given[t].choices |= UINT64_C(1) << k;
}

gla_status gla_reduce_sum(gla_call *call, gla_reduced_sum *sum, gla_aligned_terms aligned,
                          bool pairs_all) {
  sum->modes = aligned.modes;
  sum->terms = aligned.count;
  sum->paired = 0;
  GLA_TRY(new_lists(call, sum));
  for (int t = 0; t < sum->terms; ++t)
    sum->given[t] = (gla_chosen_term){0, CMPLX(aligned.terms[t].re, aligned.terms[t].im)};
  for (int k = 0; k < sum->modes; ++k)
    pair_mode(sum, aligned, k, pairs_all);
  return find_forms(call, sum, sum->paired, false);
}

// An array with two places along each paired mode, and each term's weight at its choices.
static gla_status new_weights(gla_call *call, gla_matrix *out, const gla_reduced_sum *sum,
                              int exponent, bool in_single) {
  gla_matrix list;
  GLA_TRY(gla_new_on_host(call, &list, GLA_COMPLEX_DOUBLE, sum->terms, 1));
  double complex *const weights = gla_values_view(list).data;
  bool is_complex = false;
  for (int t = 0; t < sum->terms; ++t) {
    weights[t] = gla_times_power_of_two(sum->reduced[t].weight, exponent);
    is_complex |= cimag(weights[t]) != 0;
  }
  GLA_TRY(gla_to_backend(call, &list));
  GLA_TRY(gla_new_zeros(call, out, gla_float_type(in_single, is_complex),
                        INT64_C(1) << __builtin_popcountll(sum->paired), 1));
  for (int t = 0; t < sum->terms; ++t) {
    int64_t place = 0;
    for (int k = 0; k < sum->modes; ++k)
      place = gla_is_paired(sum, k) ? 2 * place + gla_choice(sum->reduced[t], k) : place;
    GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(*out), place, 0, 1, 1),
                     gla_dense_block(gla_dense_view(list), t, 0, 1, 1)));
  }
  return GLA_OK;
}

// Each form has its two diagonals as columns, so one Kronecker product adds up all the terms.
gla_status gla_reduced_diagonal(gla_call *call, gla_matrix *out, const gla_reduced_sum *sum,
                                int exponent, bool in_single) {
  gla_matrix values[GLA_MOST_MODES];
  const gla_recipe ones = {.type = GLA_DOUBLE, .constant = 1};
  for (int k = 0; k < sum->modes; ++k) {
    values[k] = sum->pairs[k].form.values;
    if (!gla_is_paired(sum, k))
      GLA_TRY(gla_create(call, &values[k], ones, sum->pairs[k].factors[0].rows, 1));
  }
  gla_matrix weights;
  GLA_TRY(new_weights(call, &weights, sum, exponent, in_single));
  const gla_kron_term product = {
      .re = 1, .type = GLA_DOUBLE, .factors = values, .count = sum->modes};
  return gla_apply_kron_terms(call, out, &product, 1, weights);
}

gla_status gla_apply_chosen(gla_call *call, gla_matrix *y, gla_chosen_sum sum, gla_matrix x) {
  const int modes = sum.modes - sum.first;
  void *term_room = NULL, *factor_room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &term_room, sum.count, sizeof(gla_kron_term)));
  GLA_TRY(gla_new_host_scratch(call, &factor_room, (int64_t)sum.count * modes, sizeof(gla_matrix)));
  gla_kron_term *const terms = term_room;
  gla_matrix *factors = factor_room;
  for (int t = 0; t < sum.count; ++t, factors += modes) {
    const double complex weight = sum.terms[t].weight;
    for (int k = sum.first; k < sum.modes; ++k)
      factors[k - sum.first] = sum.options[2 * k + gla_choice(sum.terms[t], k)];
    terms[t] = (gla_kron_term){creal(weight), cimag(weight),
                               gla_float_type(false, cimag(weight) != 0), factors, modes};
  }
  return gla_apply_kron_terms(call, y, terms, sum.count, x);
}
