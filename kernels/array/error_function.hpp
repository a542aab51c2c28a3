// SPDX-License-Identifier: GPL-3.0-or-later
// The error function of a complex number.
#pragma once

#include "array/complex_functions.hpp"

namespace gla::array {

GLA_DEVICE Z exp_of_minus_square(Z z) {
  return complex_exp({(z.im - z.re) * (z.im + z.re), -2 * z.re * z.im});
}

// exp (-z^2) * erfc (-i z) in the first quadrant, by the modified trapezoidal rule of Al Azah and
// Chandler-Wilde (2021). Of its two grids, the one whose nodes are further from z is taken.
GLA_DEVICE Z faddeeva(Z z) {
  constexpr int nodes = 12;
  constexpr double step = 0.51166335397324424; // sqrt (pi / nodes)
  if (z.re + z.im > 1e9)
    return quotient({0, M_2_SQRTPI / 2}, z);
  const double phase = z.re / step - floor(z.re / step);
  const bool from_zero = z.im < z.re && phase >= 0.25 && phase <= 0.75;
  Z sum = {};
#pragma unroll 1
  for (int k = nodes - 1; k >= 0; --k) {
    const double node = (from_zero ? k : k + 0.5) * step;
    const Z gap = {(z.re - node) * (z.re + node) - z.im * z.im, 2 * z.re * z.im};
    const double weight = exp(-node * node) * (node == 0 ? 0.5 : 1);
    sum = sum + scaled(conjugate_if(true, gap), weight / (gap.re * gap.re + gap.im * gap.im));
  }
  const Z rule = scaled(Z{-z.im, z.re} * sum, 2 * step / pi);
  if (z.im >= pi / step)
    return rule;
  const Z wave = polar(exp(2 * pi / step * z.im), -2 * pi * phase);
  return rule + quotient(scaled(exp_of_minus_square(z), 2), Z{1, 0} + (from_zero ? -wave : wave));
}

// erfc (z) if `complement`, else erf (z).
GLA_CALLED Z complex_erf(Z z, bool complement) {
  if (z.im == 0)
    return {complement ? erfc(z.re) : erf(z.re), complement ? -z.im : z.im};
  const Z first = {fabs(z.re), fabs(z.im)};
  Z value = {};
  if (first.re + first.im < 1) { // Taylor's series, where 1 - erfc would cancel
    const Z factor = -(first * first);
#pragma unroll 1
    for (int n = 18; n >= 0; --n)
      value = Z{1.0 / (2 * n + 1), 0} + scaled(factor * value, 1.0 / (n + 1));
    value = scaled(first * value, M_2_SQRTPI);
  } else {
    const Z tail = std::isinf(z.re) && std::isfinite(z.im)
                       ? Z{}
                       : product(exp_of_minus_square(first),
                                 conjugate_if(true, faddeeva({first.im, first.re})));
    if (complement && z.re > 0)
      return conjugate_if(z.im < 0, tail);
    value = {z.re == 0 ? 0 : 1 - tail.re, std::isinf(z.im) && z.re == 0 ? HUGE_VAL : -tail.im};
  }
  value = {z.re < 0 ? -value.re : value.re, z.im < 0 ? -value.im : value.im};
  return complement ? Z{1 - value.re, -value.im} : value;
}

} // namespace gla::array
