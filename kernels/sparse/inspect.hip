// SPDX-License-Identifier: GPL-3.0-or-later
// Reading entries and facts from CSR matrices.
#include "common/view.hpp"
#include "gla/dense.h"
#include "runtime/error_flag.hpp"
#include "runtime/launch_and_read.hpp"
#include "sparse/entries.hpp"
#include "sparse/pattern.hpp"

namespace gla::sparse {
namespace {

__global__ void locate_kernel(unsigned *findings, Pattern a) {
  unsigned found = 0;
  for (int64_t row = thread_in_grid(); row < a.rows; row += threads_in_grid()) {
    const int64_t first = a.offsets[row], end = a.offsets[row + 1];
    if (first < end && a.indices[first] < row)
      found |= GLA_NONZERO_BELOW;
    if (first < end && a.indices[end - 1] > row)
      found |= GLA_NONZERO_ABOVE;
  }
  set_bits(findings, found);
}

template <typename T>
__global__ void diagonal_kernel(T *column, int64_t count, Pattern a, const T *values, int64_t row,
                                int64_t col) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
    const Pattern::Place place = a.find(row + i, col + i);
    column[i] = place.found ? values[place.entry] : T{};
  }
}

template <typename T>
__global__ void sample_kernel(T *values, Pattern pattern, Dense<T> from) {
  pattern.for_each_entry(
      [&](int64_t entry, int64_t row, int64_t col) { values[entry] = from.at(row, col); });
}

// A complex reciprocal may square the modulus. NaN passes, and spreads as it should.
template <typename T>
__global__ void pivot_kernel(Pattern t, const T *values, ErrorFlag unsafe) {
  constexpr double largest = is_complex<T> ? 1e150 : 1e300;
  for (int64_t row = thread_in_grid(); row < t.rows; row += threads_in_grid()) {
    const Pattern::Place place = t.find(row, row);
    const double size = place.found ? modulus(values[place.entry]) : 0;
    if (size < 1 / largest || size > largest)
      unsafe.raise();
  }
}

__global__ void count_kernel(Tally *total, Pattern a, Pattern b) {
  Tally count = 0;
  for (int64_t entry = thread_in_grid(); entry < a.nnz; entry += threads_in_grid())
    count += b.offsets[a.indices[entry] + 1] - b.offsets[a.indices[entry]];
  add_to(total, count);
}

} // namespace

gla_status locate(const gla_csr *a, unsigned *findings) {
  return launch_and_read(findings, locate_kernel, capped_grid(item_grid(a->rows)), *a);
}

gla_status diagonal(const gla_dense *column, const gla_csr *a, int64_t row, int64_t col) {
  return with_sparse_type(a->type, [&](auto zero) {
    return launch(diagonal_kernel<decltype(zero)>, item_grid(column->rows), column->data,
                  column->rows, Pattern(*a), a->values, row, col);
  });
}

gla_status sample(void *values, const gla_csr *pattern, const gla_dense *from) {
  const Pattern places(*pattern);
  return with_sparse_type(from->type, [&](auto zero) {
    return launch(sample_kernel<decltype(zero)>, places.entry_grid(), values, places, *from);
  });
}

gla_status check_pivots(const gla_csr *t) {
  ErrorFlag flag;
  GLA_TRY(flag.arm());
  const auto start = [&](auto kernel) {
    return launch(kernel, item_grid(t->rows), *t, t->values, flag);
  };
  GLA_TRY(gla_is_complex(t->type) ? start(pivot_kernel<Complex<double>>)
                                  : start(pivot_kernel<double>));
  bool unsafe = false;
  GLA_TRY(flag.wait(&unsafe));
  return unsafe ? GLA_UNSUPPORTED : GLA_OK;
}

gla_status count_terms(int64_t *count, const gla_csr *a, const gla_csr *b) {
  Tally total = 0;
  GLA_TRY(launch_and_read(&total, count_kernel, capped_grid(item_grid(a->nnz)), *a, *b));
  *count = static_cast<int64_t>(total);
  return GLA_OK;
}

} // namespace gla::sparse
