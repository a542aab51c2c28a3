// SPDX-License-Identifier: GPL-3.0-or-later
// Small pages in a block's shared memory, and their loads and stores.
//
// Sizes are known only at run time, so that one kernel serves all orders. Threads work on quads,
// four rows of a column. Columns are padded to whole quads with rows that hold anything: kernels
// compute on those too, but let nothing flow from them into a real row.
#pragma once

#include "common/divisor.hpp"
#include "common/view.hpp"
#include "platform/async_copy.hpp"
#include "runtime/launch.hpp"

namespace gla::pages {

constexpr int block_threads = 128;
constexpr int quad_rows = 4;

template <typename T>
struct alignas(16) Quad {
  GLA_DEVICE T &operator[](int row) { return entries[row]; }
  GLA_DEVICE T operator[](int row) const { return entries[row]; }

  T entries[quad_rows];
};

template <typename T>
GLA_DEVICE Quad<T> &quad_at(T *entry) {
  return *reinterpret_cast<Quad<T> *>(entry);
}

// The pages that a block works on.
struct Batch {
  GLA_DEVICE Batch(int64_t number, int size, int64_t all)
      : first(number * size), count(all - first < size ? static_cast<int>(all - first) : size) {}

  int64_t first;
  int count;
};

// Where pages lie in shared memory. Strides are odd multiples of 16 bytes, so that threads which
// read neighbouring columns or pages have no bank conflicts.
template <typename T>
struct Layout {
  Layout(int64_t rows, int64_t cols)
      : col_stride(cols > quad_rows ? odd(padded(rows)) : padded(rows)),
        page_stride(cols == 0 ? 0 : odd(col_stride * static_cast<int>(cols))) {}

  int page_bytes() const { return page_stride * int{sizeof(T)}; }

  int col_stride, page_stride;

private:
  static constexpr int grain = 16 / sizeof(T);
  static int padded(int64_t rows) { return static_cast<int>(round_up(rows, quad_rows)); }
  static int odd(int entries) { return (entries / grain | 1) * grain; }
};

// The 16 bytes that one load or store can move.
struct alignas(16) Run {
  uint32_t words[4];
};

// A batch of a view's pages, from `offset` bytes into shared memory. Or `width` columns of each,
// and then the batch is one page. Threads move them line by line, where a line is a column or row,
// whichever is contiguous.
template <typename T>
class SharedPages {
public:
  SharedPages(const gla_dense &view, int64_t width, int offset)
      : view_(view), layout_(view.rows, width), offset_(offset), by_rows_(view.row_stride != 1),
        access_(access_for(view, width)), step_(access_ == Access::runs ? run_entries : 1),
        line_(std::max<int64_t>(by_rows_ ? width : view.rows / step_, 1)),
        lines_(std::max<int64_t>(by_rows_ ? view.rows : width, 1)),
        entries_(static_cast<int>(view.rows * width)) {}

  // For an operand that is only read: a page that is repeated is held once.
  static SharedPages to_read(const gla_dense &view, int offset) {
    SharedPages pages(view, view.cols, offset);
    pages.is_repeated_ = view.pages.stride == 0;
    return pages;
  }

  int end(int pages) const { return offset_ + (is_repeated_ ? 1 : pages) * layout_.page_bytes(); }
  GLA_INLINE const Dense<T> &view() const { return view_; }

  GLA_DEVICE int col_stride() const { return layout_.col_stride; }
  GLA_DEVICE T *column(int page, int col) const {
    return reinterpret_cast<T *>(dynamic_shared<char>() + offset_) +
           ((is_repeated_ ? 0 : page) * layout_.page_stride + col * layout_.col_stride);
  }

  // Must be followed by end_loads.
  GLA_DEVICE void begin_load(Batch batch, int64_t left = 0) const {
    if (is_repeated_)
      batch.count = 1;
    if (access_ == Access::slow)
      for_each_entry(batch, left, [&](T &shared, const T &global) {
        if (is_complex<T> && view_.conjugate)
          shared = conjugate_if(true, global);
        else
          begin_async_copy(&shared, &global, true);
      });
    else
      move(batch, left,
           [](auto *shared, const auto *global) { begin_async_copy(shared, global, true); });
  }

  GLA_DEVICE void store(Batch batch, int64_t left = 0) const {
    if (access_ == Access::slow)
      for_each_entry(batch, left, [](const T &shared, T &global) { global = shared; });
    else
      move(batch, left, [](const auto *shared, auto *global) { *global = *shared; });
  }

private:
  static constexpr int run_entries = sizeof(Run) / sizeof(T);

