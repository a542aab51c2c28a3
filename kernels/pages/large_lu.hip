// SPDX-License-Identifier: GPL-3.0-or-later
// The LU factors of large pages, by the vendor's libraries.
#include <limits>
#include <vector>

#include "common/view.hpp"
#include "dense/blas.hpp"
#include "gla/condition.h"
#include "pages/entries.hpp"
#include "runtime/error_flag.hpp"
#include "runtime/launch_and_read.hpp"
#include "runtime/tuning.hpp"
#include "solver/solver.hpp"
#include "vendor/solver.hpp"

namespace gla::pages {
namespace {

__global__ void address_kernel(void **addresses, char *first, int64_t page_bytes, int64_t count) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid())
    addresses[page] = first + page * page_bytes;
}

// A thread for each row. The library has pivoted in lower triangles too, and those are factored
// again as (A / D) * D. Its row swaps for a page with NaN may be out of range.
template <typename T>
__global__ void finish_lu_kernel(const Dense<T> factors, const Dense<T> a, const unsigned *findings,
                                 int32_t *swaps, int32_t *sources) {
  const int order = static_cast<int>(a.rows);
  for (int64_t item = thread_in_grid(); item < order * a.pages.count; item += threads_in_grid()) {
    const int64_t page = item / order;
    const int row = static_cast<int>(item - page * order);
    int source = row;
    if (findings[page] == GLA_NONZERO_BELOW) {
      const Dense<T> lower = a.page(page);
      swaps[item] = row + 1;
#pragma unroll 1
      for (int col = 0; col < order; ++col) {
        const T entry = lower.at(row, col), pivot = lower.at(col, col);
        factors.page(page).at(row, col) = col < row && !is_zero(pivot) ? entry / pivot : entry;
      }
    } else {
      for (int k = order - 1; k >= 0; --k)
        if (const int other = swaps[page * order + k] - 1; 0 <= other && other < order)
          source = source == k ? other : source == other ? k : source;
    }
    sources[item] = source;
  }
}

// An entry of a product with the probe, and the sum of the moduli of its terms.
template <typename T>
struct Probed {
  T sum;
  Real<T> size;

  GLA_DEVICE void add(T factor, Probed x) {
    sum = multiply_add(factor, x.sum, sum);
    size += (fabs(real_part(factor)) + fabs(imag_part(factor))) * x.size;
  }
};

// A thread for each row. The first launch sets upper = U * z for the probe z, and the second, with
// an armed flag, compares L * upper with P * A * z. Inf and NaN pass.
template <typename T>
__global__ void check_lu_kernel(const Dense<T> factors, const Dense<T> a, const unsigned *findings,
                                const int32_t *sources, Probed<T> *upper, const ErrorFlag failure) {
  using Limits = std::numeric_limits<Real<T>>;
  const int order = static_cast<int>(a.rows);
  const auto probe = [](int col) { return Probed<T>{convert<T>(gla_probe_entry(col)), 2}; };
  for (int64_t item = thread_in_grid(); item < order * a.pages.count; item += threads_in_grid()) {
    const int64_t page = item / order;
    const int row = static_cast<int>(item - page * order);
    const Dense<T> lu = factors.page(page);
    Probed<T> x = {};
    if (!failure.is_armed()) {
      for (int col = row; col < order; ++col)
        x.add(lu.at(row, col), probe(col));
      upper[item] = x;
    } else if (findings[page] != GLA_NONZERO_BELOW) {
      x = upper[item];
      for (int col = 0; col < row; ++col)
        x.add(lu.at(row, col), upper[page * order + col]);
      for (int col = 0; col < order; ++col)
        x.add(-a.page(page)(sources[item], col), probe(col));
      if (modulus(x.sum) > 4 * order * (Limits::epsilon() * x.size + Limits::min()))
        failure.raise();
    }
  }
}

template <typename T>
gla_status check_lu(const gla_dense &factors, const gla_dense &a, const unsigned *findings,
                    const int32_t *sources) {
  const int64_t rows = a.rows * a.pages.count;
  Scratch<Probed<T>> upper;
  ErrorFlag flag;
  bool has_failed = false;
  GLA_TRY(upper.allocate(rows));
  GLA_TRY(flag.arm());
  for (const ErrorFlag &given : {ErrorFlag(), flag})
    GLA_TRY(launch(check_lu_kernel<T>, item_grid(rows), factors, a, findings, sources, upper.get(),
                   given));
  GLA_TRY(flag.wait(&has_failed));
  return has_failed ? GLA_FALL_BACK("the library's LU factors failed a check") : GLA_OK;
}

