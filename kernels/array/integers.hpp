// SPDX-License-Identifier: GPL-3.0-or-later
// Exact arithmetic for all eight integer types at once: the bit operations, and whatever rounding a
// double's result would get wrong.
#pragma once

#include "array/complex_functions.hpp"
#include "array/whole.hpp"

namespace gla::array {

GLA_DEVICE Whole operator-(Whole x) {
  return {x.magnitude, !x.negative};
}

GLA_DEVICE Whole operator+(Whole x, Whole y) {
  const uint64_t sum = x.magnitude + y.magnitude;
  if (x.negative == y.negative)
    return {sum < x.magnitude ? UINT64_MAX : sum, x.negative};
  return x.magnitude >= y.magnitude ? Whole{x.magnitude - y.magnitude, x.negative}
                                    : Whole{y.magnitude - x.magnitude, y.negative};
}

GLA_DEVICE Whole operator*(Whole x, Whole y) {
  const uint64_t large = x.magnitude > y.magnitude ? x.magnitude : y.magnitude;
  const uint64_t small = x.magnitude > y.magnitude ? y.magnitude : x.magnitude;
  const bool overflows = small > UINT32_MAX ||
                         (large >> 32) * small + ((large & UINT32_MAX) * small >> 32) > UINT32_MAX;
  return {overflows ? UINT64_MAX : large * small, x.negative != y.negative};
}

// The quotient, rounded to nearest with ties away from 0, or else the function mod or rem.
GLA_DEVICE Whole divided(gla_function function, Whole x, Whole y) {
  if (y.magnitude == 0)
    return function == GLA_MOD
               ? x
               : Whole{function == GLA_DIVIDE && x.magnitude != 0 ? UINT64_MAX : 0, x.negative};
  const uint64_t quotient = x.magnitude / y.magnitude, rest = x.magnitude - quotient * y.magnitude;
  if (function == GLA_DIVIDE)
    return {quotient + (rest >= y.magnitude - rest), x.negative != y.negative};
  return function == GLA_MOD && rest != 0 && x.negative != y.negative
             ? Whole{y.magnitude - rest, y.negative}
             : Whole{rest, x.negative};
}

// Only 1 and -1 have negative powers other than 0.
GLA_DEVICE Whole raised(Whole x, Whole y) {
  Whole power = {y.negative && x.magnitude != 1 ? 0U : 1U, false};
  for (uint64_t left = y.magnitude; left != 0; left /= 2, x = x * x)
    if (left % 2 != 0)
      power = power * x;
  return power;
}

// Bits that leave the type at the top are lost.
GLA_DEVICE Whole shifted(Whole x, Whole by, gla_type type) {
  if (!by.negative)
    return Whole::of_bits(
        by.magnitude < static_cast<uint64_t>(gla_digits(type)) ? x.bits() << by.magnitude : 0,
        type);
  const uint64_t fill = x.negative ? UINT64_MAX : 0;
  return Whole::of_bits((by.magnitude < 64 ? (x.bits() ^ fill) >> by.magnitude : 0) ^ fill, type);
}

// How a function is applied to integers. An operand that is not one is floating or logical.
struct IntegerStep {
  gla_function function;
  gla_type working, result;
  bool is_integer[2];
};

// The sign of x - y. To Octave, an integer that rounds to an end of its range lies beyond that
// double.
GLA_DEVICE double lead_of(IntegerStep step, Complex<double> x, Complex<double> y) {
  if (x.re != y.re)
    return x.re - y.re;
  const bool is_end = fabs(x.re) == (step.working == GLA_INT64 ? 0x1p63 : 0x1p64);
  if (is_end && step.is_integer[0] != step.is_integer[1])
    return step.is_integer[0] ? x.re : -x.re;
  return x.im - y.im;
}

GLA_DEVICE Whole whole_formula(IntegerStep step, Complex<double> first, Complex<double> second) {
  const Whole x = Whole::of(first), y = Whole::of(second);
  const Whole a = x.saturated(step.working), b = y.saturated(step.working);
  const auto truth = [](bool value) { return Whole{value, false}; };
  const double lead = lead_of(step, first, second);
  switch (step.function) {
    case GLA_NEGATE: return -x;
    case GLA_ABS: return {x.magnitude, false};
    case GLA_PLUS: return x + y;
    case GLA_MINUS: // Octave subtracts the least integer from a double in floating point
      return !step.is_integer[0] && second.re == -0x1p63 && second.im == 0
                 ? Whole::of({first.re - second.re, 0})
                 : x + -y;
    case GLA_TIMES: return x * y;
    case GLA_DIVIDE: // Octave divides a double by an integer in floating point
      if (!step.is_integer[0])
        return Whole::of({first.re / second.re, 0});
      [[fallthrough]];
    case GLA_MOD:
    case GLA_REM:
      return divided(step.function, step.function == GLA_DIVIDE ? x : a,
                     step.function == GLA_DIVIDE ? y : b);
    case GLA_POWER:
      return step.is_integer[0] && (step.is_integer[1] ||
                                    (second.re >= 0 && second.re < gla_digits(step.working)))
                 ? raised(x, y)
                 : Whole::of({real_power(first.re, second.re), 0});
    case GLA_LARGER: return (a + -b).negative ? b : a;
    case GLA_SMALLER: return (a + -b).negative ? a : b;
    case GLA_BIT_AND: return Whole::of_bits(a.bits() & b.bits(), step.working);
    case GLA_BIT_OR: return Whole::of_bits(a.bits() | b.bits(), step.working);
    case GLA_BIT_XOR: return Whole::of_bits(a.bits() ^ b.bits(), step.working);
    case GLA_BIT_SHIFT: {
      if (step.is_integer[0])
        return shifted(x, y, step.working);
      // A floating number keeps its sign, and as many bits as its significand has.
      const Whole moved = shifted(Whole::of({trunc(fabs(first.re)), 0}), y, GLA_UINT64);
      const int digits = step.result == GLA_SINGLE ? FLT_MANT_DIG : DBL_MANT_DIG;
      return {moved.magnitude & (UINT64_MAX >> (64 - digits)), x.negative};
    }
    case GLA_LESS: return truth(lead < 0);
    case GLA_LESS_EQUAL: return truth(lead <= 0);
    case GLA_GREATER: return truth(lead > 0);
    case GLA_GREATER_EQUAL: return truth(lead >= 0);
    case GLA_EQUAL: return truth(lead == 0);
    case GLA_NOT_EQUAL: return truth(lead != 0);
    default: return x; // GLA_COPY: core/array/integers.c plans no other
  }
}

// The result in two parts, or rounded once to a floating type.
template <typename = void>
GLA_CALLED Complex<double> integer_formula(IntegerStep step, Complex<double> first,
                                           Complex<double> second) {
  const Whole value = whole_formula(step, first, second);
  if (gla_is_integer(step.result))
    return value.saturated(step.result).parts();
  const double size = step.result == GLA_SINGLE ? static_cast<float>(value.magnitude)
                                                : static_cast<double>(value.magnitude);
  return {value.negative ? 0 - size : size, 0};
}

// Whether an operand that must be whole, and for arithmetic within the type's digits, is not.
GLA_DEVICE bool leaves_integers(IntegerStep step, double x, double y) {
  const double number = step.is_integer[0] || step.function == GLA_BIT_SHIFT ? y : x;
  return number != rint(number) || !(fabs(number) < (step.working == GLA_INT64 ? 0x1p63 : 0x1p64));
}

} // namespace gla::array
