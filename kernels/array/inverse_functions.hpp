// SPDX-License-Identifier: GPL-3.0-or-later
// Complex inverse functions, after Kahan's "Branch cuts for complex elementary functions". The sign
// of a zero part picks the side of a cut.
#pragma once

#include "array/complex_functions.hpp"

namespace gla::array {

GLA_DEVICE bool is_huge(Z z) {
  return fabs(z.re) > 1e100 || fabs(z.im) > 1e100;
}

// asin (z) if `sine`, else acos (z). The two differ only in the real part, and a sign.
GLA_CALLED Z inverse_circular(Z z, bool sine) {
  Z legs = {z.re, fabs(z.im)}; // of the triangle whose angles are the two real parts
  double depth = 0;
  if (is_huge(z)) {
    depth = copysign(log(exact_modulus(scaled(z, 0.5))) + 2 * M_LN2, z.im);
  } else {
    const Z minus = complex_sqrt({1 - z.re, -z.im});
    const Z plus = complex_sqrt({1 + z.re, z.im});
    depth = asinh(minus.re * plus.im - minus.im * plus.re);
    legs.im = minus.re * plus.re - minus.im * plus.im;
  }
  return sine ? Z{atan2(legs.re, legs.im), depth} : Z{atan2(legs.im, legs.re), -depth};
}

GLA_CALLED Z complex_atanh(Z z) {
  const double x = fabs(z.re);
  const double y = fabs(z.im);
  Z w = {is_inf(z) ? 0 : quotient({1, 0}, {x, y}).re, std::isnan(y) ? y : pi / 2};
  if (!is_huge(z)) {
    const bool at_pole = x == 1 && y < 1e-100;
    w = {at_pole ? (M_LN2 - log(y)) / 2 : log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4,
         atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
  }
  return {copysign(w.re, z.re), copysign(w.im, z.im)};
}

GLA_DEVICE Z complex_log1p(Z z) {
  if (fabs(z.re) < 0.5 && fabs(z.im) < 0.5)
    return {log1p(z.re * (2 + z.re) + z.im * z.im) / 2, atan2(z.im, 1 + z.re)};
  return complex_log({1 + z.re, z.im});
}

} // namespace gla::array
