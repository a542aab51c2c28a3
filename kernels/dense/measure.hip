// SPDX-License-Identifier: GPL-3.0-or-later
// What a solve asks about its matrix: the diagonal's range, the norm, and symmetry.
#include <cstring>

#include "common/view.hpp"
#include "dense/entries.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla {
namespace {

using Bits = Tally;

double number_of(Bits bits) {
  double x = 0;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

// The smallest is kept as the largest complement, so that both start from zero.
struct Extremes {
  Bits complement_of_smallest, largest;
};

template <typename T>
__global__ void measure_kernel(Extremes *extremes, const Dense<T> column) {
  double smallest = HUGE_VAL;
  double largest = 0;
  for (int64_t row = thread_in_grid(); row < column.rows; row += threads_in_grid()) {
    const double size = modulus(column.at(row, 0));
    smallest = fmin(smallest, size);
    largest = fmax(largest, size);
  }
  raise_to(&extremes->complement_of_smallest, ~bits_of(smallest));
  raise_to(&extremes->largest, bits_of(largest));
}

template <typename T>
__global__ void norm1_kernel(Bits *norm, const Dense<T> a, double factor) {
  using Exact = std::conditional_t<is_complex<T>, Complex<double>, double>;
  for (int64_t col = thread_in_grid() / group_size; col < a.cols;
       col += threads_in_grid() / group_size) {
    double sum = 0;
    for (int64_t row = threadIdx.x % group_size; row < a.rows; row += group_size)
      sum += modulus(scaled(convert<Exact>(a(row, col)), factor));
    raise_to(norm, bits_of(sum_in_group(sum)));
  }
}

constexpr int side = 16;

// A block compares a square with its mirror image; the cache makes up for reading one of them
// across.
template <typename T>
__global__ void hermitian_kernel(unsigned *differs, const Dense<T> a) {
  const int64_t squares = ceil_div(a.rows, side);
  for (int64_t square = blockIdx.x; square < squares * squares; square += gridDim.x) {
    const int64_t row = square % squares * side + threadIdx.x % side;
    const int64_t col = square / squares * side + threadIdx.x / side;
    if (row < col || *differs != 0)
      continue;
    const T entry = a(row, col);
    const T image = a(col, row);
    if (real_part(entry) != real_part(image) || imag_part(entry) != -imag_part(image))
      atomicOr(differs, 1U);
  }
}

} // namespace

gla_status measure_diagonal(const gla_dense *column, gla_diagonal_range *range) {
  Extremes found{};
  GLA_TRY(with_float_type(column->type, [&](auto zero) {
    return launch_and_read(&found, measure_kernel<decltype(zero)>,
                           capped_grid(item_grid(column->rows)), *column);
  }));
  *range = {number_of(~found.complement_of_smallest), number_of(found.largest)};
  return GLA_OK;
}

gla_status norm1(const gla_dense *a, double factor, double *norm) {
  Bits found = 0;
  GLA_TRY(with_float_type(a->type, [&](auto zero) {
    return launch_and_read(&found, norm1_kernel<decltype(zero)>, item_grid(a->cols * group_size),
                           *a, factor);
  }));
  *norm = number_of(found);
  return GLA_OK;
}

gla_status is_hermitian(const gla_dense *a, bool *hermitian) {
  unsigned differs = 0;
  const Grid grid = {ceil_div(a->rows * a->cols, side * side), side * side};
  GLA_TRY(with_float_type(a->type, [&](auto zero) {
    return launch_and_read(&differs, hermitian_kernel<decltype(zero)>, grid, *a);
  }));
  *hermitian = differs == 0;
  return GLA_OK;
}

} // namespace gla