// A group for each column. Before LU it divides the column by a power of two near its size, if that
// is far from 1. After it, it multiplies the part in U back.
template <typename R>
__global__ void scale_columns_kernel(const Dense<Complex<R>> a, int *exponents, bool after) {
  constexpr int harmless = 16;
  const int lane = static_cast<int>(threadIdx.x) % group_size;
  for (int64_t line = thread_in_grid() / group_size; line < a.cols * a.pages.count;
       line += threads_in_grid() / group_size) {
    Complex<R> *const column = static_cast<Complex<R> *>(a.data) + line * a.rows;
    int exponent = 0;
    if (after) {
      exponent = exponents[line];
    } else {
      R largest = 0;
      for (int64_t row = lane; row < a.rows; row += group_size)
        largest = fmax(largest, fmax(fabs(column[row].re), fabs(column[row].im)));
      largest = combine_in_group(largest, [](R x, R y) { return fmax(x, y); });
      if (is_finite(largest))
        (void)frexp(largest, &exponent);
      if (lane == 0)
        exponents[line] = exponent;
    }
    const int power = after ? exponent : -exponent;
    if (power < -harmless || power > harmless)
      for (int64_t row = lane; row < (after ? line % a.cols + 1 : a.rows); row += group_size)
        column[row] = {ldexp(column[row].re, power), ldexp(column[row].im, power)};
  }
}

gla_status scale_columns(const gla_dense &a, int *exponents, bool after) {
  if (!gla_is_complex(a.type))
    return GLA_OK;
  const Grid grid = item_grid(a.cols * a.pages.count * group_size);
  return gla_is_single(a.type) ? launch(scale_columns_kernel<float>, grid, a, exponents, after)
                               : launch(scale_columns_kernel<double>, grid, a, exponents, after);
}

// cuBLAS squares complex entries, which may underflow.
gla_status factor_together(const gla_dense &a, int32_t *swaps) {
  GLA_TRY(blas::open_library());
  Scratch<int> exponents;
  Scratch<void *> addresses;
  GLA_TRY(exponents.allocate(a.cols * a.pages.count));
  GLA_TRY(addresses.allocate(a.pages.count));
  GLA_TRY(launch(address_kernel, item_grid(a.pages.count), addresses.get(), a.data,
                 a.pages.stride * gla_type_size(a.type), a.pages.count));
  GLA_TRY(scale_columns(a, exponents.get(), false));
  GLA_TRY(blas::batched_lu(a, addresses.get(), swaps));
  return scale_columns(a, exponents.get(), true);
}

gla_status factor_in_turn(const gla_dense &a, int32_t *swaps) {
  std::vector<int64_t> all_swaps(a.pages.count * a.rows);
  for (int64_t page = 0; page < a.pages.count; ++page) {
    const gla_dense one = gla_page(a, page);
    bool singular = false;
    GLA_TRY(gla_poll());
    GLA_TRY(solver_ops.open(a.rows, a.cols));
    GLA_TRY(solver_ops.lu(&one, &all_swaps[page * a.rows], &singular));
  }
  return memory_ops.upload_narrowed(swaps, all_swaps.data(), a.pages.count * a.rows);
}

} // namespace

// The batched LU gives a page to one block, so a few pages of a high order are better factored in
// turn, each by the whole card.
gla_status lu(const gla_dense *factors, const gla_dense *a, const unsigned *findings, bool finite,
              int32_t *swaps, int32_t *sources) {
  const int64_t count = a->pages.count;
  const int64_t order_for_one_page = tuning().pages.lu_order_for_one_page;
  const bool few = count * order_for_one_page * order_for_one_page <= a->rows * a->rows;
  GLA_TRY(few && finite ? factor_in_turn(*factors, swaps) : factor_together(*factors, swaps));
  return with_float_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    GLA_TRY(launch(finish_lu_kernel<T>, item_grid(a->rows * count), *factors, *a, findings, swaps,
                   sources));
    if constexpr (solver::lu_may_race)
      return check_lu<T>(*factors, *a, findings, sources);
    return GLA_OK;
  });
}

} // namespace gla::pages
