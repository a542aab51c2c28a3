// SPDX-License-Identifier: GPL-3.0-or-later
// Element types and their arithmetic, and the step from a run-time type to a template.
#pragma once

#include <cstdint>
#include <type_traits>

#include "gla/status.h"
#include "gla/views.h"
#include "platform/device.hpp"

namespace gla {

template <typename R>
struct alignas(2 * sizeof(R)) Complex {
  R re, im;
};

template <typename T>
struct PartOf {
  using type = T;
};
template <typename R>
struct PartOf<Complex<R>> {
  using type = R;
};
template <typename T>
using Real = typename PartOf<T>::type;
template <typename T>
constexpr bool is_complex = !std::is_same_v<T, Real<T>>;

template <typename T>
GLA_INLINE Real<T> real_part(T x) {
  if constexpr (is_complex<T>)
    return x.re;
  else
    return x;
}

template <typename T>
GLA_INLINE Real<T> imag_part([[maybe_unused]] T x) {
  if constexpr (is_complex<T>)
    return x.im;
  else
    return 0;
}

template <typename T>
GLA_INLINE bool is_zero(T x) {
  return real_part(x) == 0 && imag_part(x) == 0;
}

template <typename T>
GLA_INLINE bool is_finite(T x) {
  return real_part(x) * 0 == 0 && imag_part(x) * 0 == 0;
}

// Complex to real keeps the real part; to bool means != 0.
template <typename To, typename From>
GLA_INLINE To convert(From x) {
  if constexpr (is_complex<To>)
    return {static_cast<Real<To>>(real_part(x)), static_cast<Real<To>>(imag_part(x))};
  else if constexpr (std::is_same_v<To, bool>)
    return !is_zero(x);
  else
    return static_cast<To>(real_part(x));
}

template <typename T>
GLA_INLINE T conjugate_if([[maybe_unused]] bool conjugate, T x) {
  if constexpr (is_complex<T>)
    return {x.re, conjugate ? -x.im : x.im};
  else
    return x;
}

template <typename R>
GLA_INLINE Complex<R> operator-(Complex<R> a) {
  return {-a.re, -a.im};
}

template <typename R>
GLA_INLINE Complex<R> operator+(Complex<R> a, Complex<R> b) {
  return {a.re + b.re, a.im + b.im};
}

template <typename R>
GLA_INLINE Complex<R> operator-(Complex<R> a, Complex<R> b) {
  return {a.re - b.re, a.im - b.im};
}

// The compiler may fuse these multiplications and additions.
template <typename R>
GLA_INLINE Complex<R> operator*(Complex<R> a, Complex<R> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// With the roundings of a processor that has no fused multiply-add, so that z * conj (z) is real.
template <typename T>
GLA_DEVICE T unfused_product(T a, T b) {
  if constexpr (is_complex<T>)
    return {rounded_product(a.re, b.re) - rounded_product(a.im, b.im),
            rounded_product(a.re, b.im) + rounded_product(a.im, b.re)};
  else
    return a * b;
}

template <typename T>
GLA_INLINE T scaled(T x, Real<T> factor) {
  if constexpr (is_complex<T>)
    return {x.re * factor, x.im * factor};
  else
    return x * factor;
}

// Smith's method, which never squares the divisor. Operands near the largest number are halved
// first, or its sums could overflow.
template <typename R>
GLA_INLINE Complex<R> operator/(Complex<R> a, Complex<R> b) {
  if (b.im == 0)
    return {a.re / b.re, a.im / b.re};
  constexpr auto near_the_end = static_cast<R>(sizeof(R) == sizeof(float) ? 0x1p126 : 0x1p1022);
  if (fmax(fmax(fabs(a.re), fabs(a.im)), fmax(fabs(b.re), fabs(b.im))) > near_the_end) {
    a = scaled(a, R(0.5));
    b = scaled(b, R(0.5));
  }
  if (fabs(b.re) >= fabs(b.im)) {
    const R ratio = b.im / b.re;
    const R scale = b.re + b.im * ratio;
    return {(a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale};
  }
  const R ratio = b.re / b.im;
  const R scale = b.re * ratio + b.im;
  return {(a.re * ratio + a.im) / scale, (a.im * ratio - a.re) / scale};
}

// sum + a * b, in the order that fuses fully.
template <typename T>
GLA_INLINE T multiply_add(T a, T b, T sum) {
  if constexpr (is_complex<T>)
    return {sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
  else
    return sum + a * b;
}

template <typename R>
GLA_DEVICE void compute_now(Complex<R> &number) {
  compute_now(number.re);
  compute_now(number.im);
}

template <typename T>
GLA_INLINE Real<T> modulus(T x) {
  if constexpr (is_complex<T>)
    return hypot(x.re, x.im);
  else
    return fabs(x);
}

// Within a factor of 1.5 of the modulus, and much cheaper. LAPACK chooses pivots by it.
template <typename T>
GLA_INLINE Real<T> size_of(T x) {
  if constexpr (is_complex<T>)
    return fabs(x.re) + fabs(x.im);
  else
    return fabs(x);
}

// Each calls `body` with a value of the C++ type: [&](auto zero) { using T = decltype(zero); }
// Only with_carrier takes an integer type, so that no kernel reads one as a floating type.

template <typename Body>
gla_status with_float_type(gla_type type, Body body) {
  switch (type) {
    case GLA_SINGLE: return body(float{});
    case GLA_COMPLEX_SINGLE: return body(Complex<float>{});
    case GLA_COMPLEX_DOUBLE: return body(Complex<double>{});
    case GLA_LOGICAL:
    case GLA_DOUBLE: return body(double{});
    default: return GLA_FALL_BACK("an operand is an integer; try double (A)");
  }
}

template <typename Body>
gla_status with_type(gla_type type, Body body) {
  return type == GLA_LOGICAL ? body(bool{}) : with_float_type(type, body);
}

// A type that can move entries of `type`, and do nothing else with them.
template <typename Body>
gla_status with_carrier(gla_type type, Body body) {
  if (gla_type_size(type) <= 2)
    return gla_type_size(type) == 1 ? body(uint8_t{}) : body(uint16_t{});
  return with_float_type(
      gla_is_integer(type) ? gla_float_type(gla_type_size(type) == sizeof(float), false) : type,
      body);
}

// The double type, real or complex, that holds entries of `type`.
template <typename Body>
gla_status with_double_type(gla_type type, Body body) {
  if (gla_is_integer(type))
    return GLA_FALL_BACK("an operand is an integer; try double (A)");
  return gla_is_complex(type) ? body(Complex<double>{}) : body(double{});
}

template <typename Body>
gla_status with_sparse_type(gla_type type, Body body) {
  return type == GLA_LOGICAL ? body(bool{}) : with_double_type(type, body);
}

template <typename Body>
gla_status with_index_type(gla_index_type type, Body body) {
  return type == GLA_INDEX32 ? body(int32_t{}) : body(int64_t{});
}

} // namespace gla
