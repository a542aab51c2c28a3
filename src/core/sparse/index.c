// SPDX-License-Identifier: GPL-3.0-or-later
// a(I, J) and a(I).
//
// The distinct rows and columns are cut out first, and only then repeated or reordered, so that no
// step holds more entries than the source or the result.
#include "core/sparse/parts.h"

static bool is_contiguous(gla_list list) {
  return !list.numbers && list.step == 1;
}

static bool is_all(gla_list list, int64_t extent) {
  return is_contiguous(list) && list.count == extent;
}

// a = a(rows, cols), where the list along the compressed lines ascends.
static gla_status cut(gla_call *call, gla_matrix *a, gla_list rows, gla_list cols) {
  if (is_all(rows, a->rows) && is_all(cols, a->cols))
    return GLA_OK;
  const gla_list lines = a->transposed ? cols : rows, across = a->transposed ? rows : cols;
  const gla_csr from = gla_csr_view(*a);
  gla_sparse_maker made = gla_maker_for(call, a->type, lines.count, across.count);
  GLA_TRY(call->backend->sparse->select(&made.maker, &from, &lines, &across));
  made.matrix.conjugate = a->conjugate;
  *a = gla_transposed_if(a->transposed, made.matrix);
  return GLA_OK;
}

// a = a(rows, :), for any list.
static gla_status arrange_rows(gla_call *call, gla_matrix *a, gla_indices rows) {
  if (rows.ascending)
    return GLA_OK;
  GLA_TRY(gla_orient(call, a, false));
  return cut(call, a, rows.list, gla_consecutive(0, a->cols).list);
}

static gla_status as_permutation(gla_call *call, gla_positions *positions, gla_indices order) {
  *positions = (gla_positions){NULL, order.list.count, GLA_INDEX64};
  if (order.ascending)
    return GLA_OK;
  gla_matrix room;
  bool is_permutation = false;
  GLA_TRY(gla_new_permutation(call, &room, order.list.count));
  *positions = gla_positions_view(room);
  return call->backend->reorder->parse(positions, order.list.numbers, &is_permutation);
}

// out(i, new_cols(j)) = a(rows(i), j), for two permutations and an `a` compressed by rows.
static gla_status reorder(gla_call *call, gla_matrix *a, gla_indices rows, gla_indices new_cols) {
  const gla_csr from = gla_csr_view(*a);
  if (from.nnz == 0)
    return GLA_OK;
  gla_positions p, q;
  GLA_TRY(as_permutation(call, &p, rows));
  GLA_TRY(as_permutation(call, &q, new_cols));
  GLA_TRY(gla_new_sparse(call, a, from.type, from.rows, from.cols, from.nnz));
  const gla_csr to = gla_csr_view(*a);
  a->conjugate = from.conjugate;
  return call->backend->reorder->sparse(&to, &from, &p, &q);
}

static bool has_repeats(gla_sorted sorted) {
  return sorted.distinct.list.count < sorted.ranks.list.count;
}

static gla_status block_by_rows(gla_call *call, gla_matrix *a, gla_indices rows, gla_indices cols) {
  if (is_contiguous(cols.list))
    return cut(call, a, rows.list, cols.list);
  gla_sorted i, j;
  GLA_TRY(gla_sort_both(call, &i, &j, rows, cols));
  GLA_TRY(cut(call, a, i.distinct.list, j.distinct.list));
  if (!cols.ascending && !has_repeats(j)) {
    GLA_TRY(reorder(call, a, has_repeats(i) ? gla_consecutive(0, a->rows) : i.ranks, j.lasts));
    return has_repeats(i) ? arrange_rows(call, a, i.ranks) : GLA_OK;
  }
  GLA_TRY(arrange_rows(call, a, i.ranks));
  *a = gla_transposed(*a);
  GLA_TRY(arrange_rows(call, a, j.ranks));
  *a = gla_transposed(*a);
  return GLA_OK;
}

gla_status gla_sparse_block(gla_call *call, gla_matrix *out, gla_matrix a, gla_indices rows,
                            gla_indices cols) {
  if (rows.list.count == 0 || cols.list.count == 0 || a.storage->count == 0) {
    GLA_TRY(gla_new_all_zero_sparse(call, out, a.type, rows.list.count, cols.list.count));
  } else {
    GLA_TRY(gla_to_backend(call, &a));
    *out = gla_transposed_if(a.transposed, a);
    GLA_TRY(block_by_rows(call, out, a.transposed ? cols : rows, a.transposed ? rows : cols));
    *out = gla_transposed_if(a.transposed, *out);
  }
  return GLA_OK;
}

// a(I) has the size of I, except that a vector indexed by a vector keeps its own orientation.
static gla_status index_linearly(gla_call *call, gla_matrix *out, gla_matrix a,
                                 const gla_subscript *s, gla_indices at) {
  const int64_t count = at.list.count;
  gla_dims dims = s->kind == GLA_RANGE ? (gla_dims){2, {1, count}} : s->list.dims;
  if (s->kind == GLA_LIST && s->list.matrix.type == GLA_LOGICAL)
    dims = gla_found_dims(s->list, count);
  const int64_t rows = dims.size[0], cols = gla_span(&dims, 1, GLA_MAX_RANK);
  const bool by_vector = (rows == 1) != (cols == 1);
  const gla_indices only = gla_consecutive(0, 1);
  if (by_vector && !gla_is_scalar(a) && (a.rows == 1 || a.cols == 1))
    return gla_sparse_block(call, out, a, a.cols == 1 ? at : only, a.cols == 1 ? only : at);

  if (!at.list.numbers && count > a.storage->count) { // a range may be far longer than the result
    GLA_TRY(gla_sparse_reshape(call, &a, a, a.rows * a.cols, 1));
    GLA_TRY(gla_sparse_block(call, &a, a, at, only));
    return gla_sparse_reshape(call, out, a, rows, cols);
  }
  GLA_TRY(gla_look_up(call, out, a, (gla_places){.rows = at.list, .height = a.rows}));
  GLA_TRY(gla_reshape(call, out, rows, cols));
  return gla_make_sparse(call, out);
}

gla_status gla_sparse_index(gla_call *call, gla_matrix *out, gla_matrix a,
                            const gla_subscript *subscripts, int count) {
  int64_t positions = 0;
  if (count < 1 || count > 2)
    return GLA_FALL_BACK("a sparse matrix has neither one subscript nor two");
  if (count == 1 && (__builtin_mul_overflow(a.rows, a.cols, &positions) || positions == 0))
    return GLA_FALL_BACK(
        "the matrix is empty or has too many positions for one subscript; try two");
  if (count == 1 && subscripts->kind == GLA_COLON)
    return gla_sparse_reshape(call, out, a, positions, 1);
  gla_indices at[2];
  GLA_TRY(gla_sparse_subscripts(call, at, a.rows, a.cols, subscripts, count));
  if (gla_exceeds(at, count, &(gla_dims){2, {a.rows, a.cols}}))
    return GLA_FALL_BACK("a subscript is out of range");
  return count == 2 ? gla_sparse_block(call, out, a, at[0], at[1])
                    : index_linearly(call, out, a, subscripts, *at);
}
