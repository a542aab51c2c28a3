// SPDX-License-Identifier: GPL-3.0-or-later
// What a sparse triangular solve needs on the CPU. Octave's own arithmetic serves for the rest.
#include "gla/sparse.h"

#include <math.h>
#include <string.h>

#include "cpu/entries.h"
#include "cpu/ranges.h"
#include "gla/dense.h"

enum { ENTRIES_WORTH_THREADS = 1 << 17 };

static gla_status locate(const gla_csr *a, unsigned *findings) {
  const int64_t *offsets = a->offsets, *indices = a->indices;
  unsigned found = 0;
#pragma omp parallel for reduction(| : found) if (a->rows > ENTRIES_WORTH_THREADS)
  for (int64_t row = 0; row < a->rows; ++row) {
    if (offsets[row] < offsets[row + 1])
      found |= (indices[offsets[row]] < row ? GLA_NONZERO_BELOW : 0) |
               (indices[offsets[row + 1] - 1] > row ? GLA_NONZERO_ABOVE : 0);
  }
  *findings = found;
  return GLA_OK;
}

// A triangle has its diagonal at one end of each row, so the ends are tried first.
static inline double complex entry_at(const gla_csr *a, int64_t row, int64_t col) {
  const int64_t *offsets = a->offsets, *indices = a->indices;
  int64_t k = offsets[row];
  const int64_t last = offsets[row + 1] - 1;
  if (k > last)
    return 0;
  if (indices[k] != col)
    k = indices[last] == col ? last : k + gla_lower_bound(indices + k, last - k, col);
  return indices[k] == col ? gla_load(a->values, a->type, k) : 0;
}

static gla_status diagonal(const gla_dense *column, const gla_csr *a, int64_t row, int64_t col) {
#pragma omp parallel for if (column->rows > ENTRIES_WORTH_THREADS)
  for (int64_t i = 0; i < column->rows; ++i)
    gla_store(column->data, a->type, i, entry_at(a, row + i, col + i));
  return GLA_OK;
}

static gla_status measure_diagonal(const gla_csr *a, gla_diagonal_range *range) {
  double smallest = INFINITY, largest = 0;
#pragma omp parallel for reduction(min                                                             \
                                   : smallest)                                                     \
    reduction(max                                                                                  \
              : largest) if (a->rows > ENTRIES_WORTH_THREADS)
  for (int64_t i = 0; i < a->rows; ++i) {
    const double complex pivot = entry_at(a, i, i);
    const double size = cimag(pivot) == 0 ? fabs(creal(pivot)) : cabs(pivot);
    smallest = size < smallest ? size : smallest;
    largest = size > largest ? size : largest;
  }
  *range = (gla_diagonal_range){smallest, largest};
  return GLA_OK;
}

static gla_status mask(void *values, const gla_csr *a, gla_band band) {
  const int64_t *offsets = a->offsets, *indices = a->indices;
#pragma omp parallel for if (a->nnz > ENTRIES_WORTH_THREADS)
  for (int64_t row = 0; row < a->rows; ++row) {
    for (int64_t k = offsets[row]; k < offsets[row + 1]; ++k) {
      const bool inside = indices[k] - row >= band.lowest && indices[k] - row <= band.highest;
      gla_store(values, a->type, k, inside ? gla_load(a->values, a->type, k) : 0);
    }
  }
  return GLA_OK;
}

static gla_status compress(gla_csr_maker *maker, const gla_dense *a, const int64_t *diagonals) {
  int64_t nnz = 0;
  for (int64_t row = 0; row < a->rows; ++row)
    for (int64_t col = 0; col < a->cols; ++col)
      nnz += gla_get(a, row, col) != 0;
  gla_csr out;
  GLA_TRY(maker->make(maker, &out, nnz));

  int64_t *offsets = out.offsets, *indices = out.indices;
  int64_t next = offsets[0] = 0;
  for (int64_t row = 0; row < a->rows; ++row) {
    for (int64_t col = 0; col < a->cols; ++col) {
      const double complex value = gla_get(a, row, col);
      if (value != 0) {
        indices[next] = diagonals ? row + diagonals[col] : col;
        gla_store(out.values, out.type, next++, value);
      }
    }
    offsets[row + 1] = next;
  }
  return GLA_OK;
}

