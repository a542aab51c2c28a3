// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions of broadcast, strided operands: one kernel for each working type.
#include "array/evaluate.hpp"
#include "array/tiling.hpp"
#include "runtime/memory.hpp"

namespace gla::array {
namespace {

GLA_DEVICE bool is_real(const gla_strided &a) {
  return a.type != GLA_COMPLEX_SINGLE && a.type != GLA_COMPLEX_DOUBLE;
}

// Whether a narrowable operand is real is not known without waiting for the device. It matters only
// against Inf, NaN and a zero divisor, and there each entry speaks for itself.
template <typename R>
GLA_DEVICE Realness realness(const gla_map &map, Complex<R> x, Complex<R> y) {
  const bool matters = !is_finite(x) || !is_finite(y) || is_zero(y);
  return {is_real(map.x) || (map.x.narrowable && matters && x.im == 0),
          is_real(map.y) || (map.y.narrowable && matters && y.im == 0)};
}

// x + y or x - y. A real operand leaves the sign of a zero imaginary part, which picks a branch.
template <typename T>
GLA_DEVICE T sum(const gla_map &map, T x, T y) {
  if (map.function == GLA_MINUS)
    y = -y;
  if constexpr (is_complex<T>)
    return {x.re + y.re, is_real(map.x) ? y.im : is_real(map.y) ? x.im : x.im + y.im};
  else
    return x + y;
}

// x = function (x, y)
template <typename T>
GLA_DEVICE void apply(const gla_map &map, T (&x)[batch_size], const T (&y)[batch_size]) {
  if (map.function == GLA_PLUS || map.function == GLA_MINUS) {
    for (int k = 0; k < batch_size; ++k)
      x[k] = sum(map, x[k], y[k]);
  } else if (map.function != GLA_COPY) {
    for (int k = 0; k < batch_size; ++k) {
      if constexpr (is_complex<T>)
        x[k] = evaluate(map.function, x[k], y[k], realness(map, x[k], y[k]));
      else
        x[k] = map.function == GLA_TIMES ? x[k] * y[k] : evaluate(map.function, x[k], y[k]);
    }
  }
}

template <typename T>
__global__ void __launch_bounds__(block_size)
    map_kernel(const gla_map map, const Tiling tiling, int *out_of_domain) {
  using Exact = std::conditional_t<is_complex<T>, Z, double>;
  for (int64_t tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    const Place place = tiling.place(tile);
    if (place.count == 0)
      continue;
    T x[batch_size] = {};
    T y[batch_size] = {};
    load(x, map.x, tiling.batch(place, map.x));
    load(y, map.y, tiling.batch(place, map.y));
    if (out_of_domain != nullptr) {
      for (int k = 0; k < batch_size; ++k)
        if (k < place.count &&
            leaves_domain(map.function, convert<Exact>(x[k]), convert<Exact>(y[k])))
          *out_of_domain = 1;
    }
    apply(map, x, y);
    store(map.out, tiling.batch(place, map.out), x);
  }
}

gla_status start(gla_map map, int *out_of_domain) {
  const Tiling tiling(map.dims, {&map.out, &map.x, &map.y});
  return with_float_type(map.working, [&](auto zero) {
    return launch(map_kernel<decltype(zero)>, tiling.grid(), map, tiling, out_of_domain);
  });
}

} // namespace

gla_status map(const gla_map *map, bool *out_of_domain) {
  if (out_of_domain == nullptr)
    return start(*map, nullptr);
  Scratch<int> flag;
  GLA_TRY(flag.allocate_zeros(1));
  GLA_TRY(start(*map, flag.get()));
  int raised = 0;
  GLA_TRY(fetch(&raised, flag.get()));
  *out_of_domain = raised != 0;
  return GLA_OK;
}

} // namespace gla::array
