// SPDX-License-Identifier: GPL-3.0-or-later
// An operator in the bases of its pairs' forms, where it is diagonal or triangular.
#ifndef GLA_CORE_KRONSOLVE_REDUCED_SUM_H
#define GLA_CORE_KRONSOLVE_REDUCED_SUM_H

#include "core/kronsolve/kronsolve.h"
#include "core/kronsolve/pair_form.h"

// Bit k of `choices` says which of two factors the term has in mode k.
typedef struct gla_chosen_term {
  uint64_t choices;
  double complex weight;
} gla_chosen_term;

static inline int gla_choice(gla_chosen_term term, int mode) {
  return (int)(term.choices >> mode & 1);
}

// K = (the shared factors) * inv (lefts) * 2^exponent * (the reduced terms) * inv (rights)
typedef struct gla_reduced_sum {
  int modes, terms;
  uint64_t paired; // a bit for each mode. The others have their shared factor first, and no form.
  gla_pair pairs[GLA_MOST_MODES];
  gla_chosen_term *given, *reduced; // weights of the factors, and of their forms
  gla_matrix room;                  // the host storage of those two lists
  int exponent;
  double norm; // a bound on the 1-norm of K without its shared factors, over 2^exponent
} gla_reduced_sum;

static inline bool gla_is_paired(const gla_reduced_sum *sum, int mode) {
  return sum->paired >> mode & 1;
}

// With diagonal forms. If `pairs_all`, a shared factor is paired with the identity.
gla_status gla_reduce_sum(gla_call *call, gla_reduced_sum *sum, gla_aligned_terms aligned,
                          bool pairs_all);
// Gives triangular forms to the modes whose bits are set.
gla_status gla_make_triangular(gla_call *call, gla_reduced_sum *sum, uint64_t modes);
// The diagonal of the reduced terms, times 2^exponent, as a column.
gla_status gla_reduced_diagonal(gla_call *call, gla_matrix *out, const gla_reduced_sum *sum,
                                int exponent, bool in_single);

// A sum of terms, in their modes from `first` on.
typedef struct gla_chosen_sum {
  const gla_matrix *options; // two for each mode
  int first, modes;
  const gla_chosen_term *terms;
  int count;
} gla_chosen_sum;

gla_status gla_apply_chosen(gla_call *call, gla_matrix *y, gla_chosen_sum sum, gla_matrix x);

// x = (the reduced terms) \ x, or with their transposes, where some forms are triangular
// (triangular.c).
gla_status gla_substitute_reduced(gla_call *call, gla_matrix *x, const gla_reduced_sum *sum,
                                  gla_matrix diagonal, bool transposed);

#endif
