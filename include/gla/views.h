// SPDX-License-Identifier: GPL-3.0-or-later
// Descriptors of matrices in a back end's memory. They own nothing and are copied freely.
#ifndef GLA_VIEWS_H
#define GLA_VIEWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gla/types.h"

typedef enum gla_index_type { GLA_INDEX32, GLA_INDEX64 } gla_index_type;

// The part that may be nonzero. One bit says "nothing above the diagonal", one "nothing below".
typedef enum gla_shape { GLA_FULL = 0, GLA_LOWER = 1, GLA_UPPER = 2, GLA_DIAGONAL = 3 } gla_shape;

// Where each of many matrices of one size begins: page p at entry p * stride or, if there are
// `numbers` in the back end's memory, at numbers[p] * stride. A stride of 0 repeats one page.
typedef struct gla_paging {
  int64_t count, stride;
  const int64_t *numbers;
} gla_paging;

// Entry (i, j) is data[i * row_stride + j * col_stride], conjugated if asked. It reads as 0 outside
// the shape and as 1 on a unit diagonal, whatever is stored there.
typedef struct gla_dense {
  void *data;
  int64_t rows, cols;
  int64_t row_stride, col_stride;
  gla_type type;
  gla_shape shape;
  bool unit;
  bool conjugate;
  gla_paging pages; // one, except for the entries of gla/pages.h
} gla_dense;

// Compressed rows, counted from 0, with sorted column indices and no stored zeros.
typedef struct gla_csr {
  void *offsets; // rows + 1 of index_type
  void *indices; // nnz of index_type
  void *values;  // nnz of type
  int64_t rows, cols, nnz;
  gla_index_type index_type;
  gla_type type;
  bool conjugate;
} gla_csr;

static inline int64_t gla_index_size(gla_index_type type) {
  return type == GLA_INDEX32 ? 4 : 8;
}

#ifdef __cplusplus
#define GLA_NULL nullptr
#else
#define GLA_NULL NULL
#endif

static inline int64_t gla_min(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t gla_max(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline gla_shape gla_shape_transposed(gla_shape shape) {
  if (shape == GLA_LOWER)
    return GLA_UPPER;
  return shape == GLA_UPPER ? GLA_LOWER : shape;
}

static inline gla_dense gla_column_major(void *data, gla_type type, int64_t rows, int64_t cols) {
  const gla_dense view = {data, rows,     cols,  1,     rows,
                          type, GLA_FULL, false, false, {1, 0, GLA_NULL}};
  return view;
}

GLA_EVERYWHERE int64_t gla_page_start(gla_paging pages, int64_t page) {
  return (pages.numbers ? pages.numbers[page] : page) * pages.stride;
}

static inline gla_dense gla_dense_transposed(gla_dense a) {
  gla_dense view = a;
  view.rows = a.cols;
  view.cols = a.rows;
  view.row_stride = a.col_stride;
  view.col_stride = a.row_stride;
  view.shape = gla_shape_transposed(a.shape);
  return view;
}

// The block at (row, col). One that starts on the diagonal keeps the shape; any other is full, and
// must lie inside the shape.
static inline gla_dense gla_dense_block(gla_dense a, int64_t row, int64_t col, int64_t rows,
                                        int64_t cols) {
  a.data = (char *)a.data + (row * a.row_stride + col * a.col_stride) * gla_type_size(a.type);
  a.rows = rows;
  a.cols = cols;
  if (row != col) {
    a.shape = GLA_FULL;
    a.unit = false;
  }
  return a;
}

// The main diagonal as stored, as a column.
static inline gla_dense gla_dense_diagonal(gla_dense a) {
  gla_dense view = gla_column_major(a.data, a.type, gla_min(a.rows, a.cols), 1);
  view.row_stride = a.row_stride + a.col_stride;
  view.conjugate = a.conjugate;
  return view;
}

#endif
