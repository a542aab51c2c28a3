// SPDX-License-Identifier: GPL-3.0-or-later
// The interpreter's loads and stores of every type, and its rounding to the integer types.
#pragma once

#include "array/array.hpp"
#include "array/whole.hpp"

namespace gla::array {

// An array, with all that the host can work out beforehand.
struct Stored {
  void *data;
  int64_t stride[2];
  int step; // bytes between a thread's entries
  uint8_t first_stride, type, size : 5;
  bool is_signed : 1, conjugate : 1;
};

template <typename T>
constexpr bool holds_wide_integers = std::is_same_v<T, Complex<double>>;

// Sets values[k] = as_value (entry k) for the first `count`, and the others as for 0.
template <typename Word, typename T, int n, typename AsValue>
GLA_DEVICE void load_words(T (&values)[n], const Stored &a, int64_t offset, int count,
                           AsValue as_value) {
  const auto *at = reinterpret_cast<const char *>(static_cast<const Word *>(a.data) + offset);
  Word words[n];
  if (sizeof(Word) <= sizeof(T) && count >= n) { // the usual case, with no tests
    for (int k = 0; k < n; ++k)
      words[k] = *reinterpret_cast<const Word *>(k == 0 ? at : at += a.step);
  } else {
    for (int k = 0; k < n; ++k)
      words[k] = k < count ? *reinterpret_cast<const Word *>(at + int64_t{a.step} * k) : Word{};
  }
  for (int k = 0; k < n; ++k)
    values[k] = as_value(words[k]);
}

// A real T is never given a complex array, and only a complex double a 64-bit integer.
template <typename T, int n>
GLA_DEVICE void load_batch(T (&values)[n], const Stored &a, int64_t offset, int count) {
  const auto load = [&](auto word, auto as_value) {
    load_words<decltype(word)>(values, a, offset, count, as_value);
  };
  const auto converted = [](auto word) { return convert<T>(word); };
  if (a.type == GLA_DOUBLE) {
    load(double{}, converted);
  } else if (a.type == GLA_SINGLE) {
    load(float{}, converted);
  } else if (a.size == 1) {
    load(uint8_t{},
         [sign = a.is_signed ? 128 : 0](int word) { return convert<T>((word ^ sign) - sign); });
  } else if (a.type == GLA_UINT16) {
    load(uint16_t{}, converted);
  } else if (a.size == 2) {
    load(int16_t{}, converted);
  } else if (!is_complex<T> || a.size == 4) {
    load(uint32_t{}, [&](uint32_t word) {
      return convert<T>(a.is_signed ? int64_t{static_cast<int32_t>(word)} : int64_t{word});
    });
  } else if (a.type == GLA_COMPLEX_DOUBLE) {
    load(Complex<double>{}, converted);
  } else if (!holds_wide_integers<T> || a.type == GLA_COMPLEX_SINGLE) {
    load(Complex<float>{}, converted);
  } else {
    load(uint64_t{}, [&](uint64_t word) {
      return convert<T>(Whole::of_bits(word, a.is_signed ? GLA_INT64 : GLA_UINT64).parts());
    });
  }
  if (is_complex<T> && a.conjugate)
    for (T &value : values)
      value = conjugate_if(true, value);
}

// For a type of up to 32 bits. Ties go away from 0, and NaN and -0 become 0.
template <typename T, int n>
GLA_DEVICE void round_within(T (&values)[n], int digits, bool is_signed, bool is_whole) {
  using R = Real<T>;
  constexpr auto nearly_half =
      static_cast<R>(sizeof(R) == sizeof(float) ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54);
  const auto most = static_cast<R>(UINT32_MAX >> (32 - digits));
  const R least = is_signed ? -most - 1 : 0;
  if (is_whole) {
    for (T &value : values)
      value = convert<T>(fmin(fmax(real_part(value), least), most) + 0);
    return;
  }
  for (T &value : values) {
    const R whole = trunc(real_part(value) + copysign(nearly_half, real_part(value)));
    const R within = whole > most ? most : whole < least ? least : whole;
    value = convert<T>(fabs(within) > 0 ? within : 0);
  }
}

// Values for an integer type are within it.
template <typename T, int n>
GLA_DEVICE void store_batch(const Stored &a, int64_t offset, int count, const T (&values)[n]) {
  const auto store = [&](auto as_word) {
    using Word = decltype(as_word(T{}));
    auto *const first = reinterpret_cast<char *>(static_cast<Word *>(a.data) + offset);
    if (sizeof(Word) <= sizeof(T) && count >= n) {
      char *at = first;
      for (int k = 0; k < n; ++k)
        *reinterpret_cast<Word *>(k == 0 ? at : at += a.step) = as_word(values[k]);
      return;
    }
    for (int k = 0; k < n; ++k)
      if (k < count)
        *reinterpret_cast<Word *>(first + int64_t{a.step} * k) = as_word(values[k]);
  };
  if (a.type == GLA_DOUBLE)
    store([](T x) { return convert<double>(x); });
  else if (a.type == GLA_SINGLE)
    store([](T x) { return convert<float>(x); });
  else if (a.type == GLA_COMPLEX_DOUBLE)
    store([](T x) { return convert<Complex<double>>(x); });
  else if (a.type == GLA_COMPLEX_SINGLE)
    store([](T x) { return convert<Complex<float>>(x); });
  else if (a.type == GLA_LOGICAL)
    store([](T x) { return convert<bool>(x); });
  else if (a.size == 1)
    store([](T x) { return static_cast<uint8_t>(convert<int32_t>(x)); });
  else if (a.size == 2)
    store([](T x) { return static_cast<uint16_t>(convert<int32_t>(x)); });
  else if (!holds_wide_integers<T> || a.size == 4)
    store([](T x) { return static_cast<uint32_t>(convert<int64_t>(x)); });
  else
    store([](T x) { return Whole::of(convert<Complex<double>>(x)).bits(); });
}

} // namespace gla::array
