// SPDX-License-Identifier: GPL-3.0-or-later
// The steps around the dense kernels that large pages need.
#include "common/view.hpp"
#include "dense/entries.hpp"
#include "pages/entries.hpp"
#include "pages/pivots.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::pages {
namespace {

// A group takes a line of a page at a time.
template <typename T>
__global__ void survey_kernel(unsigned *all, const Dense<T> a, unsigned *findings, Tally *norms) {
  const bool by_rows = a.row_stride != 1;
  const unsigned before = by_rows ? GLA_NONZERO_BELOW : GLA_NONZERO_ABOVE;
  const unsigned after = by_rows ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
  unsigned ever = 0;
  for (int64_t line = thread_in_grid() / group_size; line < a.cols * a.pages.count;
       line += threads_in_grid() / group_size) {
    const int64_t page = line / a.cols, diagonal = line - page * a.cols;
    const T *const entries = static_cast<const T *>(a.data) + line * a.rows;
    unsigned found = 0;
    Real<T> sum = 0;
#pragma unroll 4
    for (int64_t at = threadIdx.x % group_size; at < a.rows; at += group_size) {
      const T entry = entries[at];
      found |= is_zero(entry) || at == diagonal ? 0 : at < diagonal ? before : after;
      ever |= is_finite(entry) ? 0 : GLA_NOT_FINITE;
      sum += size_of(entry);
    }
    sum = sum_in_group(sum);
    if (threadIdx.x % group_size == 0) {
      atomicMax(norms + page, bits_of(sum));
      ever |= size_of(entries[diagonal]) > Real<T>(0.6) * sum ? 0 : GLA_NOT_DOMINANT;
    }
    if (findings != nullptr)
      set_bits(findings + page, found);
    ever |= found;
  }
  set_bits(all, ever);
}

gla_status survey_pages(const gla_dense *a, unsigned *findings, double *norms, unsigned *all) {
  return with_float_type(a->type, [&](auto zero) {
    return launch_and_read(all, survey_kernel<decltype(zero)>,
                           capped_grid(item_grid(a->cols * a->pages.count * group_size)), *a,
                           findings, reinterpret_cast<Tally *>(norms));
  });
}

// A group for each page.
template <typename T>
__global__ void report_pivots_kernel(const Dense<T> u, const int32_t *swaps, const double *norms,
                                     const T *probed, const Reporter reporter) {
  const int lane = static_cast<int>(threadIdx.x) % group_size;
  for (int64_t page = thread_in_grid() / group_size; page < u.pages.count;
       page += threads_in_grid() / group_size) {
    const Pivots<T> pivots = {&u.page(page).at(0, 0), u.rows + 1, static_cast<int>(u.rows)};
    if (lane == 0)
      reporter.report_determinant(page, pivots, swaps ? swaps + page * u.rows : nullptr);
    if (!reporter.screens())
      continue;
    const double smallest = combine_in_group(pivots.range(lane, group_size).smallest,
                                             [](double a, double b) { return fmin(a, b); });
    Real<T> sum = 0;
    for (int64_t row = lane; probed != nullptr && row < u.rows; row += group_size)
      sum += size_of(probed[page * u.rows + row]);
    sum = sum_in_group(sum);
    if (lane == 0)
      reporter.report_condition<Real<T>>(page, norms[page], sum, smallest);
  }
}

gla_status judge(const gla_dense *u, const int32_t *swaps, const double *norms, const void *probed,
                 gla_pivot_report report, bool *any) {
  Reporter reporter(report);
  GLA_TRY(reporter.arm());
  GLA_TRY(with_float_type(u->type, [&](auto zero) {
    return launch(report_pivots_kernel<decltype(zero)>, item_grid(u->pages.count * group_size), *u,
                  swaps, norms, probed, reporter);
  }));
  return reporter.wait(any);
}

gla_dense_ops paged_dense_ops = [] {
  gla_dense_ops ops = {};
  ops.multiply = multiply;
  ops.leaf_order = leaf_order;
  ops.solve_leaf = solve_leaf;
  ops.cholesky_leaf_order = cholesky_leaf_order;
  ops.cholesky_leaf = cholesky_leaf;
  return ops;
}();

} // namespace

gla_status norms(const gla_dense *a, double *norms) {
  unsigned all = 0;
  return survey_pages(a, nullptr, norms, &all);
}

gla_large_page_ops large_ops = {
    .dense = &paged_dense_ops,
    .survey = survey_pages,
    .lu = lu,
    .judge = judge,
};

} // namespace gla::pages
