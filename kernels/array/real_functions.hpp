// SPDX-License-Identifier: GPL-3.0-or-later
// Real functions whose device library versions miss exact results that scripts rely on.
#pragma once

#include <cfloat>
#include <limits>

#include "array/double_word.hpp"

namespace gla::array {

template <typename R>
constexpr R pi = static_cast<R>(M_PI);
template <typename R>
constexpr R infinity = std::numeric_limits<R>::infinity();
template <typename R>
constexpr R not_a_number = std::numeric_limits<R>::quiet_NaN();
template <typename R>
constexpr R least_normal = std::numeric_limits<R>::min();
template <typename R>
constexpr R greatest = std::numeric_limits<R>::max();

// The first value for a float, and the second for a double.
template <typename R>
GLA_INLINE constexpr R by_precision(float in_single, double in_double) {
  if constexpr (std::is_same_v<R, float>)
    return in_single;
  else
    return in_double;
}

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
template <typename R>
GLA_DEVICE bool is_int(R x) {
  return x == rint(x) && fabs(x) < R(0x1p31);
}

// Small integer powers are rounded once, so that 3 ^ 5 is 243 and 10 ^ -3 is 1e-3. In single
// precision, so are such powers of an exact square root.
template <typename R>
GLA_DEVICE R real_power(R x, R y) {
  if (y == R(0.5) && x > 0)
    return sqrt(x);
  if (std::is_same_v<R, float> && x > 0 && !is_int(y) && is_int(2 * y)) {
    if (const R root = sqrt(x); fma(root, root, -x) == 0) {
      x = root;
      y *= 2;
    }
  }
  if (is_int(y) && fabs(y) < 1024) {
    DoubleWord<R> power = 1, square = x;
    for (int n = static_cast<int>(fabs(y)); n != 0; n /= 2) {
      if (n % 2 != 0)
        power = power * square;
      square = square * square;
    }
    if (fabs(power.high) >= least_normal<R> && fabs(power.high) <= greatest<R>)
      return (y >= 0 ? power : 1 / power).high;
  }
  return pow(x, y);
}

// The logarithm of a power of the base is an integer.
template <typename R>
GLA_DEVICE R exact_logarithm(R logarithm, R x, R base) {
  const R nearest = rint(logarithm);
  const bool close = fabs(logarithm - nearest) < R(1e-4);
  return close && real_power(base, nearest) == x ? nearest : logarithm;
}

template <typename R>
GLA_DEVICE bool is_pole_of_gamma(R x) {
  return x <= 0 && x == rint(x);
}

template <typename R>
GLA_DEVICE bool gamma_is_negative(R x) {
  return x < 0 && !is_pole_of_gamma(x) && floor(x) / 2 != floor(floor(x) / 2);
}

// Factorials are rounded once.
template <typename R>
GLA_DEVICE R exact_gamma(R x) {
  if (is_pole_of_gamma(x))
    return x == 0 ? copysign(infinity<R>, x) : infinity<R>;
  if (x != rint(x) || x > 171)
    return tgamma(x);
  DoubleWord<R> factorial = 1;
  for (int n = 2; n < static_cast<int>(x); ++n)
    factorial = factorial * n;
  return factorial.high;
}

template <typename R>
GLA_DEVICE R exact_cbrt(R x) {
  const R root = cbrt(x);
  const R whole = rint(root);
  return whole * whole * whole == x ? whole : root;
}

// Correctly rounded in all but rare cases, because complex numbers are ordered by it: 3 + 4i must
// tie with 5. One Newton step on the exact residual corrects the square root.
template <typename R>
GLA_DEVICE R exact_modulus(Complex<R> z) {
  if (!is_finite(z))
    return is_inf(z) ? infinity<R> : z.re + z.im;
  R large = fmax(fabs(z.re), fabs(z.im));
  R small = fmin(fabs(z.re), fabs(z.im));
  if (small == 0)
    return large;
  constexpr R far = by_precision<R>(0x1p45F, 0x1p400), up = by_precision<R>(0x1p90F, 0x1p600);
  const R scale = large > far ? 1 / up : large < 1 / far ? up : 1;
  const R unscale = large > far ? up : large < 1 / far ? 1 / up : 1;
  large *= scale;
  small *= scale;
  const R root = sqrt(fma(large, large, small * small));
  const R root_squared = rounded_product(root, root);
  const R large_squared = rounded_product(large, large);
  const R residual = fma(-small, small, root_squared - large_squared) +
                     fma(root, root, -root_squared) - fma(large, large, -large_squared);
  return (root - residual / (2 * root)) * unscale;
}

template <typename R>
GLA_DEVICE R spacing(R x) {
  if (!std::isfinite(x))
    return not_a_number<R>;
  return ldexp(R{1}, ilogb(fmax(fabs(x), least_normal<R>)) + 1 - std::numeric_limits<R>::digits);
}

// mod if `floored`, else rem. A quotient within rounding of an integer gives 0.
template <typename R>
GLA_DEVICE R remainder_of(R x, R y, bool floored) {
  if (y == 0)
    return floored ? x : not_a_number<R>;
  constexpr R epsilon = std::numeric_limits<R>::epsilon();
  const R quotient = x / y;
  const R nearest = floor(quotient + R(0.5));
  const bool divides = floor(y + R(0.5)) != y && fabs((quotient - nearest) / nearest) < epsilon;
  const R rest = divides ? 0 : x - rounded_product(y, floored ? floor(quotient) : trunc(quotient));
  return x == y ? rest : copysign(rest, floored ? y : x);
}

} // namespace gla::array
