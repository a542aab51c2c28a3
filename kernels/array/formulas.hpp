// SPDX-License-Identifier: GPL-3.0-or-later
// The value of each gla_function at one position. Truth values are 0 and 1. A function that lacks a
// formula does not compile.
#pragma once

#include "array/error_function.hpp"
#include "array/inverse_functions.hpp"
#include "gla/functions.h"

namespace gla::array {

// Which arguments of a complex formula are real in truth.
struct Realness {
  bool x, y;
};

template <gla_function function>
struct RealFormula;
template <gla_function function>
struct ComplexFormula;

// R is float or double. A formula for floats must not compute in double, which some cards do
// slowly.
#define GLA_REAL_FORMULA(function, ...)                                                            \
  template <>                                                                                      \
  struct RealFormula<function> {                                                                   \
    template <typename R>                                                                          \
    GLA_DEVICE static R of([[maybe_unused]] R x, [[maybe_unused]] R y) {                           \
      return static_cast<R>(__VA_ARGS__);                                                          \
    }                                                                                              \
  }
#define GLA_COMPLEX_FORMULA(function, ...)                                                         \
  template <>                                                                                      \
  struct ComplexFormula<function> {                                                                \
    template <typename R, typename C = Complex<R>>                                                 \
    GLA_DEVICE static C of([[maybe_unused]] Complex<R> x, [[maybe_unused]] Complex<R> y,           \
                           [[maybe_unused]] Realness real) {                                       \
      return convert<C>(__VA_ARGS__);                                                              \
    }                                                                                              \
  }
#define GLA_FORMULA(function, ...)                                                                 \
  GLA_REAL_FORMULA(function, __VA_ARGS__);                                                         \
  GLA_COMPLEX_FORMULA(function, __VA_ARGS__)

GLA_FORMULA(GLA_COPY, x);
GLA_FORMULA(GLA_NEGATE, -x);
GLA_FORMULA(GLA_REAL, real_part(x));
GLA_FORMULA(GLA_IMAG, imag_part(x));
GLA_FORMULA(GLA_CONJ, conjugate_if(true, x));
GLA_FORMULA(GLA_LARGER, chosen(GLA_LARGER, x, y));
GLA_FORMULA(GLA_SMALLER, chosen(GLA_SMALLER, x, y));
GLA_FORMULA(GLA_LARGER_BY_ANGLE, chosen(GLA_LARGER_BY_ANGLE, x, y));
GLA_FORMULA(GLA_SMALLER_BY_ANGLE, chosen(GLA_SMALLER_BY_ANGLE, x, y));
GLA_FORMULA(GLA_SUBSCRIPT, x);
GLA_FORMULA(GLA_MERGE, y); // where the mask is false
GLA_FORMULA(GLA_IS_NAN, is_nan(x));
GLA_FORMULA(GLA_IS_NA, is_missing(real_part(x)) || is_missing(imag_part(x)));
GLA_FORMULA(GLA_IS_INF, is_inf(x));
GLA_FORMULA(GLA_IS_FINITE, is_finite(x));
GLA_FORMULA(GLA_TRUTH, !is_zero(x));
GLA_FORMULA(GLA_NOT, is_zero(x));
GLA_FORMULA(GLA_AND, !is_zero(x) && !is_zero(y));
GLA_FORMULA(GLA_OR, !is_zero(x) || !is_zero(y));
GLA_FORMULA(GLA_XOR, is_zero(x) != is_zero(y));
GLA_FORMULA(GLA_EQUAL, real_part(x) == real_part(y) && imag_part(x) == imag_part(y));
GLA_FORMULA(GLA_NOT_EQUAL, real_part(x) != real_part(y) || imag_part(x) != imag_part(y));

GLA_REAL_FORMULA(GLA_SQUARE, rounded_product(x, x));
GLA_REAL_FORMULA(GLA_ABS, fabs(x));
GLA_REAL_FORMULA(GLA_ARG, copysign(R{1}, x) < 0 ? pi<R> : 0);
GLA_REAL_FORMULA(GLA_SIGN, std::isnan(x) ? x : static_cast<R>((x > 0) - (x < 0)));
GLA_REAL_FORMULA(GLA_FLOOR, floor(x));
GLA_REAL_FORMULA(GLA_CEIL, ceil(x));
GLA_REAL_FORMULA(GLA_ROUND, round(x));
GLA_REAL_FORMULA(GLA_FIX, trunc(x));
GLA_REAL_FORMULA(GLA_ROUND_TO_EVEN, rint(x));
GLA_REAL_FORMULA(GLA_SPACING, spacing(x));
GLA_REAL_FORMULA(GLA_SQRT, sqrt(x));
GLA_REAL_FORMULA(GLA_LOG, log(x));
GLA_REAL_FORMULA(GLA_LOG2, exact_logarithm<R>(log2(x), x, 2));
GLA_REAL_FORMULA(GLA_LOG10, exact_logarithm<R>(log10(x), x, 10));
GLA_REAL_FORMULA(GLA_EXP, exp(x));
GLA_REAL_FORMULA(GLA_SIN, sin(x));
GLA_REAL_FORMULA(GLA_COS, cos(x));
GLA_REAL_FORMULA(GLA_TAN, tan(x));
GLA_REAL_FORMULA(GLA_SINH, sinh(x));
GLA_REAL_FORMULA(GLA_COSH, cosh(x));
GLA_REAL_FORMULA(GLA_TANH, tanh(x));
GLA_REAL_FORMULA(GLA_ASIN, asin(x));
GLA_REAL_FORMULA(GLA_ACOS, acos(x));
GLA_REAL_FORMULA(GLA_ATAN, atan(x));
GLA_REAL_FORMULA(GLA_ASINH, asinh(x));
GLA_REAL_FORMULA(GLA_ACOSH, acosh(x));
GLA_REAL_FORMULA(GLA_ATANH, atanh(x));
GLA_REAL_FORMULA(GLA_LOG1P, log1p(x));
GLA_REAL_FORMULA(GLA_EXPM1, expm1(x));
GLA_REAL_FORMULA(GLA_ERF, erf(x));
GLA_REAL_FORMULA(GLA_ERFC, erfc(x));
GLA_REAL_FORMULA(GLA_ERFCX, erfcx(x));
GLA_REAL_FORMULA(GLA_ERFINV, erfinv(x));
GLA_REAL_FORMULA(GLA_ERFCINV, erfcinv(x));
GLA_REAL_FORMULA(GLA_CBRT, exact_cbrt(x));
GLA_REAL_FORMULA(GLA_GAMMA, exact_gamma(x));
GLA_REAL_FORMULA(GLA_LOG_GAMMA, is_pole_of_gamma(x) ? infinity<R> : lgamma(x));
GLA_REAL_FORMULA(GLA_ATAN2, atan2(x, y));
GLA_REAL_FORMULA(GLA_HYPOT, exact_modulus(Complex<R>{x, y}));
GLA_REAL_FORMULA(GLA_PLUS, x + y);
GLA_REAL_FORMULA(GLA_MINUS, x - y);
GLA_REAL_FORMULA(GLA_TIMES, rounded_product(x, y));
GLA_REAL_FORMULA(GLA_DIVIDE, x / y);
GLA_REAL_FORMULA(GLA_DIVIDE_OR_ZERO, y == 0 ? 0 : x / y);
GLA_REAL_FORMULA(GLA_POWER, y == 3 ? x * x * x : real_power(x, y));
GLA_REAL_FORMULA(GLA_MOD, remainder_of(x, y, true));
GLA_REAL_FORMULA(GLA_REM, remainder_of(x, y, false));
GLA_REAL_FORMULA(GLA_MAKE_COMPLEX, x);
GLA_REAL_FORMULA(GLA_LESS, x < y);
GLA_REAL_FORMULA(GLA_LESS_EQUAL, x <= y);
GLA_REAL_FORMULA(GLA_GREATER, x > y);
GLA_REAL_FORMULA(GLA_GREATER_EQUAL, x >= y);

template <gla_function function, typename R>
GLA_DEVICE Complex<R> of_each_part(Complex<R> z) {
  return {RealFormula<function>::of(z.re, R{}), RealFormula<function>::of(z.im, R{})};
}

// The sign of x - y, by modulus and then angle. Octave gives a real operand the angle 0, whatever
// its sign.
template <typename R>
GLA_CALLED R lead_of(Complex<R> x, Complex<R> y, Realness real) {
  R left = exact_modulus(x), right = exact_modulus(y);
  if (left == right) {
    left = real.x ? 0 : ordering_angle(x);
    right = real.y ? 0 : ordering_angle(y);
  }
  return left == right ? 0 : left - right;
}

template <typename R>
GLA_DEVICE Complex<R> unit_of(Complex<R> z) {
  const R modulus = exact_modulus(z);
  return modulus == 0 ? Complex<R>{} : Complex<R>{z.re / modulus, z.im / modulus};
}

template <typename R>
GLA_DEVICE Complex<R> divided(Complex<R> x, Complex<R> y, Realness real) {
  return real.y ? Complex<R>{x.re / y.re, real.x ? 0 : x.im / y.re} : quotient(x, y);
}

template <typename R>
GLA_DEVICE Complex<R> raised(Complex<R> x, Complex<R> y, Realness real) {
  return real.y && !real.x && is_int(y.re) ? integer_power(x, static_cast<int>(y.re))
                                           : complex_power(x, y, real.x, real.y);
}

// A real -0 or NaN has no angle.
template <typename R>
GLA_DEVICE Complex<R> logarithm_over(R unit, Complex<R> z, bool is_real) {
  const Complex<R> logarithm = complex_log(z);
  return {logarithm.re / unit, is_real && !(z.re < 0) ? 0 : logarithm.im / unit};
}

template <typename R>
GLA_DEVICE Complex<R> times_i(Complex<R> z) {
  return {-z.im, z.re};
}

// Octave takes the other side of the cut beyond 1.
template <typename R>
GLA_DEVICE Complex<R> inverse_beside_cut(Complex<R> z, bool sine) {
  return conjugate_if(z.im == 0 && z.re > 1, inverse_circular(z, sine));
}

template <typename R>
GLA_DEVICE Complex<R> complex_acosh(Complex<R> z) {
  const Complex<R> w = inverse_circular(z, false);
  return {fabs(w.im), copysign(w.re, z.im)};
}

// A real operand leaves the sign of a zero imaginary part, which later picks a branch.
GLA_COMPLEX_FORMULA(GLA_PLUS, C{x.re + y.re, real.y ? x.im : real.x ? y.im : x.im + y.im});
GLA_COMPLEX_FORMULA(GLA_MINUS, C{x.re - y.re, real.y ? x.im : real.x ? -y.im : x.im - y.im});
GLA_COMPLEX_FORMULA(GLA_TIMES, real.x &&real.y ? C{rounded_product(x.re, y.re), 0}
                               : real.x        ? scaled(y, x.re)
                               : real.y        ? scaled(x, y.re)
                                               : product(x, y));
GLA_COMPLEX_FORMULA(GLA_SQUARE, product(x, x));
GLA_COMPLEX_FORMULA(GLA_DIVIDE, divided(x, y, real));
GLA_COMPLEX_FORMULA(GLA_DIVIDE_OR_ZERO, is_zero(y) ? C{} : divided(x, y, real));
GLA_COMPLEX_FORMULA(GLA_POWER, raised(x, y, real));
GLA_COMPLEX_FORMULA(GLA_MAKE_COMPLEX, C{x.re, y.re});
GLA_COMPLEX_FORMULA(GLA_ABS, exact_modulus(x));
GLA_COMPLEX_FORMULA(GLA_ARG, atan2(real.x ? 0 : x.im, x.re));
GLA_COMPLEX_FORMULA(GLA_SIGN, unit_of(x));
GLA_COMPLEX_FORMULA(GLA_FLOOR, of_each_part<GLA_FLOOR>(x));
GLA_COMPLEX_FORMULA(GLA_CEIL, of_each_part<GLA_CEIL>(x));
GLA_COMPLEX_FORMULA(GLA_ROUND, of_each_part<GLA_ROUND>(x));
GLA_COMPLEX_FORMULA(GLA_FIX, of_each_part<GLA_FIX>(x));
GLA_COMPLEX_FORMULA(GLA_ROUND_TO_EVEN, of_each_part<GLA_ROUND_TO_EVEN>(x));
GLA_COMPLEX_FORMULA(GLA_LESS, lead_of(x, y, real) < 0);
GLA_COMPLEX_FORMULA(GLA_LESS_EQUAL, lead_of(x, y, real) <= 0);
GLA_COMPLEX_FORMULA(GLA_GREATER, lead_of(x, y, real) > 0);
GLA_COMPLEX_FORMULA(GLA_GREATER_EQUAL, lead_of(x, y, real) >= 0);
GLA_COMPLEX_FORMULA(GLA_SQRT, real.x && !(x.re < 0) ? C{sqrt(x.re), 0} : complex_sqrt(x));
GLA_COMPLEX_FORMULA(GLA_LOG, logarithm_over<R>(1, x, real.x));
GLA_COMPLEX_FORMULA(GLA_LOG2, logarithm_over(R(M_LN2), x, real.x));
GLA_COMPLEX_FORMULA(GLA_LOG10, logarithm_over(R(M_LN10), x, real.x));
GLA_COMPLEX_FORMULA(GLA_EXP, complex_exp(x));
GLA_COMPLEX_FORMULA(GLA_SIN, circular(GLA_SIN, x));
GLA_COMPLEX_FORMULA(GLA_COS, circular(GLA_COS, x));
GLA_COMPLEX_FORMULA(GLA_TAN, circular(GLA_TAN, x));
GLA_COMPLEX_FORMULA(GLA_SINH, hyperbolic(GLA_SINH, x));
GLA_COMPLEX_FORMULA(GLA_COSH, hyperbolic(GLA_COSH, x));
GLA_COMPLEX_FORMULA(GLA_TANH, hyperbolic(GLA_TANH, x));
GLA_COMPLEX_FORMULA(GLA_ASIN, inverse_beside_cut(x, true));
GLA_COMPLEX_FORMULA(GLA_ACOS, inverse_beside_cut(x, false));
GLA_COMPLEX_FORMULA(GLA_ATAN, -times_i(complex_atanh(times_i(x))));
GLA_COMPLEX_FORMULA(GLA_ASINH, -times_i(inverse_circular(times_i(x), true)));
GLA_COMPLEX_FORMULA(GLA_ACOSH, complex_acosh(x));
GLA_COMPLEX_FORMULA(GLA_ATANH, complex_atanh(x));
GLA_COMPLEX_FORMULA(GLA_LOG1P, complex_log1p(x));
GLA_COMPLEX_FORMULA(GLA_EXPM1, complex_expm1(x));
GLA_COMPLEX_FORMULA(GLA_ERF, complex_erf(x, false));
GLA_COMPLEX_FORMULA(GLA_ERFC, complex_erf(x, true));
GLA_COMPLEX_FORMULA(GLA_HYPOT, exact_modulus(C{exact_modulus(x), exact_modulus(y)}));

#undef GLA_FORMULA
#undef GLA_COMPLEX_FORMULA
#undef GLA_REAL_FORMULA

// Whether real arguments would give a complex result, or a NaN would be taken as a truth value.
template <typename T>
GLA_DEVICE bool leaves_domain(gla_function function, T first, T second) {
  const Real<T> x = real_part(first), y = real_part(second);
  switch (function) {
    case GLA_SQRT:
    case GLA_LOG:
    case GLA_LOG2:
    case GLA_LOG10: return x < 0;
    case GLA_POWER: return x < 0 && !is_int(y);
    case GLA_ASIN:
    case GLA_ACOS:
    case GLA_ATANH: return fabs(x) > 1;
    case GLA_ACOSH: return x < 1;
    case GLA_LOG1P: return x < -1;
    case GLA_LOG_GAMMA: return gamma_is_negative(x);
    case GLA_SUBSCRIPT: return x < 1 || x > y || x != rint(x);
    case GLA_TRUTH:
    case GLA_NOT:
    case GLA_AND:
    case GLA_OR:
    case GLA_XOR: return is_nan(first) || is_nan(second);
    default: return false;
  }
}

} // namespace gla::array
