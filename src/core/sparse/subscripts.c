// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts of sparse matrices, whose kernels need positions in ascending order.
#include "core/sparse/parts.h"

// The sparse reader of lists. It copies nothing, and finds the exact extent and whether they
// ascend.
static gla_status survey_list(gla_call *call, gla_indices *out, gla_array given, int64_t length) {
  (void)length;
  if (given.matrix.type == GLA_LOGICAL)
    GLA_TRY(gla_is_sparse(given.matrix)
                ? gla_sparse_find(call, &given, 1, given.matrix, INT64_MAX, false)
                : gla_nonzero_positions(call, &given, given));
  gla_matrix numbers = given.matrix;
  GLA_TRY(gla_narrow(call, &numbers));
  if (gla_is_complex(numbers.type))
    return GLA_FALL_BACK("a subscript is complex");

  *out = gla_consecutive(0, 0);
  if (gla_is_empty(numbers))
    return GLA_OK;
  gla_list_survey survey;
  GLA_TRY(gla_make_dense(call, &numbers));
  GLA_TRY(gla_convert(call, &numbers, GLA_DOUBLE));
  GLA_TRY(gla_make_plain(call, &numbers));
  const gla_list list = gla_list_of(numbers);
  GLA_TRY(call->backend->sparse->survey_list(&survey, &list));
  if (!survey.valid)
    return GLA_FALL_BACK("a subscript is not a positive integer");
  *out = list.count == 1 || (survey.ascending && survey.extent == list.count)
             ? gla_consecutive(survey.extent - list.count, list.count)
             : (gla_indices){list, survey.extent, survey.ascending};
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

gla_status gla_sparse_subscripts(gla_call *call, gla_indices *at, int64_t rows, int64_t cols,
                                 const gla_subscript *subscripts, int count) {
  const gla_dims dims = {2, {rows, cols}};
  const bool are_one = count == 2 && are_one_list(&subscripts[0], &subscripts[1]);
  GLA_TRY(gla_resolve_subscripts(call, at, &dims, subscripts, are_one ? 1 : count, survey_list));
  if (are_one)
    at[1] = at[0];
  return GLA_OK;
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
