// SPDX-License-Identifier: GPL-3.0-or-later
// The steps around the dense kernels and the vendor's LU that large pages need.
#include <vector>

#include "common/view.hpp"
#include "dense/blas.hpp"
#include "dense/entries.hpp"
#include "gla/solver.h"
#include "pages/entries.hpp"
#include "pages/pivots.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla {
extern gla_solver_ops solver_ops;
} // namespace gla

namespace gla::pages {
namespace {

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
    for (int64_t at = threadIdx.x % group_size; at < a.rows; at += group_size) {
      const T entry = entries[at];
      found |= is_zero(entry) || at == diagonal ? 0 : at < diagonal ? before : after;
      ever |= is_finite(entry) ? 0 : GLA_NOT_FINITE;
    }
    set_bits(findings + page, found);
    ever |= found;
  }
  set_bits(all, ever);
}

gla_status survey_pages(const gla_dense *a, unsigned *findings, unsigned *all) {
  return with_float_type(a->type, [&](auto zero) {
    return launch_and_read(all, survey_kernel<decltype(zero)>,
                           capped_grid(item_grid(a->cols * a->pages.count * group_size)), *a,
                           findings);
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

gla_status factor_together(const gla_dense &a, int32_t *swaps) {
  GLA_TRY(blas::open_library());
  Scratch<void *> addresses;
  GLA_TRY(addresses.allocate(a.pages.count));
  GLA_TRY(launch(address_kernel, item_grid(a.pages.count), addresses.get(), a.data,
                 a.pages.stride * gla_type_size(a.type), a.pages.count));
  return blas::batched_lu(a, addresses.get(), swaps);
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

// The batched LU gives a page to one block, so a few pages of a high order are better factored in
// turn, each by the whole card.
gla_status lu(const gla_dense *factors, const gla_dense *a, const unsigned *findings, bool finite,
              int32_t *swaps, int32_t *sources) {
  const int64_t count = a->pages.count;
  constexpr int64_t order_for_one_page = 128;
  const bool few = count * order_for_one_page * order_for_one_page <= a->rows * a->rows;
  GLA_TRY(few && finite ? factor_in_turn(*factors, swaps) : factor_together(*factors, swaps));
  return with_float_type(a->type, [&](auto zero) {
    return launch(finish_lu_kernel<decltype(zero)>, item_grid(a->rows * count), *factors, *a,
                  findings, swaps, sources);
  });
}

// A group for each page.
template <typename T>
__global__ void judge_kernel(const Dense<T> u, const int32_t *swaps, const Reporter reporter) {
  const int lane = static_cast<int>(threadIdx.x) % group_size;
  for (int64_t page = thread_in_grid() / group_size; page < u.pages.count;
       page += threads_in_grid() / group_size) {
    const Pivots<T> pivots = {&u.page(page).at(0, 0), u.rows + 1, static_cast<int>(u.rows)};
    const gla_diagonal_range range =
        combine_in_group(pivots.range(lane, group_size), [](auto a, auto b) {
          return gla_diagonal_range{fmin(a.smallest, b.smallest), fmax(a.largest, b.largest)};
        });
    if (lane == 0)
      reporter.report(page, pivots, range, swaps ? swaps + page * u.rows : nullptr);
  }
}

gla_status judge(const gla_dense *u, const int32_t *swaps, gla_pivot_report report, bool *any) {
  Reporter reporter(report);
  GLA_TRY(reporter.arm());
  GLA_TRY(with_float_type(u->type, [&](auto zero) {
    return launch(judge_kernel<decltype(zero)>, item_grid(u->pages.count * group_size), *u, swaps,
                  reporter);
  }));
  return reporter.wait(any);
}

gla_dense_ops paged_dense_ops = [] {
  gla_dense_ops ops = {};
  ops.multiply = multiply;
  ops.leaf_order = leaf_order;
  ops.solve_leaf = solve_leaves;
  ops.cholesky_leaf_order = cholesky_leaf_order;
  ops.cholesky_leaf = cholesky_leaf;
  return ops;
}();

} // namespace

gla_large_page_ops large_ops = {
    .dense = &paged_dense_ops,
    .survey = survey_pages,
    .lu = lu,
    .judge = judge,
};

} // namespace gla::pages
