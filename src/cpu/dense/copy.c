// SPDX-License-Identifier: GPL-3.0-or-later
// Copying and inspecting dense matrices on the host.
#include "cpu/dense/dense.h"

#include <math.h>
#include <string.h>

#include "cpu/entries.h"

// A piece of this many entries stays in cache while it is transposed.
enum { PIECE_ENTRIES = 4096, PIECE_SIDE = 64, THREADED_ENTRIES = 1 << 17 };

static int64_t clamp(int64_t x, int64_t low, int64_t high) {
  return gla_min(gla_max(x, low), high);
}

// Rows [first, last) of one column.
static void copy_run(const gla_dense *to, const gla_dense *from, int64_t col, int64_t first,
                     int64_t last) {
  const int64_t top = from->shape & GLA_LOWER ? clamp(col, first, last) : first;
  const int64_t bottom = from->shape & GLA_UPPER ? clamp(col + 1, first, last) : last;
  const gla_dense target = gla_dense_block(*to, 0, col, to->rows, 1);
  const gla_dense source = gla_dense_block(*from, 0, col, from->rows, 1);
  const int64_t size = gla_type_size(target.type);

  for (int64_t row = first; row < top; ++row)
    gla_set(&target, row, 0, 0);
  if (target.type == source.type && !source.conjugate && target.row_stride == 1 &&
      source.row_stride == 1) {
    memcpy((char *)target.data + top * size, (const char *)source.data + top * size,
           (size_t)((bottom - top) * size));
  } else {
    for (int64_t row = top; row < bottom; ++row)
      gla_set(&target, row, 0, gla_conjugate_if(source.conjugate, gla_get(&source, row, 0)));
  }
  for (int64_t row = bottom; row < last; ++row)
    gla_set(&target, row, 0, 0);
  if (from->unit && first <= col && col < last)
    gla_set(&target, col, 0, 1);
}

gla_status gla_cpu_copy(const gla_dense *to_view, const gla_dense *from_view) {
  const bool by_rows = to_view->rows == 1 || (to_view->col_stride == 1 && to_view->cols > 1);
  const gla_dense to = by_rows ? gla_dense_transposed(*to_view) : *to_view;
  const gla_dense from = by_rows ? gla_dense_transposed(*from_view) : *from_view;
  const int64_t height = from.row_stride > 1 ? PIECE_SIDE : PIECE_ENTRIES;
  const int64_t width = PIECE_ENTRIES / gla_min(height, to.rows);
#pragma omp parallel for collapse(2) if (to.rows * to.cols >= THREADED_ENTRIES)
  for (int64_t left = 0; left < to.cols; left += width)
    for (int64_t top = 0; top < to.rows; top += height)
      for (int64_t col = left; col < gla_min(left + width, to.cols); ++col)
        copy_run(&to, &from, col, top, gla_min(top + height, to.rows));
  return GLA_OK;
}

gla_status gla_cpu_mirror(const gla_dense *a, bool hermitian) {
#pragma omp parallel for schedule(dynamic) if (a->rows * a->cols >= THREADED_ENTRIES)
  for (int64_t left = 0; left < a->cols; left += PIECE_SIDE) {
    const int64_t right = gla_min(left + PIECE_SIDE, a->cols);
    for (int64_t row = 0; row < right; ++row)
      for (int64_t col = gla_max(left, row); col < right; ++col) {
        const double complex entry = gla_conjugate_if(hermitian, gla_get(a, col, row));
        gla_set(a, row, col, hermitian && row == col ? creal(entry) : entry);
      }
  }
  return GLA_OK;
}

gla_status gla_cpu_scatter(const gla_dense *to, const gla_csr *from) {
  const int64_t *offsets = from->offsets;
  const int64_t *indices = from->indices;
  for (int64_t row = 0; row < from->rows; ++row) {
    const int64_t end = offsets ? offsets[row + 1] : row + 1;
    for (int64_t entry = offsets ? offsets[row] : row; entry < end; ++entry)
      gla_set(to, row, indices[entry], from->values ? gla_csr_value(from, entry) : 1);
  }
  return GLA_OK;
}

// Entries [first, last) in stored order, which lie on the given side of the diagonal.
static unsigned survey_run(const gla_dense *a, int64_t first, int64_t last, unsigned side) {
  bool nonzero = false;
  bool finite = true;
  bool imaginary = false;
  for (int64_t at = first; at < last; ++at) {
    const double complex x = gla_load(a->data, a->type, at);
    nonzero |= creal(x) != 0;
    imaginary |= cimag(x) != 0;
    finite &= isfinite(creal(x)) && isfinite(cimag(x));
  }
  return (nonzero || imaginary ? side : 0) | (finite ? 0 : GLA_NOT_FINITE) |
         (imaginary ? GLA_IMAGINARY : 0);
}

gla_status gla_cpu_survey(const gla_dense *a, unsigned *findings) {
  unsigned found = 0;
#pragma omp parallel for reduction(| : found) if (a->rows * a->cols >= THREADED_ENTRIES)
  for (int64_t col = 0; col < a->cols; ++col) {
    const int64_t top = col * a->rows;
    const int64_t diagonal = top + gla_min(col, a->rows);
    const int64_t below = top + gla_min(col + 1, a->rows);
    found |= survey_run(a, top, diagonal, GLA_NONZERO_ABOVE) | survey_run(a, diagonal, below, 0) |
             survey_run(a, below, top + a->rows, GLA_NONZERO_BELOW);
  }
  *findings = found;
  return GLA_OK;
}