static gla_status one_per_row(const gla_csr *out, const gla_csr *columns) {
  int64_t *offsets = out->offsets, *indices = out->indices;
  for (int64_t row = 0; row < out->rows; ++row) {
    offsets[row] = row;
    indices[row] = columns ? ((const int64_t *)columns->indices)[row] : row;
    if (columns)
      gla_store(out->values, out->type, row, 1);
  }
  offsets[out->rows] = out->rows;
  return GLA_OK;
}

static gla_status merge(const gla_csr *out, gla_merging merging, const gla_csr *a,
                        const gla_csr *b) {
  if (merging != GLA_MERGE_PLUS)
    return GLA_FALL_BACK("the CPU back end only adds sparse matrices");
  const int64_t *a_offsets = a->offsets, *a_indices = a->indices;
  const int64_t *b_offsets = b->offsets, *b_indices = b->indices;
  int64_t *offsets = out->offsets, *indices = out->indices;
  offsets[out->rows] = out->nnz;
#pragma omp parallel for if (out->nnz > ENTRIES_WORTH_THREADS)
  for (int64_t row = 0; row < out->rows; ++row) {
    int64_t i = a_offsets[row], j = b_offsets[row];
    offsets[row] = i + j;
    while (i + j < a_offsets[row + 1] + b_offsets[row + 1]) {
      const int64_t k = i + j;
      const int64_t a_col = i < a_offsets[row + 1] ? a_indices[i] : INT64_MAX;
      const int64_t b_col = j < b_offsets[row + 1] ? b_indices[j] : INT64_MAX;
      const double complex left = a_col <= b_col ? gla_csr_value(a, i++) : 0;
      const double complex right = b_col <= a_col ? gla_csr_value(b, j++) : 0;
      indices[k] = gla_min(a_col, b_col);
      gla_store(out->values, out->type, k, left + right);
      if (a_col == b_col) {
        indices[k + 1] = a_col;
        gla_store(out->values, out->type, k + 1, 0);
      }
    }
  }
  return GLA_OK;
}

// The entries of a triangle's row off the diagonal, and the one on it or -1.
typedef struct row_parts {
  int64_t first, end, pivot;
} row_parts;

static inline row_parts split_row(const gla_csr *t, gla_shape shape, int64_t row) {
  const int64_t *offsets = t->offsets, *indices = t->indices;
  row_parts parts = {offsets[row], offsets[row + 1], -1};
  if (parts.first == parts.end)
    return parts;
  if (shape == GLA_LOWER && indices[parts.end - 1] == row)
    parts.pivot = --parts.end;
  else if (shape == GLA_UPPER && indices[parts.first] == row)
    parts.pivot = parts.first++;
  return parts;
}

#define SCALAR double
#define SOLVE_COLUMN solve_real_column
#include "cpu/sparse/column.h"

#define SCALAR double complex
#define SOLVE_COLUMN solve_complex_column
#include "cpu/sparse/column.h"

static gla_status solve(const gla_dense *x, const gla_csr *t, gla_shape shape, bool transposed,
                        const gla_dense *b) {
  const int64_t column_bytes = x->rows * gla_type_size(x->type);
  const int64_t between_polls = gla_max(64, ((int64_t)1 << 27) / (t->nnz + t->rows));
  for (int64_t first = 0; first < x->cols; first += between_polls) {
    const int64_t end = gla_min(first + between_polls, x->cols);
#pragma omp parallel for if (x->cols > 1 && (end - first) * t->nnz > ENTRIES_WORTH_THREADS)
    for (int64_t col = first; col < end; ++col) {
      void *column = (char *)x->data + col * column_bytes;
      memcpy(column, (const char *)b->data + col * column_bytes, (size_t)column_bytes);
      if (gla_is_complex(t->type))
        solve_complex_column(column, t, shape, transposed);
      else
        solve_real_column(column, t, shape, transposed);
    }
    GLA_TRY(gla_poll());
  }
  return GLA_OK;
}

static gla_status substitute(const gla_dense *x, const gla_csr *t, gla_shape shape,
                             const gla_dense *b, gla_plan *plan) {
  (void)plan;
  return solve(x, t, shape, false, b);
}

static gla_status substitute_transposed(const gla_dense *x, const gla_csr *t, gla_shape shape,
                                        const gla_dense *b) {
  return solve(x, t, shape, true, b);
}

const gla_sparse_ops gla_cpu_sparse = {
    .locate = locate,
    .diagonal = diagonal,
    .mask = mask,
    .compress = compress,
    .one_per_row = one_per_row,
    .merge = merge,
    .substitute = substitute,
    .substitute_transposed = substitute_transposed,
    .measure_diagonal = measure_diagonal,
};
