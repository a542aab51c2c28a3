// SPDX-License-Identifier: GPL-3.0-or-later
// A sparse matrix from its diagonals.
//
// Row t of the columns belongs to line t of the result, which is a column unless the result is
// wide. So the diagonals are put in order as the rows of a dense band, and the band is compressed.
#include "core/sparse/sparse.h"

#include <math.h>
#include <stdlib.h>

#include "core/array/parts.h"

static int compare(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// How far each diagonal lies from the main one within a line, and the distinct ones in order.
typedef struct shifts {
  int64_t *given, *distinct;
  int64_t count;
} shifts;

static gla_status read_shifts(gla_call *call, shifts *s, gla_matrix offsets, int sign) {
  const int64_t given = offsets.rows * offsets.cols;
  gla_matrix room;
  GLA_TRY(gla_to_host(call, &offsets));
  GLA_TRY(gla_new_on_host(call, &room, GLA_DOUBLE, given, 2));
  s->given = gla_values_view(room).data;
  s->distinct = s->given + given;
  for (int64_t k = 0; k < given; ++k) {
    const double offset = ((const double *)gla_values_view(offsets).data)[k];
    if (offset != rint(offset) || fabs(offset) > 0x1p53)
      return GLA_UNSUPPORTED;
    s->given[k] = s->distinct[k] = sign * (int64_t)offset;
  }
  qsort(s->distinct, (size_t)given, sizeof *s->distinct, compare);
  s->count = 0;
  for (int64_t k = 0; k < given; ++k)
    if (k == 0 || s->distinct[k] != s->distinct[k - 1])
      s->distinct[s->count++] = s->distinct[k];
  return GLA_OK;
}

// Adds each column to its row of the band, as far as it lies within lines of that length.
static gla_status fill_band(gla_call *call, gla_matrix band, gla_matrix columns, shifts s,
                            int64_t length) {
  gla_strided from;
  GLA_TRY(gla_strided_operand(call, &from, gla_array_of(columns)));
  for (int64_t k = 0; k < columns.cols; ++k) {
    const int64_t first = gla_max(0, -s.given[k]);
    const int64_t end = gla_min(gla_min(band.cols, columns.rows), length - s.given[k]);
    if (first >= end)
      continue;
    const int64_t *row = bsearch(&s.given[k], s.distinct, (size_t)s.count, sizeof *row, compare);
    const gla_dense run =
        gla_dense_block(gla_dense_view(band), row - s.distinct, first, 1, end - first);
    const gla_strided to = {.data = run.data, .stride = {run.col_stride}, .type = band.type};
    const gla_map map = {.function = GLA_PLUS,
                         .working = gla_common_type(band.type, band.type),
                         .dims = {2, {run.cols, 1}},
                         .out = to,
                         .x = to,
                         .y = gla_advanced(gla_advanced(from, 0, first), 1, k)};
    GLA_TRY(gla_run_map(call, &map, NULL));
  }
  return GLA_OK;
}

gla_status gla_sparse_from_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                     gla_matrix offsets, int64_t rows, int64_t cols) {
  GLA_TRY(gla_require_sparse_arithmetic(call, columns, offsets));
  if (offsets.kind != GLA_KIND_DENSE || offsets.type != GLA_DOUBLE ||
      offsets.rows * offsets.cols != columns.cols || gla_is_empty(columns) || rows == 0 ||
      cols == 0)
    return GLA_UNSUPPORTED;
  const bool by_columns = rows >= cols;
  shifts s;
  gla_matrix band;
  GLA_TRY(read_shifts(call, &s, offsets, by_columns ? -1 : 1));
  GLA_TRY(gla_new_zeros(call, &band, columns.type, s.count, gla_min(rows, cols)));
  GLA_TRY(fill_band(call, band, columns, s, gla_max(rows, cols)));

  void *diagonals = NULL;
  GLA_TRY(gla_new_scratch(call, &diagonals, s.count, sizeof *s.distinct));
  GLA_TRY(
      call->backend->memory->upload(diagonals, s.distinct, s.count * (int64_t)sizeof *s.distinct));
  const gla_dense lines = gla_dense_view(gla_transposed(band));
  gla_sparse_maker made = gla_maker_for(call, band.type, lines.rows, gla_max(rows, cols));
  GLA_TRY(call->backend->sparse->compress(&made.maker, &lines, diagonals));
  *out = gla_transposed_if(by_columns, made.matrix);
  out->narrowable = gla_is_complex(out->type);
  return GLA_OK;
}
