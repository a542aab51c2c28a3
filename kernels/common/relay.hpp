// SPDX-License-Identifier: GPL-3.0-or-later
// Handing numbers to other blocks of one launch with no flag and no fence: a place has all its bits
// set until its number arrives. .ci/check_amd_code knows such kernels by "relay" in their names.
#pragma once

#include "common/scalar.hpp"
#include "runtime/launch.hpp"

namespace gla::relay {

template <typename T>
using Bits = std::conditional_t<sizeof(T) == sizeof(int64_t), int64_t, int32_t>;
constexpr int unset = -1; // as a floating-point number, a NaN

inline gla_status mark_unset(void *places, int64_t bytes) {
  return check(hipMemsetAsync(places, 0xff, bytes, stream()));
}

template <typename T>
GLA_DEVICE void mark_unset(T *place) {
  *reinterpret_cast<volatile Bits<T> *>(place) = unset;
}

// An integer must not be negative, since -1 means unset.
template <typename T>
GLA_DEVICE void send(T *place, T value) {
  if constexpr (is_complex<T>) {
    send(&place->re, value.re);
    send(&place->im, value.im);
  } else {
    Bits<T> bits = 0;
    memcpy(&bits, &value, sizeof bits);
    *reinterpret_cast<volatile Bits<T> *>(place) = bits == unset ? unset - 1 : bits; // still NaN
  }
}

// What a place holds now. Nothing waits for the load until the bits are used.
template <typename T>
GLA_DEVICE Bits<T> peek(const T *place) {
  return *reinterpret_cast<const volatile Bits<T> *>(place);
}

template <typename T>
GLA_DEVICE T as_number(Bits<T> bits) {
  T value;
  memcpy(&value, &bits, sizeof bits);
  return value;
}

template <typename T>
GLA_DEVICE bool try_receive(T *value, const T *place) {
  if constexpr (is_complex<T>) {
    const bool has_real_part = try_receive(&value->re, &place->re);
    return try_receive(&value->im, &place->im) && has_real_part;
  } else {
    const Bits<T> bits = peek(place);
    *value = as_number<T>(bits);
    return bits != unset;
  }
}

// The sender must be in another block, which is sure to be running.
template <typename T>
GLA_DEVICE T receive(const T *place) {
  T value = {};
  while (!try_receive(&value, place)) {
  }
  return value;
}

// The next piece of work for this block, from a counter that starts at 0. Whoever has a lower
// ticket is running or done, so waiting for those alone cannot deadlock.
GLA_DEVICE int64_t take_ticket(unsigned long long *counter) {
  __shared__ int64_t ticket;
  __syncthreads();
  if (threadIdx.x == 0)
    ticket = static_cast<int64_t>(atomicAdd(counter, 1ULL));
  __syncthreads();
  return ticket;
}

} // namespace gla::relay
