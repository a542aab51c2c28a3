// SPDX-License-Identifier: GPL-3.0-or-later
// The table of page functions, and the steps around the dense kernels that large pages need.
#include "common/sweep.hpp"
#include "common/view.hpp"
#include "dense/blas.hpp"
#include "dense/entries.hpp"
#include "dense/own_product.hpp"
#include "pages/entries.hpp"
#include "pages/pivots.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::pages {
namespace {

__global__ void number_kernel(int64_t *numbers, int64_t count, const gla_dims own, const gla_dims dims) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid())
    numbers[page] = gla_page_number(&own, &dims, page);
}

gla_status number(int64_t *numbers, int64_t count, const gla_dims *own, const gla_dims *dims) {
  return launch(number_kernel, item_grid(count), numbers, count, *own, *dims);
}

// Sweeps the pages of `to` side by side, or if it is a transposed view, those of its transpose.
template <typename T>
__global__ void __launch_bounds__(Sweep::threads)
    copy_kernel(const Dense<T> to, const Dense<T> from, const gla_page_copy copy, const Sweep sweep) {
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
      const int64_t source = copy.sources ? copy.sources[gla_page_start(copy.source_pages, page) + row] : row;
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

// One matrix gets larger tiles, or shares its sums out among blocks. That outweighs a launch for each
// page if a page has much work, or if all of them together have too few tiles to fill the card.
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
    return launch(mirror_kernel<decltype(zero)>, item_grid(count), a->data, a->rows, count, hermitian);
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

// A chain's blocks must all be in one grid, and a tile has at least half the order.
gla_status solve_leaves(const gla_dense *t, const gla_dense *x) {
  const int64_t most = max_blocks / ceil_div(t->rows, GLA_TILE_ORDER / 2);
  for (int64_t first = 0; first < x->pages.count; first += most) {
    const auto part = [&](gla_dense a) {
      if (a.pages.numbers != nullptr)
        a.pages.numbers += first;
      else
        a.data = gla_page(a, first).data;
      a.pages.count = std::min(most, a.pages.count - first);
      return a;
    };
    const gla_dense views[] = {part(*t), part(*x)};
    GLA_TRY(solve_leaf(&views[0], &views[1]));
  }
  return GLA_OK;
}

// A group takes a line of a page at a time.
template <typename T>
__global__ void survey_kernel(unsigned *all, const Dense<T> a, unsigned *findings) {
  const bool turned = a.row_stride != 1;
  const unsigned before = turned ? GLA_NONZERO_BELOW : GLA_NONZERO_ABOVE;
  const unsigned after = turned ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
  unsigned ever = 0;
  for (int64_t line = thread_in_grid() / group_size; line < a.cols * a.pages.count;
       line += threads_in_grid() / group_size) {
    const int64_t page = line / a.cols, diagonal = line - page * a.cols;
    const T *const entries = static_cast<const T *>(a.data) + line * a.rows;
    unsigned found = 0;
#pragma unroll 4
    for (int64_t at = threadIdx.x % group_size; at < a.rows; at += group_size)
      found |= is_zero(entries[at]) || at == diagonal ? 0 : at < diagonal ? before : after;
    set_bits(findings + page, found);
    ever |= found;
  }
  set_bits(all, ever);
}

gla_status survey_pages(const gla_dense *a, unsigned *findings, unsigned *all) {
  return with_float_type(a->type, [&](auto zero) {
    return launch_and_read(all, survey_kernel<decltype(zero)>,
                           capped_grid(item_grid(a->cols * a->pages.count * group_size)), *a, findings);
  });
}

__global__ void address_kernel(void **addresses, char *first, int64_t page_bytes, int64_t count) {
  for (int64_t page = thread_in_grid(); page < count; page += threads_in_grid())
    addresses[page] = first + page * page_bytes;
}

// A thread for each row. The library has pivoted in lower triangles too, and those are factored
// again as (A / D) * D. What it made of a page with NaN is not trusted to be in range.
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

gla_status lu(const gla_dense *factors, const gla_dense *a, const unsigned *findings, int32_t *swaps,
              int32_t *sources) {
  const int64_t count = a->pages.count;
  GLA_TRY(blas::open_library());
  Scratch<void *> addresses;
  GLA_TRY(addresses.allocate(count));
  GLA_TRY(launch(address_kernel, item_grid(count), addresses.get(), factors->data,
                 factors->pages.stride * gla_type_size(a->type), count));
  GLA_TRY(blas::batched_lu(*factors, addresses.get(), swaps));
  return with_float_type(a->type, [&](auto zero) {
    return launch(finish_lu_kernel<decltype(zero)>, item_grid(a->rows * count), *factors, *a,
                  findings, swaps, sources);
  });
}

template <typename T>
__global__ void judge_kernel(const Dense<T> u, const int32_t *swaps, const Reporter reporter) {
  for (int64_t page = thread_in_grid(); page < u.pages.count; page += threads_in_grid()) {
    const Pivots<T> pivots = {&u.page(page).at(0, 0), u.rows + 1, static_cast<int>(u.rows)};
    reporter.report(page, pivots, pivots.range(), swaps ? swaps + page * u.rows : nullptr);
  }
}

gla_status judge(const gla_dense *u, const int32_t *swaps, gla_pivot_report report, bool *any) {
  Reporter reporter(report);
  GLA_TRY(reporter.arm());
  GLA_TRY(with_float_type(u->type, [&](auto zero) {
    return launch(judge_kernel<decltype(zero)>, {ceil_div(u->pages.count, group_size), group_size}, *u, swaps, reporter);
  }));
  return reporter.wait(any);
}

gla_dense_ops paged_dense_ops = [] {
  gla_dense_ops ops = {};
  ops.multiply = own_multiply;
  ops.leaf_order = leaf_order;
  ops.solve_leaf = solve_leaves;
  ops.cholesky_leaf = cholesky_leaf;
  return ops;
}();

gla_large_page_ops large_ops = {
    .dense = &paged_dense_ops,
    .survey = survey_pages,
    .lu = lu,
    .judge = judge,
};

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
