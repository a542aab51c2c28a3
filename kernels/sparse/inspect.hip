// SPDX-License-Identifier: GPL-3.0-or-later
// Reading entries and facts from CSR matrices.
#include "common/view.hpp"
#include "gla/dense.h"
#include "runtime/memory.hpp"
#include "sparse/entries.hpp"
#include "sparse/pattern.hpp"

namespace gla::sparse {
namespace {

__global__ void locate_kernel(unsigned *findings, Pattern a) {
  bool below = false, above = false;
  for (int64_t row = thread_in_grid(); row < a.rows; row += threads_in_grid()) {
    const int64_t first = a.offsets[row], end = a.offsets[row + 1];
    below |= first < end && a.indices[first] < row;
    above |= first < end && a.indices[end - 1] > row;
  }
  below = __syncthreads_or(below);
  above = __syncthreads_or(above);
  if (threadIdx.x == 0)
    atomicOr(findings,
             (below ? unsigned{GLA_NONZERO_BELOW} : 0) | (above ? unsigned{GLA_NONZERO_ABOVE} : 0));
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
__global__ void pivot_kernel(unsigned *unsafe, Pattern t, const T *values) {
  constexpr double largest = is_complex<T> ? 1e150 : 1e300;
  bool found_one = false;
  for (int64_t row = thread_in_grid(); row < t.rows; row += threads_in_grid()) {
    const Pattern::Place place = t.find(row, row);
    const double size = place.found ? modulus(values[place.entry]) : 0;
    found_one |= size < 1 / largest || size > largest;
  }
  if (__syncthreads_or(found_one) && threadIdx.x == 0)
    atomicOr(unsafe, 1U);
}

__global__ void count_kernel(unsigned long long *total, Pattern a, Pattern b) {
  unsigned long long count = 0;
  for (int64_t entry = thread_in_grid(); entry < a.nnz; entry += threads_in_grid())
    count += b.offsets[a.indices[entry] + 1] - b.offsets[a.indices[entry]];
  for (int mask = group_size / 2; mask > 0; mask /= 2)
    count += shuffle_xor(count, mask);
  if (threadIdx.x % group_size == 0)
    atomicAdd(total, count);
}

// Runs a kernel that gathers one value about `count` items, on few blocks to keep atomics rare.
template <typename T, typename... Parameters, typename... Arguments>
gla_status ask(T *answer, void (*kernel)(T *, Parameters...), int64_t count,
               Arguments... arguments) {
  Grid grid = item_grid(count);
  grid.blocks = std::min<int64_t>(grid.blocks, 8 * int64_t{multiprocessor_count()});
  Scratch<T> gathered;
  GLA_TRY(gathered.allocate_zeros(1));
  GLA_TRY(launch(kernel, grid, gathered.get(), arguments...));
  return fetch(answer, gathered.get());
}

} // namespace

gla_status locate(const gla_csr *a, unsigned *findings) {
  return ask(findings, locate_kernel, a->rows, Pattern(*a));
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
  unsigned unsafe = 0;
  GLA_TRY(gla_is_complex(t->type)
              ? ask(&unsafe, pivot_kernel<Complex<double>>, t->rows, Pattern(*t), t->values)
              : ask(&unsafe, pivot_kernel<double>, t->rows, Pattern(*t), t->values));
  return unsafe != 0 ? GLA_UNSUPPORTED : GLA_OK;
}

gla_status count_terms(int64_t *count, const gla_csr *a, const gla_csr *b) {
  unsigned long long total = 0;
  GLA_TRY(ask(&total, count_kernel, a->nnz, Pattern(*a), Pattern(*b)));
  *count = static_cast<int64_t>(total);
  return GLA_OK;
}

} // namespace gla::sparse
