// SPDX-License-Identifier: GPL-3.0-or-later
// Putting lists in order: sort by key, then reduce each run of equal keys.
#include "common/view.hpp"
#include "runtime/launch_and_read.hpp"
#include "sparse/entries.hpp"
#include "sparse/list.hpp"
#include "vendor/primitives.hpp"

namespace gla::sparse {
namespace {

struct Findings {
  enum : unsigned { invalid = 1, unordered = 2 };
  Tally extent;
  unsigned bits;
};

__global__ void survey_kernel(Findings *findings, const double *numbers, int64_t count) {
  Tally extent = 0;
  unsigned bits = 0;
  for (int64_t k = thread_in_grid(); k < count; k += threads_in_grid()) {
    const double number = numbers[k];
    if (number >= 1 && number <= 0x1p53 && number == floor(number))
      extent = number > static_cast<double>(extent) ? static_cast<Tally>(number) : extent;
    else
      bits |= Findings::invalid;
    if (k > 0 && number <= numbers[k - 1])
      bits |= Findings::unordered;
  }
  raise_to(&findings->extent, extent);
  set_bits(&findings->bits, bits);
}

// The bits that hold any number below `count`.
int bits_for(int64_t count) {
  return count > 1 ? 64 - __builtin_clzll(count - 1) : 0;
}

// Places in the order of a CSR matrix, with equal ones in the list's order. A run is all the
// repeats of one place.
struct Runs {
  GLA_DEVICE bool begins_run(int64_t k) const { return k == 0 || keys[k] != keys[k - 1]; }
  GLA_DEVICE int64_t row(int64_t k) const { return static_cast<int64_t>(keys[k] >> col_bits); }
  GLA_DEVICE int64_t col(int64_t k) const {
    return static_cast<int64_t>(keys[k] & ((uint64_t{1} << col_bits) - 1));
  }

