// SPDX-License-Identifier: GPL-3.0-or-later
// Taking each entry from one of two arrays.
#include "array/array.hpp"

namespace gla::array {
namespace {

template <typename T>
__global__ void where_kernel(const gla_strided out, const bool *mask, const gla_strided x,
                             const gla_strided y, int64_t count) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
    const T first = load_one<T>(x, i * x.stride[0]);
    const T second = load_one<T>(y, i * y.stride[0]);
    store_one(out, i, mask[i] ? first : second);
  }
}

} // namespace

gla_status where(const gla_strided *out, const bool *mask, const gla_strided *x,
                 const gla_strided *y, int64_t count) {
  return with_double_type(out->type, [&](auto zero) {
    return launch(where_kernel<decltype(zero)>, item_grid(count), *out, mask, *x, *y, count);
  });
}

} // namespace gla::array
