// SPDX-License-Identifier: GPL-3.0-or-later
// R' * R = A for small pages. A thread has a column, and all finish one quad of rows at a time:
//
//   S = A(rows, :) - R(above, rows)' * R(above, :),   R(rows, :) = chol (S(:, rows))' \ S
#pragma once

#include "pages/shared_pages.hpp"

namespace gla::pages {

template <typename T>
struct SmallCholesky {
  SharedPages<T> a, r; // in the same shared memory
  Divisor order;
  int batch_size;
  int64_t *failures;
};

// Each thread factors the corner for itself, as four more columns beside its own.
template <typename T>
GLA_DEVICE int finish_quad(Quad<T> &mine, Quad<T> (&corner)[quad_rows], int top, int col) {
  int failure = 0;
#pragma unroll
  for (int k = 0; k < quad_rows; ++k) {
    if (top + k > col) {
      mine[k] = T{};
      continue;
    }
    const Real<T> pivot = real_part(corner[k][k]);
    if (failure == 0 && !(pivot > 0))
      failure = top + k + 1;
    const Real<T> root = sqrt(pivot);
    const Real<T> reciprocal = 1 / root;
    mine[k] = top + k == col ? convert<T>(root) : scaled(mine[k], reciprocal);
#pragma unroll
    for (int j = k + 1; j < quad_rows; ++j)
      corner[j][k] = scaled(corner[j][k], reciprocal);
#pragma unroll
    for (int i = k + 1; i < quad_rows; ++i) {
      const T factor = -conjugate_if(true, corner[i][k]);
      mine[i] = multiply_add(factor, mine[k], mine[i]);
#pragma unroll
      for (int j = i; j < quad_rows; ++j)
        corner[j][i] = multiply_add(factor, corner[j][k], corner[j][i]);
    }
  }
  return failure;
}

template <typename T>
__global__ void __launch_bounds__(block_threads)
    cholesky_kernel(const SmallCholesky<T> job, int64_t first_block) {
  const Batch batch(first_block + blockIdx.x, job.batch_size, job.r.view().pages.count);
  job.a.begin_load(batch);
  end_loads();

  const int order = job.order.value();
  const int page = job.order.quotient(static_cast<int>(threadIdx.x));
  const int col = job.order.remainder(static_cast<int>(threadIdx.x));
  T *const mine = job.r.column(page, col);
  int failure = 0;
  for (int top = 0; top < order; top += quad_rows) {
    const bool active = page < batch.count && col >= top;
    const auto corner_column = [&](int j) {
      return job.r.column(page, top + j < order ? top + j : top);
    };
    Quad<T> sums = {};
    if (active) {
      sums = quad_at(mine + top);
#pragma unroll 1
      for (int above = 0; above < top; above += quad_rows) {
        const Quad<T> right = quad_at(mine + above);
#pragma unroll
        for (int i = 0; i < quad_rows; ++i) {
          const Quad<T> left = quad_at(corner_column(i) + above);
#pragma unroll
          for (int k = 0; k < quad_rows; ++k)
            sums[i] = multiply_add(-conjugate_if(true, left[k]), right[k], sums[i]);
        }
      }
      quad_at(mine + top) = sums;
    }
    __syncthreads();
    if (active) {
      Quad<T> corner[quad_rows];
#pragma unroll
      for (int j = 0; j < quad_rows; ++j)
        corner[j] = quad_at(corner_column(j) + top);
      const int failure_here = finish_quad(sums, corner, top, col);
      failure = failure != 0 ? failure : failure_here;
    }
    __syncthreads();
    if (page < batch.count)
      quad_at(mine + top) = sums;
    __syncthreads();
  }
  if (page < batch.count && col == order - 1)
    job.failures[batch.first + page] = failure;
  job.r.store(batch);
}

} // namespace gla::pages
