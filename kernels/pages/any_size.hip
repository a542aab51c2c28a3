// SPDX-License-Identifier: GPL-3.0-or-later
// Numbering, copying, multiplying and marking pages of any size.
#include "common/sweep.hpp"
#include "common/view.hpp"
#include "dense/entries.hpp"
#include "pages/entries.hpp"
#include "runtime/error_flag.hpp"
#include "runtime/launch_and_read.hpp"
#include "runtime/tuning.hpp"

namespace gla::pages {
namespace {

__global__ void number_kernel(int64_t *numbers, int64_t count, const gla_dims own,
                              const gla_dims dims) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid())
    numbers[page] = gla_page_number(&own, &dims, page);
}

template <typename T>
GLA_DEVICE T copied_entry(const gla_page_copy &copy, const Dense<T> &from, int64_t page,
                          int64_t row, int64_t col) {
  if (col - row < copy.lowest || col - row > copy.highest)
    return T{};
  const int64_t source =
      copy.sources ? copy.sources[gla_page_start(copy.source_pages, page) + row] : row;
  return from.data ? conjugate_if(from.conjugate, from.page(page).at(source, col))
                   : convert<T>(source == col ? 1 : 0);
}

// Sweeps the pages of the result side by side as they are stored, which is by rows if `turned`.
template <typename T>
__global__ void __launch_bounds__(Sweep::threads)
    copy_kernel(const Dense<T> stored, bool by_rows, const Dense<T> from, const gla_page_copy copy,
                const Sweep sweep) {
  constexpr int loads_in_flight = 4;
  const auto exists = [&](Sweep::Position at) {
    return at.row < stored.rows && at.col < stored.cols * stored.pages.count;
  };
  for (int64_t patch = blockIdx.x; patch < sweep.patches(); patch += gridDim.x) {
    const Sweep::Position corner = sweep.corner(patch);
#pragma unroll 1
    for (int first = 0; first < Sweep::per_thread; first += loads_in_flight) {
      T values[loads_in_flight] = {};
#pragma unroll
      for (int item = 0; item < loads_in_flight; ++item)
        if (const Sweep::Position at = sweep.position(corner, first + item); exists(at)) {
          const int64_t page = at.col / stored.cols, line = at.col - page * stored.cols;
          values[item] =
              copied_entry(copy, from, page, by_rows ? line : at.row, by_rows ? at.row : line);
        }
#pragma unroll
      for (int item = 0; item < loads_in_flight; ++item)
        if (const Sweep::Position at = sweep.position(corner, first + item); exists(at))
          static_cast<T *>(stored.data)[at.row + at.col * stored.rows] = values[item];
    }
  }
}

// One matrix gets larger tiles, or splits k among blocks. That outweighs a launch for
// each page if a page has much work, or if all of them together have too few tiles to fill the
// card.
bool is_best_page_by_page(const gla_dense &c, const gla_dense &a) {
  const auto &limits = tuning().pages;
  const int64_t tiles = ceil_div(c.rows, GLA_TILE_ORDER) * ceil_div(c.cols, GLA_TILE_ORDER);
  return c.pages.count == 1 || c.rows * c.cols >= limits.least_terms_alone / a.cols ||
         (tiles * c.pages.count < multiprocessor_count() &&
          a.cols >= limits.least_depth_per_page * c.pages.count);
}

gla_status multiply_large(const gla_dense *c, const gla_dense *a, const gla_dense *b) {
  if (a->pages.numbers || b->pages.numbers || !is_best_page_by_page(*c, *a))
    return multiply(c, a, b, GLA_ASSIGN);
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

// A thread looks at a page, and its whole group fills one that has failed.
template <typename R>
__global__ void mark_kernel(R *parts, int64_t page_parts, int64_t count, const int64_t *failures,
                            double *p, const ErrorFlag flag) {
  const int lane = static_cast<int>(threadIdx.x) % group_size;
  for (int64_t first = thread_in_grid() - lane; first < count; first += threads_in_grid()) {
    const int64_t failure = first + lane < count ? failures[first + lane] : 0;
    if (first + lane < count)
      p[first + lane] = static_cast<double>(failure);
    const unsigned failed = sum_in_group(failure != 0 ? 1U << lane : 0);
    if (failed != 0 && lane == 0 && flag.is_armed())
      flag.raise();
    for (int page = 0; page < group_size && failed >> page != 0; ++page)
      if (failed >> page & 1)
        for (int64_t at = lane; at < page_parts; at += group_size)
          parts[(first + page) * page_parts + at] = NAN;
  }
}

} // namespace

gla_status number(int64_t *numbers, int64_t count, const gla_dims *own, const gla_dims *dims) {
  return launch(number_kernel, item_grid(count), numbers, count, *own, *dims);
}

gla_status copy_pages(const gla_page_copy *copy) {
  const bool by_rows = copy->to.row_stride != 1;
  const gla_dense stored = by_rows ? gla_dense_transposed(copy->to) : copy->to;
  const Sweep sweep(stored.rows, stored.cols * stored.pages.count);
  return with_type(stored.type, [&](auto zero) {
    return launch(copy_kernel<decltype(zero)>, sweep.grid(), stored, by_rows, copy->from, *copy,
                  sweep);
  });
}

gla_status multiply_pages(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                          bool symmetric) {
  const bool small = product_is_small(*c, *a);
  GLA_TRY(small ? multiply_small(*c, *a, *b) : multiply_large(c, a, b));
  if (!symmetric || (small && !gla_is_complex(c->type))) // its two triangles are rounded alike
    return GLA_OK;
  const int64_t count = c->rows * c->cols * c->pages.count;
  return with_float_type(c->type, [&](auto zero) {
    return launch(mirror_kernel<decltype(zero)>, item_grid(count), c->data, c->rows, count,
                  a->conjugate != b->conjugate);
  });
}

gla_status mark_failures(const gla_dense *r, const int64_t *failures, double *p, bool *any) {
  ErrorFlag flag;
  if (any != nullptr)
    GLA_TRY(flag.arm());
  GLA_TRY(with_float_type(r->type, [&](auto zero) {
    using R = Real<decltype(zero)>;
    return launch(mark_kernel<R>, item_grid(r->pages.count), r->data,
                  r->rows * r->cols * (is_complex<decltype(zero)> ? 2 : 1), r->pages.count,
                  failures, p, flag);
  }));
  return any != nullptr ? flag.wait(any) : GLA_OK;
}

} // namespace gla::pages
