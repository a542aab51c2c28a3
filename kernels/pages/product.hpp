// SPDX-License-Identifier: GPL-3.0-or-later
// Products of small pages. A thread sums one quad of rows in four columns, which lie apart so that
// its neighbours read the columns next to them.
#pragma once

#include "pages/shared_pages.hpp"

namespace gla::pages {

constexpr int patch_cols = 4;

template <typename T>
struct SmallProduct {
  SharedPages<T> a, b, c;
  Divisor down, across; // the patches of a page
  int batch_size;
};

template <typename T>
GLA_DEVICE void multiply_patch(const SmallProduct<T> &job, int page, int top, int left) {
  const int last_col = static_cast<int>(job.c.view().cols) - 1;
  const int depth = static_cast<int>(job.a.view().cols);
  const T *b[patch_cols];
#pragma unroll
  for (int j = 0; j < patch_cols; ++j) {
    const int col = left + j * job.across.value();
    b[j] = job.b.column(page, col < last_col ? col : last_col);
  }
  Quad<T> sums[patch_cols] = {};
#pragma unroll 2
  for (int k = 0; k < depth; ++k) {
    const Quad<T> a = quad_at(job.a.column(page, k) + top);
#pragma unroll
    for (int j = 0; j < patch_cols; ++j)
#pragma unroll
      for (int i = 0; i < quad_rows; ++i)
        sums[j][i] = multiply_add(a[i], b[j][k], sums[j][i]);
  }
#pragma unroll
  for (int j = 0; j < patch_cols; ++j)
    if (const int col = left + j * job.across.value(); col <= last_col)
      quad_at(job.c.column(page, col) + top) = sums[j];
}

template <typename T>
__global__ void __launch_bounds__(block_threads)
    product_kernel(const SmallProduct<T> job, int64_t first_block) {
  const Batch batch(first_block + blockIdx.x, job.batch_size, job.c.view().pages.count);
  job.a.begin_load(batch);
  job.b.begin_load(batch);
  end_loads();
  const int patches = batch.count * job.down.value() * job.across.value();
  for (int patch = static_cast<int>(threadIdx.x); patch < patches;
       patch += static_cast<int>(blockDim.x)) {
    const int band = job.across.quotient(patch);
    multiply_patch(job, job.down.quotient(band), job.down.remainder(band) * quad_rows,
                   job.across.remainder(patch));
  }
  __syncthreads();
  job.c.store(batch);
}

} // namespace gla::pages
