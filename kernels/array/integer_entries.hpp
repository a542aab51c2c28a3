// SPDX-License-Identifier: GPL-3.0-or-later
// A batch of integers in a floating type that holds them: loading, saturating and storing it.
#pragma once

#include "array/array.hpp"
#include "array/whole.hpp"

namespace gla::array {

template <typename T>
constexpr bool holds_wide_integers = std::is_same_v<T, Complex<double>>;

template <typename T, int n>
GLA_DEVICE void load_any(T (&values)[n], const void *data, gla_type type, bool conjugate, Run run) {
  if (!gla_is_integer(type))
    return load_stored(values, data, type, conjugate, run);
  if constexpr (holds_wide_integers<T>) {
    if (gla_is_wide(type)) {
      uint64_t words[n];
      load_as<uint64_t>(words, data, run);
      for (int k = 0; k < n; ++k)
        values[k] = Whole::of_bits(words[k], type).parts();
      return;
    }
  }
  uint32_t words[n];
  const auto bits = static_cast<int>(8 * gla_type_size(type));
  if (bits == 8)
    load_as<uint8_t>(words, data, run);
  else if (bits == 16)
    load_as<uint16_t>(words, data, run);
  else
    load_as<uint32_t>(words, data, run);
  const uint32_t sign = gla_kind_of_number(type) == GLA_SIGNED ? 1U << (bits - 1) : 0;
  if (type == GLA_UINT32)
    for (int k = 0; k < n; ++k)
      values[k] = convert<T>(words[k]);
  else
    for (int k = 0; k < n; ++k)
      values[k] = convert<T>(static_cast<int32_t>((words[k] ^ sign) - sign));
}

// For a type of up to 32 bits. Ties go away from 0, and NaN and -0 become 0.
template <typename T, int n>
GLA_DEVICE void round_within(T (&values)[n], gla_type type) {
  using R = Real<T>;
  const auto most = static_cast<R>(UINT32_MAX >> (32 - gla_digits(type)));
  const R least = gla_kind_of_number(type) == GLA_SIGNED ? -most - 1 : 0;
  for (T &value : values) {
    const R x = real_part(value);
    value = convert<T>(fabs(x) >= R(0.5) ? round(fmin(fmax(x, least), most)) + 0 : 0);
  }
}

// Values for an integer type are within it.
template <typename T, int n>
GLA_DEVICE void store_any(void *data, gla_type type, Run run, const T (&values)[n]) {
  if (!gla_is_integer(type))
    return store_stored(data, type, run, values);
  if constexpr (holds_wide_integers<T>) {
    if (gla_is_wide(type)) {
      uint64_t words[n];
      for (int k = 0; k < n; ++k)
        words[k] = Whole::of(values[k]).bits();
      return store_as<uint64_t>(data, run, words);
    }
  }
  using Signed = std::conditional_t<sizeof(Real<T>) == sizeof(double), int64_t, int32_t>;
  uint32_t words[n];
  for (int k = 0; k < n; ++k)
    words[k] = static_cast<uint32_t>(k < run.count ? convert<Signed>(values[k]) : 0);
  if (gla_type_size(type) == 1)
    store_as<uint8_t>(data, run, words);
  else if (gla_type_size(type) == 2)
    store_as<uint16_t>(data, run, words);
  else
    store_as<uint32_t>(data, run, words);
}

} // namespace gla::array
