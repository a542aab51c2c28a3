// SPDX-License-Identifier: GPL-3.0-or-later
// Cutting the block at listed rows and columns out of a matrix, and pasting such blocks into one.
// Each is count, scan, fill, and no row's order changes.
#include "runtime/memory.hpp"
#include "runtime/tuning.hpp"
#include "sparse/entries.hpp"
#include "sparse/list.hpp"
#include "vendor/primitives.hpp"

namespace gla::sparse {
namespace {

// Work space for counts that add up to at most `total`, in as few bits as that allows.
class Counts {
public:
  gla_status allocate(int64_t count, int64_t total) {
    count_ = count;
    type_ = total < INT32_MAX ? GLA_INDEX32 : GLA_INDEX64;
    return memory_.allocate(count * gla_index_size(type_));
  }

  gla_status clear() const {
    return memory_ops.clear(memory_.get(), count_ * gla_index_size(type_));
  }
  Indices<int64_t> get() const { return {memory_.get(), type_}; }

  gla_status scan() const {
    return with_index_type(type_, [&](auto index) {
      auto *counts = reinterpret_cast<decltype(index) *>(memory_.get());
      return exclusive_scan(counts, counts, count_);
    });
  }

  gla_status fetch_last(int64_t *last) const {
    return with_index_type(type_, [&](auto index) {
      GLA_TRY(fetch(&index, reinterpret_cast<decltype(index) *>(memory_.get()) + count_ - 1));
      *last = index;
      return GLA_OK;
    });
  }

private:
  Scratch<char> memory_;
  int64_t count_ = 0;
  gla_index_type type_ = GLA_INDEX32;
};

// An ascending list, with a table of its inverse unless that would be much longer.
struct Inverse {
  GLA_DEVICE int64_t operator[](int64_t position) const {
    return table.data != nullptr ? table[position] - 1 : list.find(position);
  }

  List list;
  Indices<int64_t> table;
};

__global__ void invert_kernel(Inverse inverse) {
  for (int64_t k = thread_in_grid(); k < inverse.list.count; k += threads_in_grid())
    inverse.table.set(inverse.list[k], k + 1);
}

gla_status tabulate(Inverse *inverse, Counts &table, int64_t extent) {
  if (inverse->list.is_contiguous() ||
      extent / tuning().sparse.most_table_per_column > inverse->list.count)
    return GLA_OK;
  GLA_TRY(table.allocate(extent, inverse->list.count));
  GLA_TRY(table.clear());
  inverse->table = table.get();
  return launch(invert_kernel, item_grid(inverse->list.count), *inverse);
}

// The candidates are the entries of the listed rows from the first listed column to the last.
struct Selection {
  GLA_DEVICE int64_t source(int64_t candidate, int64_t row) const {
    return sources[row] + candidate - candidates.offsets[row];
  }
  GLA_DEVICE int64_t place(int64_t candidate) const {
    return places.data != nullptr ? places[candidate] : candidate;
  }

  Pattern from;
  Inverse cols;
  Rows candidates;
  Indices<int64_t> sources; // of each row's first candidate
  Indices<int64_t> places;  // of the candidates in the result, unless all are kept
};

__global__ void count_candidates_kernel(Selection s, List rows, int64_t width) {
  const int64_t first = s.cols.list[0], end = s.cols.list[s.cols.list.count - 1] + 1;
  if (thread_in_grid() == 0)
    s.candidates.offsets.set(rows.count, 0);
  for (int64_t k = thread_in_grid(); k < rows.count; k += threads_in_grid()) {
    const int64_t row = rows[k];
    const int64_t begin = first == 0 ? s.from.offsets[row] : s.from.find(row, first).entry;
    const int64_t stop = end == width ? s.from.offsets[row + 1] : s.from.find(row, end).entry;
    s.sources.set(k, begin);
    s.candidates.offsets.set(k, stop - begin);
  }
}

__global__ void mark_candidates_kernel(Selection s) {
  if (thread_in_grid() == 0)
    s.places.set(s.candidates.nnz, 0);
  s.candidates.for_each([&](int64_t candidate, int64_t row) {
    s.places.set(candidate, s.cols[s.from.indices[s.source(candidate, row)]] >= 0);
  });
}

__global__ void select_offsets_kernel(Pattern out, Selection s) {
  for (int64_t row = thread_in_grid(); row <= out.rows; row += threads_in_grid())
    out.offsets.set(row, s.place(s.candidates.offsets[row]));
}

template <typename T>
__global__ void select_entries_kernel(Pattern out, T *values, Selection s, const T *from) {
  s.candidates.for_each([&](int64_t candidate, int64_t row) {
    const int64_t source = s.source(candidate, row), place = s.place(candidate);
    const T value = from[source];
    if (const int64_t col = s.cols[s.from.indices[source]]; col >= 0) {
      out.indices.set(place, col);
      values[place] = value;
    }
  });
}

template <typename T>
__global__ void erase_kernel(T *values, Pattern a, const T *from, List rows, List cols) {
  a.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    values[entry] = rows.find(row) >= 0 && cols.find(col) >= 0 ? T{} : from[entry];
  });
}

