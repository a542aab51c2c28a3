// SPDX-License-Identifier: GPL-3.0-or-later
// Multiplying by a sum of Kronecker products, none of which is formed.
#ifndef GLA_CORE_KRONOP_KRONOP_H
#define GLA_CORE_KRONOP_KRONOP_H

#include "core/value/value.h"

// (re + i * im) * kron (factors[0], factors[1], ...)
typedef struct gla_kron_term {
  double re, im;
  gla_type type; // of that scale
  const gla_matrix *factors;
  int count;
} gla_kron_term;

// A factor that has no storage, and costs nothing.
gla_matrix gla_identity_factor(int64_t order);

static inline bool gla_is_identity(gla_matrix factor) {
  return !factor.storage;
}

// y = (terms[0] + terms[1] + ...) * x, as a dense matrix. There is a term at least, and all have
// one size.
gla_status gla_apply_kron_terms(gla_call *call, gla_matrix *y, const gla_kron_term *terms,
                                int count, gla_matrix x);

// y = (re + i * im) * x, or if `accumulate` y += that, for contiguous views of one size and type.
gla_status gla_add_multiple(gla_call *call, gla_dense y, bool accumulate, double re, double im,
                            gla_dense x);

// What a factor is, whatever its kind: "diagonal", "permutation" or "general". A dense matrix is
// diagonal only if it is also square.
gla_status gla_find_form(gla_call *call, const char **form, gla_matrix a);

#endif
