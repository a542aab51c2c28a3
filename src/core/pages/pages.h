// SPDX-License-Identifier: GPL-3.0-or-later
// Functions of each page A(:,:,k,...) of an array. Dimensions past the second broadcast.
#ifndef GLA_CORE_PAGES_PAGES_H
#define GLA_CORE_PAGES_PAGES_H

#include "core/array/array.h"

typedef enum gla_transposition { GLA_AS_IT_IS, GLA_TRANSPOSE, GLA_ADJOINT } gla_transposition;

// Products (product.c). A page of one entry scales, as in A * B.

gla_status gla_page_product(gla_call *call, gla_array *out, gla_array a, gla_transposition of_a,
                            gla_array b, gla_transposition of_b);
// The page product without broadcasting or scaling. What does not conform is left to Octave's
// blkmm.
gla_status gla_block_product(gla_call *call, gla_array *out, gla_array a, gla_array b);

// Square systems (solve.c). The first two leave a warning that names the first singular page of A.

// A \ B or, if `right`, B / A.
gla_status gla_page_divide(gla_call *call, gla_array *out, gla_array a, gla_array b, bool right);
gla_status gla_page_inverse(gla_call *call, gla_array *out, gla_array a);
gla_status gla_page_determinant(gla_call *call, gla_array *out, gla_array a);

// Cholesky factors (cholesky.c)

// With `p`, a page that is not positive definite becomes NaN; without, it is an error.
gla_status gla_page_cholesky(gla_call *call, gla_array *out, gla_array *p, gla_array a,
                             gla_shape side);

// Copies (copy.c)

gla_status gla_page_transpose(gla_call *call, gla_array *out, gla_array a, gla_transposition how);
// tril (page, k) or triu (page, k)
gla_status gla_page_triangle(gla_call *call, gla_array *out, gla_array a, gla_shape side,
                             int64_t k);

#endif
