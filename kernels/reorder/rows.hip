// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting a sparse matrix: count, scan, then one pass that copies, renumbers and sorts.
//
// The pass is cut into tiles of the result's entries, with a thread for each entry, so it takes the
// same time whatever the lengths of the rows. It sorts a short row on the way, with as many lanes
// as the row has entries. It passes over longer ones, which the count has listed by length: those
// go to a small block, a large block or the library's sort.
#include "reorder/long_rows.hpp"
#include "runtime/tuning.hpp"

namespace gla::reorder {
namespace {

constexpr int threads = 256;
constexpr int thread_entries = 4;
constexpr int tile_entries = threads * thread_entries;

constexpr int longest_ranked = 128;
constexpr int longest_for_small_block = 512;
constexpr int longest_for_large_block = 4096;

enum Method { small_block, large_block, library, method_count };

// The rows that need each method, in no particular order.
template <typename Index>
struct Worklists {
  GLA_INLINE Index *rows(int method) const { return counts + method_count + method * capacity; }

  Index *counts; // null if nothing is sorted, or no row can be long
  int64_t capacity;
};

template <typename Index>
__global__ void count_rows(Index *lengths, Index *sources, const Index *offsets,
                           Positions<Index> rows, int64_t count, Worklists<Index> lists) {
  if (thread_in_grid() == 0)
    lengths[count] = 0;
  for (int64_t row = thread_in_grid(); row < count; row += threads_in_grid()) {
    const Index *source = offsets + rows[static_cast<Index>(row)];
    const Index begin = source[0];
    const Index length = source[1] - begin;
    sources[row] = begin;
    lengths[row] = length;
    if (lists.counts != nullptr && length > longest_ranked) {
      const int method = (length > longest_for_small_block) + (length > longest_for_large_block);
      lists.rows(method)[count_up(lists.counts + method)] = static_cast<Index>(row);
    }
  }
}

// In the source's order neighbouring rows have neighbouring columns, so their new numbers come from
// the nearest cache. That repays a pass of its own once the list is too long to stay there.
template <typename Index>
__global__ void __launch_bounds__(threads)
    renumber(Index *to, const Index *cols, Positions<Index> new_cols, int64_t count) {
  for (int64_t first = int64_t{blockIdx.x} * tile_entries + threadIdx.x; first < count;
       first += int64_t{gridDim.x} * tile_entries) {
    Index loaded[thread_entries];
#pragma unroll
    for (int k = 0; k < thread_entries; ++k)
      loaded[k] = first + k * threads < count ? cols[first + k * threads] : 0;
#pragma unroll
    for (Index &col : loaded)
      col = new_cols[col];
#pragma unroll
    for (int k = 0; k < thread_entries; ++k)
      if (first + k * threads < count)
        to[first + k * threads] = loaded[k];
  }
}

// Where a tile begins.
template <typename Index>
struct alignas(2 * sizeof(Index)) Cut {
  Index row, entry;
};

// Cuts come every `spacing` entries, but move back to the start of a row that is to be ranked.
template <typename T, typename Index>
__global__ void find_cuts(Cut<Index> *cuts, int64_t tiles, int spacing, Move<T, Index> move,
                          bool sort) {
  for (int64_t tile = thread_in_grid(); tile <= tiles; tile += threads_in_grid()) {
    const auto entry = static_cast<Index>(tile < tiles ? tile * spacing : move.to.nnz);
    const Index row = move.to.row_of(tile < tiles ? entry : entry - 1);
    const bool ranked = tile < tiles && sort && move.length(row) <= longest_ranked;
    cuts[tile] = {row, ranked ? move.to.offsets[row] : entry};
  }
}

// The rows of a thread's entries, which lie in [first, last]. The searches advance together, so
// that their loads overlap.
template <typename Index>
GLA_DEVICE void find_rows(Index (&rows)[thread_entries], const Index (&entries)[thread_entries],
                          const Index *offsets, Index first, Index last) {
#pragma unroll
  for (Index &row : rows)
    row = first;
  for (Index candidates = last - first + 1; candidates > 1; candidates -= candidates / 2) {
#pragma unroll
    for (int k = 0; k < thread_entries; ++k)
      if (offsets[rows[k] + candidates / 2] <= entries[k])
        rows[k] += candidates / 2;
  }
}

template <typename T, typename Index>
__global__ void __launch_bounds__(threads)
    move_tiles(Move<T, Index> move, const Cut<Index> *cuts, int64_t tiles, bool sort) {
  __shared__ Index tile_cols[tile_entries];
  for (int64_t tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const Cut<Index> cut = cuts[tile];
    const Cut<Index> next = cuts[tile + 1];
    const int count = static_cast<int>(next.entry - cut.entry);
    const auto slot = [](int k) { return k * threads + static_cast<int>(threadIdx.x); };

    Index entries[thread_entries];
    Index rows[thread_entries];
#pragma unroll
    for (int k = 0; k < thread_entries; ++k)
      entries[k] = cut.entry + (slot(k) < count ? slot(k) : 0);
    find_rows(rows, entries, move.to.offsets, cut.row, next.row);

    Index begins[thread_entries];
    Index lengths[thread_entries]; // 0 where the entry is not this kernel's
    Index sources[thread_entries];
#pragma unroll
    for (int k = 0; k < thread_entries; ++k) {
      const Index length = move.length(rows[k]);
      begins[k] = move.to.offsets[rows[k]];
      lengths[k] = slot(k) < count && (!sort || length <= longest_ranked) ? length : 0;
      sources[k] = move.sources[rows[k]] + (entries[k] - begins[k]);
    }

    Index cols[thread_entries];
    T values[thread_entries];
#pragma unroll
    for (int k = 0; k < thread_entries; ++k) {
      cols[k] = lengths[k] > 0 ? move.from.indices[sources[k]] : 0;
      values[k] = lengths[k] > 0 ? move.from.values[sources[k]] : T{};
    }

    // The columns of a row differ, so an entry's place is the number of smaller ones.
    if (sort) {
#pragma unroll
      for (int k = 0; k < thread_entries; ++k)
        cols[k] = move.new_cols[cols[k]];
#pragma unroll
      for (int k = 0; k < thread_entries; ++k)
        tile_cols[slot(k)] = cols[k];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < thread_entries; ++k) {
        const auto row_slot = static_cast<int>(begins[k] - cut.entry);
        int smaller = 0;
        for (int other = 0; other < static_cast<int>(lengths[k]); ++other)
          smaller += tile_cols[row_slot + other] < cols[k];
        entries[k] = begins[k] + smaller;
      }
      __syncthreads();
    }

#pragma unroll
    for (int k = 0; k < thread_entries; ++k) {
      if (lengths[k] > 0) {
        move.to.indices[entries[k]] = cols[k];
        move.to.values[entries[k]] = values[k];
      }
    }
  }
}

template <typename T, typename Index>
gla_status move_short_rows(const Move<T, Index> &move, bool sort) {
  const int spacing = sort ? tile_entries - longest_ranked : tile_entries;
  const int64_t tiles = ceil_div(move.to.nnz, spacing);
  Scratch<Cut<Index>> cuts;
  GLA_TRY(cuts.allocate(tiles + 1));
  GLA_TRY(
      launch(find_cuts<T, Index>, item_grid(tiles + 1), cuts.get(), tiles, spacing, move, sort));
  return launch(move_tiles<T, Index>, {tiles, threads}, move, cuts.get(), tiles, sort);
}

template <typename T, typename Index>
gla_status move_long_rows(const Move<T, Index> &move, const Worklists<Index> &lists) {
  Index counts[method_count];
  GLA_TRY(memory_ops.download(counts, lists.counts, sizeof counts));
  GLA_TRY(sort_rows_in_batches(move, lists.rows(library), counts[library]));
  for (const Method method : {large_block, small_block}) {
    const int longest = method == small_block ? longest_for_small_block : longest_for_large_block;
    const Grid grid{counts[method], longest / 8, longest * int{sizeof(uint64_t)}};
    GLA_TRY(launch(sort_rows_in_blocks<T, Index>, grid, move, lists.rows(method), counts[method]));
  }
  return GLA_OK;
}

template <typename T, typename Index>
gla_status renumber_and_move(Move<T, Index> move, int64_t count, bool sort) {
  Scratch<Index> renumbered;
  GLA_TRY(renumbered.allocate(count));
  GLA_TRY(launch(renumber<Index>, {ceil_div(count, tile_entries), threads}, renumbered.get(),
                 move.from.indices, move.new_cols, count));
  move.from.indices = renumbered.get();
  move.new_cols.stored.data = nullptr;
  return move_short_rows(move, sort);
}

} // namespace

