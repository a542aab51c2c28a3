// SPDX-License-Identifier: GPL-3.0-or-later
// What the products and the quotients share.
#ifndef GLA_CORE_OPERATORS_OPERANDS_H
#define GLA_CORE_OPERATORS_OPERANDS_H

#include "core/sparse/sparse.h"

// Fails if the sizes that must agree differ, or if a sparse operand meets a single one.
gla_status gla_check_operands(gla_matrix a, gla_matrix b, int64_t inner_a, int64_t inner_b);
// a * b, a \ b or a / b, where one factor, or the divisor, is a scalar or diagonal.
gla_status gla_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                     gla_matrix b);

#endif
