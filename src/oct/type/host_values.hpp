// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's arrays as core matrices and back, sharing their memory in both directions.
#pragma once

#include "oct/type/call.hpp"

namespace gla::oct {

// A numeric or logical host value, lent for as long as a matrix refers to it.
gla_matrix borrow(Call &call, const octave_value &value);

// The value of a matrix that gla_to_host has prepared. Octave takes over the memory and lends it
// back, so other owners of the storage go on reading it.
octave_value adopt(const gla_matrix &a, const dim_vector &dims);

// "diagonal", "permutation", "sparse" or "full": how a matrix is stored, whatever its entries are.
std::string storage_name(const octave_value &matrix);

} // namespace gla::oct
