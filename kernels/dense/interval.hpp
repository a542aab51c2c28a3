// SPDX-License-Identifier: GPL-3.0-or-later
// The indices from `first` up to, but not including, `last`.
#pragma once

#include <cstdint>

#include "platform/device.hpp"

namespace gla {

struct Interval {
  int64_t first, last;

  GLA_DEVICE bool empty() const { return first >= last; }
  GLA_DEVICE bool contains(int64_t index) const { return first <= index && index < last; }

  GLA_DEVICE Interval operator&(Interval other) const {
    return {first > other.first ? first : other.first, last < other.last ? last : other.last};
  }
};

} // namespace gla
