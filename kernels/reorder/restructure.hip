// SPDX-License-Identifier: GPL-3.0-or-later
// Transposing a sparse matrix and removing its zeros: each is count, scan, scatter.
#include "reorder/reorder.hpp"
#include "runtime/launch_and_read.hpp"
#include "vendor/primitives.hpp"

namespace gla::reorder {
namespace {

// Entries of one column are ranked in whatever order they arrive.
template <typename Index>
__global__ void count_cols(Index *counts, Index *ranks, const Index *cols, int64_t nnz) {
  for (int64_t entry = thread_in_grid(); entry < nnz; entry += threads_in_grid())
    ranks[entry] = count_up(counts + cols[entry]);
}

template <typename T, typename Index>
__global__ void scatter_by_col(Csr<T, Index> to, Csr<T, Index> from, const Index *ranks) {
  for (int64_t entry = thread_in_grid(); entry < from.nnz; entry += threads_in_grid()) {
    const Index place = to.offsets[from.indices[entry]] + ranks[entry];
    to.indices[place] = from.row_of(entry);
    to.values[place] = from.values[entry];
  }
}

template <typename T>
__global__ void count_zeros(Tally *total, const T *values, int64_t count) {
  Tally zeros = 0;
  for (int64_t entry = thread_in_grid(); entry < count; entry += threads_in_grid())
    zeros += is_zero(values[entry]);
  add_to(total, zeros);
}

template <typename T, typename Index>
__global__ void mark_nonzeros(Index *marks, Csr<T, Index> a) {
  for (int64_t entry = thread_in_grid(); entry <= a.nnz; entry += threads_in_grid())
    marks[entry] = entry < a.nnz && !is_zero(a.values[entry]);
}

// The result may have narrower indices than the source.
template <typename T, typename Index>
__global__ void keep_nonzeros(Indices<Index> offsets, Indices<Index> indices, T *values,
                              Csr<T, Index> from, const Index *places) {
  for (int64_t row = thread_in_grid(); row <= from.rows; row += threads_in_grid())
    offsets.set(static_cast<Index>(row), places[from.offsets[row]]);
  for (int64_t entry = thread_in_grid(); entry < from.nnz; entry += threads_in_grid()) {
    if (places[entry + 1] > places[entry]) {
      indices.set(places[entry], from.indices[entry]);
      values[places[entry]] = from.values[entry];
    }
  }
}

} // namespace

gla_status transpose(const gla_csr *to, const gla_csr *from) {
  return with_csr_types(*to, [&](auto zero, auto index) {
    using T = decltype(zero);
    using Index = decltype(index);
    Scratch<Index> offsets;
    Scratch<Index> indices;
    Scratch<T> values;
    GLA_TRY(offsets.allocate_zeros(to->rows + 1));
    GLA_TRY(indices.allocate(to->nnz));
    GLA_TRY(values.allocate(to->nnz));
    gla_csr unsorted = *to;
    unsorted.offsets = offsets.get();
    unsorted.indices = indices.get();
    unsorted.values = values.get();

    auto *ranks = static_cast<Index *>(to->indices); // free until the last step
    GLA_TRY(launch(count_cols<Index>, item_grid(to->nnz), offsets.get(), ranks, from->indices,
                   to->nnz));
    GLA_TRY(exclusive_scan(offsets.get(), offsets.get(), to->rows + 1));
    GLA_TRY(launch(scatter_by_col<T, Index>, item_grid(to->nnz), Csr<T, Index>(unsorted),
                   Csr<T, Index>(*from), ranks));
    return move_rows(*to, unsorted, {nullptr, to->rows, to->index_type},
                     {nullptr, to->cols, to->index_type}, true);
  });
}

gla_status count_nonzeros(const gla_csr *a, int64_t *count) {
  Tally zeros = 0;
  GLA_TRY(with_sparse_type(a->type, [&](auto zero) {
    return launch_and_read(&zeros, count_zeros<decltype(zero)>, item_grid(ceil_div(a->nnz, 16)),
                           a->values, a->nnz);
  }));
  *count = a->nnz - static_cast<int64_t>(zeros);
  return GLA_OK;
}

gla_status compact(const gla_csr *to, const gla_csr *from) {
  return with_csr_types(*from, [&](auto zero, auto index) {
    using T = decltype(zero);
    using Index = decltype(index);
    const Csr<T, Index> source(*from);
    Scratch<Index> places;
    GLA_TRY(places.allocate(from->nnz + 1));
    GLA_TRY(launch(mark_nonzeros<T, Index>, item_grid(from->nnz + 1), places.get(), source));
    GLA_TRY(exclusive_scan(places.get(), places.get(), from->nnz + 1));
    return launch(keep_nonzeros<T, Index>, item_grid(gla_max(from->nnz, from->rows)),
                  Indices<Index>(to->offsets, to->index_type),
                  Indices<Index>(to->indices, to->index_type), to->values, source, places.get());
  });
}

} // namespace gla::reorder
