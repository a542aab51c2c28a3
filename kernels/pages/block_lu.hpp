// SPDX-License-Identifier: GPL-3.0-or-later
// P * A = L * U for a page in each block, with a thread for each row.
//
// Rows stay where they are until the end, and a thread only keeps track of its row's position. A
// panel of columns is eliminated in registers, and then subtracted from the later columns.
#pragma once

#include "common/view.hpp"
#include "pages/pivots.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::pages {

constexpr int largest_block_lu_order = 1024;

template <typename T>
class BlockLu {
public:
  static constexpr int width = is_complex<T> ? 8 : 16; // of a panel
  static constexpr int chunk = 64; // later columns whose rows of U are shared at a time
  static constexpr int most_groups = largest_block_lu_order / group_size;

  // The largest entry wins, and among equals the first, as in LAPACK.
  struct Candidate {
    Real<T> size;
    int position;

    GLA_DEVICE static Candidate better(Candidate a, Candidate b) {
      return b.size > a.size || (b.size == a.size && b.position < a.position) ? b : a;
    }
  };

  struct alignas(16) Shared {
    T corner[width][width];             // the pivots' rows within the panel
    T u[chunk][width + 16 / sizeof(T)]; // padded against bank conflicts
    Candidate candidates[most_groups];
    int pivot_threads[width];
  };

  GLA_DEVICE BlockLu(Shared &shared, T *page, int order, int32_t *swaps)
      : shared_(shared), page_(page), swaps_(swaps), order_(order), position_(thread()) {}

  GLA_DEVICE void factor() {
    for (int first = 0; first < order_; first += width) {
      const bool is_open = first <= position_ && position_ < order_;
      T row[width];
      load(row, first, is_open);
      eliminate(row, first);
      store(row, thread(), first, is_open);
      for (int left = first + width; left < order_; left += chunk)
        update(row, first, left);
    }
    __syncthreads();
    for (int first = 0; first < order_; first += width) {
      T row[width];
      load(row, first, thread() < order_);
      __syncthreads();
      store(row, position_, first, thread() < order_);
    }
  }

private:
  static GLA_DEVICE int thread() { return static_cast<int>(threadIdx.x); }
  GLA_DEVICE T &at(int row, int col) const { return page_[row + col * order_]; }

  template <int n>
  GLA_DEVICE void load(T (&row)[n], int first, bool exists) const {
#pragma unroll
    for (int k = 0; k < n; ++k)
      row[k] = exists && first + k < order_ ? at(thread(), first + k) : T{};
  }

  template <int n>
  GLA_DEVICE void store(const T (&row)[n], int place, int first, bool exists) const {
#pragma unroll
    for (int k = 0; k < n; ++k)
      if (exists && first + k < order_)
        at(place, first + k) = row[k];
  }

  // The position of the pivot among the rows from `step` on. NaN is taken only where it stands.
  GLA_DEVICE int find_pivot(T entry, int step) const {
    const bool is_open = step <= position_ && position_ < order_;
    const Real<T> size = size_of(entry), if_nan = position_ == step ? INFINITY : -1;
    Candidate best = {!is_open ? -1 : size >= 0 ? size : if_nan, position_};
    best = combine_in_group(best, [](Candidate a, Candidate b) { return Candidate::better(a, b); });
    if (thread() % group_size == 0)
      shared_.candidates[thread() / group_size] = best;
    __syncthreads();
#pragma unroll 2
    for (int group = 0; group * group_size < order_; ++group)
      best = Candidate::better(best, shared_.candidates[group]);
    return best.position;
  }

  GLA_DEVICE void eliminate(T (&row)[width], int first) {
#pragma unroll
    for (int k = 0; k < width; ++k) {
      const int step = first + k;
      if (step >= order_)
        continue;
      const int found = find_pivot(row[k], step);
      position_ = position_ == found ? step : position_ == step ? found : position_;
      if (position_ == step) {
        swaps_[step] = found + 1;
        shared_.pivot_threads[k] = thread();
#pragma unroll
        for (int col = 0; col < width; ++col)
          shared_.corner[k][col] = row[col];
      }
      __syncthreads();
      if (const T pivot = shared_.corner[k][k]; position_ > step) {
        row[k] = is_zero(pivot) ? row[k] : row[k] / pivot;
#pragma unroll
        for (int col = k + 1; col < width; ++col) {
          row[col] = multiply_add(-row[k], shared_.corner[k][col], row[col]);
          compute_now(row[col]);
        }
      }
    }
  }

  // A thread first finds each column's entries of U, and then subtracts them in its own row.
  GLA_DEVICE void update(const T (&row)[width], int first, int left) const {
    const int cols = order_ - left < chunk ? order_ - left : chunk;
    for (int col = thread(); col < cols; col += static_cast<int>(blockDim.x)) {
      T *const u = shared_.u[col];
#pragma unroll
      for (int k = 0; k < width; ++k)
        u[k] = at(shared_.pivot_threads[k], left + col);
#pragma unroll 1
      for (int k = 1; k < width; ++k) {
        T entry = u[k];
#pragma unroll 4
        for (int earlier = 0; earlier < k; ++earlier)
          entry = multiply_add(-shared_.corner[k][earlier], u[earlier], entry);
        u[k] = entry;
      }
    }
    __syncthreads();
    constexpr int at_once = 4;
    // A large float would swallow small terms one by one. Doubles have no registers to spare.
    constexpr bool sums_apart = sizeof(Real<T>) == sizeof(float);
    const bool is_open = first + width <= position_ && position_ < order_;
#pragma unroll 1
    for (int col = 0; col < cols && is_open; col += at_once) {
      T entries[at_once], apart[at_once] = {};
      T(&sums)[at_once] = sums_apart ? apart : entries;
      load(entries, left + col, true);
#pragma unroll
      for (int k = 0; k < width; ++k)
#pragma unroll
        for (int next = 0; next < at_once; ++next) {
          sums[next] = multiply_add(-row[k], shared_.u[col + next][k], sums[next]);
          compute_now(sums[next]);
        }
#pragma unroll
      for (int next = 0; next < at_once && sums_apart; ++next)
        entries[next] = entries[next] + apart[next];
      store(entries, thread(), left + col, true);
    }
#pragma unroll 1
    for (int col = 0; col < cols && first <= position_ && position_ < first + width; ++col)
      at(thread(), left + col) = shared_.u[col][position_ - first];
    __syncthreads();
  }

  Shared &shared_;
  T *page_;
  int32_t *swaps_;
  int order_, position_;
};

template <typename T>
__global__ void __launch_bounds__(largest_block_lu_order)
    block_lu_kernel(const Dense<T> factors, int32_t *swaps) {
  __shared__ typename BlockLu<T>::Shared shared;
  const int order = static_cast<int>(factors.rows);
  for (int64_t page = blockIdx.x; page < factors.pages.count; page += gridDim.x)
    BlockLu<T>(shared, &factors.page(page).at(0, 0), order, swaps + page * order).factor();
}

} // namespace gla::pages
