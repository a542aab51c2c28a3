// SPDX-License-Identifier: GPL-3.0-or-later
// Complex inverse functions, after Kahan's "Branch cuts for complex elementary functions". The sign
// of a zero part picks the side of a cut.
#pragma once

#include "array/complex_functions.hpp"

namespace gla::array {

// Its square is still far from overflow.
template <typename R>
constexpr R huge = by_precision<R>(1e15F, 1e100);

template <typename R>
GLA_DEVICE bool is_huge(Complex<R> z) {
  return fabs(z.re) > huge<R> || fabs(z.im) > huge<R>;
}

// asin (z) if `sine`, else acos (z). The two differ only in the real part, and a sign.
template <typename R>
GLA_CALLED Complex<R> inverse_circular(Complex<R> z, bool sine) {
  Complex<R> legs = {z.re, fabs(z.im)}; // of the triangle whose angles are the two real parts
  R depth = 0;
  if (is_huge(z)) {
    depth = copysign(log(exact_modulus(scaled(z, R(0.5)))) + 2 * R(M_LN2), z.im);
  } else {
    const Complex<R> minus = complex_sqrt<R>({1 - z.re, -z.im});
    const Complex<R> plus = complex_sqrt<R>({1 + z.re, z.im});
    depth = asinh(minus.re * plus.im - minus.im * plus.re);
    legs.im = minus.re * plus.re - minus.im * plus.im;
  }
  return sine ? Complex<R>{atan2(legs.re, legs.im), depth}
              : Complex<R>{atan2(legs.im, legs.re), -depth};
}

template <typename R>
GLA_CALLED Complex<R> complex_atanh(Complex<R> z) {
  const R x = fabs(z.re);
  const R y = fabs(z.im);
  Complex<R> w = {is_inf(z) ? 0 : quotient<R>({1, 0}, {x, y}).re, std::isnan(y) ? y : pi<R> / 2};
  if (!is_huge(z)) {
    const bool at_pole = x == 1 && y < 1 / huge<R>;
    w = {at_pole ? (R(M_LN2) - log(y)) / 2 : log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4,
         atan2(2 * y, 0 - square_less_one(x, y)) / 2};
  }
  return {copysign(w.re, z.re), copysign(w.im, z.im)};
}

template <typename R>
GLA_DEVICE Complex<R> complex_log1p(Complex<R> z) {
  if (fabs(z.re) < R(0.5) && fabs(z.im) < R(0.5))
    return {log1p(z.re * (2 + z.re) + z.im * z.im) / 2, atan2(z.im, 1 + z.re)};
  return complex_log<R>({1 + z.re, z.im});
}

} // namespace gla::array
