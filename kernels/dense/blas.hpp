// SPDX-License-Identifier: GPL-3.0-or-later
// Products by the vendor's BLAS.
#pragma once

#include "gla/dense.h"

namespace gla::blas {

enum class Update { assign, add, subtract };

// blas.cpp

// Must succeed before the rest is used. GLA_UNSUPPORTED comes with a reason for the fallback.
gla_status open_library();
// Whether the library's arguments can express these strides, conjugates and sizes, shapes aside.
bool can_describe(const gla_dense &c, const gla_dense &a, const gla_dense &b);
// Whether a product of that depth into C is short enough for one call, and its work space small.
bool is_one_call(const gla_dense &c, int64_t depth);
// C = A * B, C += A * B or C -= A * B, for full blocks or pages that it can describe.
gla_status gemm(const gla_dense &c, const gla_dense &a, const gla_dense &b, Update update);

// blas_blocks.cpp

// Whether multiply_in_blocks can do this product, and it is of a size to gain by that.
bool suits(const gla_dense &c, const gla_dense &a, const gla_dense &b);
// The product of gla_dense_ops, for a C with contiguous columns.
gla_status multiply_in_blocks(const gla_dense &c, const gla_dense &a, const gla_dense &b,
                              Update update);

} // namespace gla::blas
