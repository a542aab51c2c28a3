// SPDX-License-Identifier: GPL-3.0-or-later
// Full Kronecker products. A block of threads reads a block of each factor into shared memory, in
// the direction in which it is stored, and writes their product in aligned packs of 16 bytes.
#include "common/view.hpp"
#include "kron/kron.hpp"
#include "kron/tiling.hpp"
#include "permute/positions.hpp"

namespace gla::kron {
namespace {

constexpr int threads = 256;
constexpr int loads_in_flight = 4;

// A block of a factor, cut off at the factor's edges.
struct Block {
  GLA_DEVICE Block(const Side &side, unsigned number)
      : row(int64_t{number % side.blocks_down} * side.rows),
        col(int64_t{number / side.blocks_down} * side.cols),
        rows(clip(side.rows, side.factor.view.rows - row)),
        cols(clip(side.cols, side.factor.view.cols - col)) {}

  GLA_DEVICE static int clip(int extent, int64_t left) {
    return left < extent ? static_cast<int>(left) : extent;
  }

  int64_t row, col;
  int rows, cols;
};

// Fills a block of shared memory with read (row, col).
template <typename T, typename Read>
GLA_DEVICE void stage_with(T *shared, const Side &side, const Block &block, Read read) {
  for (int first = threadIdx.x; first < side.rows * side.cols; first += loads_in_flight * threads) {
    decltype(read(0, 0)) values[loads_in_flight] = {};
    int places[loads_in_flight];
#pragma unroll
    for (int k = 0; k < loads_in_flight; ++k) {
      int along = first + k * threads;
      const int line = side.by_line.split(along);
      const int i = side.along_rows ? line : along;
      const int j = side.along_rows ? along : line;
      places[k] = i < block.rows && j < block.cols ? i + j * side.pitch() : -1;
      if (places[k] >= 0)
        values[k] = read(block.row + i, block.col + j);
    }
#pragma unroll
    for (int k = 0; k < loads_in_flight; ++k)
      if (places[k] >= 0)
        shared[places[k]] = convert<T>(conjugate_if(side.factor.view.conjugate, values[k]));
  }
}

template <typename Stored, typename T>
GLA_DEVICE void stage_values(T *shared, const Side &side, const Block &block) {
  const gla_dense &view = side.factor.view;
  stage_with(shared, side, block, [&](int64_t row, int64_t col) {
    if (view.shape == GLA_DIAGONAL && row != col)
      return Stored{};
    return static_cast<const Stored *>(view.data)[row * view.row_stride + col * view.col_stride];
  });
}

template <typename T>
GLA_DEVICE void stage(T *shared, const Side &side, const Block &block) {
  const gla_factor &factor = side.factor;
  if (factor.ones.data != nullptr) {
    stage_with(shared, side, block, [&](int64_t row, int64_t col) {
      const Positions<int64_t> ones(factor.ones);
      return factor.transposed ? ones.stored(col) == row : ones.stored(row) == col;
    });
  } else if (is_complex<T> && factor.view.type != GLA_SINGLE && factor.view.type != GLA_DOUBLE) {
    stage_values<T>(shared, side, block);
  } else {
    stage_values<Real<T>>(shared, side, block);
  }
}

template <typename T, int length>
struct alignas(length * sizeof(T)) Pack {
  T entries[length];
};

// `to` is the tile's first entry.
template <int pack, typename T>
GLA_DEVICE void write_tile(T *to, int64_t to_rows, const Tiling &tiling, const Block &a,
                           const Block &b, const T *a_shared, const T *b_shared) {
  const gla_dense &b_view = tiling.b.factor.view;
  const int run_length = tiling.whole_columns ? a.rows * b.rows : b.rows;
  const bool a_is_diagonal = tiling.a.factor.view.shape == GLA_DIAGONAL;
  // The block's row that meets the diagonal in its first column, or one that none can meet.
  const int diagonal_row = a.col - a.row < -a.cols ? -a.cols : Block::clip(a.rows, a.col - a.row);

  for (int slot = threadIdx.x; slot < tiling.slots; slot += threads) {
    int in_run = slot;
    int run_row = tiling.by_slots.split(in_run);
    int b_col = tiling.by_runs.split(run_row);
    const int a_col = tiling.by_b_cols.split(b_col);
    if (run_row >= a.rows || b_col >= b.cols || a_col >= a.cols)
      continue;
    T *run = to + (run_row * b_view.rows + b_col * to_rows + a_col * (b_view.cols * to_rows));
    const auto address = static_cast<unsigned>(reinterpret_cast<uintptr_t>(run));
    const int first =
        in_run * pack - static_cast<int>(address / sizeof(T) & (tiling.alignment - 1));
    const T *a_column = a_shared + a_col * tiling.a.pitch();
    const T *b_column = b_shared + b_col * tiling.b.pitch();

    int b_row = first < 0 ? 0 : first;
    int a_row = run_row + tiling.by_b_rows.split(b_row);
    const auto next_entry = [&] {
      const T value = product(a_column[a_row], b_column[b_row]);
      const bool stays_zero = a_is_diagonal && a_row != diagonal_row + a_col;
      if (++b_row == tiling.b.rows) {
        b_row = 0;
        ++a_row;
      }
      return stays_zero ? T{} : value;
    };
    if (first >= 0 && first + pack <= run_length) {
      Pack<T, pack> values;
#pragma unroll
      for (T &value : values.entries)
        value = next_entry();
      *reinterpret_cast<Pack<T, pack> *>(run + first) = values;
    } else if constexpr (pack > 1) {
#pragma unroll 1
      for (int place = first < 0 ? 0 : first; place < first + pack && place < run_length; ++place)
        run[place] = next_entry();
    }
  }
}

template <typename T, int pack>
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
    write_tile<pack>(corner, to_rows, tiling, a, b, a_shared, b_shared);
    __syncthreads();
  }
}

template <typename T, int pack>
gla_status launch_tiles(const gla_dense &to, const gla_factor &a, const gla_factor &b) {
  const Tiling tiling(to, a, b, pack);
  const int shared_entries = tiling.a.shared_entries() + tiling.b.shared_entries();
  const Grid grid{int64_t{tiling.a.blocks} * tiling.b.blocks, threads,
                  shared_entries * static_cast<int>(sizeof(T))};
  return launch(write_tiles<T, pack>, grid, static_cast<T *>(to.data), to.rows, tiling);
}

} // namespace

gla_status dense(const gla_dense *to, const gla_factor *a, const gla_factor *b) {
  return with_float_type(to->type, [&](auto zero) {
    using T = decltype(zero);
    // Short columns would be mostly partial packs. Single entries coalesce across them instead.
    if (to->rows < group_size)
      return launch_tiles<T, 1>(*to, *a, *b);
    return launch_tiles<T, 16 / sizeof(T)>(*to, *a, *b);
  });
}

} // namespace gla::kron
