// SPDX-License-Identifier: GPL-3.0-or-later
// Complex arithmetic and elementary functions as Octave has them from C: no fused operations, so
// that z .* conj (z) is real, and infinities kept where the plain formula gives NaN.
#pragma once

#include "array/real_functions.hpp"
#include "gla/array.h"

namespace gla::array {

using Z = Complex<double>;

// The direction of an infinite number; a finite one with its NaNs cleared.
template <typename R>
GLA_DEVICE Complex<R> direction(Complex<R> z) {
  if (is_inf(z))
    return {copysign(R(std::isinf(z.re)), z.re), copysign(R(std::isinf(z.im)), z.im)};
  return {std::isnan(z.re) ? 0 : z.re, std::isnan(z.im) ? 0 : z.im};
}

template <typename R>
GLA_DEVICE Complex<R> product(Complex<R> a, Complex<R> b) {
  const Complex<R> z = unfused_product(a, b);
  if (std::isnan(z.re) && std::isnan(z.im) && (is_inf(a) || is_inf(b)))
    return scaled(unfused_product(direction(a), direction(b)), infinity<R>);
  return z;
}

// Octave divides single numbers in double precision, so z / z is real. Double words do the same,
// with each operand scaled to near 1.
GLA_DEVICE Complex<float> quotient_in_double_words(Complex<float> a, Complex<float> b) {
  const auto exponent_of = [](Complex<float> z) { return ilogb(fmax(fabs(z.re), fabs(z.im))); };
  const auto near_one = [&](Complex<float> z) {
    return Complex<TwoFloats>{ldexp(z.re, -exponent_of(z)), ldexp(z.im, -exponent_of(z))};
  };
  const Complex<TwoFloats> y = near_one(b), z = near_one(a) * conjugate_if(true, y);
  const TwoFloats square = y.re * y.re + y.im * y.im;
  const int bits = exponent_of(a) - exponent_of(b);
  return {ldexp((z.re / square).high, bits), ldexp((z.im / square).high, bits)};
}

// Smith's method.
template <typename R>
GLA_CALLED Complex<R> quotient(Complex<R> a, Complex<R> b) {
  if (is_zero(b))
    return scaled(a, copysign(infinity<R>, b.re));
  if constexpr (std::is_same_v<R, float>)
    if (is_finite(a) && is_finite(b) && !is_zero(a) && b.re != 0 && b.im != 0)
      return quotient_in_double_words(a, b);
  const R divisor = fmax(fabs(b.re), fabs(b.im));
  if (divisor >= greatest<R> / 2 ||
      (divisor >= least_normal<R> && fmax(fabs(a.re), fabs(a.im)) >= greatest<R> / 2)) {
    a = scaled(a, R(0.5));
    b = scaled(b, R(0.5));
  }
  if (fabs(b.re) < fabs(b.im)) {
    a = {a.im, -a.re};
    b = {b.im, -b.re};
  }
  const R ratio = b.im / b.re;
  const R scale = b.re + rounded_product(b.im, ratio);
  const Complex<R> z = {(a.re + rounded_product(a.im, ratio)) / scale,
                        (a.im - rounded_product(a.re, ratio)) / scale};
  if (!std::isnan(z.re) || !std::isnan(z.im))
    return z;
  const Complex<R> towards = unfused_product(direction(a), conjugate_if(true, direction(b)));
  if (is_inf(a) && is_finite(b))
    return scaled(towards, infinity<R>);
  return is_inf(b) && is_finite(a) ? scaled(towards, R(0.0)) : z;
}

template <typename R>
GLA_DEVICE R angle_of(Complex<R> z) {
  return atan2(z.im, z.re);
}

// The angle by which numbers of equal modulus are ordered, in (-pi, pi].
template <typename R>
GLA_DEVICE R ordering_angle(Complex<R> z) {
  const R angle = angle_of(z);
  return angle == -pi<R> ? -angle : angle;
}

// modulus_in and angle_in compute in the precision of the operand's type, which decides what ties.
template <typename T>
GLA_DEVICE Real<T> modulus_in(gla_type type, T x) {
  if constexpr (is_complex<T>)
    return type == GLA_COMPLEX_SINGLE ? exact_modulus(convert<Complex<float>>(x))
                                      : exact_modulus(x);
  else
    return fabs(x);
}

template <typename R>
GLA_DEVICE R angle_in(gla_type type, bool minus_pi_is_least, Complex<R> z) {
  const auto angle = [&](auto w) -> R {
    return minus_pi_is_least ? angle_of(w) : ordering_angle(w);
  };
  return type == GLA_COMPLEX_DOUBLE ? angle(z) : angle(convert<Complex<float>>(z));
}

// The larger or the smaller of x and y, by the rules of `function`.
template <typename T>
GLA_DEVICE T chosen(gla_function function, T x, T y) {
  const Real<T> sense = function == GLA_LARGER || function == GLA_LARGER_BY_ANGLE ? 1 : -1;
  if constexpr (is_complex<T>) {
    const Real<T> left = sense * exact_modulus(x);
    const Real<T> right = sense * exact_modulus(y);
    if (function == GLA_LARGER || function == GLA_SMALLER)
      return left >= right || is_nan(x) ? x : y;
    return is_nan(y) || left > right ||
                   (left == right && sense * angle_of(x) >= sense * angle_of(y))
               ? x
               : y;
  } else {
    return std::isnan(y) || sense * x >= sense * y ? x : y;
  }
}

template <typename R>
GLA_CALLED Complex<R> complex_sqrt(Complex<R> z) {
  if (std::isinf(z.im))
    return {infinity<R>, z.im};
  if (is_zero(z))
    return {0, z.im};
  const R size = fmax(fabs(z.re), fabs(z.im));
  constexpr R far = by_precision<R>(0x1p60F, 0x1p500), up = by_precision<R>(0x1p20F, 0x1p50);
  const R scale = size > far ? 1 / up : size < 1 / far ? up : 1;
  const Complex<R> w = scaled(z, scale * scale);
  const R major = sqrt((exact_modulus(w) + fabs(w.re)) / 2) / scale;
  const R minor = fabs(z.im) / (2 * major);
  return z.re >= 0 ? Complex<R>{major, copysign(minor, z.im)}
                   : Complex<R>{minor, copysign(major, z.im)};
}

// x^2 + y^2 - 1, which cancels near the unit circle.
template <typename R>
GLA_DEVICE R square_less_one(R x, R y) {
  return (DoubleWord<R>(x) * x - 1 + DoubleWord<R>(y) * y).high;
}

template <typename R>
GLA_CALLED Complex<R> complex_log(Complex<R> z) {
  const R angle = atan2(z.im, z.re);
  const R large = fmax(fabs(z.re), fabs(z.im));
  const R small = fmin(fabs(z.re), fabs(z.im));
  if (large > R(0.5) && large < 2 && !is_nan(z)) // the modulus would lose its distance from 1
    return {log1p(square_less_one(large, small)) / 2, angle};
  // The modulus could overflow, or have too few digits.
  const R bits = large > greatest<R> / 2 ? -1 : large < least_normal<R> ? 64 : 0;
  const R scale = bits < 0 ? R(0.5) : bits > 0 ? R(0x1p64) : 1;
  return {log(exact_modulus(scaled(z, scale))) - bits * R(M_LN2), angle};
}

template <typename R>
GLA_DEVICE Complex<R> polar(R modulus, R angle) {
  return {modulus * cos(angle), modulus * sin(angle)};
}

template <typename R>
GLA_CALLED Complex<R> complex_exp(Complex<R> z) {
  if (std::isinf(z.re) && !std::isfinite(z.im))
    return z.re < 0 ? Complex<R>{0, 0} : Complex<R>{z.re, not_a_number<R>};
  const bool halve = z.re > by_precision<R>(88, 700) &&
                     z.im != 0; // the modulus may overflow where the parts do not
  const R modulus = exp(halve ? z.re / 2 : z.re);
  return z.im == 0 ? Complex<R>{modulus, z.im} : scaled(polar(modulus, z.im), halve ? modulus : 1);
}

// sinh, cosh or tanh. An exact zero in the argument stays one against Inf and NaN.
template <typename R>
GLA_CALLED Complex<R> hyperbolic(gla_function function, Complex<R> z) {
  const R sine = sin(z.im);
  const R cosine = cos(z.im);
  const R odd = sinh(z.re);
  const R even = cosh(z.re);
  if (function == GLA_TANH) {
    if (z.im == 0)
      return {tanh(z.re), z.im};
    if (fabs(z.re) > 22)
      return {copysign(R(1.0), z.re), std::isfinite(z.im) ? sine * cosine / even / even : 0};
    const R scale = odd * odd + cosine * cosine;
    return {z.re == 0 ? z.re : odd * even / scale, sine * cosine / scale};
  }
  if (std::isinf(z.re) && !std::isfinite(z.im))
    return {infinity<R>, not_a_number<R>};
  if (fabs(z.re) > by_precision<R>(88, 700) && z.im != 0) { // cosh overflows before the parts do
    const R root = exp(fabs(z.re) / 2), sign = copysign(R{1}, z.re);
    const Complex<R> w = scaled(Complex<R>{root / 2 * cosine, root / 2 * sine}, root);
    return function == GLA_SINH ? Complex<R>{sign * w.re, w.im} : Complex<R>{w.re, sign * w.im};
  }
  if (function == GLA_SINH)
    return {z.re == 0 ? z.re : odd * cosine, z.im == 0 ? z.im : even * sine};
  return {even * cosine, z.re == 0 || z.im == 0 ? 0 : odd * sine};
}

// sin, cos or tan, through the hyperbolic function of i * z.
template <typename R>
GLA_DEVICE Complex<R> circular(gla_function function, Complex<R> z) {
  const gla_function twin = function == GLA_SIN   ? GLA_SINH
                            : function == GLA_COS ? GLA_COSH
                                                  : GLA_TANH;
  const Complex<R> w = hyperbolic<R>(twin, {-z.im, z.re});
  if (function == GLA_COS)
    return w;
  return {w.im, std::isnan(w.im) && std::isinf(w.re) ? infinity<R> : -w.re};
}

template <typename R>
GLA_DEVICE Complex<R> integer_power(Complex<R> z, int exponent) {
  int n = exponent < 0 ? -exponent : exponent;
  Complex<R> power = n % 2 != 0 ? z : Complex<R>{1, 0};
  while ((n /= 2) != 0) {
    z = product(z, z);
    if (n % 2 != 0)
      power = product(power, z);
  }
  return exponent < 0 ? quotient<R>({1, 0}, power) : power;
}

template <typename R>
GLA_DEVICE Complex<R> complex_power(Complex<R> x, Complex<R> y, bool x_is_real, bool y_is_real) {
  if (x.im == 0 && x.re > 0 && (x_is_real || y_is_real)) {
    const R modulus = real_power(x.re, y.re);
    return y_is_real ? Complex<R>{modulus, 0} : polar(modulus, y.im * log(x.re));
  }
  const Complex<R> logarithm = complex_log(x);
  if (y_is_real)
    return polar(exp(y.re * logarithm.re), y.re * logarithm.im);
  return complex_exp(product(y, logarithm));
}

template <typename R>
GLA_DEVICE Complex<R> complex_expm1(Complex<R> z) {
  if (!(fabs(z.re) < 1))
    return complex_exp(z) - Complex<R>{1, 0};
  const R growth = expm1(z.re);
  const R half_sine = sin(z.im / 2);
  const R drop = -2 * half_sine * half_sine; // cos (z.im) - 1
  return {growth * drop + growth + drop, (growth + 1) * sin(z.im)};
}

} // namespace gla::array
