// SPDX-License-Identifier: GPL-3.0-or-later
// Cutting all terms into the same modes, and merging those that are alike.
#include "core/kronsolve/arithmetic.h"
#include "core/kronsolve/kronsolve.h"

static double complex scale_of(const gla_aligned_term *term) {
  return CMPLX(term->re, term->im);
}

static void set_scale(gla_aligned_term *term, double complex scale) {
  term->re = creal(scale);
  term->im = cimag(scale);
}

// What is left of a term: an identity, which can be cut anywhere, and then the factors from `next`.
typedef struct cursor {
  const gla_matrix *next, *end;
  int64_t identity;
} cursor;

// Factors of order 1 go into the scale.
static gla_status skip_to_factor(gla_call *call, cursor *at, gla_aligned_term *term) {
  for (; at->next < at->end && (gla_is_identity(*at->next) || gla_is_scalar(*at->next));
       ++at->next) {
    gla_matrix a = *at->next;
    at->identity *= a.rows;
    if (gla_is_identity(a))
      continue;
    GLA_TRY(gla_make_dense(call, &a));
    GLA_TRY(gla_to_host(call, &a));
    const double re = gla_host_part(a, 0);
    set_scale(term, gla_is_complex(a.type) ? scale_of(term) * CMPLX(re, gla_host_part(a, 1))
                                           : scale_of(term) * re);
  }
  return GLA_OK;
}

// A matrix with the size of the next mode: the first factor that begins there, or else the shortest
// identity. That has order 1 at the end.
static gla_matrix next_mode(const cursor *cursors, int count) {
  int64_t shortest = INT64_MAX;
  for (const cursor *at = cursors; at < cursors + count; ++at) {
    if (at->identity == 1 && at->next < at->end)
      return *at->next;
    shortest = gla_min(shortest, at->identity);
  }
  return gla_identity_factor(shortest);
}

static bool take_mode(gla_matrix *factor, cursor *at, gla_matrix mode) {
  if (at->identity == 1 && at->next < at->end) {
    *factor = *at->next++;
  } else if (at->identity % mode.rows == 0) {
    *factor = gla_identity_factor(mode.rows);
    at->identity /= mode.rows;
  } else {
    return false;
  }
  return factor->rows == mode.rows && factor->cols == mode.cols;
}

static gla_status cut(gla_call *call, gla_aligned_terms *out, cursor *cursors) {
  for (bool fits = true; fits; ++out->modes) {
    for (int t = 0; t < out->count; ++t)
      GLA_TRY(skip_to_factor(call, &cursors[t], &out->terms[t]));
    const gla_matrix mode = next_mode(cursors, out->count);
    if (gla_is_scalar(mode) && out->modes > 0)
      return GLA_OK;
    fits = out->modes < GLA_MOST_MODES;
    for (int t = 0; fits && t < out->count; ++t)
      fits = take_mode(&out->terms[t].factors[out->modes], &cursors[t], mode);
  }
  out->count = 0;
  return GLA_OK;
}

static gla_status are_equal(gla_call *call, bool *equal, gla_matrix a, gla_matrix b) {
  double norms[2];
  GLA_TRY(gla_factor_norm(call, &norms[0], a));
  GLA_TRY(gla_factor_norm(call, &norms[1], b));
  *equal = false;
  if (norms[0] != norms[1])
    return GLA_OK;
  const struct gla_held *mark = call->held;
  gla_matrix difference;
  GLA_TRY(gla_combine_factors(call, &difference, (const double complex[]){1, -1},
                              (const gla_matrix[]){a, b}));
  GLA_TRY(gla_factor_norm(call, &norms[0], difference));
  gla_discard_since(call, mark);
  *equal = norms[0] == 0;
  return GLA_OK;
}

static bool is_first_use(const gla_aligned_terms *sum, int t, int k) {
  for (int before = 0; before < t; ++before)
    if (gla_is_same_factor(sum->terms[before].factors[k], sum->terms[t].factors[k]))
      return false;
  return true;
}

// Gives equal factors of mode k one label, as when a host matrix was uploaded for each term.
static gla_status unify(gla_call *call, gla_aligned_terms *sum, int k) {
  for (int t = 1; t < sum->count; ++t) {
    const gla_matrix a = sum->terms[t].factors[k];
    bool is_known = gla_is_identity(a) || !is_first_use(sum, t, k);
    for (int before = 0; before < t && !is_known; ++before) {
      const gla_matrix b = sum->terms[before].factors[k];
      if (!gla_is_identity(b) && is_first_use(sum, before, k))
        GLA_TRY(are_equal(call, &is_known, a, b));
      if (is_known)
        sum->terms[t].factors[k] = b;
    }
  }
  return GLA_OK;
}

