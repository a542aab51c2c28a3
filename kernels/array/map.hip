// SPDX-License-Identifier: GPL-3.0-or-later
// Starting the kernel of an element-wise function.
#include "array/evaluate.hpp"

namespace gla::array {
namespace {

template <bool cheap>
struct Ordinary {
  template <typename T>
  GLA_DEVICE static bool is_outside(gla_function function, T x, T y) {
    return leaves_domain(function, x, y);
  }

  template <typename T>
  GLA_DEVICE static T value(gla_function function, T x, T y, Realness real) {
    if constexpr (cheap)
      return cheap_value(function, x, y, real);
    else
      return costly_value(function, x, y, real);
  }
};

gla_status start(gla_map map, ErrorFlag out_of_domain) {
  const Tiling tiling(map.dims, {&map.out, &map.x, &map.y});
  if (gla_has_trait(map.function, GLA_SPECIAL))
    return start_special(map, tiling, out_of_domain);
  return with_float_type(map.working, [&](auto zero) {
    using T = decltype(zero);
    const bool cheap =
        gla_has_trait(map.function, is_complex<T> ? GLA_CHEAP_IF_COMPLEX : GLA_CHEAP_IF_REAL);
    const auto kernel = cheap ? map_kernel<T, Ordinary<true>> : map_kernel<T, Ordinary<false>>;
    return launch(kernel, tiling.grid(), map, tiling, out_of_domain);
  });
}

} // namespace

gla_status map(const gla_map *map, bool *out_of_domain) {
  if (out_of_domain == nullptr)
    return start(*map, {});
  ErrorFlag flag;
  GLA_TRY(flag.arm());
  GLA_TRY(start(*map, flag));
  return flag.wait(out_of_domain);
}

} // namespace gla::array
