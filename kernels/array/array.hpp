// SPDX-License-Identifier: GPL-3.0-or-later
// Loading and storing values of any type, for all kernels of the array family.
//
// Element types are switched on at run time, once for a batch of entries. That keeps the kernels
// few, and costs nothing beside the wait for memory, since a batch's loads are in flight together.
#pragma once

#include "array/entries.hpp"
#include "common/scalar.hpp"
#include "runtime/launch.hpp"

namespace gla::array {

constexpr int block_size = 256;
constexpr int batch_size = 4;

// A thread's entries: `count` of them, `step` apart. Loads and stores take the first batch of them.
struct Run {
  int64_t first, step;
  int count;

  GLA_DEVICE void drop_batch() {
    first += batch_size * step;
    count -= batch_size;
  }
};

template <typename T>
GLA_DEVICE T constant_of(const gla_strided &a) {
  return convert<T>(Complex<double>{a.constant[0], a.constant[1]});
}

template <typename Stored, typename T, int n>
GLA_DEVICE void load_as(T (&values)[n], const void *data, Run run) {
  const Stored *first = static_cast<const Stored *>(data) + run.first;
  Stored stored[n];
  for (int k = 0; k < n; ++k)
    stored[k] = k < run.count ? first[k * run.step] : Stored{};
  for (int k = 0; k < n; ++k)
    values[k] = convert<T>(stored[k]);
}

template <typename T, int n>
GLA_DEVICE void load(T (&values)[n], const gla_strided &a, Run run) {
  if (a.data == nullptr) {
    for (T &value : values)
      value = constant_of<T>(a);
  } else if (a.type == GLA_DOUBLE) {
    load_as<double>(values, a.data, run);
  } else if (a.type == GLA_SINGLE) {
    load_as<float>(values, a.data, run);
  } else if (a.type == GLA_LOGICAL) {
    load_as<bool>(values, a.data, run);
  } else if constexpr (is_complex<T>) {
    if (a.type == GLA_COMPLEX_DOUBLE)
      load_as<Complex<double>>(values, a.data, run);
    else
      load_as<Complex<float>>(values, a.data, run);
    for (T &value : values)
      value = conjugate_if(a.conjugate, value);
  }
}

template <typename Stored, typename T, int n>
GLA_DEVICE void store_as(void *data, Run run, const T (&values)[n]) {
  Stored *first = static_cast<Stored *>(data) + run.first;
  for (int k = 0; k < n; ++k)
    if (k < run.count)
      first[k * run.step] = convert<Stored>(values[k]);
}

template <typename T, int n>
GLA_DEVICE void store(const gla_strided &a, Run run, const T (&values)[n]) {
  switch (a.type) {
    case GLA_LOGICAL: return store_as<bool>(a.data, run, values);
    case GLA_SINGLE: return store_as<float>(a.data, run, values);
    case GLA_DOUBLE: return store_as<double>(a.data, run, values);
    case GLA_COMPLEX_SINGLE: return store_as<Complex<float>>(a.data, run, values);
    case GLA_COMPLEX_DOUBLE: return store_as<Complex<double>>(a.data, run, values);
  }
}

template <typename T>
GLA_DEVICE T load_one(const gla_strided &a, int64_t at) {
  T value[1] = {};
  load(value, a, {at, 0, 1});
  return value[0];
}

template <typename T>
GLA_DEVICE void store_one(const gla_strided &a, int64_t at, T value) {
  const T values[] = {value};
  store(a, {at, 0, 1}, values);
}

// Calls `body` with a value of the double type, real or complex, that holds entries of `type`.
template <typename Body>
gla_status with_double_type(gla_type type, Body body) {
  return gla_is_complex(type) ? body(Complex<double>{}) : body(double{});
}

} // namespace gla::array
