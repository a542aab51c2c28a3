// SPDX-License-Identifier: GPL-3.0-or-later
// The special functions. These have their own kernel, so that their use of registers does not slow
// the other functions.
#include "array/error_function.hpp"
#include "array/inverse_functions.hpp"
#include "array/map_kernel.hpp"

namespace gla::array {
namespace {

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

GLA_DEVICE Z complex_expm1(Z z) {
  if (!(fabs(z.re) < 1))
    return complex_exp(z) - Z{1, 0};
  const double growth = expm1(z.re);
  const double half_sine = sin(z.im / 2);
  const double drop = -2 * half_sine * half_sine; // cos (z.im) - 1
  return {growth * drop + growth + drop, (growth + 1) * sin(z.im)};
}

__device__ __attribute__((noinline)) double real_value(gla_function function, double x, double y) {
  switch (function) {
    case GLA_ASIN: return asin(x);
    case GLA_ACOS: return acos(x);
    case GLA_ATAN: return atan(x);
    case GLA_ASINH: return asinh(x);
    case GLA_ACOSH: return acosh(x);
    case GLA_ATANH: return atanh(x);
    case GLA_LOG1P: return log1p(x);
    case GLA_EXPM1: return expm1(x);
    case GLA_ERF: return erf(x);
    case GLA_ERFC: return erfc(x);
    case GLA_ERFINV: return erfinv(x);
    case GLA_ERFCINV: return erfcinv(x);
    case GLA_CBRT: return exact_cbrt(x);
    case GLA_GAMMA: return exact_gamma(x);
    case GLA_LOG_GAMMA: return is_pole_of_gamma(x) ? HUGE_VAL : lgamma(x);
    case GLA_ATAN2: return atan2(x, y);
    default: return exact_modulus(Z{x, y});
  }
}

GLA_DEVICE Z times_i(Z z) {
  return {-z.im, z.re};
}

__device__ __attribute__((noinline)) Z complex_value(gla_function function, Z x, Z y) {
  switch (function) {
    case GLA_LOG1P: return complex_log1p(x);
    case GLA_EXPM1: return complex_expm1(x);
    case GLA_ERF:
    case GLA_ERFC: return complex_erf(x, function == GLA_ERFC);
    case GLA_HYPOT: return {exact_modulus(Z{exact_modulus(x), exact_modulus(y)}), 0};
    case GLA_ATAN:
    case GLA_ATANH: {
      const Z w = complex_atanh(function == GLA_ATAN ? times_i(x) : x);
      return function == GLA_ATAN ? -times_i(w) : w;
    }
    default: break;
  }
  const Z w = inverse_circular(function == GLA_ASINH ? times_i(x) : x,
                               function == GLA_ASIN || function == GLA_ASINH);
  if (function == GLA_ASINH)
    return -times_i(w);
  if (function == GLA_ACOSH)
    return {fabs(w.im), copysign(w.re, x.im)};
  return conjugate_if(x.im == 0 && x.re > 1, w); // Octave takes the other side of this cut
}

struct Special {
  template <typename T>
  GLA_DEVICE static bool is_outside(gla_function function, T value, T /*y*/) {
    const double x = real_part(value);
    switch (function) {
      case GLA_ASIN:
      case GLA_ACOS:
      case GLA_ATANH: return fabs(x) > 1;
      case GLA_ACOSH: return x < 1;
      case GLA_LOG1P: return x < -1;
      default: return function == GLA_LOG_GAMMA && gamma_is_negative(x);
    }
  }

  GLA_DEVICE static double value(gla_function function, double x, double y, Realness /*real*/) {
    return real_value(function, x, y);
  }

  GLA_DEVICE static Z value(gla_function function, Z x, Z y, Realness real) {
    const bool outside = is_outside(function, x, y);
    if (function == GLA_LOG_GAMMA || (real.x && real.y && !outside))
      return {real_value(function, x.re, y.re), outside ? pi : 0};
    return complex_value(function, x, y);
  }
};

} // namespace

gla_status start_special(const gla_map &map, const Tiling &tiling, ErrorFlag out_of_domain) {
  return with_double_type(map.working, [&](auto zero) {
    return launch(map_kernel<decltype(zero), Special>, tiling.grid(), map, tiling, out_of_domain);
  });
}

} // namespace gla::array