__global__ void add_lengths_kernel(Indices<int64_t> totals, Rows block, List rows) {
  for (int64_t k = thread_in_grid(); k < block.rows; k += threads_in_grid())
    totals.set(rows[k], totals[rows[k]] + block.offsets[k + 1] - block.offsets[k]);
}

__global__ void copy_offsets_kernel(Rows out, Indices<int64_t> offsets) {
  for (int64_t row = thread_in_grid(); row <= out.rows; row += threads_in_grid())
    out.offsets.set(row, offsets[row]);
}

template <typename T>
__global__ void paste_kernel(Pattern out, T *values, Indices<int64_t> ends, Pattern block,
                             const T *from, List rows, List cols) {
  block.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    const int64_t place = ends[rows[row]] + entry - block.offsets[row];
    out.indices.set(place, cols[col]);
    values[place] = from[entry];
  });
}

} // namespace

gla_status select(gla_csr_maker *maker, const gla_csr *a, const gla_list *rows,
                  const gla_list *cols) {
  const Indices<int64_t> none(nullptr, GLA_INDEX32);
  int64_t most = 0; // if every listed row were as long as a row can be
  if (__builtin_mul_overflow(rows->count, gla_min(a->nnz, a->cols), &most))
    return GLA_FALL_BACK("the result could have over 2^63 entries; select fewer rows at a time");
  Counts sources, offsets, table, places;
  GLA_TRY(sources.allocate(rows->count, a->nnz));
  GLA_TRY(offsets.allocate(rows->count + 1, most));
  Selection s{
      Pattern(*a), {List(*cols), none}, {offsets.get(), rows->count, 0}, sources.get(), none};
  GLA_TRY(launch(count_candidates_kernel, item_grid(rows->count), s, *rows, a->cols));
  GLA_TRY(offsets.scan());
  GLA_TRY(tabulate(&s.cols, table, a->cols));
  GLA_TRY(offsets.fetch_last(&s.candidates.nnz));

  int64_t kept = s.candidates.nnz;
  if (kept > 0 && !s.cols.list.is_contiguous()) {
    GLA_TRY(places.allocate(kept + 1, kept));
    s.places = places.get();
    GLA_TRY(launch(mark_candidates_kernel, s.candidates.entry_grid(), s));
    GLA_TRY(places.scan());
    GLA_TRY(places.fetch_last(&kept));
  }
  gla_csr out;
  GLA_TRY(maker->make(maker, &out, kept));
  GLA_TRY(launch(select_offsets_kernel, item_grid(out.rows + 1), out, s));
  return with_sparse_type(a->type, [&](auto zero) {
    return launch(select_entries_kernel<decltype(zero)>, s.candidates.entry_grid(), out, out.values,
                  s, a->values);
  });
}

gla_status erase(void *values, const gla_block *block) {
  const gla_csr &a = block->entries;
  return with_sparse_type(a.type, [&](auto zero) {
    return launch(erase_kernel<decltype(zero)>, Pattern(a).entry_grid(), values, a, a.values,
                  block->rows, block->cols);
  });
}

gla_status paste(const gla_csr *out, const gla_block *blocks, int count) {
  Counts ends; // of what each row has so far
  GLA_TRY(ends.allocate(out->rows + 1, out->nnz));
  GLA_TRY(ends.clear());
  const auto add_lengths = [&](const gla_block &block) {
    return launch(add_lengths_kernel, item_grid(block.entries.rows), ends.get(),
                  Pattern(block.entries), block.rows);
  };
  for (int k = 0; k < count; ++k)
    GLA_TRY(add_lengths(blocks[k]));
  GLA_TRY(ends.scan());
  GLA_TRY(launch(copy_offsets_kernel, item_grid(out->rows + 1), Pattern(*out), ends.get()));

  for (int k = 0; k < count; ++k) {
    const gla_csr &a = blocks[k].entries;
    GLA_TRY(with_sparse_type(out->type, [&](auto zero) {
      return launch(paste_kernel<decltype(zero)>, Pattern(a).entry_grid(), *out, out->values,
                    ends.get(), a, a.values, blocks[k].rows, blocks[k].cols);
    }));
    if (k + 1 < count)
      GLA_TRY(add_lengths(blocks[k]));
  }
  return GLA_OK;
}

} // namespace gla::sparse
