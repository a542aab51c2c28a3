// SPDX-License-Identifier: GPL-3.0-or-later
// Which entries a triangle has.
#pragma once

#include "gla/views.h"
#include "platform/api.hpp"

namespace gla {

GLA_INLINE bool in_shape(gla_shape shape, int64_t row, int64_t col) {
  return !((shape & GLA_LOWER) && col > row) && !((shape & GLA_UPPER) && row > col);
}

} // namespace gla
