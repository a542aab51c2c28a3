// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on factors and vectors that works on every back end. What the core declines here is
// left to Octave, one step at a time.
#ifndef GLA_CORE_KRONSOLVE_ARITHMETIC_H
#define GLA_CORE_KRONSOLVE_ARITHMETIC_H

#include <complex.h>

#include "core/kronsolve/kronsolve.h"

// Whether two labels show the same matrix, without a look at any entry.
bool gla_is_same_factor(gla_matrix a, gla_matrix b);
// The 1-norms of a dense matrix's columns, in the host's memory.
gla_status gla_column_norms(gla_call *call, const double **norms, gla_matrix a);

// weight * a as a new, plain matrix of the given type, and of a's kind where that can hold it.
gla_status gla_multiple_of(gla_call *call, gla_matrix *out, double complex weight, gla_matrix a,
                           gla_type type);
// weights[0] * factors[0] + weights[1] * factors[1], in the most compact kind that holds both.
gla_status gla_combine_factors(gla_call *call, gla_matrix *out, const double complex weights[2],
                               const gla_matrix factors[2]);

// x = a \ x, for a full x, which keeps its precision.
gla_status gla_divide_by_factor(gla_call *call, gla_matrix *x, gla_matrix a);
// Moves the `inner` fastest entries' modes from the fastest place in x to the slowest.
gla_status gla_rotate_modes(gla_call *call, gla_matrix *x, int64_t inner);

#endif
