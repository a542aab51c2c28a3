// SPDX-License-Identifier: GPL-3.0-or-later
// a(I, J) = x and a(I) = x. The new entries are made a matrix of the result's size, and merged in.
#include "core/sparse/parts.h"

static gla_status pad(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols) {
  const gla_piece whole = {*a, gla_consecutive(0, a->rows).list, gla_consecutive(0, a->cols).list};
  if (a->rows == rows && a->cols == cols)
    return GLA_OK;
  return gla_paste(call, a, &whole, 1, rows, cols,
                   gla_by_columns(a->transposed, rows, cols, a->storage->count));
}

// Writes the entries of `update` over those of `a`. Both may store zeros, which are dropped.
static gla_status overwrite(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix update) {
  GLA_TRY(gla_sparse_merge(call, out, GLA_MERGE_LAST, a, update));
  return a.type == GLA_LOGICAL ? gla_convert(call, out, GLA_LOGICAL) : GLA_OK;
}

// a(rows, cols) = 0, with those zeros still stored.
static gla_status erase(gla_call *call, gla_matrix *a, gla_list rows, gla_list cols) {
  const gla_matrix whole = *a;
  const gla_block block = {gla_csr_view(whole), whole.transposed ? cols : rows,
                           whole.transposed ? rows : cols};
  GLA_TRY(gla_new_like(call, a, whole, whole.type));
  a->conjugate = whole.conjugate;
  return call->backend->sparse->erase(gla_values_view(*a).data, &block);
}

// The sparse rows x cols matrix whose every entry is the scalar x.
static gla_status fill(gla_call *call, gla_matrix *x, int64_t rows, int64_t cols) {
  return gla_sparse_block(call, x, *x, gla_spaced(0, 0, rows), gla_spaced(0, 0, cols));
}

// `x` is a scalar, or has the size of the block. Of repeated subscripts the last one wins.
static gla_status assign_block(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x,
                               gla_indices rows, gla_indices cols) {
  gla_sorted i, j;
  GLA_TRY(gla_sort_both(call, &i, &j, rows, cols));
  GLA_TRY(gla_make_sparse(call, &x));
  GLA_TRY(gla_is_scalar(x) ? fill(call, &x, i.distinct.list.count, j.distinct.list.count)
                           : gla_sparse_block(call, &x, x, i.lasts, j.lasts));
  const gla_piece piece = {x, i.distinct.list, j.distinct.list};
  GLA_TRY(erase(call, &a, piece.rows, piece.cols));
  GLA_TRY(pad(call, &a, gla_max(a.rows, rows.extent), gla_max(a.cols, cols.extent)));
  GLA_TRY(gla_paste(call, &x, &piece, 1, a.rows, a.cols, a.transposed));
  return overwrite(call, out, a, x);
}

static gla_status assign_by_two(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x,
                                const gla_subscript *subscripts) {
  const gla_matrix sized = a.rows == 0 && a.cols == 0 ? x : a; // whose size ":" stands for
  gla_indices at[2];
  GLA_TRY(gla_sparse_subscripts(call, at, sized.rows, sized.cols, subscripts, 2));
  const int64_t rows = at[0].list.count, cols = at[1].list.count;
  if (x.rows != rows && (x.rows == 1 || x.cols == 1) && !gla_is_empty(a))
    x = gla_transposed(x);
  const bool fits = x.rows == rows && x.cols == cols;
  return fits || gla_is_scalar(x) ? assign_block(call, out, a, x, at[0], at[1])
                                  : GLA_FALL_BACK("the sizes do not agree");
}

static gla_status assign_by_one(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x,
                                const gla_subscript *subscript) {
  int64_t positions = 0, given = 0;
  gla_indices at;
  if (__builtin_mul_overflow(a.rows, a.cols, &positions) ||
      __builtin_mul_overflow(x.rows, x.cols, &given))
    return GLA_FALL_BACK("the matrix has too many positions for one subscript; try two");
  GLA_TRY(gla_sparse_subscripts(call, &at, a.rows, a.cols, subscript, 1));
  const int64_t count = at.list.count;
  if (given != 1 && given != count)
    return GLA_FALL_BACK("the sizes do not agree");
  if (positions == 0 && (count == 0 || a.rows != a.cols))
    return GLA_FALL_BACK("the sparse matrix is empty; try two subscripts");

  // Part of a vector, which alone may grow, or the whole of a matrix is assigned as a block.
  gla_indices rows = gla_consecutive(0, gla_max(a.rows, 1));
  gla_indices cols = gla_consecutive(0, a.cols);
  if (a.rows <= 1 || a.cols == 1)
    *(a.rows <= 1 ? &cols : &rows) = at;
  else if (at.extent > positions)
    return GLA_FALL_BACK("a subscript is out of range");
  if (a.rows <= 1 || a.cols == 1 || (count == positions && at.ascending)) {
    GLA_TRY(gla_make_sparse(call, &x));
    if (given != 1)
      GLA_TRY(gla_sparse_reshape(call, &x, x, rows.list.count, cols.list.count));
    return assign_block(call, out, a, x, rows, cols);
  }

  const gla_places places = {.rows = at.list, .height = a.rows, .transposed = a.transposed};
  GLA_TRY(gla_make_dense(call, &x));
  GLA_TRY(gla_assemble(call, &x, a.rows, a.cols, places, x, GLA_MERGE_LAST));
  return overwrite(call, out, a, x);
}

gla_status gla_sparse_assign(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x,
                             const gla_subscript *subscripts, int count) {
  if (count > 2)
    return GLA_FALL_BACK("a sparse matrix has more than two subscripts");
  // Octave keeps a logical matrix logical under real doubles, but under no other numbers.
  if (a.type == GLA_LOGICAL)
    GLA_TRY(gla_narrow(call, &x));
  if (a.type == GLA_LOGICAL && (gla_is_complex(x.type) || gla_is_single(x.type)))
    GLA_TRY(gla_convert(call, &a, GLA_DOUBLE));
  if (a.type == GLA_LOGICAL && x.type != GLA_LOGICAL) {
    gla_array truths = gla_array_of(x);
    GLA_TRY(gla_is_sparse(x) ? gla_sparse_map1(call, &truths.matrix, GLA_TRUTH, x)
                             : gla_array_map1(call, &truths, GLA_TRUTH, truths));
    x = truths.matrix;
  }
  GLA_TRY(gla_widen(call, &x));
  GLA_TRY(gla_to_backend(call, &a));
  return count == 1 ? assign_by_one(call, out, a, x, subscripts)
                    : assign_by_two(call, out, a, x, subscripts);
}
