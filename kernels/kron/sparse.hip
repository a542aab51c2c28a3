// SPDX-License-Identifier: GPL-3.0-or-later
// Kronecker products of sparse and permutation matrices. Row (i, k) of a sparse product starts at
//   a.offsets[i] * b.nnz + length of a's row i * b.offsets[k],
// and its entries are in order when b's entry changes fastest. So a thread can begin at any entry,
// and all do the same amount of work whatever the lengths of the rows.
#include "common/view.hpp"
#include "kron/kron.hpp"
#include "runtime/error_flag.hpp"
#include "runtime/launch.hpp"

namespace gla {
namespace kron {
namespace {

constexpr int threads = 256;
constexpr int thread_entries = 9; // odd, so that threads' stretches start in different banks
constexpr int tile_entries = threads * thread_entries;
constexpr int loads_in_flight = 3;

template <typename Index>
struct RowSpan {
  Index row, begin, end;
  GLA_DEVICE Index length() const { return end - begin; }
};

// A factor, read with the result's index type.
template <typename Index>
struct Operand {
  explicit Operand(const gla_csr &view)
      : offsets(view.offsets, view.index_type), indices(view.indices, view.index_type),
        values(view.values), rows(static_cast<Index>(view.rows)),
        cols(static_cast<Index>(view.cols)), nnz(static_cast<Index>(view.nnz)),
        is_real(view.type == GLA_DOUBLE), conjugate(view.conjugate) {}

  GLA_DEVICE RowSpan<Index> row_holding(Index entry) const {
    const Index row = find_row(offsets, entry, rows);
    return {row, offsets[row], offsets[row + 1]};
  }

  // The next row that has entries. There must be one.
  GLA_DEVICE RowSpan<Index> row_after(RowSpan<Index> span) const {
    const Index end = offsets[span.row + 2];
    return end > span.end ? RowSpan<Index>{span.row + 1, span.end, end} : row_holding(span.end);
  }

  template <typename T>
  GLA_DEVICE T value(Index entry) const {
    if (!is_complex<T> || is_real)
      return convert<T>(static_cast<const double *>(values)[entry]);
    return conjugate_if(conjugate, static_cast<const T *>(values)[entry]);
  }

