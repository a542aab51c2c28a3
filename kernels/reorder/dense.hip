// SPDX-License-Identifier: GPL-3.0-or-later
// Permutation vectors and dense gathers, and the family's table.
#include "common/sweep.hpp"
#include "reorder/reorder.hpp"
#include "runtime/error_flag.hpp"

namespace gla {
namespace reorder {
namespace {

// `seen` has a bit for each position. With that many entries, all in range and none repeated, each
// must occur once.
__global__ void parse_entries(Indices<int64_t> to, const double *from, int64_t order,
                              unsigned *seen, ErrorFlag invalid) {
  for (int64_t i = thread_in_grid(); i < order; i += threads_in_grid()) {
    const double entry = from[i];
    bool valid = entry >= 1 && entry <= static_cast<double>(order) && entry == floor(entry);
    if (valid) {
      const int64_t position = static_cast<int64_t>(entry) - 1;
      const unsigned mark = 1U << (position & 31);
      to.set(i, position);
      valid = (atomicOr(seen + (position >> 5), mark) & mark) == 0;
    }
    if (!valid)
      invalid.raise();
  }
}

gla_status parse(const gla_positions *to, const double *from, bool *is_permutation) {
  Scratch<unsigned> seen;
  ErrorFlag flag;
  GLA_TRY(seen.allocate_zeros(ceil_div(to->count, 32)));
  GLA_TRY(flag.arm());
  GLA_TRY(launch(parse_entries, item_grid(to->count), *to, from, to->count, seen.get(), flag));
  bool invalid = false;
  GLA_TRY(flag.wait(&invalid));
  *is_permutation = !invalid;
  return GLA_OK;
}

__global__ void invert_entries(Indices<int64_t> to, Indices<int64_t> p, int64_t order) {
  for (int64_t i = thread_in_grid(); i < order; i += threads_in_grid())
    to.set(p[i], i);
}

gla_status invert(const gla_positions *to, const gla_positions *p) {
  return launch(invert_entries, item_grid(p->count), *to, *p, p->count);
}

__global__ void format_entries(double *to, Indices<int64_t> p, int64_t order) {
  for (int64_t i = thread_in_grid(); i < order; i += threads_in_grid())
    to[i] = static_cast<double>(p[i] + 1);
}

gla_status format(double *to, const gla_positions *p) {
  return launch(format_entries, item_grid(p->count), to, *p, p->count);
}

// Three rounds, so that all of a thread's positions, and then all its entries, load together.
template <typename T>
__global__ void __launch_bounds__(Sweep::threads)
    gather_patches(Dense<T> to, Dense<T> from, Positions<int64_t> rows, Positions<int64_t> cols,
                   Sweep sweep) {
  for (int64_t patch = blockIdx.x; patch < sweep.patches(); patch += gridDim.x) {
    const Sweep::Position corner = sweep.corner(patch);
    const auto inside = [&](Sweep::Position at) { return at.row < to.rows && at.col < to.cols; };
    const T *sources[Sweep::per_thread];
#pragma unroll
    for (int k = 0; k < Sweep::per_thread; ++k) {
      const Sweep::Position wanted = sweep.position(corner, k);
      const Sweep::Position at = inside(wanted) ? wanted : corner;
      sources[k] = &from.at(rows[at.row], cols[at.col]);
    }
    T values[Sweep::per_thread];
#pragma unroll
    for (int k = 0; k < Sweep::per_thread; ++k)
      values[k] = *sources[k];
#pragma unroll
    for (int k = 0; k < Sweep::per_thread; ++k)
      if (const Sweep::Position at = sweep.position(corner, k); inside(at))
        to.at(at.row, at.col) = values[k];
  }
}

gla_status gather(const gla_dense *to, const gla_dense *from, const gla_positions *rows,
                  const gla_positions *cols) {
  const Sweep sweep(to->rows, to->cols);
  return with_type(to->type, [&](auto zero) {
    using T = decltype(zero);
    return launch(gather_patches<T>, sweep.grid(), Dense<T>(*to), Dense<T>(*from),
                  Positions<int64_t>(*rows), Positions<int64_t>(*cols), sweep);
  });
}

gla_status sparse(const gla_csr *to, const gla_csr *from, const gla_positions *rows,
                  const gla_positions *new_cols) {
  return move_rows(*to, *from, *rows, *new_cols, new_cols->data != nullptr);
}

} // namespace
} // namespace reorder

gla_reorder_ops reorder_ops = {
    .parse = reorder::parse,
    .invert = reorder::invert,
    .format = reorder::format,
    .gather = reorder::gather,
    .sparse = reorder::sparse,
    .transpose = reorder::transpose,
    .count_nonzeros = reorder::count_nonzeros,
    .compact = reorder::compact,
};

} // namespace gla
