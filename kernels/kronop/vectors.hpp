// SPDX-License-Identifier: GPL-3.0-or-later
// gla_vectors, as the kernels take it.
#pragma once

#include "common/divisor.hpp"
#include "common/scalar.hpp"
#include "gla/kronop.h"

namespace gla::kronop {

using Exact = Complex<double>; // holds an entry of any type

struct Weight {
  const void *data;
  LongDivisor stride, order;

  // The weight of entry `number`, which may lie past the vector's end.
  template <typename T>
  GLA_DEVICE T of_entry(int64_t number) const {
    return static_cast<const T *>(data)[order.remainder(stride.quotient(number))];
  }
};

struct Vectors {
  explicit Vectors(const gla_vectors &given)
      : y(given.y), x(given.x), scale{given.re, given.im}, accumulate(given.accumulate),
        weights(given.weights) {
    for (int i = 0; i < weights; ++i)
      weight[i] = {given.weight[i].data, LongDivisor(given.weight[i].stride),
                   LongDivisor(given.weight[i].order)};
  }

  void *y;
  const void *x;
  Exact scale;
  bool accumulate;
  int weights;
  Weight weight[GLA_MAX_WEIGHTS] = {};
};

} // namespace gla::kronop
