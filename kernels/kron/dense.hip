// SPDX-License-Identifier: GPL-3.0-or-later
// Full Kronecker products. A block of threads reads a block of each factor into shared memory, in
// the direction in which it is stored, and writes their product in aligned packs of 16 bytes.
#include "common/view.hpp"
#include "kron/kron.hpp"
#include "kron/tiling.hpp"
#include "platform/streaming.hpp"

namespace gla::kron {
namespace {

constexpr int loads_in_flight = 4;

// A block of a factor, cut off at the factor's edges.
struct Block {
  GLA_DEVICE Block(const Side &side, unsigned number)
      : row(int64_t{number % side.blocks_down} * (side.rows - side.overlap)),
        col(int64_t{number / side.blocks_down} * side.cols),
        rows(clip(side.rows, side.factor.view.rows - row)),
        cols(clip(side.cols, side.factor.view.cols - col)) {}

  GLA_DEVICE static int clip(int extent, int64_t left) {
    return left < extent ? static_cast<int>(left) : extent;
  }

  int64_t row, col;
  int rows, cols;
};

template <typename Stored, typename T>
GLA_DEVICE void stage_full(T *shared, const Side &side, const Block &block) {
  const gla_dense &view = side.factor.view;
  const Stored *corner = static_cast<const Stored *>(view.data) + block.row * view.row_stride +
                         block.col * view.col_stride;
  const int line_length = side.along_rows ? block.cols : block.rows;
  const int lines = side.along_rows ? block.rows : block.cols;
  const int entry_pitch = side.along_rows ? side.pitch() : 1;
  const int line_pitch = side.along_rows ? 1 : side.pitch();
  for (int first = threadIdx.x; first < side.rows * side.cols; first += loads_in_flight * threads) {
    Stored values[loads_in_flight] = {};
    int places[loads_in_flight];
#pragma unroll
    for (int k = 0; k < loads_in_flight; ++k) {
      int entry = first + k * threads;
      const int line = side.by_line.split(entry);
      const bool inside = entry < line_length && line < lines;
      places[k] = inside ? entry * entry_pitch + line * line_pitch : -1;
      if (inside)
        values[k] = corner[line * side.line_stride + entry];
    }
#pragma unroll
    for (int k = 0; k < loads_in_flight; ++k)
      if (places[k] >= 0)
        shared[places[k]] = convert<T>(conjugate_if(view.conjugate, values[k]));
  }
}

// A diagonal or permutation matrix.
template <typename Stored, typename T>
GLA_DEVICE void stage_structured(T *shared, const Side &side, const Block &block) {
  const gla_kron_operand &factor = side.factor;
  const Indices<int64_t> ones(factor.ones);
#pragma unroll 1
  for (int place = threadIdx.x; place < side.rows * block.cols; place += threads) {
    int i = place;
    const int64_t col = block.col + side.by_line.split(i);
    const int64_t row = block.row + i;
    if (i >= block.rows)
      continue;
    if (ones.data != nullptr)
      shared[place] = convert<T>(factor.transposed ? ones[col] == row : ones[row] == col);
    else if (row == col)
      shared[place] = convert<T>(
          conjugate_if(factor.view.conjugate, static_cast<const Stored *>(factor.view.data)[row]));
    else
      shared[place] = T{};
  }
}

template <typename T>
GLA_DEVICE void stage(T *shared, const Side &side, const Block &block) {
  const gla_kron_operand &factor = side.factor;
  const auto stage_as = [&](auto stored) {
    if (factor.ones.data != nullptr || factor.view.shape == GLA_DIAGONAL)
      stage_structured<decltype(stored)>(shared, side, block);
    else
      stage_full<decltype(stored)>(shared, side, block);
  };
  if (is_complex<T> && factor.view.type != GLA_SINGLE && factor.view.type != GLA_DOUBLE)
    stage_as(T{});
  else
    stage_as(Real<T>{});
}

template <typename T>
struct alignas(pack_bytes) Pack {
  static constexpr int length = pack_bytes / sizeof(T);
  T entries[length];
};

// Writes this tile's part of a run, whose entry number i * (rows of B's block) + k is entry (i, k).
template <typename T, typename Entry>
GLA_DEVICE void write_run(T *run, int available, bool is_top, const Tiling &tiling, Entry entry) {
  constexpr int pack = Pack<T>::length;
  const int team = 1 << tiling.team_bits;
  const int member = static_cast<int>(threadIdx.x) & (team - 1);
  const int b_rows = tiling.b.rows;
  const auto address = static_cast<int>(reinterpret_cast<uintptr_t>(run) % align_bytes / sizeof(T));
  const auto next_aligned = [&](int place, int entries) {
    return Block::clip(available, place + (-(address + place) & (entries - 1)));
  };
  const int begin = is_top ? 0 : next_aligned(0, tiling.seam);
  const int end = next_aligned(tiling.own_length, tiling.seam);

  // The team starts at the aligned address before the run, where some rows are negative.
  int first = member * pack - (address & (tiling.alignment - 1));
  int b_row = first + tiling.rows_before * b_rows;
  int a_row = tiling.by_b_rows.split(b_row) - tiling.rows_before;
  for (; first + pack <= end; first += team * pack) {
    if (first >= begin) {
      Pack<T> values;
      int i = a_row;
      int k = b_row;
#pragma unroll
      for (T &value : values.entries) {
        value = entry(i, k);
        if (++k == b_rows) {
          k = 0;
          ++i;
        }
      }
      store_streaming(reinterpret_cast<Pack<T> *>(run + first), values);
    }
    a_row += tiling.a_step;
    b_row += tiling.b_step;
    if (b_row >= b_rows) {
      b_row -= b_rows;
      ++a_row;
    }
  }

  // The entries before the first whole pack, and after the last.
  const int head = Block::clip(end, next_aligned(begin, pack)) - begin;
  const int tail = (end - begin - head) & (pack - 1);
#pragma unroll 1
  for (int edge = member; edge < head + tail; edge += team) {
    const int place = edge < head ? begin + edge : end - (head + tail) + edge;
    int k = place;
    const int i = tiling.by_b_rows.split(k);
    run[place] = entry(i, k);
  }
}

// `to` is the tile's first entry.
template <typename T>
GLA_DEVICE void write_tile(T *to, int64_t to_rows, const Tiling &tiling, const Block &a,
                           const Block &b, const T *a_shared, const T *b_shared) {
  const gla_dense &b_view = tiling.b.factor.view;
  const int length = tiling.whole_columns ? a.rows * b.rows : b.rows;
  const bool is_top = (tiling.whole_columns ? a.row : b.row) == 0;
  for (int number = threadIdx.x >> tiling.team_bits; number < tiling.runs;
       number += threads >> tiling.team_bits) {
    int a_row = number;
    int b_col = tiling.by_runs.split(a_row);
    const int a_col = tiling.by_b_cols.split(b_col);
    if (a_row >= a.rows || b_col >= b.cols || a_col >= a.cols)
      continue;
    T *run = to + (a_row * b_view.rows + b_col * to_rows + a_col * (b_view.cols * to_rows));
    const T *left = a_shared + a_row + a_col * tiling.a.pitch();
    const T *right = b_shared + b_col * tiling.b.pitch();
    if (tiling.a.factor.view.shape == GLA_DIAGONAL) {
      const int64_t on_diagonal = (a.col + a_col) - (a.row + a_row);
      write_run(run, length, is_top, tiling, [&](int i, int k) {
        return i == on_diagonal ? unfused_product(left[i], right[k]) : T{};
      });
    } else {
      write_run(run, length, is_top, tiling,
                [&](int i, int k) { return unfused_product(left[i], right[k]); });
    }
  }
}

template <typename T>
__global__ void __launch_bounds__(threads) write_tiles(T *to, int64_t to_rows, Tiling tiling) {
  T *a_shared = dynamic_shared<T>();
  T *b_shared = a_shared + tiling.a.shared_entries();
  const gla_dense &b_view = tiling.b.factor.view;
  const unsigned period = tiling.a_changes_fastest ? tiling.a.blocks : tiling.b.blocks;
  for (unsigned tile = blockIdx.x; tile < tiling.a.blocks * tiling.b.blocks; tile += gridDim.x) {
    const Block a(tiling.a, tiling.a_changes_fastest ? tile % period : tile / period);
    const Block b(tiling.b, tiling.a_changes_fastest ? tile / period : tile % period);
    stage(a_shared, tiling.a, a);
    stage(b_shared, tiling.b, b);
    __syncthreads();
    T *corner = to + a.row * b_view.rows + b.row + (a.col * b_view.cols + b.col) * to_rows;
    write_tile(corner, to_rows, tiling, a, b, a_shared, b_shared);
    __syncthreads();
  }
}

} // namespace

gla_status dense(const gla_dense *to, const gla_kron_operand *a, const gla_kron_operand *b) {
  const Tiling tiling(*to, *a, *b);
  const int shared_entries = tiling.a.shared_entries() + tiling.b.shared_entries();
  const Grid grid{int64_t{tiling.a.blocks} * tiling.b.blocks, threads,
                  shared_entries * static_cast<int>(gla_type_size(to->type))};
  return with_float_type(to->type, [&](auto zero) {
    return launch(write_tiles<decltype(zero)>, grid, to->data, to->rows, tiling);
  });
}

} // namespace gla::kron
