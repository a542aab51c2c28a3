// SPDX-License-Identifier: GPL-3.0-or-later
// Binary search in a sorted table.
#include "array/array.hpp"

namespace gla::array {
namespace {

__global__ void search_kernel(const gla_search job) {
  const double last = job.table[job.length - 1];
  const bool descending = job.table[0] > last;
  for (int64_t i = thread_in_grid(); i < job.count; i += threads_in_grid()) {
    const auto y = load_one<double>(job.y, i);
    int64_t found = 0;
    for (int64_t left = job.length; left > 0;) {
      const int64_t half = left / 2;
      const double entry = job.table[found + half];
      const bool comes_after = descending ? y > entry : y < entry;
      found += comes_after ? 0 : half + 1;
      left = comes_after ? half : left - half - 1;
    }
    if ((job.kind == GLA_MATCH && found > 0 && job.table[found - 1] != y) ||
        (job.kind == GLA_BIN && !(y <= last)))
      found = 0;
    found = found < job.most ? found : job.most;
    store_one(job.out, i, static_cast<double>(found > job.least ? found : job.least));
  }
}

} // namespace

gla_status search(const gla_search *search) {
  return launch(search_kernel, item_grid(search->count), *search);
}

} // namespace gla::array
