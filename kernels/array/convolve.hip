// SPDX-License-Identifier: GPL-3.0-or-later
// Convolution by its definition, with a thread for each entry of the result.
#include "array/array.hpp"
#include "common/view.hpp"

namespace gla::array {
namespace {

// The j for which b(j) meets an entry of a, in position `at` of the full convolution.
struct Overlap {
  int64_t begin, end;

  GLA_DEVICE Overlap(int64_t at, int64_t a_size, int64_t b_size)
      : begin(at < a_size ? 0 : at - a_size + 1), end(at < b_size ? at + 1 : b_size) {}
};

template <typename T>
__global__ void convolve_kernel(const Dense<T> out, const Dense<T> a, const Dense<T> b, int64_t top,
                                int64_t left) {
  for (int64_t entry = thread_in_grid(); entry < out.rows * out.cols; entry += threads_in_grid()) {
    const int64_t row = top + entry % out.rows;
    const int64_t col = left + entry / out.rows;
    const Overlap down(row, a.rows, b.rows);
    const Overlap across(col, a.cols, b.cols);
    T sum = {};
    for (int64_t j = across.begin; j < across.end; ++j) {
      const T *a_column = &a.at(0, col - j);
      const T *b_column = &b.at(0, j);
      for (int64_t i = down.begin; i < down.end; ++i)
        if (!is_zero(b_column[i])) // as in Octave, whose BLAS skips it even beside a NaN
          sum = multiply_add(a_column[row - i], b_column[i], sum);
    }
    static_cast<T *>(out.data)[entry] = sum;
  }
}

} // namespace

gla_status convolve(const gla_dense *out, const gla_dense *a, const gla_dense *b, int64_t row,
                    int64_t col) {
  return with_float_type(out->type, [&](auto zero) {
    return launch(convolve_kernel<decltype(zero)>, item_grid(out->rows * out->cols), *out, *a, *b,
                  row, col);
  });
}

} // namespace gla::array
