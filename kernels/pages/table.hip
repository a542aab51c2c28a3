// SPDX-License-Identifier: GPL-3.0-or-later
// The table of page functions, and those of its entries that take pages of any size.
#include "common/sweep.hpp"
#include "common/view.hpp"
#include "dense/entries.hpp"
#include "dense/own_product.hpp"
#include "pages/entries.hpp"
#include "runtime/error_flag.hpp"

namespace gla::pages {
namespace {

__global__ void number_kernel(int64_t *numbers, int64_t count, const gla_dims own,
                              const gla_dims dims) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid())
    numbers[page] = gla_page_number(&own, &dims, page);
}

gla_status number(int64_t *numbers, int64_t count, const gla_dims *own, const gla_dims *dims) {
  return launch(number_kernel, item_grid(count), numbers, count, *own, *dims);
}

// Sweeps the pages of `to` side by side, or if it is a transposed view, those of its transpose.
template <typename T>
__global__ void __launch_bounds__(Sweep::threads)
    copy_kernel(const Dense<T> to, const Dense<T> from, const gla_page_copy copy,
                const Sweep sweep) {
  const bool turned = to.row_stride != 1;
  const int64_t length = turned ? to.cols : to.rows, lines = turned ? to.rows : to.cols;
  for (int64_t patch = blockIdx.x; patch < sweep.patches(); patch += gridDim.x) {
    const Sweep::Position corner = sweep.corner(patch);
#pragma unroll 1
    for (int item = 0; item < Sweep::per_thread; ++item) {
      const Sweep::Position at = sweep.position(corner, item);
      const int64_t page = at.col / lines, line = at.col - page * lines;
      if (at.row >= length || page >= to.pages.count)
        continue;
      const int64_t row = turned ? line : at.row, col = turned ? at.row : line;
      const int64_t source =
          copy.sources ? copy.sources[gla_page_start(copy.source_pages, page) + row] : row;
      T value{};
      if (copy.lowest <= col - row && col - row <= copy.highest)
        value = from.data ? conjugate_if(from.conjugate, from.page(page).at(source, col))
                          : convert<T>(source == col ? 1 : 0);
      to.page(page).at(row, col) = value;
    }
  }
}

gla_status copy_pages(const gla_page_copy *copy) {
  const gla_dense stored = copy->to.row_stride == 1 ? copy->to : gla_dense_transposed(copy->to);
  const Sweep sweep(stored.rows, stored.cols * stored.pages.count);
  return with_type(stored.type, [&](auto zero) {
    return launch(copy_kernel<decltype(zero)>, sweep.grid(), copy->to, copy->from, *copy, sweep);
  });
}

// One matrix gets larger tiles, or shares its sums out among blocks. That outweighs a launch for
// each page if a page has much work, or if all of them together have too few tiles to fill the
// card.
bool is_best_page_by_page(const gla_dense &c, const gla_dense &a) {
  constexpr int64_t much_work = int64_t{1} << 33, long_sum = 4096;
  const int64_t tiles = ceil_div(c.rows, GLA_TILE_ORDER) * ceil_div(c.cols, GLA_TILE_ORDER);
  return c.pages.count == 1 || c.rows * c.cols >= much_work / a.cols ||
         (tiles * c.pages.count < multiprocessor_count() && a.cols >= long_sum * c.pages.count / 8);
}

gla_status multiply_pages(const gla_dense *c, const gla_dense *a, const gla_dense *b) {
  if (product_is_small(*c, *a))
    return multiply_small(*c, *a, *b);
  if (a->pages.numbers || b->pages.numbers || !is_best_page_by_page(*c, *a))
    return own_multiply(c, a, b, GLA_ASSIGN);
  for (int64_t page = 0; page < c->pages.count; ++page) {
    const gla_dense views[] = {gla_page(*c, page), gla_page(*a, page), gla_page(*b, page)};
    GLA_TRY(gla_poll());
    GLA_TRY(multiply(&views[0], &views[1], &views[2], GLA_ASSIGN));
  }
  return GLA_OK;
}

template <typename T>
__global__ void mirror_kernel(T *entries, int64_t order, int64_t count, bool hermitian) {
  for (int64_t at = thread_in_grid(); at < count; at += threads_in_grid()) {
    const int64_t row = at % order, col = at / order % order;
    if (row < col)
      entries[at] = conjugate_if(hermitian, entries[at + (col - row) * (1 - order)]);
    else if (row == col && hermitian)
      entries[at] = convert<T>(real_part(entries[at]));
  }
}

gla_status mirror_pages(const gla_dense *a, bool hermitian) {
  const int64_t count = a->rows * a->cols * a->pages.count;
  return with_float_type(a->type, [&](auto zero) {
    return launch(mirror_kernel<decltype(zero)>, item_grid(count), a->data, a->rows, count,
                  hermitian);
  });
}

template <typename R>
__global__ void mark_kernel(R *parts, int64_t page_parts, int64_t count, const int64_t *failures,
                            double *p, const ErrorFlag flag) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid()) {
    p[page] = static_cast<double>(failures[page]);
    if (failures[page] == 0)
      continue;
    for (int64_t at = 0; at < page_parts; ++at)
      parts[page * page_parts + at] = NAN;
    if (flag.is_armed())
      flag.raise();
  }
}

gla_status mark_failures(const gla_dense *r, const int64_t *failures, double *p, bool *any) {
  ErrorFlag flag;
  if (any != nullptr)
    GLA_TRY(flag.arm());
  GLA_TRY(with_float_type(r->type, [&](auto zero) {
    using R = Real<decltype(zero)>;
    return launch(mark_kernel<R>, item_grid(r->pages.count), r->data,
                  r->rows * r->cols * (sizeof zero / sizeof(R)), r->pages.count, failures, p, flag);
  }));
  return any != nullptr ? flag.wait(any) : GLA_OK;
}

} // namespace
} // namespace gla::pages

namespace gla {

gla_pages_ops pages_ops = {
    .number = pages::number,
    .copy = pages::copy_pages,
    .multiply = pages::multiply_pages,
    .mirror = pages::mirror_pages,
    .is_small = pages::is_small,
    .solve = pages::solve,
    .cholesky = pages::cholesky,
    .mark_failures = pages::mark_failures,
    .large = &pages::large_ops,
};

} // namespace gla
