// SPDX-License-Identifier: GPL-3.0-or-later
// Building CSR matrices from dense ones and from each other.
#include "common/view.hpp"
#include "runtime/memory.hpp"
#include "sparse/entries.hpp"
#include "sparse/pattern.hpp"
#include "vendor/primitives.hpp"

namespace gla::sparse {
namespace {

template <typename T>
__global__ void mask_kernel(T *to, Pattern a, const T *from, gla_band band) {
  a.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    to[entry] = col - row >= band.lowest && col - row <= band.highest ? from[entry] : T{};
  });
}

// A thread compresses one run of positions, counted along the rows from one into the next.
constexpr int run_length = 16;

template <typename T, typename Visit>
GLA_DEVICE void for_each_in_run(const Dense<T> &a, int64_t run, Visit visit) {
  int64_t row = run * run_length / a.cols, col = run * run_length % a.cols;
  for (int step = 0; step < run_length && row < a.rows; ++step) {
    visit(row, col, a.at(row, col));
    if (++col == a.cols) {
      col = 0;
      ++row;
    }
  }
}

template <typename T>
__global__ void count_runs_kernel(int64_t *counts, int64_t runs, Dense<T> a) {
  for (int64_t run = thread_in_grid(); run < runs; run += threads_in_grid()) {
    int count = 0;
    for_each_in_run(a, run, [&](int64_t, int64_t, T value) { count += !is_zero(value); });
    counts[run] = count;
  }
}

template <typename T>
__global__ void write_runs_kernel(Pattern out, T *values, const int64_t *starts, int64_t runs,
                                  Dense<T> a, const int64_t *diagonals) {
  if (thread_in_grid() == 0)
    out.offsets.set(out.rows, out.nnz);
  for (int64_t run = thread_in_grid(); run < runs; run += threads_in_grid()) {
    int64_t next = starts[run];
    for_each_in_run(a, run, [&](int64_t row, int64_t col, T value) {
      if (col == 0)
        out.offsets.set(row, next);
      if (!is_zero(value)) {
        out.indices.set(next, diagonals != nullptr ? row + diagonals[col] : col);
        values[next++] = value;
      }
    });
  }
}

__global__ void one_per_row_kernel(Pattern out, double *ones, Indices<int64_t> columns) {
  for (int64_t row = thread_in_grid(); row <= out.rows; row += threads_in_grid()) {
    out.offsets.set(row, row);
    if (row == out.rows)
      break;
    out.indices.set(row, ones != nullptr ? columns[row] : row);
    if (ones != nullptr)
      ones[row] = 1;
  }
}

template <typename T>
struct Entries : Pattern {
  explicit Entries(const gla_csr &a)
      : Pattern(a), values(static_cast<T *>(a.values)), conjugate(a.conjugate) {}

  GLA_INLINE T value(int64_t entry) const { return conjugate_if(conjugate, values[entry]); }

  T *values;
  bool conjugate;
};

// In a merge, an entry's place is its own plus the number of the other's entries that come first.
// So nothing is counted beforehand, and every entry can be placed by a thread of its own.

__global__ void add_offsets_kernel(Pattern out, Pattern a, Pattern b) {
  for (int64_t row = thread_in_grid(); row <= out.rows; row += threads_in_grid())
    out.offsets.set(row, a.offsets[row] + b.offsets[row]);
}

template <typename T>
__global__ void place_first_kernel(Entries<T> out, gla_merging merging, Entries<T> a,
                                   Entries<T> b) {
  a.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    const Pattern::Place other = b.find(row, col);
    T value = a.value(entry);
    if (merging == GLA_MERGE_TIMES)
      value = other.found ? value * b.value(other.entry) : T{};
    else if (other.found && merging == GLA_MERGE_LAST)
      value = b.value(other.entry);
    else if (other.found)
      value =
          merging == GLA_MERGE_PLUS ? value + b.value(other.entry) : value - b.value(other.entry);
    out.indices.set(entry + other.entry, col);
    out.values[entry + other.entry] = value;
  });
}

template <typename T>
__global__ void place_second_kernel(Entries<T> out, gla_merging merging, Pattern a, Entries<T> b) {
  b.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    const Pattern::Place other = a.find(row, col);
    const int64_t place = entry + other.entry + other.found;
    T value{};
    if (!other.found && merging != GLA_MERGE_TIMES)
      value = merging == GLA_MERGE_MINUS ? -b.value(entry) : b.value(entry);
    out.indices.set(place, col);
    out.values[place] = value;
  });
}

template <typename T>
gla_status place_entries(const gla_csr &out, gla_merging merging, const gla_csr &a,
                         const gla_csr &b) {
  GLA_TRY(launch(place_first_kernel<T>, Pattern(a).entry_grid(), out, merging, a, b));
  return launch(place_second_kernel<T>, Pattern(b).entry_grid(), out, merging, a, b);
}

} // namespace

gla_status mask(void *values, const gla_csr *a, gla_band band) {
  return with_sparse_type(a->type, [&](auto zero) {
    return launch(mask_kernel<decltype(zero)>, Pattern(*a).entry_grid(), values, *a, a->values,
                  band);
  });
}

gla_status compress(gla_csr_maker *maker, const gla_dense *a, const int64_t *diagonals) {
  // The last run is past the end, so that it starts at the total.
  const int64_t runs = ceil_div(a->rows * a->cols, run_length) + 1;
  Scratch<int64_t> starts;
  GLA_TRY(starts.allocate(runs));
  return with_sparse_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    GLA_TRY(launch(count_runs_kernel<T>, item_grid(runs), starts.get(), runs, *a));
    GLA_TRY(exclusive_scan(starts.get(), starts.get(), runs));
    int64_t nnz = 0;
    GLA_TRY(fetch(&nnz, starts.get() + runs - 1));
    gla_csr out;
    GLA_TRY(maker->make(maker, &out, nnz));
    return launch(write_runs_kernel<T>, item_grid(runs), out, out.values, starts.get(), runs, *a,
                  diagonals);
  });
}

gla_status one_per_row(const gla_csr *out, const gla_csr *columns) {
  return launch(one_per_row_kernel, item_grid(out->rows + 1), *out,
                columns != nullptr ? out->values : nullptr,
                Pattern(columns != nullptr ? *columns : *out).indices);
}

gla_status merge(const gla_csr *out, gla_merging merging, const gla_csr *a, const gla_csr *b) {
  GLA_TRY(launch(add_offsets_kernel, item_grid(out->rows + 1), *out, *a, *b));
  return gla_is_complex(out->type) ? place_entries<Complex<double>>(*out, merging, *a, *b)
                                   : place_entries<double>(*out, merging, *a, *b);
}

} // namespace gla::sparse
