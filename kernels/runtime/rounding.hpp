// SPDX-License-Identifier: GPL-3.0-or-later
// Rounding sizes up.
#pragma once

#include <cstdint>

#include "platform/api.hpp"

namespace gla {

GLA_INLINE constexpr int64_t ceil_div(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

GLA_INLINE constexpr int64_t round_up(int64_t a, int64_t unit) {
  return ceil_div(a, unit) * unit;
}

// The smallest power of two that reaches n, or `limit` if that is less.
inline int power_of_two_for(int64_t n, int limit) {
  int power = 1;
  while (power < n && power < limit)
    power *= 2;
  return power;
}

} // namespace gla
