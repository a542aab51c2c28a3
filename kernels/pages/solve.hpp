// SPDX-License-Identifier: GPL-3.0-or-later
// X = A \ B for small pages. First a thread has a column of A, to look for a triangle and else to
// eliminate in. Then it has a column of B, and substitutes without waiting for any other. To
// screen a page's condition, one thread also solves with a fixed vector, the probe.
#pragma once

#include "pages/pivots.hpp"
#include "pages/shared_pages.hpp"

namespace gla::pages {

// Bits of a page's state, beside GLA_NONZERO_ABOVE and GLA_NONZERO_BELOW.
constexpr unsigned general = GLA_NONZERO_ABOVE | GLA_NONZERO_BELOW;
constexpr unsigned inverted = 4; // its pivots have been replaced by their reciprocals

// Up to this order the determinant shows nearly all pages to be far from singular, which spares the
// probe. Above it the probes have threads of their own, after those of the columns.
constexpr int largest_bounded_order = 4;
constexpr int most_solve_threads = block_threads + group_size;

template <typename T>
struct SmallSolve {
  // The state of a page, and then its swaps.
  GLA_DEVICE unsigned &state(int page) const {
    return reinterpret_cast<unsigned *>(dynamic_shared<char>() +
                                        states_offset)[page * (1 + order.value())];
  }
  GLA_DEVICE int32_t *swaps(int page) const {
    return reinterpret_cast<int32_t *>(&state(page) + 1);
  }

  // Until the probe is put there, this holds the sums of the page's columns.
  GLA_DEVICE T *probe(int page) const {
    return reinterpret_cast<T *>(dynamic_shared<char>() + probes_offset) + page * probe_stride;
  }

  SharedPages<T> a, b, x; // x overwrites b
  Divisor order, width;
  int64_t strips; // of `width` columns, each in a block that factors A for itself
  int batch_size, probes_offset, probe_stride, states_offset;
  Reporter reporter;
};

template <typename T>
GLA_DEVICE unsigned survey_column(T *column, int col, int order, Real<T> &sum) {
  unsigned findings = 0;
#pragma unroll 2
  for (int top = 0; top < order; top += quad_rows) {
    const Quad<T> quad = quad_at(column + top);
#pragma unroll
    for (int i = 0; i < quad_rows; ++i)
      if (const int row = top + i; row < order) {
        sum += size_of(quad[i]);
        if (row != col && !is_zero(quad[i]))
          findings |= row < col ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
      }
  }
  return findings;
}

template <typename T>
GLA_DEVICE void exchange(T *column, int i, int j) {
  const T moved = column[i];
  column[i] = column[j];
  column[j] = moved;
}

// P * A = L * U. All threads of the block call it, and those of a general page are `active`.
template <typename T>
GLA_DEVICE void eliminate(const SmallSolve<T> &job, int page, int col, bool active) {
  const int order = job.order.value();
  T *const mine = job.a.column(page, col);
  for (int k = 0; k < order; ++k) {
    T *const leading = job.a.column(page, k);
    int pivot_row = k;
    T pivot{};
    if (active) {
      Real<T> largest = size_of(leading[k]);
#pragma unroll 4
      for (int row = k + 1; row < order; ++row)
        if (const Real<T> size = size_of(leading[row]); size > largest) {
          largest = size;
          pivot_row = row;
        }
      pivot = leading[pivot_row];
    }
    // The leading column is shared out by rows.
    const T entry = active && col > k ? leading[col == pivot_row ? k : col] : T{};
    __syncthreads();
    if (active && col == k) {
      job.swaps(page)[k] = pivot_row + 1;
      leading[k] = pivot;
    } else if (active) {
      exchange(mine, k, pivot_row);
      if (col > k)
        leading[col] = is_zero(pivot) ? entry : entry / pivot;
    }
    __syncthreads();
    if (active && col > k) {
      const T factor = -mine[k];
#pragma unroll 2
      for (int top = (k + 1) / quad_rows * quad_rows; top < order; top += quad_rows) {
        const Quad<T> multipliers = quad_at(leading + top);
        Quad<T> quad = quad_at(mine + top);
#pragma unroll
        for (int i = 0; i < quad_rows; ++i)
          if (top + i > k)
            quad[i] = multiply_add(multipliers[i], factor, quad[i]);
        quad_at(mine + top) = quad;
      }
    }
    __syncthreads();
  }
}

// x = T \ x for one triangle of a page, a quad of unknowns at a time.
template <typename T>
struct Substitution {
  template <bool Forward, typename Divide>
  GLA_DEVICE void run(Divide divide) const {
    const int last = (order - 1) / quad_rows * quad_rows;
#pragma unroll 1
    for (int step = 0; step <= last; step += quad_rows) {
      const int top = Forward ? step : last - step;
      Quad<T> sums = quad_at(x + top);
#pragma unroll 1
      for (int done = 0; done < step; done += quad_rows) {
        const int left = Forward ? done : last - done;
        const Quad<T> known = quad_at(x + left);
#pragma unroll
        for (int j = 0; j < quad_rows; ++j)
          if (Forward || left + j < order)
            subtract(sums, entries(top, left + j), known[j], 0, quad_rows);
      }
#pragma unroll
      for (int turn = 0; turn < quad_rows; ++turn)
        if (const int j = Forward ? turn : quad_rows - 1 - turn; top + j < order) {
          const Quad<T> corner = entries(top, top + j);
          sums[j] = divide(sums[j], corner[j]);
          subtract(sums, corner, sums[j], Forward ? j + 1 : 0, Forward ? quad_rows : j);
        }
      quad_at(x + top) = sums;
    }
  }

