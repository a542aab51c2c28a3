// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's arrays as core matrices and back, sharing their memory in both directions.
#pragma once

#include "oct/type/call.hpp"

// EACH (enumerator, Octave's name for the class)
#define GLA_INTEGER_CLASSES(EACH)                                                                  \
  EACH(GLA_INT8, int8)                                                                             \
  EACH(GLA_UINT8, uint8)                                                                           \
  EACH(GLA_INT16, int16)                                                                           \
  EACH(GLA_UINT16, uint16)                                                                         \
  EACH(GLA_INT32, int32) EACH(GLA_UINT32, uint32) EACH(GLA_INT64, int64) EACH(GLA_UINT64, uint64)

namespace gla::oct {

// Of a numeric or logical value.
gla_type type_of(const octave_value &value);

// A numeric or logical host value, lent for as long as a matrix refers to it.
gla_matrix borrow(Call &call, const octave_value &value);

// The value of a matrix that gla_to_host has prepared. Octave takes over the memory and lends it
// back, so other owners of the storage go on reading it.
octave_value adopt(const gla_matrix &a, const dim_vector &dims);

// "diagonal", "permutation", "sparse" or "full": how a matrix is stored, whatever its entries are.
std::string storage_name(const octave_value &matrix);

} // namespace gla::oct
