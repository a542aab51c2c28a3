// SPDX-License-Identifier: GPL-3.0-or-later
// Bit operations that scalar and vector opcodes share.
#pragma once

#include <algorithm>
#include <bit>

#include "base.hpp"

namespace sim {

template <typename T>
constexpr u32 width_of = 8 * sizeof(T);

template <typename T>
T reversed(T x) {
  T result = 0;
  for (u32 bit = 0; bit < width_of<T>; ++bit)
    result |= (x >> bit & 1) << (width_of<T> - 1 - bit);
  return result;
}

// These three give -1 if there is no such bit.
template <typename T>
i32 lowest_one(T x) {
  return x == 0 ? -1 : std::countr_zero(x);
}

template <typename T>
i32 zeros_above(T x) {
  return x == 0 ? -1 : std::countl_zero(x);
}

template <typename T>
i32 sign_bits_above(T x) {
  return zeros_above(std::make_unsigned_t<T>(x < 0 ? ~x : x));
}

// `bits` bits from `offset` on, extended as T's signedness says.
template <typename T>
T bit_field(T x, u32 offset, u32 bits) {
  const u32 unused = width_of<T> - std::min(bits, width_of<T>);
  return bits == 0 ? 0 : T(x >> offset << unused) >> unused;
}

} // namespace sim
