// SPDX-License-Identifier: GPL-3.0-or-later
// Triangles, dense or sparse.
#ifndef GLA_CORE_OPERATORS_TRIANGLE_H
#define GLA_CORE_OPERATORS_TRIANGLE_H

#include "core/dense/dense.h"
#include "core/sparse/sparse.h"

// Replaces a matrix of any kind by its part, with the zeros and ones stored.
gla_status gla_take_part(gla_call *call, gla_matrix *a, gla_part part);
// x = t \ b or, if `right`, b / t, as a dense matrix, for a dense or sparse lower or upper t.
gla_status gla_substitute(gla_call *call, gla_matrix *x, gla_masked t, gla_matrix b, bool right);
gla_status gla_measure_diagonal(gla_call *call, gla_diagonal_range *range, gla_masked t);
// Sets the call's warning if t, a part of `whole` in the precision of a solve, is singular or
// nearly so. Unless it is null, `rcond` receives an estimate of 1 / (norm (t, 1) * norm (inv (t),
// 1)).
gla_status gla_warn_of_triangle(gla_call *call, double *rcond, gla_masked t, gla_matrix whole);

#endif
