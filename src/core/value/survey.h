// SPDX-License-Identifier: GPL-3.0-or-later
// Facts about a matrix that take a pass over it, and so are kept with its storage.
#ifndef GLA_CORE_VALUE_SURVEY_H
#define GLA_CORE_VALUE_SURVEY_H

#include "core/value/matrix.h"

// The gla_finding bits. For a sparse or diagonal matrix they cover the values alone, not positions.
gla_status gla_survey(gla_call *call, unsigned *findings, gla_matrix *a);
// Declines an `a` that holds Inf or NaN.
gla_status gla_require_finite(gla_call *call, gla_matrix *a);
// Sets a->shape of a dense or sparse matrix to the tightest that holds its nonzeros.
gla_status gla_find_shape(gla_call *call, gla_matrix *a);
// Makes a narrowable matrix real if its imaginary part is all zero.
gla_status gla_narrow(gla_call *call, gla_matrix *a);

#endif
