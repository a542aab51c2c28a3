// SPDX-License-Identifier: GPL-3.0-or-later
// Which pages fit in shared memory, and how many of them a block takes.
#include "pages/cholesky.hpp"
#include "pages/entries.hpp"
#include "pages/product.hpp"
#include "pages/solve.hpp"
#include "runtime/tuning.hpp"

namespace gla::pages {
namespace {

constexpr int most_columns = block_threads; // a thread for each

template <typename T>
int product_bytes(const gla_dense &c, const gla_dense &a) {
  return Layout<T>(a.rows, a.cols).page_bytes() + Layout<T>(a.cols, c.cols).page_bytes() +
         Layout<T>(c.rows, c.cols).page_bytes();
}

template <typename T>
int solve_bytes(int64_t order, int64_t width) {
  return Layout<T>(order, order).page_bytes() + Layout<T>(order, width).page_bytes() +
         Layout<T>(order, 1).page_bytes() + static_cast<int>((1 + order) * sizeof(int32_t));
}

// The columns of B are cut into equal strips that fit beside A.
template <typename T>
int64_t strip_width(int64_t order, int64_t cols) {
  int64_t widest = most_columns;
  while (solve_bytes<T>(order, std::min(widest, cols)) > max_shared_bytes)
    widest /= 2;
  return cols == 0 ? 0 : ceil_div(cols, ceil_div(cols, widest));
}

} // namespace

bool product_is_small(const gla_dense &c, const gla_dense &a) {
  constexpr int64_t longest = 4096;
  int bytes = INT32_MAX;
  if (std::max({c.rows, c.cols, a.cols}) <= longest)
    (void)with_float_type(c.type, [&](auto zero) {
      bytes = product_bytes<decltype(zero)>(c, a);
      return GLA_OK;
    });
  return bytes <= max_shared_bytes;
}

gla_status multiply_small(const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  return with_float_type(c.type, [&](auto zero) {
    using T = decltype(zero);
    const auto bytes_for = [&](int pages) {
      return SharedPages<T>::to_read(a, 0).end(pages) + SharedPages<T>::to_read(b, 0).end(pages) +
             SharedPages<T>(c, c.cols, 0).end(pages);
    };
    const int size = batch_size(bytes_for(1) - bytes_for(0), c.pages.count,
                                tuning().pages.product_bytes - bytes_for(0));
    const auto left = SharedPages<T>::to_read(a, 0);
    const auto right = SharedPages<T>::to_read(b, left.end(size));
    const SharedPages<T> result(c, c.cols, right.end(size));
    return launch_all(product_kernel<T>,
                      {ceil_div(c.pages.count, size), block_threads, result.end(size)},
                      {left, right, result, Divisor(ceil_div(c.rows, quad_rows)),
                       Divisor(ceil_div(c.cols, patch_cols)), size});
  });
}

bool is_small(gla_type type, int64_t order, int64_t columns) {
  constexpr int64_t narrowest_strip = 16;
  const int64_t width = order <= tuning().pages.largest_order_in_strips
                            ? narrowest_strip
                            : std::max(columns, narrowest_strip);
  int bytes = INT32_MAX;
  if (std::max(order, width) <= most_columns)
    (void)with_float_type(type, [&](auto zero) {
      bytes = solve_bytes<decltype(zero)>(order, width);
      return GLA_OK;
    });
  return bytes <= max_shared_bytes;
}

gla_status solve(const gla_dense *x, const gla_dense *a, const gla_dense *b,
                 gla_pivot_report report, bool *any) {
  Reporter reporter(report);
  GLA_TRY(reporter.arm());
  GLA_TRY(with_float_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    const int64_t width = strip_width<T>(a->rows, x->cols);
    const int64_t strips = width == 0 ? 1 : ceil_div(x->cols, width);
    const int page_bytes = solve_bytes<T>(a->rows, width);
    const int64_t solvers =
        width + (reporter.screens() && a->rows > largest_bounded_order ? 1 : 0); // for each page
    const int64_t most = std::min(block_threads / std::max(a->rows, width),
                                  most_solve_threads / std::max<int64_t>(solvers, 1));
    const int size = strips > 1 ? 1 : batch_size(page_bytes, most, tuning().pages.solve_bytes);
    const int threads =
        std::max<int>(block_threads, static_cast<int>(round_up(size * solvers, group_size)));
    const SharedPages<T> matrix(*a, a->cols, 0);
    const SharedPages<T> given(*b, width, matrix.end(size));
    const SharedPages<T> unknowns(*x, width, matrix.end(size));
    const Layout<T> probes(a->rows, 1);
    return launch_all(
        solve_kernel<T>, {ceil_div(a->pages.count, size) * strips, threads, size * page_bytes},
        {matrix, given, unknowns, Divisor(a->rows), Divisor(std::max<int64_t>(width, 1)), strips,
         size, unknowns.end(size), probes.page_stride,
         unknowns.end(size) + size * probes.page_bytes(), reporter});
  }));
  return reporter.wait(any);
}

gla_status cholesky(const gla_dense *r, const gla_dense *a, int64_t *failures) {
  return with_float_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    const int size = batch_size(Layout<T>(a->rows, a->cols).page_bytes(), block_threads / a->rows,
                                tuning().pages.solve_bytes);
    const SharedPages<T> factor(*r, r->cols, 0);
    return launch_all(cholesky_kernel<T>,
                      {ceil_div(r->pages.count, size), block_threads, factor.end(size)},
                      {SharedPages<T>(*a, a->cols, 0), factor, Divisor(a->rows), size, failures});
  });
}

} // namespace gla::pages
