// SPDX-License-Identifier: GPL-3.0-or-later
// The error function of a complex number.
#pragma once

#include "array/complex_functions.hpp"

namespace gla::array {

template <typename R>
GLA_DEVICE Complex<R> exp_of_minus_square(Complex<R> z) {
  return complex_exp<R>({(z.im - z.re) * (z.im + z.re), -2 * z.re * z.im});
}

// exp (-z^2) * erfc (-i z) in the first quadrant, by the modified trapezoidal rule of Al Azah and
// Chandler-Wilde (2021). Of its two grids, the one whose nodes are further from z is taken.
template <typename R>
GLA_DEVICE Complex<R> faddeeva(Complex<R> z) {
  constexpr int nodes = 12;
  constexpr R step = R(0.51166335397324424); // sqrt (pi / nodes)
  if (z.re + z.im > R(1e9))
    return quotient<R>({0, R(M_2_SQRTPI) / 2}, z);
  const R phase = z.re / step - floor(z.re / step);
  const bool from_zero = z.im < z.re && phase >= R(0.25) && phase <= R(0.75);
  Complex<R> sum = {};
#pragma unroll 1
  for (int k = nodes - 1; k >= 0; --k) {
    const R node = (static_cast<R>(k) + (from_zero ? 0 : R(0.5))) * step;
    const Complex<R> gap = {(z.re - node) * (z.re + node) - z.im * z.im, 2 * z.re * z.im};
    const R weight = exp(-node * node) * (node == 0 ? R(0.5) : 1);
    sum = sum + scaled(conjugate_if(true, gap), weight / (gap.re * gap.re + gap.im * gap.im));
  }
  const Complex<R> rule = scaled(Complex<R>{-z.im, z.re} * sum, 2 * step / pi<R>);
  if (z.im >= pi<R> / step)
    return rule;
  const Complex<R> wave = polar(exp(2 * pi<R> / step * z.im), -2 * pi<R> * phase);
  return rule +
         quotient(scaled(exp_of_minus_square(z), 2), Complex<R>{1, 0} + (from_zero ? -wave : wave));
}

// erfc (z) if `complement`, else erf (z).
template <typename R>
GLA_CALLED Complex<R> complex_erf(Complex<R> z, bool complement) {
  if (z.im == 0)
    return {complement ? erfc(z.re) : erf(z.re), complement ? -z.im : z.im};
  const Complex<R> first = {fabs(z.re), fabs(z.im)};
  Complex<R> value = {};
  if (first.re + first.im < 1) { // Taylor's series, where 1 - erfc would cancel
    const Complex<R> factor = -(first * first);
#pragma unroll 1
    for (int n = 18; n >= 0; --n)
      value = Complex<R>{R(1.0) / static_cast<R>(2 * n + 1), 0} +
              scaled(factor * value, R(1.0) / static_cast<R>(n + 1));
    value = scaled(first * value, R(M_2_SQRTPI));
  } else {
    const Complex<R> tail = std::isinf(z.re) && std::isfinite(z.im)
                                ? Complex<R>{}
                                : product(exp_of_minus_square(first),
                                          conjugate_if(true, faddeeva<R>({first.im, first.re})));
    if (complement && z.re > 0)
      return conjugate_if(z.im < 0, tail);
    value = {z.re == 0 ? 0 : 1 - tail.re, std::isinf(z.im) && z.re == 0 ? infinity<R> : -tail.im};
  }
  value = {z.re < 0 ? -value.re : value.re, z.im < 0 ? -value.im : value.im};
  return complement ? Complex<R>{1 - value.re, -value.im} : value;
}

} // namespace gla::array
