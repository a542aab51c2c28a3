// SPDX-License-Identifier: GPL-3.0-or-later
// Loading and storing floating and logical values, for all kernels of the array family.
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

// A real T is never given a complex array.
template <typename T, int n>
GLA_DEVICE void load(T (&values)[n], const gla_strided &a, Run run) {
  const void *const data = a.data;
  const gla_type type = a.type;
  if (data == nullptr) {
    for (T &value : values)
      value = constant_of<T>(a);
  } else if (type == GLA_DOUBLE) {
    load_as<double>(values, data, run);
  } else if (type == GLA_SINGLE) {
    load_as<float>(values, data, run);
  } else if (!is_complex<T> || type == GLA_LOGICAL) {
    load_as<bool>(values, data, run);
  } else {
    if (type == GLA_COMPLEX_DOUBLE)
      load_as<Complex<double>>(values, data, run);
    else
      load_as<Complex<float>>(values, data, run);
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
  void *const data = a.data;
  switch (a.type) {
    case GLA_LOGICAL: return store_as<bool>(data, run, values);
    case GLA_SINGLE: return store_as<float>(data, run, values);
    case GLA_DOUBLE: return store_as<double>(data, run, values);
    case GLA_COMPLEX_SINGLE: return store_as<Complex<float>>(data, run, values);
    default: return store_as<Complex<double>>(data, run, values);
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

} // namespace gla::array
