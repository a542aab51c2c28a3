// SPDX-License-Identifier: GPL-3.0-or-later
// rocSPARSE pads the rows of A, and cuSPARSE its last row, with zeros in column 0, which multiply
// X's first row. This mends the columns of A * X in which that made NaN, without the host having to
// wait and look.
#include "common/view.hpp"
#include "sparse/entries.hpp"
#include "sparse/pattern.hpp"

namespace gla::sparse {
namespace {

constexpr int threads = 256;

// Each column has `shares` blocks, which leave after one load unless it starts with Inf or NaN.
template <typename T>
__global__ void __launch_bounds__(threads)
    mend_kernel(const Dense<T> y, Pattern a, const T *values, const Dense<T> x, int64_t shares) {
  for (int64_t job = blockIdx.x; job < x.cols * shares; job += gridDim.x) {
    const int64_t col = job / shares;
    if (is_finite(x.at(0, col)))
      continue;
    for (int64_t row = job % shares * threads + threadIdx.x; row < a.rows;
         row += shares * threads) {
      T sum{};
      for (int64_t entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry)
        sum = multiply_add(values[entry], x.at(a.indices[entry], col), sum);
      y.at(row, col) = sum;
    }
  }
}

} // namespace

gla_status mend_padded_product(const gla_dense *y, const gla_csr *a, const gla_dense *x) {
  const int64_t shares = std::min<int64_t>(ceil_div(a->rows, threads), multiprocessor_count());
  const auto start = [&](auto kernel) {
    return launch(kernel, {x->cols * shares, threads}, *y, *a, a->values, *x, shares);
  };
  return gla_is_complex(a->type) ? start(mend_kernel<Complex<double>>) : start(mend_kernel<double>);
}

} // namespace gla::sparse
