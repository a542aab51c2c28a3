// SPDX-License-Identifier: GPL-3.0-or-later
// The one entry of each function that more than one family implements, which picks among them.
#ifndef GLA_CORE_OPERATORS_FUNCTIONS_H
#define GLA_CORE_OPERATORS_FUNCTIONS_H

#include "core/dense/dense.h"
#include "core/sparse/sparse.h"

gla_status gla_map1(gla_call *call, gla_array *out, gla_function function, gla_array x);
gla_status gla_map2(gla_call *call, gla_array *out, gla_function function, gla_array x,
                    gla_array y);
// To the class of `type`, which is not logical.
gla_status gla_change_class(gla_call *call, gla_array *out, gla_type type, gla_array x);
gla_status gla_convert_to(gla_call *call, gla_array *out, gla_conversion conversion, gla_array x);

// `positions` is null, or receives those of a maximum or minimum.
gla_status gla_reduce(gla_call *call, gla_array *out, gla_array *positions, gla_reduction reduction,
                      gla_array x, int dim);
gla_status gla_count_nonzeros(gla_call *call, gla_array *out, gla_array x);
// find, with the arguments of gla_find.
gla_status gla_find_nonzeros(gla_call *call, gla_array *outputs, int count, gla_array x,
                             int64_t most, bool last);
gla_status gla_norm(gla_call *call, gla_array *out, gla_array x, gla_norm_kind kind);
gla_status gla_trace(gla_call *call, gla_array *out, gla_array x);
// isequal (arrays[0], arrays[1], ...)
gla_status gla_are_equal(gla_call *call, bool *equal, const gla_array *arrays, int count);

// istril, istriu or isdiag
gla_status gla_has_shape(gla_call *call, bool *has, gla_array x, gla_shape shape);

gla_status gla_diag(gla_call *call, gla_array *out, gla_array x, int64_t k);
// tril (x, k) or triu (x, k)
gla_status gla_triangle(gla_call *call, gla_array *out, gla_array x, gla_shape side, int64_t k);

// Rearranging (arrange.c). The first three are as gla_reshape_array, gla_repeat and
// gla_concatenate.

gla_status gla_reshape_to(gla_call *call, gla_array *out, gla_array x, gla_dims dims);
gla_status gla_tile(gla_call *call, gla_array *out, gla_array x, gla_dims times);
gla_status gla_join(gla_call *call, gla_array *out, const gla_array *parts, int count, int dim,
                    bool as_brackets);
// blkdiag (parts[0], parts[1], ...)
gla_status gla_block_diagonal(gla_call *call, gla_matrix *out, const gla_array *parts, int count);

// out = a, then out(subscripts) = x, for every kind (index.c)

gla_status gla_assign_to(gla_call *call, gla_array *out, gla_array a, gla_array x,
                         const gla_subscript *subscripts, int count);

#endif
