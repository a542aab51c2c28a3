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
    return scaled(unfused_product(direction(a), direction(b)), static_cast<R>(HUGE_VAL));
  return z;
}

// Smith's method.
GLA_CALLED Z quotient(Z a, Z b) {
  if (is_zero(b))
    return scaled(a, copysign(HUGE_VAL, b.re));
  const double divisor = fmax(fabs(b.re), fabs(b.im));
  if (divisor >= DBL_MAX / 2 ||
      (divisor >= DBL_MIN && fmax(fabs(a.re), fabs(a.im)) >= DBL_MAX / 2)) {
    a = scaled(a, 0.5);
    b = scaled(b, 0.5);
  }
  if (fabs(b.re) < fabs(b.im)) {
    a = {a.im, -a.re};
    b = {b.im, -b.re};
  }
  const double ratio = b.im / b.re;
  const double scale = b.re + rounded_product(b.im, ratio);
  const Z z = {(a.re + rounded_product(a.im, ratio)) / scale,
               (a.im - rounded_product(a.re, ratio)) / scale};
  if (!std::isnan(z.re) || !std::isnan(z.im))
    return z;
  const Z towards = unfused_product(direction(a), conjugate_if(true, direction(b)));
  if (is_inf(a) && is_finite(b))
    return scaled(towards, HUGE_VAL);
  return is_inf(b) && is_finite(a) ? scaled(towards, 0.0) : z;
}

template <typename R>
GLA_DEVICE R angle_of(Complex<R> z) {
  return static_cast<R>(atan2(double{z.im}, double{z.re}));
}

// The angle by which numbers of equal modulus are ordered, in (-pi, pi].
template <typename R>
GLA_DEVICE R ordering_angle(Complex<R> z) {
  const R angle = angle_of(z);
  return angle == static_cast<R>(-pi) ? -angle : angle;
}

// modulus_in and angle_in compute in the precision of the operand's type, which decides what ties.
template <typename T>
GLA_DEVICE double modulus_in(gla_type type, T x) {
  if constexpr (is_complex<T>)
    return type == GLA_COMPLEX_SINGLE ? exact_modulus(convert<Complex<float>>(x))
                                      : exact_modulus(x);
  else
    return fabs(x);
}

GLA_DEVICE double angle_in(gla_type type, bool minus_pi_is_least, Z z) {
  const auto angle = [&](auto w) -> double {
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

GLA_CALLED Z complex_sqrt(Z z) {
  if (std::isinf(z.im))
    return {HUGE_VAL, z.im};
  if (is_zero(z))
    return {0, z.im};
  const double size = fmax(fabs(z.re), fabs(z.im));
  const double scale = size > 0x1p500 ? 0x1p-50 : size < 0x1p-500 ? 0x1p50 : 1;
  const Z w = scaled(z, scale * scale);
  const double major = sqrt((exact_modulus(w) + fabs(w.re)) / 2) / scale;
  const double minor = fabs(z.im) / (2 * major);
  return z.re >= 0 ? Z{major, copysign(minor, z.im)} : Z{minor, copysign(major, z.im)};
}

GLA_CALLED Z complex_log(Z z) {
  const double angle = atan2(z.im, z.re);
  const double large = fmax(fabs(z.re), fabs(z.im));
  const double small = fmin(fabs(z.re), fabs(z.im));
  if (large > 0.5 && large < 2 && !is_nan(z)) // the modulus would lose its distance from 1
    return {log1p((large - 1) * (large + 1) + small * small) / 2, angle};
  const double scale = large > 0x1p1000 ? 0.5 : 1;
  return {log(exact_modulus(scaled(z, scale))) - (scale == 1 ? 0 : log(0.5)), angle};
}

GLA_DEVICE Z polar(double modulus, double angle) {
  return {modulus * cos(angle), modulus * sin(angle)};
}

GLA_CALLED Z complex_exp(Z z) {
  if (std::isinf(z.re) && !std::isfinite(z.im))
    return z.re < 0 ? Z{0, 0} : Z{z.re, NAN};
  const bool halve = z.re > 700 && z.im != 0; // the modulus may overflow where the parts do not
  const double modulus = exp(halve ? z.re / 2 : z.re);
  return z.im == 0 ? Z{modulus, z.im} : scaled(polar(modulus, z.im), halve ? modulus : 1);
}

// sinh, cosh or tanh. An exact zero in the argument stays one against Inf and NaN.
GLA_CALLED Z hyperbolic(gla_function function, Z z) {
  const double sine = sin(z.im);
  const double cosine = cos(z.im);
  const double odd = sinh(z.re);
  const double even = cosh(z.re);
  if (function == GLA_TANH) {
    if (z.im == 0)
      return {tanh(z.re), z.im};
    if (fabs(z.re) > 22)
      return {copysign(1.0, z.re), std::isfinite(z.im) ? sine * cosine / even / even : 0};
    const double scale = odd * odd + cosine * cosine;
    return {z.re == 0 ? z.re : odd * even / scale, sine * cosine / scale};
  }
  if (std::isinf(z.re) && !std::isfinite(z.im))
    return {HUGE_VAL, NAN};
  if (function == GLA_SINH)
    return {z.re == 0 ? z.re : odd * cosine, z.im == 0 ? z.im : even * sine};
  return {even * cosine, z.re == 0 || z.im == 0 ? 0 : odd * sine};
}

// sin, cos or tan, through the hyperbolic function of i * z.
GLA_DEVICE Z circular(gla_function function, Z z) {
  const gla_function twin = function == GLA_SIN   ? GLA_SINH
                            : function == GLA_COS ? GLA_COSH
                                                  : GLA_TANH;
  const Z w = hyperbolic(twin, {-z.im, z.re});
  if (function == GLA_COS)
    return w;
  return {w.im, std::isnan(w.im) && std::isinf(w.re) ? HUGE_VAL : -w.re};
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
  return exponent < 0 ? convert<Complex<R>>(quotient({1, 0}, convert<Z>(power))) : power;
}

GLA_DEVICE Z complex_power(Z x, Z y, bool x_is_real, bool y_is_real) {
  if (x.im == 0 && x.re > 0 && (x_is_real || y_is_real)) {
    const double modulus = real_power(x.re, y.re);
    return y_is_real ? Z{modulus, 0} : polar(modulus, y.im * log(x.re));
  }
  const Z logarithm = complex_log(x);
  if (y_is_real)
    return polar(exp(y.re * logarithm.re), y.re * logarithm.im);
  return complex_exp(product(y, logarithm));
}

GLA_DEVICE Z complex_expm1(Z z) {
  if (!(fabs(z.re) < 1))
    return complex_exp(z) - Z{1, 0};
  const double growth = expm1(z.re);
  const double half_sine = sin(z.im / 2);
  const double drop = -2 * half_sine * half_sine; // cos (z.im) - 1
  return {growth * drop + growth + drop, (growth + 1) * sin(z.im)};
}

} // namespace gla::array