  Indices<Index> offsets, indices;
  const void *values;
  Index rows, cols, nnz;
  bool is_real, conjugate;
};

// The entries of the factors that make one entry of the product.
template <typename Index>
struct alignas(2 * sizeof(Index)) Sources {
  Index a, b;
};

// Searches and divides once, and then only steps.
template <typename Index>
GLA_DEVICE void list_sources(Sources<Index> *list, const Operand<Index> &a, const Operand<Index> &b,
                             Index first, int count) {
  RowSpan<Index> a_row = a.row_holding(first / b.nnz);
  const Index in_block_row = first - a_row.begin * b.nnz;
  RowSpan<Index> b_row = b.row_holding(in_block_row / a_row.length());
  const Index in_row = in_block_row - a_row.length() * b_row.begin;
  Sources<Index> at{a_row.begin + in_row / b_row.length(), b_row.begin + in_row % b_row.length()};
  list[0] = at;
  for (int k = 1; k < count; ++k) {
    if (++at.b == b_row.end) {
      if (++at.a == a_row.end) {
        if (b_row.end == b.nnz) {
          a_row = a.row_after(a_row);
          b_row = {-1, 0, 0};
        }
        b_row = b.row_after(b_row);
        at.a = a_row.begin;
      }
      at.b = b_row.begin;
    }
    list[k] = at;
  }
}

// Each thread lists the sources of a stretch of entries. Then the threads take the list in turns,
// so that their loads and stores coalesce.
template <typename T, typename Index>
__global__ void __launch_bounds__(threads)
    write_entries(Csr<T, Index> to, Operand<Index> a, Operand<Index> b, ErrorFlag has_zeros) {
  __shared__ Sources<Index> list[tile_entries];
  bool found_zero = false;
  for (int64_t first = int64_t{blockIdx.x} * tile_entries; first < to.nnz;
       first += int64_t{gridDim.x} * tile_entries) {
    const int count =
        to.nnz - first < tile_entries ? static_cast<int>(to.nnz - first) : tile_entries;
    const int stretch = static_cast<int>(threadIdx.x) * thread_entries;
    if (stretch < count)
      list_sources(list + stretch, a, b, static_cast<Index>(first + stretch),
                   count - stretch < thread_entries ? count - stretch : thread_entries);
    __syncthreads();
    for (int start = threadIdx.x; start < count; start += loads_in_flight * threads) {
      Index cols[loads_in_flight];
      T values[loads_in_flight];
#pragma unroll
      for (int k = 0; k < loads_in_flight; ++k) {
        const Sources<Index> from = list[start + k * threads < count ? start + k * threads : start];
        cols[k] = a.indices[from.a] * b.cols + b.indices[from.b];
        values[k] = unfused_product(a.template value<T>(from.a), b.template value<T>(from.b));
        found_zero |= is_zero(values[k]);
      }
#pragma unroll
      for (int k = 0; k < loads_in_flight; ++k) {
        if (start + k * threads < count) {
          to.indices[first + start + k * threads] = cols[k];
          to.values[first + start + k * threads] = values[k];
        }
      }
    }
    __syncthreads();
  }
  if (found_zero)
    has_zeros.raise();
}

template <typename Index>
__global__ void write_offsets(Index *offsets, Operand<Index> a, Operand<Index> b) {
  const Index rows = a.rows * b.rows;
  if (thread_in_grid() == 0)
    offsets[rows] = a.nnz * b.nnz;
  for (int64_t row = thread_in_grid(); row < rows; row += threads_in_grid()) {
    const Index i = static_cast<Index>(row) / b.rows;
    const Index k = static_cast<Index>(row) % b.rows;
    const Index begin = a.offsets[i];
    offsets[row] = begin * b.nnz + (a.offsets[i + 1] - begin) * b.offsets[k];
  }
}

template <typename Index>
__global__ void write_positions(Index *to, int64_t order, Indices<Index> a, Indices<Index> b,
                                Index b_order) {
  for (int64_t row = thread_in_grid(); row < order; row += threads_in_grid())
    to[row] = a[static_cast<Index>(row) / b_order] * b_order + b[static_cast<Index>(row) % b_order];
}

// A few items for each thread, since a block costs more to start than one item does.
Grid grid_for(int64_t items) {
  return item_grid(ceil_div(items, 4));
}

template <typename Index>
gla_status write_product(const gla_csr &to, Operand<Index> a, Operand<Index> b,
                         ErrorFlag has_zeros) {
  GLA_TRY(launch(write_offsets<Index>, grid_for(to.rows), to.offsets, a, b));
  const auto write = [&](auto zero) {
    using T = decltype(zero);
    return launch(write_entries<T, Index>, {ceil_div(to.nnz, tile_entries), threads},
                  Csr<T, Index>(to), a, b, has_zeros);
  };
  return to.type == GLA_DOUBLE ? write(double{}) : write(Complex<double>{});
}

gla_status sparse(const gla_csr *to, const gla_csr *a, const gla_csr *b, bool *has_zeros) {
  ErrorFlag flag;
  GLA_TRY(flag.arm());
  GLA_TRY(with_index_type(to->index_type, [&](auto index) {
    using Index = decltype(index);
    return write_product(*to, Operand<Index>(*a), Operand<Index>(*b), flag);
  }));
  return flag.wait(has_zeros);
}

gla_status permutation(const gla_positions *to, const gla_positions *a, const gla_positions *b) {
  return with_index_type(to->type, [&](auto index) {
    using Index = decltype(index);
    return launch(write_positions<Index>, grid_for(to->count), to->data, to->count,
                  Indices<Index>(*a), Indices<Index>(*b), b->count);
  });
}

} // namespace
} // namespace kron

gla_kron_ops kron_ops = {
    .dense = kron::dense,
    .sparse = kron::sparse,
    .permutation = kron::permutation,
};

} // namespace gla
