// SPDX-License-Identifier: GPL-3.0-or-later
// The LU factors of large pages: each in a block, or one after another by the vendor's solver.
#include <limits>
#include <vector>

#include "common/view.hpp"
#include "gla/condition.h"
#include "pages/block_lu.hpp"
#include "pages/entries.hpp"
#include "runtime/error_flag.hpp"
#include "runtime/launch_and_read.hpp"
#include "runtime/tuning.hpp"
#include "solver/solver.hpp"
#include "vendor/solver.hpp"

namespace gla::pages {
namespace {

// A thread for each row. Lower triangles have been pivoted in too, and are factored again as
// (A / D) * D.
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
      for (int k = row; k >= 0; --k) { // later steps leave this row alone
        const int other = swaps[page * order + k] - 1;
        source = source == k ? other : source == other ? k : source;
      }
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
    size += size_of(factor) * x.size;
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

template <typename T>
gla_status factor_in_blocks(const gla_dense &a, int32_t *swaps) {
  const auto threads = static_cast<int>(round_up(a.rows, group_size));
  const int64_t most = blocks_per_launch(a.rows * a.rows * a.rows / 3);
  for (int64_t first = 0, count = 0; first < a.pages.count; first += count) {
    gla_dense part = a;
    part.data = gla_page(a, first).data;
    part.pages.count = count = std::min(most, a.pages.count - first);
    GLA_TRY(launch(block_lu_kernel<T>, {count, threads}, part, swaps + first * a.rows));
  }
  return GLA_OK;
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

// A few pages of a high order are better factored in turn, each by the whole card.
gla_status lu(const gla_dense *factors, const gla_dense *a, const unsigned *findings, bool finite,
              int32_t *swaps, int32_t *sources) {
  const int64_t count = a->pages.count;
  const int64_t order_for_one_page = tuning().pages.lu_order_for_one_page;
  const bool few = count * order_for_one_page * order_for_one_page <= a->rows * a->rows;
  const bool in_turn = a->rows > largest_block_lu_order || (few && finite);
  if (in_turn && !finite)
    return GLA_FALL_BACK("a page of order over %d holds Inf or NaN", largest_block_lu_order);
  return with_float_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    GLA_TRY(in_turn ? factor_in_turn(*factors, swaps) : factor_in_blocks<T>(*factors, swaps));
    GLA_TRY(launch(finish_lu_kernel<T>, item_grid(a->rows * count), *factors, *a, findings, swaps,
                   sources));
    if constexpr (solver::lu_may_race)
      return in_turn ? check_lu<T>(*factors, *a, findings, sources) : GLA_OK;
    return GLA_OK;
  });
}

} // namespace gla::pages
