// SPDX-License-Identifier: GPL-3.0-or-later
// Double-word arithmetic: a number is the unevaluated sum of two, and has twice their digits.
//
// Two floats stand in for a double on cards whose FP64 units are slow. They have a float's range.
#pragma once

#include "common/scalar.hpp"

namespace gla::array {

template <typename R>
struct DoubleWord {
  R high, low; // high is the sum, rounded

  DoubleWord() = default;
  GLA_INLINE constexpr DoubleWord(R first, R second) : high(first), low(second) {}
  // Integers stay exact, up to twice the digits of R.
  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  GLA_INLINE constexpr DoubleWord(Number x) : high(static_cast<R>(x)), low(0) {
    if constexpr (std::is_same_v<Number, int64_t>)
      low = static_cast<R>(x - static_cast<int64_t>(high));
  }

  GLA_INLINE explicit operator R() const { return high; }

  // For a correction that is the smaller. It is dropped beside Inf and NaN, and leaves -0 alone.
  GLA_DEVICE static DoubleWord corrected(R rough, R correction) {
    const R sum = rough + correction;
    return fabs(correction) > 0 && std::isfinite(sum) ? DoubleWord{sum, correction - (sum - rough)}
                                                      : DoubleWord{rough, 0};
  }

  // Knuth's sum with its rounding error.
  GLA_DEVICE static DoubleWord exact_sum(R a, R b) {
    const R sum = a + b, taken = sum - a;
    return {sum, (a - (sum - taken)) + (b - taken)};
  }

  // The second operand is added whole before a.low, so that the sum grows with it.
  friend GLA_DEVICE DoubleWord operator+(DoubleWord a, DoubleWord b) {
    const DoubleWord sum = exact_sum(a.high, b.high);
    return corrected(sum.high, a.low + (sum.low + b.low));
  }
  friend GLA_DEVICE DoubleWord operator-(DoubleWord a) { return {-a.high, -a.low}; }
  friend GLA_DEVICE DoubleWord operator-(DoubleWord a, DoubleWord b) { return a + -b; }
  friend GLA_DEVICE DoubleWord operator*(DoubleWord a, DoubleWord b) {
    const R rough = rounded_product(a.high, b.high);
    return corrected(rough, fma(a.high, b.low, fma(a.low, b.high, fma(a.high, b.high, -rough))));
  }
  friend GLA_DEVICE DoubleWord operator/(DoubleWord a, DoubleWord b) {
    const R rough = a.high / b.high;
    return corrected(rough, fma(-rough, b.low, fma(-rough, b.high, a.high) + a.low) / b.high);
  }
  GLA_DEVICE DoubleWord &operator+=(DoubleWord other) { return *this = *this + other; }

  friend GLA_DEVICE bool operator==(DoubleWord a, DoubleWord b) {
    return a.high == b.high && a.low == b.low;
  }

  // Found by argument, so that they do not hide the functions of plain numbers.
  friend GLA_DEVICE DoubleWord rounded_product(DoubleWord a, DoubleWord b) { return a * b; }
  friend GLA_DEVICE DoubleWord fma(DoubleWord a, DoubleWord b, DoubleWord c) { return a * b + c; }
  friend GLA_DEVICE DoubleWord ldexp(DoubleWord a, int bits) {
    return corrected(ldexp(a.high, bits), ldexp(a.low, bits));
  }
  friend GLA_DEVICE DoubleWord sqrt(DoubleWord a) {
    const R rough = sqrt(a.high);
    return corrected(rough, (fma(-rough, rough, a.high) + a.low) / (2 * rough));
  }
};

using TwoFloats = DoubleWord<float>;

// The type of the entries that are summed in T.
template <typename T>
using EntryOf = std::conditional_t<std::is_same_v<Real<T>, TwoFloats>,
                                   std::conditional_t<is_complex<T>, Complex<float>, float>, T>;

} // namespace gla::array
