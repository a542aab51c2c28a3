// SPDX-License-Identifier: GPL-3.0-or-later
// Sorting the rows that are too long to be sorted while they are copied.
#pragma once

#include <memory>
#include <new>

#include "reorder/reorder.hpp"
#include "vendor/primitives.hpp"

namespace gla::reorder {

// Sorts `items` with a bitonic network whose comparisons all point the same way, so that the
// places beyond `length` can be left out as if they held the largest values.
GLA_DEVICE void sort_in_block(uint64_t *items, int length) {
  for (int half = 1; half < length; half *= 2) {
    for (int distance = half; distance > 0; distance /= 2) {
      const int partner_bits = distance == half ? 2 * half - 1 : distance;
      for (int pair = threadIdx.x;; pair += blockDim.x) {
        const int low = pair + (pair & -distance);
        const int high = low ^ partner_bits;
        if (low >= length)
          break;
        if (high >= length)
          continue;
        const uint64_t first = items[low];
        const uint64_t second = items[high];
        if (first > second) {
          items[low] = second;
          items[high] = first;
        }
      }
      __syncthreads();
    }
  }
}

// A block for each row. An item is a column above its entry's place in the row: columns fit 48
// bits, because an array that long was needed to number them.
template <typename T, typename Index>
__global__ void sort_rows_in_blocks(Move<T, Index> move, const Index *rows, int64_t count) {
  constexpr int place_bits = 16;
  uint64_t *items = dynamic_shared<uint64_t>();
  for (int64_t number = blockIdx.x; number < count; number += gridDim.x) {
    const Index row = rows[number];
    const Index source = move.sources[row];
    const Index begin = move.to.offsets[row];
    const int length = static_cast<int>(move.length(row));
    for (int k = threadIdx.x; k < length; k += blockDim.x)
      items[k] = static_cast<uint64_t>(move.new_col(source + k)) << place_bits | k;
    __syncthreads();
    sort_in_block(items, length);
    for (int k = threadIdx.x; k < length; k += blockDim.x)
      move.put(begin + k, static_cast<Index>(items[k] >> place_bits),
               source + static_cast<uint16_t>(items[k]));
    __syncthreads();
  }
}

// Long rows that the library sorts together, keyed by their number in the batch and their column.
template <typename Index>
struct Batch {
  const Index *rows;
  const Index *offsets; // of the rows laid end to end, not necessarily from 0
  int64_t count, entries;
  int col_bits;
};

template <typename T, typename Index, typename Key>
__global__ void list_batch(Key *keys, Key *sources, Move<T, Index> move, Batch<Index> batch) {
  for (int64_t k = thread_in_grid(); k < batch.entries; k += threads_in_grid()) {
    const Index entry = batch.offsets[0] + static_cast<Index>(k);
    const Index number = find_row(batch.offsets, entry, static_cast<Index>(batch.count));
    const Index source = move.sources[batch.rows[number]] + (entry - batch.offsets[number]);
    keys[k] = static_cast<Key>(number) << batch.col_bits | static_cast<Key>(move.new_col(source));
    sources[k] = static_cast<Key>(source);
  }
}

template <typename T, typename Index, typename Key>
__global__ void place_batch(Move<T, Index> move, Batch<Index> batch, const Key *keys,
                            const Key *sources) {
  for (int64_t k = thread_in_grid(); k < batch.entries; k += threads_in_grid()) {
    const Key number = keys[k] >> batch.col_bits;
    const Index in_row = batch.offsets[0] + static_cast<Index>(k) - batch.offsets[number];
    move.put(move.to.offsets[batch.rows[number]] + in_row,
             static_cast<Index>(keys[k] - (number << batch.col_bits)),
             static_cast<Index>(sources[k]));
  }
}

template <typename T, typename Index>
__global__ void list_lengths(Index *lengths, Move<T, Index> move, const Index *rows,
                             int64_t count) {
  for (int64_t number = thread_in_grid(); number <= count; number += threads_in_grid())
    lengths[number] = number < count ? move.length(rows[number]) : 0;
}

// The bits that hold any number below `count`.
inline int bits_for(int64_t count) {
  int bits = 0;
  while ((count - 1) >> bits > 0)
    ++bits;
  return bits;
}

template <typename T, typename Index>
gla_status sort_batch(const Move<T, Index> &move, const Batch<Index> &batch) {
  using Key = std::make_unsigned_t<Index>;
  const int64_t stride = round_up(batch.entries, 64); // keeps each array aligned
  Scratch<Key> memory;
  GLA_TRY(memory.allocate(4 * stride));
  Key *keys = memory.get();
  Key *sources = keys + stride;
  GLA_TRY(launch(list_batch<T, Index, Key>, item_grid(batch.entries), keys, sources, move, batch));
  GLA_TRY(sort_pairs(keys, sources, keys + 2 * stride, keys + 3 * stride, batch.entries,
                     batch.col_bits + bits_for(batch.count)));
  return launch(place_batch<T, Index, Key>, item_grid(batch.entries), move, batch, keys, sources);
}

// A bit for each column, and the number of bits that are set before each word.
template <typename Index>
struct Bitmap {
  unsigned *words;
  Index *counts;
  int64_t length;
};

template <typename T, typename Index>
__global__ void mark_cols(Bitmap<Index> bitmap, Move<T, Index> move, const Index *row) {
  for (int64_t k = thread_in_grid(); k < move.length(*row); k += threads_in_grid()) {
    const Index col = move.new_col(move.sources[*row] + static_cast<Index>(k));
    atomicOr(bitmap.words + (col >> 5), 1U << (col & 31));
  }
}

template <typename Index>
__global__ void count_marks(Bitmap<Index> bitmap) {
  for (int64_t word = thread_in_grid(); word < bitmap.length; word += threads_in_grid())
    bitmap.counts[word] = __popc(bitmap.words[word]);
}

template <typename T, typename Index>
__global__ void place_by_marks(Move<T, Index> move, const Index *row, Bitmap<Index> bitmap) {
  for (int64_t k = thread_in_grid(); k < move.length(*row); k += threads_in_grid()) {
    const Index source = move.sources[*row] + static_cast<Index>(k);
    const Index col = move.new_col(source);
    const int in_word = __popc(bitmap.words[col >> 5] & ((1U << (col & 31)) - 1));
    move.put(move.to.offsets[*row] + bitmap.counts[col >> 5] + in_word, col, source);
  }
}

// For a row that is much of the matrix, as a sparse vector's is: an entry's place is the number of
// marked columns before its own.
template <typename T, typename Index>
gla_status sort_by_bitmap(const Move<T, Index> &move, const Index *row, int64_t entries) {
  const int64_t length = ceil_div(move.to.cols, 32);
  Scratch<unsigned> words;
  Scratch<Index> counts;
  GLA_TRY(words.allocate_zeros(length));
  GLA_TRY(counts.allocate(length));
  const Bitmap<Index> bitmap{words.get(), counts.get(), length};
  GLA_TRY(launch(mark_cols<T, Index>, item_grid(entries), bitmap, move, row));
  GLA_TRY(launch(count_marks<Index>, item_grid(length), bitmap));
  GLA_TRY(exclusive_scan(counts.get(), counts.get(), length));
  return launch(place_by_marks<T, Index>, item_grid(entries), move, row, bitmap);
}

// A batch has as many rows as its keys can number, and at most a quarter of the matrix's entries,
// which keeps the sort's four arrays well below the size of the result.
template <typename T, typename Index>
gla_status sort_rows_in_batches(const Move<T, Index> &move, const Index *rows, int64_t count) {
  if (count == 0)
    return GLA_OK;
  Scratch<Index> offsets;
  GLA_TRY(offsets.allocate(count + 1));
  GLA_TRY(launch(list_lengths<T, Index>, item_grid(count + 1), offsets.get(), move, rows, count));
  GLA_TRY(exclusive_scan(offsets.get(), offsets.get(), count + 1));
  const std::unique_ptr<Index[]> starts(new (std::nothrow) Index[count + 1]);
  if (starts == nullptr)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  GLA_TRY(memory_ops.download(starts.get(), offsets.get(), (count + 1) * int64_t{sizeof(Index)}));

  const int col_bits = bits_for(move.to.cols);
  const int64_t most_rows = int64_t{1} << (8 * sizeof(Index) - col_bits);
  const int64_t most_entries = move.to.nnz / 4;
  for (int64_t first = 0, last = 1; first < count; first = last++) {
    while (last < count && last - first < most_rows &&
           starts[last + 1] - starts[first] <= most_entries)
      ++last;
    const Batch<Index> batch{rows + first, offsets.get() + first, last - first,
                             starts[last] - starts[first], col_bits};
    const bool bitmap_is_smaller = batch.entries > move.to.cols / 64;
    GLA_TRY(batch.entries > most_entries && bitmap_is_smaller
                ? sort_by_bitmap(move, batch.rows, batch.entries)
                : sort_batch(move, batch));
  }
  return GLA_OK;
}

} // namespace gla::reorder