gla_status move_rows(const gla_csr &to, const gla_csr &from, const gla_positions &rows,
                     const gla_positions &new_cols, bool sort) {
  return with_csr_types(to, [&](auto zero, auto index) {
    using T = decltype(zero);
    using Index = decltype(index);
    Scratch<Index> sources;
    Scratch<Index> list_memory;
    GLA_TRY(sources.allocate(to.rows));
    const int64_t capacity = gla_min(to.rows, to.nnz / (longest_ranked + 1));
    if (sort && capacity > 0 && to.cols > longest_ranked)
      GLA_TRY(list_memory.allocate_zeros(method_count * (1 + capacity)));
    const Worklists<Index> lists{list_memory.get(), capacity};
    const Move<T, Index> move{Csr<T, Index>(to), Csr<T, Index>(from), sources.get(),
                              Positions<Index>(new_cols)};

    GLA_TRY(launch(count_rows<Index>, item_grid(to.rows), move.to.offsets, sources.get(),
                   move.from.offsets, Positions<Index>(rows), to.rows, lists));
    GLA_TRY(exclusive_scan(move.to.offsets, move.to.offsets, to.rows + 1));
    GLA_TRY(new_cols.data != nullptr && from.cols >= tuning().sparse.least_cols_to_renumber &&
                    to.nnz >= from.nnz
                ? renumber_and_move(move, from.nnz, sort)
                : move_short_rows(move, sort));
    return lists.counts == nullptr ? GLA_OK : move_long_rows(move, lists);
  });
}

} // namespace gla::reorder