  // The two fast kinds of access need the part of each page that is moved to be contiguous, and the
  // pages evenly spaced.
  enum class Access { slow, entries, runs };

  static Access access_for(const gla_dense &view, int64_t width) {
    constexpr int64_t farthest_page = INT32_MAX / (max_shared_bytes / 16);
    const bool by_rows = view.row_stride != 1;
    const bool in_one_piece =
        by_rows ? view.row_stride == width : width == 1 || view.col_stride == view.rows;
    if (!in_one_piece || width == 0 || view.conjugate || view.pages.numbers != nullptr ||
        view.pages.stride > farthest_page)
      return Access::slow;
    const auto starts =
        reinterpret_cast<uintptr_t>(view.data) | (view.rows | view.pages.stride) * sizeof(T);
    return !by_rows && starts % sizeof(Run) == 0 ? Access::runs : Access::entries;
  }

  template <typename Move>
  GLA_DEVICE void move(Batch batch, int64_t left, Move move_one) const {
    if (access_ == Access::runs)
      move_as<Run>(batch, left, move_one);
    else
      move_as<T>(batch, left, move_one);
  }

  // Each address is linear in the numbers of the item, its line and its page, all within the batch.
  template <typename Item, typename Move>
  GLA_DEVICE void move_as(Batch batch, int64_t left, Move move_one) const {
    constexpr int step = std::is_same_v<Item, T> ? 1 : run_entries;
    const int along = by_rows_ ? layout_.col_stride : step;
    const int across = by_rows_ ? 1 : layout_.col_stride;
    const int line_gap = across - line_.value() * along;
    const int page_gap = layout_.page_stride - lines_.value() * across;
    const int global_gap = static_cast<int>(view_.pages.stride) - entries_;
    T *const global = &view_.at(0, left) + batch.first * view_.pages.stride;
    const int64_t remaining = view_.rows * (view_.cols - left);
    const int items =
        batch.count * (remaining < entries_ ? static_cast<int>(remaining) : entries_) / step;
#pragma unroll 4
    for (int item = static_cast<int>(threadIdx.x); item < items;
         item += static_cast<int>(blockDim.x)) {
      const int line = line_.quotient(item);
      const int page = lines_.quotient(line);
      move_one(reinterpret_cast<Item *>(column(0, 0) +
                                        (item * along + line * line_gap + page * page_gap)),
               reinterpret_cast<Item *>(global + (item * step + page * global_gap)));
    }
  }

  template <typename Visit>
  GLA_DEVICE void for_each_entry(Batch batch, int64_t left, Visit visit) const {
#pragma unroll 1
    for (int entry = static_cast<int>(threadIdx.x); entry < batch.count * entries_;
         entry += static_cast<int>(blockDim.x)) {
      const int line = line_.quotient(entry);
      const int page = lines_.quotient(line);
      const int row = by_rows_ ? lines_.remainder(line) : line_.remainder(entry);
      const int col = by_rows_ ? line_.remainder(entry) : lines_.remainder(line);
      if (left + col < view_.cols)
        visit(column(page, col)[row], view_.page(batch.first + page).at(row, left + col));
    }
  }

  Dense<T> view_;
  Layout<T> layout_;
  int offset_;
  bool by_rows_, is_repeated_ = false;
  Access access_;
  int step_; // entries in an item
  Divisor line_, lines_;
  int entries_; // of a page
};

GLA_DEVICE void end_loads() {
  end_async_copies();
  __syncthreads();
}

// How many pages a block takes: no more than its threads can serve, and few enough to leave room
// for other blocks, whose loads are under way while this one computes.
inline int batch_size(int page_bytes, int64_t most, int budget) {
  return static_cast<int>(std::max<int64_t>(1, std::min<int64_t>(budget / page_bytes, most)));
}

// Starts kernel (job, first) in as many grids as it takes; a block's number is first + blockIdx.x.
template <typename Job>
gla_status launch_all(void (*kernel)(Job, int64_t), Grid grid, const Job &job) {
  for (int64_t first = 0; first < grid.blocks; first += max_blocks)
    GLA_TRY(launch(kernel, {grid.blocks - first, grid.threads, grid.shared_bytes}, job, first));
  return GLA_OK;
}

} // namespace gla::pages
