// SPDX-License-Identifier: GPL-3.0-or-later
// Real functions whose device library versions miss exact results that scripts rely on.
#pragma once

#include <cfloat>

#include "common/scalar.hpp"

namespace gla::array {

constexpr double pi = 3.14159265358979323846;

template <typename T>
GLA_DEVICE bool is_nan(T x) {
  return std::isnan(real_part(x)) || std::isnan(imag_part(x));
}

template <typename T>
GLA_DEVICE bool is_inf(T x) {
  return std::isinf(real_part(x)) || std::isinf(imag_part(x));
}

// Whether it is the NaN that Octave calls NA.
template <typename R>
GLA_DEVICE bool is_missing(R x) {
  std::conditional_t<sizeof(R) == sizeof(float), uint32_t, uint64_t> bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return bits == (sizeof(R) == sizeof(float) ? 0x7FC207A2 : 0x7FF840F440000000);
}

// Whether Octave takes an exponent for an integer.
GLA_DEVICE bool is_int(double x) {
  return x == rint(x) && fabs(x) <= INT32_MAX;
}

// The unevaluated sum high + low, which has twice the digits of a double.
struct Wide {
  double high, low;
};

GLA_DEVICE Wide operator*(Wide a, Wide b) {
  const double high = rounded_product(a.high, b.high);
  const double low = fma(a.high, b.high, -high) + (a.high * b.low + a.low * b.high);
  const double sum = high + low;
  return {sum, low - (sum - high)};
}

// Small integer powers are rounded once, so that 3 ^ 5 is 243 and 10 ^ -3 is 1e-3.
GLA_DEVICE double real_power(double x, double y) {
  if (y == 0.5 && x > 0)
    return sqrt(x);
  if (is_int(y) && fabs(y) < 1024) {
    Wide power{1, 0};
    Wide square{x, 0};
    for (int n = static_cast<int>(fabs(y)); n != 0; n /= 2) {
      if (n % 2 != 0)
        power = power * square;
      square = square * square;
    }
    if (fabs(power.high) >= DBL_MIN && fabs(power.high) <= DBL_MAX) {
      if (y >= 0)
        return power.high;
      const double guess = 1 / power.high;
      return guess + guess * (fma(-guess, power.high, 1.0) - guess * power.low);
    }
  }
  return pow(x, y);
}

// The logarithm of a power of the base is an integer.
template <typename R>
GLA_DEVICE R exact_logarithm(R logarithm, R x, double base) {
  const R nearest = rint(logarithm);
  const bool close = fabs(logarithm - nearest) < R(1e-4);
  return close && static_cast<R>(real_power(base, nearest)) == x ? nearest : logarithm;
}

GLA_DEVICE bool is_pole_of_gamma(double x) {
  return x <= 0 && x == rint(x);
}

GLA_DEVICE bool gamma_is_negative(double x) {
  return x < 0 && !is_pole_of_gamma(x) && floor(x) / 2 != floor(floor(x) / 2);
}

// Factorials are rounded once.
GLA_DEVICE double exact_gamma(double x) {
  if (is_pole_of_gamma(x))
    return x == 0 ? copysign(HUGE_VAL, x) : HUGE_VAL;
  if (x != rint(x) || x > 171)
    return tgamma(x);
  Wide factorial{1, 0};
  for (int n = 2; n < x; ++n)
    factorial = factorial * Wide{static_cast<double>(n), 0};
  return factorial.high;
}

GLA_DEVICE double exact_cbrt(double x) {
  const double root = cbrt(x);
  const double whole = rint(root);
  return whole * whole * whole == x ? whole : root;
}

// Correctly rounded in all but rare cases, because complex numbers are ordered by it: 3 + 4i must
// tie with 5. One Newton step on the exact residual corrects the square root.
GLA_DEVICE double exact_modulus(Complex<double> z) {
  if (!is_finite(z))
    return is_inf(z) ? HUGE_VAL : z.re + z.im;
  double large = fmax(fabs(z.re), fabs(z.im));
  double small = fmin(fabs(z.re), fabs(z.im));
  if (small == 0)
    return large;
  const double scale = large > 0x1p400 ? 0x1p-600 : large < 0x1p-400 ? 0x1p600 : 1;
  const double unscale = large > 0x1p400 ? 0x1p600 : large < 0x1p-400 ? 0x1p-600 : 1;
  large *= scale;
  small *= scale;
  const double root = sqrt(fma(large, large, small * small));
  const double root_squared = rounded_product(root, root);
  const double large_squared = rounded_product(large, large);
  const double residual = fma(-small, small, root_squared - large_squared) +
                          fma(root, root, -root_squared) - fma(large, large, -large_squared);
  return (root - residual / (2 * root)) * unscale;
}

GLA_DEVICE float exact_modulus(Complex<float> z) {
  const double re = z.re;
  const double im = z.im;
  return is_inf(z) ? HUGE_VALF : static_cast<float>(sqrt(re * re + im * im));
}

template <typename R>
GLA_DEVICE R spacing(R x) {
  constexpr bool single = std::is_same_v<R, float>;
  if (!std::isfinite(x))
    return NAN;
  const int exponent = ilogb(fmax(double{fabs(x)}, single ? FLT_MIN : DBL_MIN));
  return static_cast<R>(ldexp(1.0, exponent + 1 - (single ? FLT_MANT_DIG : DBL_MANT_DIG)));
}

// mod if `floored`, else rem. A quotient within rounding of an integer gives 0.
template <typename R>
GLA_DEVICE R remainder_of(R x, R y, bool floored) {
  if (y == 0)
    return floored ? x : static_cast<R>(NAN);
  constexpr R epsilon = std::is_same_v<R, float> ? FLT_EPSILON : DBL_EPSILON;
  const R quotient = x / y;
  const R nearest = floor(quotient + R(0.5));
  const bool divides = floor(y + R(0.5)) != y && fabs((quotient - nearest) / nearest) < epsilon;
  const R rest = divides ? 0 : x - rounded_product(y, floored ? floor(quotient) : trunc(quotient));
  return x == y ? rest : copysign(rest, floored ? y : x);
}

} // namespace gla::array
