// SPDX-License-Identifier: GPL-3.0-or-later
// The one entry of each operator, which picks the family by the kinds and shapes of the operands.
//
// GLA_UNSUPPORTED leaves the work to Octave's own operator, which also words the errors for
// operands that do not fit together. As in Octave, *, \, / and ^ see N-d arrays folded.
#ifndef GLA_CORE_OPERATORS_OPERATORS_H
#define GLA_CORE_OPERATORS_OPERATORS_H

#include "core/dense/dense.h"
#include "core/sparse/sparse.h"

// a' or a.', which moves no data.
gla_matrix gla_transpose(gla_matrix a, bool conjugate);

// * (multiply.c) and ^ (power.c)

gla_status gla_multiply(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b);
// gputrmm. With GLA_UNSUPPORTED, *a * *b is still the answer.
gla_status gla_multiply_parts(gla_call *call, gla_matrix *out, gla_matrix *a, gla_part a_part,
                              gla_matrix *b, gla_part b_part);
gla_status gla_power(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix exponent);

// \ and / (divide.c). Both may set the call's warning.

typedef struct gla_solve_options {
  gla_part part;
  bool right, transpose, conjugate;
} gla_solve_options;

// x = a \ b or, if `right`, b / a. Unless `declared` is GLA_FULL, only that part of a dense a
// counts.
gla_status gla_divide(gla_call *call, gla_matrix *x, gla_matrix a, gla_shape declared, gla_matrix b,
                      bool right);
// gputrsm. `rcond` is null, or receives the estimate. With GLA_UNSUPPORTED from the CPU back end,
// dividing b by *a is still the answer.
gla_status gla_divide_by_part(gla_call *call, gla_matrix *x, gla_matrix *rcond, gla_matrix *a,
                              gla_matrix b, gla_solve_options options);

// The option words of gputrmm and gputrsm (options.c). `role` names the argument in a message.

gla_status gla_parse_part(gla_part *part, const char *word, const char *role);
gla_status gla_parse_solve_options(gla_solve_options *options, const char *const *words, int count);

// out = a(subscripts) (index.c)

gla_status gla_index(gla_call *call, gla_array *out, gla_array a, const gla_subscript *subscripts,
                     int count);

// out = a, then out(subscripts) = [] (delete.c)

gla_status gla_delete(gla_call *call, gla_array *out, gla_array a, const gla_subscript *subscripts,
                      int count);

#endif
