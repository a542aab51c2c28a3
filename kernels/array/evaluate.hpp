// SPDX-License-Identifier: GPL-3.0-or-later
// The value of each ordinary gla_function at one position. Truth values are 0 and 1.
#pragma once

#include "array/map_kernel.hpp"

namespace gla::array {

GLA_DEVICE bool leaves_domain(gla_function function, double x, double y) {
  switch (function) {
    case GLA_SQRT:
    case GLA_LOG:
    case GLA_LOG2:
    case GLA_LOG10: return x < 0;
    case GLA_POWER: return x < 0 && !is_int(y);
    case GLA_SUBSCRIPT: return x < 1 || x > y || x != rint(x);
    default: return std::isnan(x) || std::isnan(y);
  }
}

// Only the logical functions have a bound on their complex domain.
GLA_DEVICE bool leaves_domain(gla_function /*function*/, Z x, Z y) {
  return is_nan(x) || is_nan(y);
}

template <typename T>
GLA_DEVICE bool holds(gla_function predicate, T x, T y) {
  switch (predicate) {
    case GLA_IS_NAN: return is_nan(x);
    case GLA_IS_INF: return is_inf(x);
    case GLA_IS_FINITE: return is_finite(x);
    case GLA_TRUTH: return !is_zero(x);
    case GLA_NOT: return is_zero(x);
    case GLA_AND: return !is_zero(x) && !is_zero(y);
    case GLA_OR: return !is_zero(x) || !is_zero(y);
    case GLA_XOR: return is_zero(x) != is_zero(y);
    case GLA_LESS: return real_part(x) < real_part(y);
    case GLA_LESS_EQUAL: return real_part(x) <= real_part(y);
    case GLA_GREATER: return real_part(x) > real_part(y);
    case GLA_GREATER_EQUAL: return real_part(x) >= real_part(y);
    default: {
      const bool equal = real_part(x) == real_part(y) && imag_part(x) == imag_part(y);
      return equal == (predicate == GLA_EQUAL);
    }
  }
}

template <typename R>
GLA_DEVICE R rounded(gla_function function, R x) {
  switch (function) {
    case GLA_FLOOR: return floor(x);
    case GLA_CEIL: return ceil(x);
    case GLA_ROUND: return round(x);
    case GLA_ROUND_TO_EVEN: return rint(x);
    default: return trunc(x);
  }
}

// Functions come in two sorts, each with its own kernel. The cheap ones need few registers, so that
// enough threads run to keep memory busy. The costly ones stay out of line, or each entry of a
// batch would get its own copy of the maths library.

template <typename R>
GLA_DEVICE R cheap_value(gla_function function, R x, R y, Realness /*real*/) {
  switch (function) {
    case GLA_COPY:
    case GLA_REAL:
    case GLA_CONJ:
    case GLA_SUBSCRIPT: return x;
    case GLA_NEGATE: return -x;
    case GLA_SQUARE: return x * x;
    case GLA_IMAG: return 0;
    case GLA_ABS: return fabs(x);
    case GLA_ARG: return copysign(R{1}, x) < 0 ? static_cast<R>(pi) : 0;
    case GLA_SIGN: return std::isnan(x) ? x : static_cast<R>((x > 0) - (x < 0));
    case GLA_FLOOR:
    case GLA_CEIL:
    case GLA_ROUND:
    case GLA_ROUND_TO_EVEN:
    case GLA_FIX: return rounded(function, x);
    case GLA_PLUS: return x + y;
    case GLA_MINUS: return x - y;
    case GLA_TIMES: return x * y;
    case GLA_DIVIDE:
    case GLA_DIVIDE_OR_ZERO: return function == GLA_DIVIDE_OR_ZERO && y == 0 ? 0 : x / y;
    case GLA_LARGER: return chosen(GLA_LARGER, x, y);
    case GLA_SMALLER: return chosen(GLA_SMALLER, x, y);
    default: return holds(function, x, y);
  }
}

template <typename R>
GLA_DEVICE Complex<R> cheap_value(gla_function function, Complex<R> x, Complex<R> y,
                                  Realness real) {
  switch (function) {
    case GLA_NEGATE: return -x;
    case GLA_SQUARE: return product(x, x);
    case GLA_REAL: return {x.re, 0};
    case GLA_IMAG: return {x.im, 0};
    case GLA_CONJ: return {x.re, -x.im};
    // A real operand leaves the sign of a zero imaginary part, which later picks a branch.
    case GLA_PLUS: return {x.re + y.re, real.y ? x.im : real.x ? y.im : x.im + y.im};
    case GLA_MINUS: return {x.re - y.re, real.y ? x.im : real.x ? -y.im : x.im - y.im};
    case GLA_TIMES:
      if (real.x && real.y)
        return {x.re * y.re, 0};
      return real.x ? scaled(y, x.re) : real.y ? scaled(x, y.re) : product(x, y);
    default: return x;
  }
}

template <typename R>
__device__ __attribute__((noinline)) R costly_value(gla_function function, R x, R y,
                                                    Realness /*real*/) {
  switch (function) {
    case GLA_SQRT: return sqrt(x);
    case GLA_LOG: return log(x);
    case GLA_LOG2: return exact_logarithm<R>(log2(x), x, 2);
    case GLA_LOG10: return exact_logarithm<R>(log10(x), x, 10);
    case GLA_SPACING: return spacing(x);
    case GLA_EXP: return exp(x);
    case GLA_SIN: return sin(x);
    case GLA_COS: return cos(x);
    case GLA_TAN: return tan(x);
    case GLA_SINH: return sinh(x);
    case GLA_COSH: return cosh(x);
    case GLA_TANH: return tanh(x);
    case GLA_POWER: return y == 3 ? x * x * x : static_cast<R>(real_power(x, y));
    default: return remainder_of(x, y, function == GLA_MOD);
  }
}

// The functions that are computed in double precision even for single operands.
GLA_DEVICE Z elementary(gla_function function, Z x, Z y, Realness real) {
  switch (function) {
    case GLA_ARG: return {atan2(real.x ? 0 : x.im, x.re), 0};
    case GLA_SQRT: return real.x && !(x.re < 0) ? Z{sqrt(x.re), 0} : complex_sqrt(x);
    case GLA_LOG:
    case GLA_LOG2:
    case GLA_LOG10: {
      const double unit = function == GLA_LOG ? 1 : function == GLA_LOG2 ? M_LN2 : M_LN10;
      const bool flat = real.x && !(x.re < 0); // -0 and NaN have no angle
      const Z logarithm = complex_log(x);
      return {logarithm.re / unit, flat ? 0 : logarithm.im / unit};
    }
    case GLA_EXP: return complex_exp(x);
    case GLA_SIN:
    case GLA_COS:
    case GLA_TAN: return circular(function, x);
    case GLA_SINH:
    case GLA_COSH:
    case GLA_TANH: return hyperbolic(function, x);
    case GLA_POWER: return complex_power(x, y, real.x, real.y);
    default: return quotient(x, y);
  }
}

template <typename R>
__device__ __attribute__((noinline)) Complex<R> costly_value(gla_function function, Complex<R> x,
                                                             Complex<R> y, Realness real) {
  switch (function) {
    case GLA_MAKE_COMPLEX: return {x.re, y.re};
    case GLA_ABS: return {exact_modulus(x), 0};
    case GLA_SIGN: {
      const R modulus = exact_modulus(x);
      return modulus == 0 ? Complex<R>{} : Complex<R>{x.re / modulus, x.im / modulus};
    }
    case GLA_FLOOR:
    case GLA_CEIL:
    case GLA_ROUND:
    case GLA_ROUND_TO_EVEN:
    case GLA_FIX: return {rounded(function, x.re), rounded(function, x.im)};
    case GLA_DIVIDE:
    case GLA_DIVIDE_OR_ZERO:
      if (function == GLA_DIVIDE_OR_ZERO && is_zero(y))
        return {};
      if (real.y)
        return {x.re / y.re, real.x ? 0 : x.im / y.re};
      break;
    case GLA_POWER:
      if (real.y && !real.x && is_int(y.re))
        return integer_power(x, static_cast<int>(y.re));
      break;
    case GLA_LARGER:
    case GLA_SMALLER:
    case GLA_LARGER_BY_ANGLE:
    case GLA_SMALLER_BY_ANGLE: return chosen(function, x, y);
    case GLA_LESS:
    case GLA_LESS_EQUAL:
    case GLA_GREATER:
    case GLA_GREATER_EQUAL: {
      R left = exact_modulus(x);
      R right = exact_modulus(y);
      if (left == right) { // Octave gives a real operand the angle 0, whatever its sign
        left = real.x ? 0 : ordering_angle(x);
        right = real.y ? 0 : ordering_angle(y);
      }
      return convert<Complex<R>>(holds(function, left, right));
    }
    case GLA_IS_NAN:
    case GLA_IS_INF:
    case GLA_IS_FINITE:
    case GLA_TRUTH:
    case GLA_NOT:
    case GLA_EQUAL:
    case GLA_NOT_EQUAL:
    case GLA_AND:
    case GLA_XOR:
    case GLA_OR: return convert<Complex<R>>(holds(function, x, y));
    default: break;
  }
  return convert<Complex<R>>(elementary(function, convert<Z>(x), convert<Z>(y), real));
}

} // namespace gla::array
