// SPDX-License-Identifier: GPL-3.0-or-later
// Convolution by its definition, with a thread for each entry of the result.
#include <numeric>

#include "array/array.hpp"

namespace gla::array {
namespace {

// The j for which b(j) meets an entry of a, in position `at` of the full convolution.
struct Overlap {
  int64_t begin, end;

  GLA_DEVICE Overlap(int64_t at, int64_t a_size, int64_t b_size)
      : begin(at < a_size ? 0 : at - a_size + 1), end(at < b_size ? at + 1 : b_size) {}
};

// The page of `a` that a page of `b` meets in a page of the result, or -1.
GLA_DEVICE int64_t page_met(const gla_convolution &job, int64_t out_page, int64_t b_page) {
  int64_t page = 0, stride = 1;
  for (int d = 2; d < job.out_dims.rank; ++d) {
    const int64_t at = job.first[d] + out_page % job.out_dims.size[d] - b_page % job.b_dims.size[d];
    if (at < 0 || at >= job.a_dims.size[d])
      return -1;
    page += at * stride;
    stride *= job.a_dims.size[d];
    out_page /= job.out_dims.size[d];
    b_page /= job.b_dims.size[d];
  }
  return page;
}

template <typename T>
__global__ void convolve_kernel(const gla_convolution job, int64_t entries, int64_t b_pages) {
  const int64_t *const a_size = job.a_dims.size, *const b_size = job.b_dims.size;
  for (int64_t entry = thread_in_grid(); entry < entries; entry += threads_in_grid()) {
    const int64_t column = entry / job.out_dims.size[0];
    const int64_t page = job.out_dims.rank == 2 ? 0 : column / job.out_dims.size[1];
    const int64_t row = job.first[0] + entry - column * job.out_dims.size[0];
    const int64_t col = job.first[1] + column - page * job.out_dims.size[1];
    const Overlap down(row, a_size[0], b_size[0]);
    const Overlap across(col, a_size[1], b_size[1]);
    T sum = {};
    for (int64_t b_page = 0; b_page < b_pages; ++b_page) {
      const int64_t a_page = page_met(job, page, b_page);
      for (int64_t j = across.begin; j < across.end && a_page >= 0; ++j) {
        const T *a_column =
            static_cast<const T *>(job.a) + (a_page * a_size[1] + col - j) * a_size[0];
        const T *b_column = static_cast<const T *>(job.b) + (b_page * b_size[1] + j) * b_size[0];
        for (int64_t i = down.begin; i < down.end; ++i)
          if (!is_zero(b_column[i])) // as in Octave, whose BLAS skips it even beside a NaN
            sum = multiply_add(a_column[row - i], b_column[i], sum);
      }
    }
    static_cast<T *>(job.out)[entry] = sum;
  }
}

int64_t product_from(const gla_dims &dims, int first) {
  return std::accumulate(dims.size + first, dims.size + dims.rank, int64_t{1}, std::multiplies<>());
}

} // namespace

gla_status convolve(const gla_convolution *convolution) {
  const int64_t entries = product_from(convolution->out_dims, 0);
  return with_float_type(convolution->type, [&](auto zero) {
    return launch(convolve_kernel<decltype(zero)>, item_grid(entries), *convolution, entries,
                  product_from(convolution->b_dims, 2));
  });
}

} // namespace gla::array
