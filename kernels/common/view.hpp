// SPDX-License-Identifier: GPL-3.0-or-later
// The descriptors of gla/views.h with their element types, for use inside kernels.
#pragma once

#include "common/indices.hpp"
#include "common/scalar.hpp"
#include "common/shape.hpp"

namespace gla {

template <typename T>
struct Dense : gla_dense {
  explicit Dense(const gla_dense &view) : gla_dense(view) {}

  GLA_INLINE Dense page(int64_t number) const {
    Dense one = *this;
    one.data = static_cast<T *>(data) + gla_page_start(pages, number);
    return one;
  }

  // The stored entry, whatever the shape and flags.
  GLA_INLINE T &at(int64_t row, int64_t col) const {
    return static_cast<T *>(data)[row * row_stride + col * col_stride];
  }

  // The entry as the view describes it, and 0 beyond the last row or column.
  GLA_INLINE T operator()(int64_t row, int64_t col) const {
    if (row >= rows || col >= cols || !in_shape(shape, row, col))
      return T{};
    return unit && row == col ? convert<T>(1) : conjugate_if(conjugate, at(row, col));
  }
};

template <typename T, typename Index>
struct Csr {
  explicit Csr(const gla_csr &view)
      : offsets(static_cast<Index *>(view.offsets)), indices(static_cast<Index *>(view.indices)),
        values(static_cast<T *>(view.values)), rows(view.rows), cols(view.cols), nnz(view.nnz),
        conjugate(view.conjugate) {}

  GLA_INLINE T value(int64_t entry) const { return conjugate_if(conjugate, values[entry]); }

  GLA_INLINE Index row_of(int64_t entry) const {
    return find_row(offsets, static_cast<Index>(entry), static_cast<Index>(rows));
  }

  Index *offsets;
  Index *indices;
  T *values;
  int64_t rows, cols, nnz;
  bool conjugate;
};

} // namespace gla
