// SPDX-License-Identifier: GPL-3.0-or-later
// The kernel of the element-wise functions, for broadcast, strided operands. It is compiled for
// each working type and each set of Formulas, which has a `value` and tells what `is_outside` the
// domain.
#pragma once

#include "array/complex_functions.hpp"
#include "array/tiling.hpp"
#include "runtime/error_flag.hpp"

namespace gla::array {

// Real numbers take part in complex arithmetic as such: 2 * (Inf + 1i) has no NaN.
struct Realness {
  bool x, y;
};

GLA_DEVICE bool is_real(const gla_strided &a) {
  return a.type != GLA_COMPLEX_SINGLE && a.type != GLA_COMPLEX_DOUBLE;
}

// Whether a narrowable operand is real is not known without waiting for the device. It matters only
// against Inf, NaN and a zero divisor, and there an entry is real if its imaginary part is 0.
template <typename T>
GLA_DEVICE Realness realness(const gla_map &map, T x, T y) {
  const bool matters = !is_finite(x) || !is_finite(y) || (map.function == GLA_DIVIDE && is_zero(y));
  return {is_real(map.x) || (map.x.narrowable && matters && imag_part(x) == 0),
          is_real(map.y) || (map.y.narrowable && matters && imag_part(y) == 0)};
}

// Returns whether an entry is out of the domain, if `checking`.
template <typename T, typename Formulas>
GLA_DEVICE bool map_batch(const gla_map &map, Run out, Run left, Run right, bool checking) {
  using Exact = std::conditional_t<is_complex<T>, Z, double>;
  T x[batch_size] = {};
  T y[batch_size] = {};
  load(x, map.x, left);
  load(y, map.y, right);
  bool outside = false;
  for (int k = 0; checking && k < batch_size; ++k)
    outside |= k < out.count &&
               Formulas::is_outside(map.function, convert<Exact>(x[k]), convert<Exact>(y[k]));
#pragma unroll
  for (int k = 0; k < batch_size; ++k) {
    const Realness real = is_complex<T> ? realness(map, x[k], y[k]) : Realness{};
    x[k] = Formulas::value(map.function, x[k], y[k], real);
  }
  store(map.out, out, x);
  return outside;
}

template <typename T, typename Formulas>
__global__ void __launch_bounds__(block_size)
    map_kernel(const gla_map map, const Tiling tiling, const ErrorFlag out_of_domain) {
  const bool checking = out_of_domain.is_armed();
  bool outside = false;
  for (int64_t tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    const Place place = tiling.place(map.dims, tile);
    Run out = run_at(place, map.dims, map.out);
    Run x = run_at(place, map.dims, map.x);
    Run y = run_at(place, map.dims, map.y);
    for (; out.count > 0; out.drop_batch(), x.drop_batch(), y.drop_batch())
      outside |= map_batch<T, Formulas>(map, out, x, y, checking);
  }
  if (checking && outside)
    out_of_domain.raise();
}

// For the functions with the trait GLA_SPECIAL.
gla_status start_special(const gla_map &map, const Tiling &tiling, ErrorFlag out_of_domain);

} // namespace gla::array
