// SPDX-License-Identifier: GPL-3.0-or-later
// Reordering rows and columns. Everything works on the matrix as stored: where that is the
// transpose, the two permutations trade places and the result is labelled likewise.
#include "core/reorder/reorder.h"

#include <stddef.h>

// The vector v with p = eye (order)(v, :), or its inverse.
static gla_status positions_of(gla_call *call, gla_positions *positions, const gla_matrix *p,
                               int64_t order, bool inverse) {
  *positions = (gla_positions){NULL, order, GLA_INDEX64};
  if (p == NULL)
    return GLA_OK;
  gla_matrix oriented = *p;
  GLA_TRY(gla_orient(call, &oriented, inverse));
  *positions = gla_positions_view(oriented);
  return GLA_OK;
}

static void label_like(gla_matrix *stored, gla_matrix a) {
  if (a.transposed)
    *stored = gla_transposed(*stored);
  stored->conjugate = a.conjugate;
}

// out = a(rows, cols) for a dense matrix, stored transposed if `a` is.
static gla_status gather(gla_call *call, gla_matrix *out, gla_matrix a, gla_positions rows,
                         gla_positions cols) {
  const gla_positions *inner = a.transposed ? &cols : &rows;
  const gla_positions *outer = a.transposed ? &rows : &cols;
  GLA_TRY(gla_new_dense(call, out, a.type, inner->count, outer->count));
  if (!gla_is_empty(*out)) {
    GLA_TRY(gla_to_backend(call, &a));
    const gla_dense to = gla_dense_view(*out);
    const gla_dense from = gla_dense_view(gla_transposed_if(a.transposed, a));
    GLA_TRY(call->backend->reorder->gather(&to, &from, inner, outer));
  }
  label_like(out, a);
  return GLA_OK;
}

static gla_status reorder_dense(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                                const gla_matrix *q) {
  gla_positions rows;
  gla_positions cols;
  GLA_TRY(positions_of(call, &rows, p, a.rows, false));
  GLA_TRY(positions_of(call, &cols, q, a.cols, false));
  return gather(call, out, a, rows, cols);
}

static gla_status reorder_sparse(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                                 const gla_matrix *q) {
  GLA_TRY(gla_to_backend(call, &a));
  const gla_csr from = gla_csr_view(a);
  if (from.nnz == 0) {
    *out = a;
    return GLA_OK;
  }
  GLA_TRY(gla_new_sparse(call, out, a.type, from.rows, from.cols, from.nnz));
  const gla_csr to = gla_csr_view(*out);
  gla_positions rows;
  gla_positions new_cols;
  GLA_TRY(positions_of(call, &rows, a.transposed ? q : p, from.rows, false));
  GLA_TRY(positions_of(call, &new_cols, a.transposed ? p : q, from.cols, true));
  GLA_TRY(call->backend->reorder->sparse(&to, &from, &rows, &new_cols));
  label_like(out, a);
  return GLA_OK;
}

// Positions as a column of numbers of their size, which a gather moves bit for bit.
static gla_dense as_column(gla_positions p) {
  return gla_column_major(p.data, p.type == GLA_INDEX32 ? GLA_SINGLE : GLA_DOUBLE, p.count, 1);
}

// Row i of a * b is row a[i] of b.
static gla_status compose(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  gla_positions first;
  gla_positions second;
  GLA_TRY(positions_of(call, &first, &a, a.rows, false));
  GLA_TRY(positions_of(call, &second, &b, b.rows, false));
  GLA_TRY(gla_new_permutation(call, out, a.rows));
  const gla_dense to = as_column(gla_positions_view(*out));
  const gla_dense from = as_column(second);
  const gla_positions only_column = {NULL, 1, GLA_INDEX64};
  return a.rows == 0 ? GLA_OK : call->backend->reorder->gather(&to, &from, &first, &only_column);
}

// p * a * q' for three permutations, of which `a` or one other may be null.
static gla_status compose_all(gla_call *call, gla_matrix *out, const gla_matrix *a,
                              const gla_matrix *p, const gla_matrix *q) {
  const gla_matrix q_inverse = q ? gla_transposed(*q) : (gla_matrix){0};
  const gla_matrix *factors[] = {p, a, q ? &q_inverse : NULL};
  out->storage = NULL;
  for (int i = 0; i < 3; i++) {
    if (factors[i] != NULL && out->storage != NULL)
      GLA_TRY(compose(call, out, *out, *factors[i]));
    else if (factors[i] != NULL)
      *out = *factors[i];
  }
  return gla_to_backend(call, out);
}

// Indexing eye (n) by a permutation gives a permutation matrix; any other diagonal one turns full.
static gla_status find_identity(gla_call *call, bool *is_identity, gla_matrix a) {
  *is_identity = false;
  GLA_TRY(gla_narrow(call, &a));
  if (a.type != GLA_DOUBLE || a.rows != a.cols)
    return GLA_OK;
  GLA_TRY(gla_to_host(call, &a));
  const double *diagonal = gla_values_view(a).data;
  int64_t ones = 0;
  while (ones < a.rows && diagonal[ones] == 1)
    ones++;
  *is_identity = ones == a.rows;
  return GLA_OK;
}

gla_status gla_reorder(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                       const gla_matrix *q) {
  if (p == NULL && q == NULL) {
    *out = a;
    return gla_to_backend(call, out);
  }
  if (a.kind == GLA_KIND_SPARSE)
    return reorder_sparse(call, out, a, p, q);
  if (a.kind == GLA_KIND_PERMUTATION)
    return compose_all(call, out, &a, p, q);
  if (a.kind == GLA_KIND_DIAGONAL) {
    bool is_identity = false;
    GLA_TRY(find_identity(call, &is_identity, a));
    if (is_identity)
      return compose_all(call, out, NULL, p, q);
    GLA_TRY(gla_make_dense(call, &a));
  }
  return reorder_dense(call, out, a, p, q);
}

gla_status gla_permutation_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  const bool on_left = a.kind == GLA_KIND_PERMUTATION;
  const gla_matrix p = on_left ? a : gla_transposed(b);
  gla_matrix other = on_left ? b : a;
  if (other.kind == GLA_KIND_DIAGONAL)
    GLA_TRY(gla_make_dense(call, &other));
  if (other.type == GLA_LOGICAL)
    GLA_TRY(gla_convert(call, &other, GLA_DOUBLE));
  return gla_reorder(call, out, other, on_left ? &p : NULL, on_left ? NULL : &p);
}
