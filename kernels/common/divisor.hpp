// SPDX-License-Identifier: GPL-3.0-or-later
// Division by a number that is known before the launch, as a multiplication.
#pragma once

#include "runtime/launch.hpp"

namespace gla {

// For numbers below 2^15.
class Divisor {
public:
  Divisor() = default;
  explicit Divisor(int64_t value)
      : value_(static_cast<int>(value)),
        reciprocal_(static_cast<unsigned>(ceil_div(int64_t{1} << 31, value))) {}

  GLA_INLINE int value() const { return value_; }
  GLA_DEVICE int quotient(int number) const {
    return static_cast<int>(uint64_t{2U * number} * reciprocal_ >> 32);
  }
  GLA_DEVICE int remainder(int number) const { return number - quotient(number) * value_; }

private:
  int value_ = 1;
  unsigned reciprocal_ = 0;
};

// For numbers below 2^62.
class LongDivisor {
public:
  LongDivisor() = default;
  explicit LongDivisor(int64_t value) : value_(value) {
    while (int64_t{1} << shift_ < value)
      ++shift_;
    reciprocal_ = static_cast<uint64_t>(((__uint128_t{1} << (62 + shift_)) + value - 1) / value);
  }

  GLA_INLINE int64_t value() const { return value_; }
  GLA_DEVICE int64_t quotient(int64_t number) const {
    const __uint128_t product = __uint128_t{static_cast<uint64_t>(number) << 2} * reciprocal_;
    return static_cast<int64_t>(static_cast<uint64_t>(product >> 64) >> shift_);
  }
  GLA_DEVICE int64_t remainder(int64_t number) const { return number - quotient(number) * value_; }

private:
  int64_t value_ = 1;
  uint64_t reciprocal_ = 0;
  int shift_ = 0;
};

} // namespace gla
