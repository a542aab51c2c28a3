// SPDX-License-Identifier: GPL-3.0-or-later
// The steps of matrix functions that are not products or solves: weighted sums, the diagonal's
// part in a squaring, and the leaves of Sylvester's equation.
#include "common/view.hpp"
#include "matfun/entries.hpp"
#include "runtime/launch.hpp"

namespace gla::matfun {
namespace {

template <typename T>
__global__ void combine_kernel(T *sum, const Dense<T> terms, const gla_weights weights) {
  for (int64_t i = thread_in_grid(); i < terms.rows; i += threads_in_grid()) {
    T total{};
#pragma unroll
    for (int k = GLA_MOST_TERMS - 1; k >= 0; --k) {
      if (k < terms.cols)
        total = total + scaled(terms.at(i, k), static_cast<Real<T>>(weights.of_term[k]));
    }
    sum[i] = total;
  }
}

template <typename T>
__global__ void begin_square_kernel(const Dense<T> partial, T *next_d, const Dense<T> n,
                                    const T *d) {
  const int64_t bands = ceil_div(n.rows, blockDim.x);
  for (int64_t job = blockIdx.x; job < bands * n.cols; job += gridDim.x) {
    const int64_t col = job / bands;
    const int64_t row = job % bands * blockDim.x + threadIdx.x;
    if (row >= n.rows)
      continue;
    const Real<T> ones = real_part(d[row]) + real_part(d[col]);
    T entry = ones == 0 ? T{} : scaled(n.at(row, col), ones); // N may have overflowed
    if (row == col) {
      next_d[row] = modulus(n.at(row, row)) < Real<T>(0.25) ? d[row] : T{};
      entry = entry + (next_d[row] - d[row]);
    }
    partial.at(row, col) = entry;
  }
}

template <typename T>
GLA_DEVICE T divisor(T sum, double least) {
  return modulus(sum) <= least ? convert<T>(least) : sum;
}

template <typename T>
__global__ void diagonal_sylvester_kernel(const Dense<T> a, const Dense<T> b, const Dense<T> c,
                                          double least) {
  for (int64_t k = thread_in_grid(); k < c.rows * c.cols; k += threads_in_grid()) {
    const int64_t row = k % c.rows, col = k / c.rows;
    c.at(row, col) = c.at(row, col) / divisor(a(row, row) + b(col, col), least);
  }
}

// One thread for each entry. Counted from the corner that is solved first, entry (i, j) needs those
// before it in its row and column, so step s solves all those with i + j = s.
constexpr int side = GLA_SYLVESTER_LEAF_ORDER;

template <typename T>
__global__ void __launch_bounds__(side *side)
    triangular_sylvester_kernel(const Dense<T> a, const Dense<T> b, const Dense<T> c,
                                double least) {
  __shared__ T solved[2][side]; // by j; two, so that a step needs one barrier
  const auto row = [&](int i) { return a.shape == GLA_UPPER ? c.rows - 1 - i : i; };
  const auto col = [&](int j) { return b.shape == GLA_LOWER ? c.cols - 1 - j : j; };
  const int i = static_cast<int>(threadIdx.x % c.rows);
  const int j = static_cast<int>(threadIdx.x / c.rows);
  const T pivot = divisor(a(row(i), row(i)) + b(col(j), col(j)), least);
  T x = c.at(row(i), col(j));

  for (int step = 0; step < c.rows + c.cols - 1; ++step) {
    T *const latest = solved[step % 2];
    if (i + j == step)
      c.at(row(i), col(j)) = latest[j] = x / pivot;
    __syncthreads();
    if (i + j > step && j <= step)
      x = multiply_add(-a(row(i), row(step - j)), latest[j], x);
    if (i + j > step && i <= step)
      x = multiply_add(-b(col(step - i), col(j)), latest[step - i], x);
  }
}

} // namespace

gla_status combine(const gla_dense *sum, const gla_dense *terms, const gla_weights *weights) {
  return with_float_type(terms->type, [&](auto zero) {
    return launch(combine_kernel<decltype(zero)>, item_grid(terms->rows), sum->data, *terms,
                  *weights);
  });
}

gla_status begin_square(const gla_dense *partial, void *next_d, const gla_dense *n, const void *d) {
  Grid grid = item_grid(n->rows);
  grid.blocks *= n->cols;
  return with_float_type(n->type, [&](auto zero) {
    return launch(begin_square_kernel<decltype(zero)>, grid, *partial, next_d, *n, d);
  });
}

gla_status sylvester_leaf(const gla_dense *a, const gla_dense *b, const gla_dense *c,
                          double least) {
  const int64_t entries = c->rows * c->cols;
  return with_float_type(c->type, [&](auto zero) {
    using T = decltype(zero);
    return a->shape == GLA_DIAGONAL && b->shape == GLA_DIAGONAL
               ? launch(diagonal_sylvester_kernel<T>, item_grid(entries), *a, *b, *c, least)
               : launch(triangular_sylvester_kernel<T>, {1, static_cast<int>(entries)}, *a, *b, *c,
                        least);
  });
}

} // namespace gla::matfun
