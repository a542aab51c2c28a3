// SPDX-License-Identifier: GPL-3.0-or-later
// Binary search in a sorted table.
#include "array/array.hpp"

namespace gla::array {
namespace {

template <typename T>
GLA_DEVICE bool is_less(T x, T y) {
  return real_part(x) < real_part(y) ||
         (real_part(x) == real_part(y) && imag_part(x) < imag_part(y));
}

template <typename T>
__global__ void search_kernel(const gla_search job) {
  const T *const table = static_cast<const T *>(job.table);
  const T last = table[job.length - 1];
  const bool descending = is_less(last, table[0]);
  for (int64_t i = thread_in_grid(); i < job.count; i += threads_in_grid()) {
    const auto y = load_one<T>(job.y, i);
    const auto is_y = [&](T x) {
      return real_part(x) == real_part(y) && imag_part(x) == imag_part(y);
    };
    int64_t found = 0;
    for (int64_t left = job.length; left > 0;) {
      const int64_t half = left / 2;
      const T entry = table[found + half];
      const bool comes_after = descending ? is_less(entry, y) : is_less(y, entry);
      found += comes_after ? 0 : half + 1;
      left = comes_after ? half : left - half - 1;
    }
    if ((job.kind == GLA_MATCH && found > 0 && !is_y(table[found - 1])) ||
        (job.kind == GLA_BIN && !is_less(y, last) && !is_y(last)))
      found = 0;
    found = found < job.most ? found : job.most;
    store_one(job.out, i, static_cast<double>(found > job.least ? found : job.least));
  }
}

} // namespace

gla_status search(const gla_search *search) {
  return with_double_type(search->y.type, [&](auto zero) {
    return launch(search_kernel<decltype(zero)>, item_grid(search->count), *search);
  });
}

} // namespace gla::array