static bool is_within(const gla_aligned_terms *sum, int k, gla_alignment alignment) {
  int factors = 0;
  for (int t = 0; t < sum->count; ++t)
    factors +=
        !(alignment == GLA_FACTOR_OR_IDENTITY && gla_is_identity(sum->terms[t].factors[k])) &&
        is_first_use(sum, t, k);
  const gla_matrix a = sum->terms->factors[k];
  return factors <= (alignment == GLA_TWO_FACTORS && a.rows == a.cols ? 2 : 1);
}

enum { NO_MODE = -1, SEVERAL_MODES = -2 };

static int differing_mode(const gla_aligned_term *a, const gla_aligned_term *b, int modes) {
  int found = NO_MODE;
  for (int k = 0; k < modes && found != SEVERAL_MODES; ++k)
    if (!gla_is_same_factor(a->factors[k], b->factors[k]))
      found = found == NO_MODE ? k : SEVERAL_MODES;
  return found;
}

static gla_status absorb(gla_call *call, gla_aligned_term *into, const gla_aligned_term *term,
                         int k) {
  const double complex scales[] = {scale_of(into), scale_of(term)};
  set_scale(into, k == NO_MODE ? scales[0] + scales[1] : 1);
  return k == NO_MODE
             ? GLA_OK
             : gla_combine_factors(call, &into->factors[k], scales,
                                   (const gla_matrix[]){into->factors[k], term->factors[k]});
}

// Merges the terms that differ only in mode k, or in none. Of those that vanish, at most one stays.
static gla_status merge_along(gla_call *call, gla_aligned_terms *sum, int k) {
  int merged = 0;
  for (int t = 0; t < sum->count; ++t) {
    int into = 0;
    while (into < merged && differing_mode(&sum->terms[into], &sum->terms[t], sum->modes) != k)
      ++into;
    if (into < merged)
      GLA_TRY(absorb(call, &sum->terms[into], &sum->terms[t], k));
    else
      sum->terms[merged++] = sum->terms[t];
  }
  sum->count = 0;
  for (int t = 0; t < merged; ++t)
    if (scale_of(&sum->terms[t]) != 0)
      sum->terms[sum->count++] = sum->terms[t];
  sum->count += sum->count == 0;
  return GLA_OK;
}

static int count_varying_modes(const gla_aligned_terms *sum) {
  int count = 0;
  for (int k = 0; k < sum->modes; ++k)
    count += !is_within(sum, k, GLA_ONE_FACTOR);
  return count;
}

// A merged factor is a new matrix, with nothing cached. So terms stay apart where they may, unless
// they would become one product, which needs no eigenvectors to be solved.
static gla_status merge(gla_call *call, gla_aligned_terms *sum, gla_alignment alignment) {
  for (int before = 0; before != sum->count && sum->count > 1;) {
    before = sum->count;
    GLA_TRY(gla_poll());
    for (int k = 0; k < sum->modes; ++k)
      GLA_TRY(unify(call, sum, k));
    GLA_TRY(merge_along(call, sum, NO_MODE));
    if (alignment == GLA_TWO_FACTORS && count_varying_modes(sum) == 1)
      alignment = GLA_ONE_FACTOR;
    for (int k = 0; k < sum->modes && sum->count == before; ++k)
      if (!is_within(sum, k, alignment))
        GLA_TRY(merge_along(call, sum, k));
  }
  for (int k = 0; k < sum->modes && sum->count > 0; ++k)
    if (!is_within(sum, k, alignment))
      sum->count = 0;
  return GLA_OK;
}

gla_status gla_align_terms(gla_call *call, gla_aligned_terms *out, gla_kronop k,
                           gla_alignment alignment) {
  void *terms = NULL, *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &terms, k.count, sizeof(gla_aligned_term)));
  GLA_TRY(gla_new_host_scratch(call, &room, k.count, sizeof(cursor)));
  cursor *const cursors = room;
  *out = (gla_aligned_terms){.terms = terms};
  for (const gla_kron_term *term = k.terms; term < k.terms + k.count; ++term) {
    const bool is_last_chance = out->count == 0 && term == k.terms + k.count - 1;
    if (term->re == 0 && term->im == 0 && !is_last_chance)
      continue;
    cursors[out->count] = (cursor){term->factors, term->factors + term->count, 1};
    set_scale(&out->terms[out->count++], CMPLX(term->re, term->im));
  }
  GLA_TRY(cut(call, out, cursors));
  return merge(call, out, alignment);
}
