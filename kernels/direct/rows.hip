// SPDX-License-Identifier: GPL-3.0-or-later
// Passes over the rows of the matrix itself: its structure, its scales, and residuals.
#include <cfloat>

#include "direct/entries.hpp"
#include "direct/lanes.hpp"

namespace gla::direct {
namespace {

template <typename T>
using Rows = Csr<T, int32_t>;

// Calls finish (row, sum) for each row, after add (sum, row, entry) for each of its entries. A
// thread takes a row, and its whole group a long one, whose sums are then joined by +.
template <typename Sum, typename T, typename Add, typename Finish>
GLA_DEVICE void for_each_row(const Rows<T> &a, int64_t block, int64_t blocks, Add add,
                             Finish finish) {
  constexpr int longest_alone = 96;
  constexpr int64_t in_flight = 4;
  const int lane = my_lane();
  for (int64_t top = block * blockDim.x + threadIdx.x - lane; top < a.rows;
       top += blocks * blockDim.x) {
    const int64_t row = top + lane;
    const int first = row < a.rows ? a.offsets[row] : 0;
    const int count = row < a.rows ? a.offsets[row + 1] - first : 0;
    Sum sum = {};
    for (int k = 0; k < count && count <= longest_alone; ++k)
      add(sum, row, first + k);
    const unsigned long_rows = sum_in_group(count > longest_alone ? 1U << lane : 0);
    for (int owner = 0; owner < group_size && long_rows >> owner != 0; ++owner) {
      if ((long_rows >> owner & 1) == 0)
        continue;
      Sum part = {};
      const int64_t end = a.offsets[top + owner + 1];
      int64_t k = int64_t{a.offsets[top + owner]} + lane;
      // Unrolled by hand, since clang will not do it to a loop that holds assembly code.
      while (k + (in_flight - 1) * group_size < end)
#pragma unroll
        for (int step = 0; step < in_flight; ++step, k += group_size)
          add(part, top + owner, static_cast<int>(k));
      for (; k < end; k += group_size)
        add(part, top + owner, static_cast<int>(k));
      part = sum_in_group(part);
      sum = lane == owner ? part : sum;
    }
    if (row < a.rows)
      finish(row, sum);
  }
}

struct Tallies {
  Tally below, above, diagonal, positive, unmatched, unequal;
};

template <typename T>
__global__ void inspect_kernel(Tallies *all, const Rows<T> a) {
  Tallies mine = {};
  const auto look = [&](int & /*sum*/, int64_t row, int entry) {
    const int col = a.indices[entry];
    const T value = a.values[entry];
    const int first = a.offsets[col], count = a.offsets[col + 1] - first;
    const int mirror =
        count == 0 ? entry : first + find_row(a.indices + first, static_cast<int>(row), count);
    const bool is_matched = count > 0 && a.indices[mirror] == row;
    Tally &width = col < row ? mine.below : mine.above;
    width = std::max<Tally>(width, col < row ? row - col : col - row);
    mine.diagonal += col == row;
    mine.positive += col == row && real_part(value) > 0 && imag_part(value) == 0;
    mine.unmatched += !is_matched;
    mine.unequal += !is_matched || !is_zero(value - conjugate_if(true, a.values[mirror]));
  };
  for_each_row<int>(a, blockIdx.x, gridDim.x, look, [](int64_t, int) {});
  raise_to(&all->below, mine.below);
  raise_to(&all->above, mine.above);
  add_to(&all->diagonal, mine.diagonal);
  add_to(&all->positive, mine.positive);
  add_to(&all->unmatched, mine.unmatched);
  add_to(&all->unequal, mine.unequal);
}

__global__ void compare_kernel(unsigned *differ, const Rows<double> a, const Rows<double> b) {
  unsigned mine = 0;
  for (int64_t i = thread_in_grid(); i <= a.rows; i += threads_in_grid())
    mine |= a.offsets[i] != b.offsets[i];
  for (int64_t k = thread_in_grid(); k < a.nnz; k += threads_in_grid())
    mine |= a.indices[k] != b.indices[k];
  set_bits(differ, mine);
}

template <typename T>
__global__ void row_scales_kernel(double *scales, const Rows<T> a) {
  constexpr double smallest = 0x1p-1020, largest = 0x1p1020;
  for_each_row<double>(
      a, blockIdx.x, gridDim.x,
      [&](double &sum, int64_t, int entry) { sum += size_of(a.values[entry]); },
      [&](int64_t row, double sum) {
        scales[row] = ldexp(1.0, -ilogb(fmin(fmax(sum, smallest), largest)));
      });
}

template <typename T>
__global__ void column_sizes_kernel(Tally *sizes, const double *scales, const Rows<T> a) {
  for_each_row<int>(
      a, blockIdx.x, gridDim.x,
      [&](int & /*sum*/, int64_t row, int entry) {
        atomicMax(sizes + a.indices[entry], bits_of(size_of(a.values[entry]) * scales[row]));
      },
      [](int64_t, int) {});
}

template <typename T>
struct RowSums {
  GLA_DEVICE RowSums operator+(RowSums other) const {
    return {product + other.product, moduli + other.moduli, norm + other.norm};
  }
  T product;
  double moduli, norm; // of the terms, and of the row
};

// Each column has `blocks` blocks.
template <typename T>
__global__ void residual_kernel(T *r, Tally *sizes, const Rows<T> a, const T *x, const T *b,
                                int64_t columns, int64_t blocks) {
  for (int64_t block = blockIdx.x; block < columns * blocks; block += gridDim.x) {
    const int64_t column = block / blocks, start = column * a.rows;
    Tally largest[3] = {};
    const auto add = [&](RowSums<T> &sums, int64_t, int entry) {
      const T value = a.values[entry], unknown = x[start + a.indices[entry]];
      // Unfused, the rounding of a product cancels between the rows of a stencil.
      const T term = is_complex<T>
                         ? unfused_product(value, unknown)
                         : convert<T>(rounded_product(real_part(value), real_part(unknown)));
      sums = {term + sums.product, multiply_add(size_of(value), size_of(unknown), sums.moduli),
              sums.norm + size_of(value)};
    };
    const auto finish = [&](int64_t row, RowSums<T> sums) {
      const T given = b[start + row], rest = given - sums.product;
      r[start + row] = rest;
      const double underflow = (1 + sums.norm) * DBL_MIN;
      const double found[] = {size_of(rest) / (sums.moduli + size_of(given) + underflow),
                              size_of(rest) / sums.norm, size_of(x[start + row])};
      for (int k = 0; k < 3; ++k)
        largest[k] = std::max(largest[k], bits_of(fabs(found[k])));
    };
    for_each_row<RowSums<T>>(a, block % blocks, blocks, add, finish);
    for (int k = 0; k < 3; ++k)
      raise_to(sizes + 3 * column + k, largest[k]);
  }
}

} // namespace

gla_status inspect(gla_structure *structure, const gla_csr *a) {
  static_assert(sizeof(Tallies) == sizeof *structure);
  Tallies found = {};
  GLA_TRY(with_double_type(a->type, [&](auto zero) {
    return launch_and_read(&found, inspect_kernel<decltype(zero)>, capped_grid(item_grid(a->rows)),
                           *a);
  }));
  memcpy(structure, &found, sizeof found);
  return GLA_OK;
}

gla_status compare_patterns(bool *equal, const gla_csr *a, const gla_csr *b) {
  unsigned differ = 0;
  if (a->offsets != b->offsets || a->indices != b->indices)
    GLA_TRY(launch_and_read(&differ, compare_kernel, capped_grid(item_grid(a->nnz + 1)), *a, *b));
  *equal = differ == 0;
  return GLA_OK;
}

gla_status scale_rows(double *row_scales, double *column_sizes, const gla_csr *a) {
  GLA_TRY(memory_ops.clear(column_sizes, a->cols * int64_t{sizeof(double)}));
  return with_double_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    GLA_TRY(launch(row_scales_kernel<T>, item_grid(a->rows), row_scales, *a));
    return launch(column_sizes_kernel<T>, item_grid(a->rows), static_cast<void *>(column_sizes),
                  row_scales, *a);
  });
}

gla_status residual(const gla_dense *r, gla_residual_sizes *sizes, const gla_csr *a,
                    const gla_dense *x, const gla_dense *b) {
  GLA_TRY(memory_ops.clear(sizes, x->cols * int64_t{sizeof *sizes}));
  Grid grid = capped_grid(item_grid(a->rows));
  const int64_t blocks = ceil_div(grid.blocks, std::min<int64_t>(x->cols, 8));
  grid.blocks = blocks * x->cols;
  return with_double_type(a->type, [&](auto zero) {
    return launch(residual_kernel<decltype(zero)>, grid, r->data, static_cast<void *>(sizes), *a,
                  x->data, b->data, x->cols, blocks);
  });
}

} // namespace gla::direct
