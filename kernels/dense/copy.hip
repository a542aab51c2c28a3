// SPDX-License-Identifier: GPL-3.0-or-later
// Copying and inspecting dense matrices on the device.
#include "common/sweep.hpp"
#include "common/view.hpp"
#include "dense/entries.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla {
namespace {

template <typename To, typename From>
__global__ void __launch_bounds__(Sweep::threads)
    copy_kernel(Dense<To> to, Dense<From> from, Sweep sweep) {
  for (int64_t patch = blockIdx.x; patch < sweep.patches(); patch += gridDim.x) {
    const Sweep::Position corner = sweep.corner(patch);
    From values[Sweep::per_thread];
#pragma unroll
    for (int item = 0; item < Sweep::per_thread; ++item) {
      const auto [row, col] = sweep.position(corner, item);
      values[item] = from(row, col);
    }
#pragma unroll
    for (int item = 0; item < Sweep::per_thread; ++item) {
      const auto [row, col] = sweep.position(corner, item);
      if (row < to.rows && col < to.cols)
        to.at(row, col) = convert<To>(values[item]);
    }
  }
}

constexpr int tile_side = 32;
constexpr int tile_threads = 128;

// Reads along rows and writes down columns, transposing each tile in shared memory.
template <typename T>
__global__ void __launch_bounds__(tile_threads)
    transposing_copy_kernel(Dense<T> to, Dense<T> from) {
  __shared__ T tile[tile_side][tile_side + 1];
  constexpr int lines_at_once = tile_threads / tile_side;
  const int along = static_cast<int>(threadIdx.x) % tile_side;
  const int first_line = static_cast<int>(threadIdx.x) / tile_side;
  const int64_t tiles_down = ceil_div(to.rows, tile_side);
  const int64_t tiles = tiles_down * ceil_div(to.cols, tile_side);
  for (int64_t index = blockIdx.x; index < tiles; index += gridDim.x) {
    const int64_t top = index % tiles_down * tile_side;
    const int64_t left = index / tiles_down * tile_side;
#pragma unroll
    for (int step = 0; step < tile_side; step += lines_at_once)
      tile[first_line + step][along] = from(top + first_line + step, left + along);
    __syncthreads();
#pragma unroll
    for (int step = 0; step < tile_side; step += lines_at_once)
      if (top + along < to.rows && left + first_line + step < to.cols)
        to.at(top + along, left + first_line + step) = tile[along][first_line + step];
    __syncthreads();
  }
}

// A block takes a tile of the lower triangle, and transposes it in shared memory.
template <typename T>
__global__ void __launch_bounds__(tile_threads) mirror_kernel(Dense<T> a, bool hermitian) {
  __shared__ T tile[tile_side][tile_side + 1];
  constexpr int lines_at_once = tile_threads / tile_side;
  const int along = static_cast<int>(threadIdx.x) % tile_side;
  const int first_line = static_cast<int>(threadIdx.x) / tile_side;
  const int64_t tiles_down = ceil_div(a.rows, tile_side);
  for (int64_t index = blockIdx.x; index < tiles_down * tiles_down; index += gridDim.x) {
    const int64_t top = index % tiles_down * tile_side;
    const int64_t left = index / tiles_down * tile_side;
    if (top < left)
      continue;
#pragma unroll
    for (int step = 0; step < tile_side; step += lines_at_once)
      tile[first_line + step][along] = a(top + along, left + first_line + step);
    __syncthreads();
#pragma unroll
    for (int step = 0; step < tile_side; step += lines_at_once) {
      const int line = first_line + step;
      const int64_t row = left + along, col = top + line;
      const T entry = conjugate_if(hermitian, tile[along][line]);
      if (row <= col && col < a.cols)
        a.at(row, col) = hermitian && row == col ? convert<T>(real_part(entry)) : entry;
    }
    __syncthreads();
  }
}

template <typename T, typename Index>
__global__ void scatter_kernel(Dense<T> to, Csr<T, Index> from) {
  for (int64_t entry = thread_in_grid(); entry < from.nnz; entry += threads_in_grid())
    to.at(from.offsets ? from.row_of(entry) : entry, from.indices[entry]) =
        from.values ? from.value(entry) : convert<T>(1);
}

template <typename T>
GLA_DEVICE unsigned findings_of(T x, int64_t row, int64_t col) {
  unsigned found = 0;
  if (!is_zero(x) && row != col)
    found |= row < col ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
  if (!is_finite(x))
    found |= GLA_NOT_FINITE;
  if (imag_part(x) != 0)
    found |= GLA_IMAGINARY;
  return found;
}

template <typename T>
__global__ void __launch_bounds__(Sweep::threads)
    survey_kernel(unsigned *findings, Dense<T> a, Sweep sweep) {
  unsigned found = 0;
  for (int64_t patch = blockIdx.x; patch < sweep.patches(); patch += gridDim.x) {
    const Sweep::Position corner = sweep.corner(patch);
#pragma unroll
    for (int item = 0; item < Sweep::per_thread; ++item) {
      const auto [row, col] = sweep.position(corner, item);
      found |= findings_of(a(row, col), row, col);
    }
  }
  set_bits(findings, found);
}

} // namespace

gla_status copy(const gla_dense *to_view, const gla_dense *from_view) {
  const bool by_rows = to_view->rows == 1 || (to_view->col_stride == 1 && to_view->cols > 1);
  const gla_dense to = by_rows ? gla_dense_transposed(*to_view) : *to_view;
  const gla_dense from = by_rows ? gla_dense_transposed(*from_view) : *from_view;
  const bool transposes =
      from.col_stride == 1 && from.row_stride > 1 && std::min(to.rows, to.cols) >= tile_side / 4;
  const Sweep sweep(to.rows, to.cols);
  if (to.type == from.type)
    return with_carrier(to.type, [&](auto zero) {
      using T = decltype(zero);
      const int64_t tiles = ceil_div(to.rows, tile_side) * ceil_div(to.cols, tile_side);
      return transposes ? launch(transposing_copy_kernel<T>, {tiles, tile_threads}, to, from)
                        : launch(copy_kernel<T, T>, sweep.grid(), to, from, sweep);
    });
  return with_type(to.type, [&](auto to_zero) {
    return with_type(from.type, [&](auto from_zero) {
      return launch(copy_kernel<decltype(to_zero), decltype(from_zero)>, sweep.grid(), to, from,
                    sweep);
    });
  });
}

gla_status mirror(const gla_dense *a, bool hermitian) {
  const int64_t tiles_down = ceil_div(a->rows, tile_side);
  return with_float_type(a->type, [&](auto zero) {
    return launch(mirror_kernel<decltype(zero)>, {tiles_down * tiles_down, tile_threads}, *a,
                  hermitian);
  });
}

gla_status scatter(const gla_dense *to, const gla_csr *from) {
  return with_sparse_type(from->type, [&](auto zero) {
    return with_index_type(from->index_type, [&](auto index) {
      return launch(scatter_kernel<decltype(zero), decltype(index)>, item_grid(from->nnz), *to,
                    *from);
    });
  });
}

gla_status survey(const gla_dense *a, unsigned *findings) {
  gla_dense stored = *a;
  stored.shape = GLA_FULL;
  const Sweep sweep(a->rows, a->cols);
  return with_type(a->type, [&](auto zero) {
    return launch_and_read(findings, survey_kernel<decltype(zero)>, capped_grid(sweep.grid()),
                           stored, sweep);
  });
}

} // namespace gla
