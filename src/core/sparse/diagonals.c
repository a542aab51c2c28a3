// SPDX-License-Identifier: GPL-3.0-or-later
// diag and spdiags.
//
// Row t of the columns that spdiags takes and gives belongs to line t of the matrix, which is a
// column unless the matrix is wide.
#include "core/sparse/parts.h"

#include <math.h>
#include <stdlib.h>

static gla_status diagonal_from(gla_call *call, gla_matrix *column, gla_matrix a, int64_t row,
                                int64_t col) {
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_new_dense(call, column, a.type, gla_min(a.rows - row, a.cols - col), 1));
  const gla_dense to = gla_dense_view(*column);
  const gla_csr stored = gla_csr_view(a);
  column->conjugate = a.conjugate;
  if (to.rows == 0)
    return GLA_OK;
  return call->backend->sparse->diagonal(&to, &stored, a.transposed ? col : row,
                                         a.transposed ? row : col);
}

gla_status gla_sparse_diagonal(gla_call *call, gla_matrix *column, gla_matrix a) {
  return diagonal_from(call, column, a, 0, 0);
}

static gla_status vector_on_diagonal(gla_call *call, gla_matrix *out, gla_matrix a, int64_t k) {
  GLA_TRY(gla_make_dense(call, &a));
  const gla_dense values = gla_values_view(a);
  GLA_TRY(gla_new_sparse_diagonal(call, out, values, values.rows, values.rows));
  GLA_TRY(gla_finish_sparse(call, out));
  const int64_t order = values.rows + llabs(k);
  const gla_piece piece = {*out, gla_consecutive(gla_max(-k, 0), values.rows).list,
                           gla_consecutive(gla_max(k, 0), values.rows).list};
  return k == 0 ? GLA_OK : gla_paste(call, out, &piece, 1, order, order, out->transposed);
}

gla_status gla_sparse_diag(gla_call *call, gla_matrix *out, gla_matrix a, int64_t k) {
  GLA_TRY(gla_require_nonempty(a));
  if (a.rows == 1 || a.cols == 1)
    return vector_on_diagonal(call, out, a, k);
  GLA_TRY(
      diagonal_from(call, out, a, gla_min(gla_max(-k, 0), a.rows), gla_min(gla_max(k, 0), a.cols)));
  return gla_make_sparse(call, out);
}

static int compare(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// How far each diagonal lies from the main one within a line, and the distinct ones in order.
typedef struct shifts {
  int64_t *given, *distinct;
  int64_t count;
} shifts;

static gla_status check_offsets(gla_matrix offsets) {
  return offsets.kind == GLA_KIND_DENSE && offsets.type == GLA_DOUBLE
             ? GLA_OK
             : GLA_FALL_BACK("the offsets of the diagonals are not full, real and double");
}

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
      return GLA_FALL_BACK("the offset of a diagonal is not an integer up to 2^53");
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

// The diagonals are put in order as the rows of a dense band, and the band is compressed.
gla_status gla_sparse_from_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                     gla_matrix offsets, int64_t rows, int64_t cols) {
  GLA_TRY(gla_require_array_kernels(call));
  GLA_TRY(check_offsets(offsets));
  if (gla_is_empty(columns) || rows == 0 || cols == 0)
    return GLA_FALL_BACK("an operand or the result is empty");
  if (offsets.rows * offsets.cols != columns.cols)
    return GLA_FALL_BACK("there is not one column for each diagonal");
  GLA_TRY(gla_widen(call, &columns));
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
  return GLA_OK;
}

// Octave's spdiags takes a vector for the diagonal of a matrix.
static gla_status make_sparse_matrix(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_require_array_kernels(call));
  return a->rows < 2 || a->cols < 2 ? GLA_FALL_BACK("the matrix has fewer than two rows or columns")
                                    : gla_make_sparse(call, a);
}

gla_status gla_occupied_diagonals(gla_call *call, gla_matrix *offsets, gla_matrix a) {
  gla_matrix i, j;
  gla_array numbers; // of the diagonals, from 1 in the lower left corner
  GLA_TRY(make_sparse_matrix(call, &a));
  GLA_TRY(gla_list_entries(call, &i, &j, a));
  GLA_TRY(gla_array_map2(call, &numbers, GLA_MINUS, gla_array_of(j), gla_array_of(i)));
  GLA_TRY(gla_with_number(call, &numbers, GLA_PLUS, numbers, (double)a.rows));

  gla_sorted sorted;
  GLA_TRY(gla_sort_indices(call, &sorted,
                           (gla_indices){.list = gla_list_of(numbers.matrix),
                                         .extent = a.rows + a.cols,
                                         .ascending = i.rows == 0}));
  const gla_list distinct = sorted.distinct.list;
  GLA_TRY(gla_new_array(call, &numbers, GLA_DOUBLE, (gla_dims){2, {distinct.count, 1}}));
  GLA_TRY(gla_copy(call, gla_dense_view(numbers.matrix),
                   gla_column_major(distinct.numbers, GLA_DOUBLE, distinct.count, 1)));
  GLA_TRY(gla_with_number(call, &numbers, GLA_PLUS, numbers, (double)-a.rows));
  *offsets = numbers.matrix;
  return GLA_OK;
}

gla_status gla_diagonals_of(gla_call *call, gla_matrix *columns, gla_matrix a, gla_matrix offsets) {
  GLA_TRY(make_sparse_matrix(call, &a));
  const int64_t lines = gla_min(a.rows, a.cols), count = offsets.rows * offsets.cols;
  GLA_TRY(check_offsets(offsets));
  if (gla_min(offsets.rows, offsets.cols) > 1)
    return GLA_FALL_BACK("the offsets of the diagonals are not a vector");
  shifts checked;
  if (offsets.storage->backend == call->host) // only gla_occupied_diagonals gives others
    GLA_TRY(read_shifts(call, &checked, offsets, 1));

  const bool by_columns = a.rows >= a.cols;
  gla_matrix t;
  gla_array line, along;
  GLA_TRY(gla_range(call, &t, 1, 1, (double)lines, lines));
  GLA_TRY(gla_reshape(call, &t, lines, 1));
  GLA_TRY(gla_reshape(call, &offsets, 1, count));
  GLA_TRY(gla_repeat(call, &line, gla_array_of(t), (gla_dims){2, {1, count}}));
  GLA_TRY(
      gla_array_map2(call, &along, by_columns ? GLA_MINUS : GLA_PLUS, line, gla_array_of(offsets)));
  GLA_TRY(gla_make_plain(call, &along.matrix));
  const gla_places places = {.rows = gla_list_of(by_columns ? along.matrix : line.matrix),
                             .cols = gla_list_of(by_columns ? line.matrix : along.matrix)};
  GLA_TRY(gla_look_up(call, columns, a, places));
  GLA_TRY(gla_convert(call, columns, gla_common_type(a.type, a.type)));
  return gla_reshape(call, columns, lines, count);
}

gla_status gla_replace_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                 gla_matrix offsets, gla_matrix a) {
  gla_matrix old, new;
  GLA_TRY(gla_require_sparse_arithmetic(call, a, a));
  GLA_TRY(gla_sparse_from_diagonals(call, &new, columns, offsets, a.rows, a.cols));
  GLA_TRY(gla_diagonals_of(call, &old, a, offsets));
  GLA_TRY(gla_sparse_from_diagonals(call, &old, old, offsets, a.rows, a.cols));
  GLA_TRY(gla_sparse_map2(call, out, GLA_MINUS, a, old));
  return gla_sparse_map2(call, out, GLA_PLUS, *out, new);
}
