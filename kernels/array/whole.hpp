// SPDX-License-Identifier: GPL-3.0-or-later
// One form for the values of all eight integer types.
#pragma once

#include "common/scalar.hpp"

namespace gla::array {

// Sign and magnitude span int64 and uint64 together. A magnitude that overflows stays the largest.
struct Whole {
  uint64_t magnitude;
  bool negative;

  // From the two parts that gla/types.h describes. A fraction is rounded, and NaN is 0.
  GLA_DEVICE static Whole of(Complex<double> parts) {
    const double size = round(fabs(parts.re));
    const bool negative = parts.re < 0;
    const uint64_t nearest = size >= 0x1p64 ? (parts.im != 0 ? 0 : UINT64_MAX)
                             : size > 0     ? static_cast<uint64_t>(size)
                                            : 0;
    return {nearest + static_cast<int>(negative ? -parts.im : parts.im), negative};
  }

  // From the low bits of a word in two's complement.
  GLA_DEVICE static Whole of_bits(uint64_t word, gla_type type) {
    const uint64_t top = uint64_t{1} << (8 * gla_type_size(type) - 1), mask = top - 1 + top;
    const bool negative = gla_kind_of_number(type) == GLA_SIGNED && (word & top) != 0;
    return {(negative ? -word : word) & mask, negative};
  }

  GLA_DEVICE uint64_t bits() const { return negative ? -magnitude : magnitude; }

  GLA_DEVICE Complex<double> parts() const {
    const auto nearest = static_cast<double>(magnitude);
    const auto rest =
        static_cast<int>(magnitude - (nearest >= 0x1p64 ? 0 : static_cast<uint64_t>(nearest)));
    return negative ? Complex<double>{0 - nearest, static_cast<double>(-rest)}
                    : Complex<double>{nearest, static_cast<double>(rest)};
  }

  GLA_DEVICE Whole saturated(gla_type type) const {
    const uint64_t largest = UINT64_MAX >> (64 - gla_digits(type));
    const uint64_t limit = !negative                                ? largest
                           : gla_kind_of_number(type) == GLA_SIGNED ? largest + 1
                                                                    : 0;
    const uint64_t kept = magnitude < limit ? magnitude : limit;
    return {kept, negative && kept != 0};
  }
};

} // namespace gla::array