  GLA_DEVICE Quad<T> entries(int top, int col) const {
    return quad_at(a + col * col_stride + top);
  }

  static GLA_DEVICE void subtract(Quad<T> &sums, Quad<T> column, T unknown, int first, int end) {
#pragma unroll
    for (int i = 0; i < quad_rows; ++i)
      if (first <= i && i < end)
        sums[i] = multiply_add(column[i], -unknown, sums[i]);
  }

  // The slow way, for pivots whose reciprocals would overflow or lose digits.
  GLA_DEVICE void run_with_division(bool forward) const {
#pragma unroll 1
    for (int step = 0; step < order; ++step) {
      const int k = forward ? step : order - 1 - step;
      const T unknown = x[k] = x[k] / a[k * col_stride + k];
#pragma unroll 1
      for (int row = forward ? k + 1 : 0; row < (forward ? order : k); ++row)
        x[row] = multiply_add(a[k * col_stride + row], -unknown, x[row]);
    }
  }

  T *a, *x;
  int col_stride, order;
};

template <typename T>
GLA_DEVICE void solve_column(const SmallSolve<T> &job, int page, T *x) {
  const Substitution<T> substitution = {job.a.column(page, 0), x, job.a.col_stride(),
                                        job.order.value()};
  const unsigned state = job.state(page);
  const bool is_general = (state & general) == general;
  const bool is_lower = (state & general) == GLA_NONZERO_BELOW;
  if (is_general)
    for (int k = 0; k < job.order.value(); ++k)
      exchange(x, k, job.swaps(page)[k] - 1);
  if (is_general || (is_lower && (state & inverted)))
    substitution.template run<true>(
        [&](T sum, T reciprocal) { return is_general ? sum : sum * reciprocal; });
  if (!(state & inverted))
    substitution.run_with_division(is_lower);
  else if (!is_lower)
    substitution.template run<false>([](T sum, T reciprocal) { return sum * reciprocal; });
}

// Leaves each page as a triangle or as L and U, ready for solve_column. Returns the smallest pivot
// of the `own` page, on which this thread reports, if that is in the batch.
template <typename T>
GLA_DEVICE Real<T> prepare(const SmallSolve<T> &job, Batch batch, int own, bool screens) {
  const int thread = static_cast<int>(threadIdx.x);
  const int order = job.order.value();
  const int page = job.order.quotient(thread);
  const int col = job.order.remainder(thread);
  const bool has_column = page < batch.count;
  if (has_column) {
    Real<T> sum = 0;
    if (const unsigned findings = survey_column(job.a.column(page, col), col, order, sum))
      atomicOr(&job.state(page), findings);
    if (screens)
      job.probe(page)[col] = convert<T>(sum);
  }
  __syncthreads();
  const bool is_general = has_column && job.state(page) == general;
  if (__syncthreads_or(is_general))
    eliminate(job, page, col, is_general);

  gla_diagonal_range range = {};
  if (0 <= own && own < batch.count) {
    constexpr double limit = std::is_same_v<Real<T>, float> ? 0x1p120 : 0x1p1000;
    const Pivots<T> pivots = {job.a.column(own, 0), job.a.col_stride() + 1, order};
    range = pivots.range();
    job.reporter.report_determinant(batch.first + own, pivots,
                                    job.state(own) == general ? job.swaps(own) : nullptr);
    if (range.smallest > 1 / limit && range.largest < limit)
      job.state(own) |= inverted;
  }
  __syncthreads();
  if (has_column && (job.state(page) & inverted)) {
    T &pivot = job.a.column(page, col)[col];
    pivot = convert<T>(1) / pivot;
  }
  __syncthreads();
  return static_cast<Real<T>>(range.smallest);
}

// Not finite if any column's sum is not.
template <typename T>
GLA_DEVICE Real<T> norm_of_page(const SmallSolve<T> &job, int page) {
  Real<T> norm = 0, total = 0;
#pragma unroll 4
  for (int col = 0; col < job.order.value(); ++col) {
    norm = fmax(norm, real_part(job.probe(page)[col]));
    total += real_part(job.probe(page)[col]);
  }
  return is_finite(total) ? norm : total;
}

// No cofactor exceeds norm^(n-1), so the condition number is at most n * norm^n / abs (det).
template <typename T>
GLA_DEVICE bool is_safe_by_determinant(const SmallSolve<T> &job, int page, Real<T> norm) {
  using R = Real<T>;
  if (job.order.value() > largest_bounded_order || !(job.state(page) & inverted))
    return false;
  auto bound = static_cast<R>(largest_bounded_order);
  for (int k = 0; k < job.order.value(); ++k)
    bound *= norm * size_of(job.a.column(page, k)[k]);
  return bound <
         static_cast<R>(1 / gla_epsilon(std::is_same_v<R, float> ? GLA_SINGLE : GLA_DOUBLE));
}

template <typename T>
__global__ void __launch_bounds__(most_solve_threads)
    solve_kernel(const SmallSolve<T> job, int64_t first_block) {
  const int thread = static_cast<int>(threadIdx.x);
  const int order = job.order.value();
  const int64_t block = first_block + blockIdx.x;
  const int64_t batch_number = job.strips == 1 ? block : block / job.strips;
  const Batch batch(batch_number, job.batch_size, job.a.view().pages.count);
  const int64_t left = (block - batch_number * job.strips) * job.width.value();
  const bool b_is_identity = job.b.view().data == nullptr;
  job.a.begin_load(batch);
  if (!b_is_identity)
    job.b.begin_load(batch, left);
  if (thread < batch.count)
    job.state(thread) = 0;
  end_loads();

  const bool screens = job.reporter.screens() && left == 0;
  const bool probes_apart = screens && order > largest_bounded_order;
  const int own = probes_apart ? thread - batch.count * job.width.value() : thread;
  const Real<T> smallest_pivot = prepare(job, batch, own, screens);
  const bool reports = screens && 0 <= own && own < batch.count;
  const Real<T> norm = reports ? norm_of_page(job, own) : 0;
  const bool needs_probe = reports && !is_safe_by_determinant(job, own, norm);
  const int col = job.width.remainder(thread);
  bool has_column = job.width.quotient(thread) < batch.count && left + col < job.x.view().cols;
  bool has_probe = needs_probe;
  // One loop for both, so that the substitution's code stands once.
#pragma unroll 1
  while (has_column || has_probe) {
    const int page = has_column ? job.width.quotient(thread) : own;
    T *const x = has_column ? job.x.column(page, col) : job.probe(page);
    if (!has_column)
#pragma unroll 4
      for (int row = 0; row < order; ++row)
        x[row] = convert<T>(gla_probe_entry(row));
    else if (b_is_identity)
      for (int row = 0; row < order; ++row)
        x[row] = convert<T>(row == left + col ? 1 : 0);
    solve_column(job, page, x);
    has_probe &= has_column;
    has_column = false;
  }
  if (reports) {
    Real<T> probed_norm = 0;
#pragma unroll 4
    for (int row = 0; row < order && needs_probe; ++row)
      probed_norm += size_of(job.probe(own)[row]);
    job.reporter.report_condition(batch.first + own, norm, probed_norm, smallest_pivot);
  }
  __syncthreads();
  job.x.store(batch, left);
}

} // namespace gla::pages
