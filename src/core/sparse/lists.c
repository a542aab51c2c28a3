// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts as the back end's lists. A range stays three numbers, however long it is.
#include "core/sparse/parts.h"

#include <stddef.h>

gla_indices gla_spaced(int64_t first, int64_t step, int64_t count) {
  return (gla_indices){.list = {NULL, first, count > 1 ? step : 1, count},
                       .extent = count > 0 ? gla_max(first, first + (count - 1) * step) + 1 : 0,
                       .ascending = count < 2 || step > 0,
                       .rows = 1,
                       .cols = count};
}

gla_indices gla_consecutive(int64_t first, int64_t count) {
  return gla_spaced(first, 1, count);
}

gla_list gla_list_of(gla_matrix numbers) {
  return (gla_list){.numbers = gla_dense_view(numbers).data, .count = numbers.rows * numbers.cols};
}

static gla_status read_list(gla_call *call, gla_indices *out, gla_array given) {
  if (given.matrix.type == GLA_LOGICAL)
    GLA_TRY(gla_is_sparse(given.matrix)
                ? gla_sparse_find(call, &given, 1, given.matrix, INT64_MAX, false)
                : gla_nonzero_positions(call, &given, given));
  gla_matrix numbers = given.matrix;
  GLA_TRY(gla_narrow(call, &numbers));
  if (gla_is_complex(numbers.type))
    return GLA_UNSUPPORTED;

  *out = gla_consecutive(0, 0);
  if (!gla_is_empty(numbers)) {
    gla_list_survey survey;
    GLA_TRY(gla_make_dense(call, &numbers));
    GLA_TRY(gla_convert(call, &numbers, GLA_DOUBLE));
    GLA_TRY(gla_make_plain(call, &numbers));
    const gla_list list = gla_list_of(numbers);
    GLA_TRY(call->backend->sparse->survey_list(&survey, &list));
    if (!survey.valid)
      return GLA_UNSUPPORTED;
    *out = list.count == 1 || (survey.ascending && survey.extent == list.count)
               ? gla_consecutive(survey.extent - list.count, list.count)
               : (gla_indices){list, survey.extent, survey.ascending, 0, 0};
  }
  out->rows = numbers.rows;
  out->cols = numbers.cols;
  return GLA_OK;
}

gla_status gla_read_indices(gla_call *call, gla_indices *out, const gla_subscript *s, int64_t all) {
  if (s->kind == GLA_LIST)
    return read_list(call, out, s->list);
  *out = s->kind == GLA_COLON ? gla_consecutive(0, all) : gla_spaced(s->first, s->step, s->count);
  return GLA_OK;
}

// As in a(f, f), where each subscript has its own label on the same values.
static bool are_one_list(const gla_subscript *p, const gla_subscript *q) {
  if (p->kind != GLA_LIST || q->kind != GLA_LIST)
    return false;
  const gla_matrix a = p->list.matrix, b = q->list.matrix;
  return a.kind == GLA_KIND_DENSE && b.kind == GLA_KIND_DENSE && a.type == b.type &&
         a.rows == b.rows && a.cols == b.cols && a.transposed == b.transposed &&
         gla_dense_view(a).data == gla_dense_view(b).data;
}

gla_status gla_read_both(gla_call *call, gla_indices out[2], const gla_subscript s[2], int64_t rows,
                         int64_t cols) {
  GLA_TRY(gla_read_indices(call, &out[0], &s[0], rows));
  out[1] = out[0];
  return are_one_list(&s[0], &s[1]) ? GLA_OK : gla_read_indices(call, &out[1], &s[1], cols);
}

gla_status gla_sort_indices(gla_call *call, gla_sorted *out, gla_indices indices) {
  const int64_t count = indices.list.count;
  *out = (gla_sorted){indices, gla_consecutive(0, count), gla_consecutive(0, count)};
  if (indices.ascending)
    return GLA_OK;
  void *room = NULL;
  GLA_TRY(gla_new_scratch(call, &room, count, 3 * sizeof(double)));
  double *ranks = (double *)room + count, *lasts = ranks + count;
  gla_list distinct = {.numbers = room};
  GLA_TRY(call->backend->sparse->sort_list(&distinct, ranks, lasts, &indices.list, indices.extent));
  *out =
      (gla_sorted){.distinct = {.list = distinct, .extent = indices.extent, .ascending = true},
                   .ranks = {.list = {.numbers = ranks, .count = count}, .extent = distinct.count},
                   .lasts = {.list = {.numbers = lasts, .count = distinct.count}, .extent = count}};
  return GLA_OK;
}

gla_status gla_sort_both(gla_call *call, gla_sorted *i, gla_sorted *j, gla_indices rows,
                         gla_indices cols) {
  GLA_TRY(gla_sort_indices(call, i, rows));
  *j = *i;
  const bool are_one = rows.list.numbers && rows.list.numbers == cols.list.numbers &&
                       rows.list.count == cols.list.count;
  return are_one ? GLA_OK : gla_sort_indices(call, j, cols);
}