  uint64_t *keys;    // the row above the column
  uint64_t *origins; // where each place was in the list
  int64_t *ranks;    // the runs that begin before each place, and at the end all of them
  int64_t *starts;   // of each run, and the end of the last
  int64_t places, count;
  int col_bits;
};

__global__ void key_kernel(Runs runs, Places places) {
  for (int64_t k = thread_in_grid(); k < runs.places; k += threads_in_grid()) {
    const Places::Place place = places[k];
    runs.keys[k] =
        static_cast<uint64_t>(place.row) << runs.col_bits | static_cast<uint64_t>(place.col);
    runs.origins[k] = k;
  }
}

__global__ void order_kernel(unsigned *unordered, Runs runs) {
  unsigned found = 0;
  for (int64_t k = thread_in_grid() + 1; k < runs.places && found == 0; k += threads_in_grid())
    found = runs.keys[k] < runs.keys[k - 1];
  set_bits(unordered, found);
}

__global__ void mark_runs_kernel(Runs runs) {
  for (int64_t k = thread_in_grid(); k <= runs.places; k += threads_in_grid())
    runs.ranks[k] = k < runs.places && runs.begins_run(k);
}

__global__ void start_runs_kernel(Runs runs) {
  for (int64_t k = thread_in_grid(); k <= runs.places; k += threads_in_grid())
    if (k == runs.places || runs.begins_run(k))
      runs.starts[runs.ranks[k]] = k;
}

// The sort has four arrays. The two that it leaves free take the ranks and the starts.
gla_status find_runs(Runs *runs, Scratch<uint64_t> &memory, int64_t rows, int64_t cols,
                     const gla_places &places) {
  const int key_bits = bits_for(rows) + bits_for(cols);
  if (key_bits > 64)
    return GLA_FALL_BACK("a row and a column of this matrix take over 64 bits together");
  const int64_t count = places.rows.count;
  const int64_t stride = round_up(count + 1, 32); // keeps each array aligned
  GLA_TRY(memory.allocate(4 * stride));
  const auto array = [&](int number) { return memory.get() + number * stride; };
  *runs = {array(0), array(1), nullptr, nullptr, count, 0, bits_for(cols)};

  unsigned unordered = 0;
  GLA_TRY(launch(key_kernel, item_grid(count), *runs, places));
  GLA_TRY(launch_and_read(&unordered, order_kernel, capped_grid(item_grid(count)), *runs));
  if (unordered != 0)
    GLA_TRY(sort_pairs(runs->keys, runs->origins, array(2), array(3), count, key_bits));

  runs->ranks = reinterpret_cast<int64_t *>(array(runs->keys == array(0) ? 2 : 0));
  runs->starts = reinterpret_cast<int64_t *>(array(runs->origins == array(1) ? 3 : 1));
  GLA_TRY(launch(mark_runs_kernel, item_grid(count + 1), *runs));
  GLA_TRY(exclusive_scan(runs->ranks, runs->ranks, count + 1));
  GLA_TRY(launch(start_runs_kernel, item_grid(count + 1), *runs));
  return fetch(&runs->count, runs->ranks + count);
}

__global__ void distinct_kernel(double *distinct, double *ranks, double *lasts, Runs runs) {
  for (int64_t k = thread_in_grid(); k < runs.places; k += threads_in_grid()) {
    const int64_t rank = runs.ranks[k + 1];
    ranks[runs.origins[k]] = static_cast<double>(rank);
    if (k + 1 == runs.starts[rank]) {
      distinct[rank - 1] = static_cast<double>(runs.row(k) + 1);
      lasts[rank - 1] = static_cast<double>(runs.origins[k] + 1);
    }
  }
}

__global__ void pattern_kernel(Pattern out, Runs runs) {
  for (int64_t row = thread_in_grid(); row <= out.rows; row += threads_in_grid())
    out.offsets.set(
        row, runs.ranks[bisect(0, runs.places, [&](int64_t k) { return runs.row(k) < row; })]);
  for (int64_t run = thread_in_grid(); run < runs.count; run += threads_in_grid())
    out.indices.set(run, runs.col(runs.starts[run]));
}

template <typename T>
__global__ void order_values_kernel(T *ordered, Dense<T> values, Runs runs) {
  for (int64_t k = thread_in_grid(); k < runs.places; k += threads_in_grid())
    ordered[k] = values.at(static_cast<int64_t>(runs.origins[k]), 0);
}

// Octave's order of addition leaves a run to one thread, which loads a long one in batches.
template <typename T>
__global__ void merge_runs_kernel(T *out, const T *values, Runs runs, gla_merging merging) {
  constexpr int batch = 16;
  for (int64_t run = thread_in_grid(); run < runs.count; run += threads_in_grid()) {
    const int64_t end = runs.starts[run + 1];
    int64_t k = merging == GLA_MERGE_LAST ? end - 1 : runs.starts[run];
    T sum = values[k++];
    for (; k + batch <= end; k += batch) {
      T terms[batch];
#pragma unroll
      for (int i = 0; i < batch; ++i)
        terms[i] = values[k + i];
#pragma unroll
      for (const T &term : terms)
        sum = convert<T>(sum + term);
    }
    for (; k < end; ++k)
      sum = convert<T>(sum + values[k]);
    out[run] = sum;
  }
}

} // namespace

gla_status survey_list(gla_list_survey *survey, const gla_list *list) {
  Findings findings{};
  GLA_TRY(launch_and_read(&findings, survey_kernel, capped_grid(item_grid(list->count)),
                          list->numbers, list->count));
  *survey = {(findings.bits & Findings::invalid) == 0, (findings.bits & Findings::unordered) == 0,
             static_cast<int64_t>(findings.extent)};
  return GLA_OK;
}

gla_status sort_list(gla_list *distinct, double *ranks, double *lasts, const gla_list *list,
                     int64_t extent) {
  Scratch<uint64_t> memory;
  Runs runs{};
  GLA_TRY(find_runs(&runs, memory, extent, 1, {*list, {}, 0, false}));
  distinct->count = runs.count;
  return launch(distinct_kernel, item_grid(runs.places), distinct->numbers, ranks, lasts, runs);
}

gla_status assemble(gla_csr_maker *maker, int64_t rows, int64_t cols, const gla_places *places,
                    const gla_dense *values, gla_merging merging) {
  Scratch<uint64_t> memory;
  Runs runs{};
  gla_csr out;
  GLA_TRY(find_runs(&runs, memory, rows, cols, *places));
  GLA_TRY(maker->make(maker, &out, runs.count));
  GLA_TRY(launch(pattern_kernel, item_grid(gla_max(rows + 1, runs.count)), out, runs));
  return with_sparse_type(out.type, [&](auto zero) {
    using T = decltype(zero);
    if (runs.count == runs.places)
      return launch(order_values_kernel<T>, item_grid(runs.places), out.values, *values, runs);
    Scratch<T> ordered;
    GLA_TRY(ordered.allocate(runs.places));
    GLA_TRY(launch(order_values_kernel<T>, item_grid(runs.places), ordered.get(), *values, runs));
    return launch(merge_runs_kernel<T>, item_grid(runs.count), out.values, ordered.get(), runs,
                  merging);
  });
}

} // namespace gla::sparse
