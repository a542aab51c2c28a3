// SPDX-License-Identifier: GPL-3.0-or-later
// Kronecker products: the result's kind and type, and the form in which a back end gets operands.
#include "core/kron/kron.h"

#include <stddef.h>

#include "gla/kron.h"

static bool is_square_diagonal(gla_matrix a) {
  return a.kind == GLA_KIND_DIAGONAL && a.rows == a.cols;
}

// The triangle that a factor passes on to the product. Inf or NaN would turn the other's zeros NaN.
static gla_shape inherited_shape(gla_matrix a, bool zeros_stay) {
  const bool finite =
      a.storage && a.storage->facts.surveyed && !(a.storage->facts.findings & GLA_NOT_FINITE);
  if (a.rows != a.cols || !(finite || zeros_stay))
    return GLA_FULL;
  return a.kind == GLA_KIND_DIAGONAL ? GLA_DIAGONAL : a.shape;
}

// The label of kron (a, b), without storage.
static gla_status describe(gla_matrix *label, gla_matrix a, gla_matrix b) {
  *label = (gla_matrix){.kind = GLA_KIND_DENSE, .type = gla_common_type(a.type, b.type)};
  if (a.kind == GLA_KIND_PERMUTATION && b.kind == GLA_KIND_PERMUTATION) {
    label->kind = GLA_KIND_PERMUTATION;
  } else if (a.kind == GLA_KIND_SPARSE || b.kind == GLA_KIND_SPARSE) {
    label->kind = GLA_KIND_SPARSE;
    label->type = gla_float_type(false, gla_is_complex(label->type));
  } else if (is_square_diagonal(a) && is_square_diagonal(b)) {
    label->kind = GLA_KIND_DIAGONAL;
  }
  const bool zeros_stay = label->kind != GLA_KIND_DENSE;
  // A finite double may round to an infinite single.
  if (zeros_stay || gla_is_single(a.type) == gla_is_single(b.type))
    label->shape = (gla_shape)(inherited_shape(a, zeros_stay) & inherited_shape(b, zeros_stay));
  GLA_TRY(gla_multiply_sizes(&label->rows, a.rows, b.rows));
  return gla_multiply_sizes(&label->cols, a.cols, b.cols);
}

// Rounds a factor to the result's precision. A real one stays real.
static gla_status match_precision(gla_call *call, gla_matrix *a, gla_type result) {
  if (a->kind == GLA_KIND_PERMUTATION)
    return gla_to_backend(call, a);
  return gla_convert(call, a, gla_float_type(gla_is_single(result), gla_is_complex(a->type)));
}

static gla_kron_operand factor_view(gla_matrix a) {
  gla_kron_operand factor = {.view = gla_column_major(NULL, a.type, a.rows, a.cols)};
  if (a.kind == GLA_KIND_PERMUTATION) {
    factor.ones = gla_positions_view(a);
    factor.transposed = a.transposed;
  } else if (a.kind == GLA_KIND_DIAGONAL) {
    factor.view.data = gla_values_view(a).data;
    factor.view.col_stride = 0;
    factor.view.shape = GLA_DIAGONAL;
    factor.view.conjugate = a.conjugate;
  } else {
    factor.view = gla_dense_view(a);
    factor.view.shape = GLA_FULL;
  }
  return factor;
}

static gla_status fill_values(gla_call *call, gla_matrix out, gla_matrix a, gla_matrix b) {
  if (gla_is_empty(out))
    return GLA_OK;
  GLA_TRY(match_precision(call, &a, out.type));
  GLA_TRY(match_precision(call, &b, out.type));
  // Diagonals and rows multiply as the columns of their stored values do.
  const bool as_columns = out.kind == GLA_KIND_DIAGONAL ||
                          (out.rows == 1 && a.kind == GLA_KIND_DENSE && b.kind == GLA_KIND_DENSE);
  const gla_dense to = as_columns ? gla_values_view(out) : gla_dense_view(out);
  const gla_kron_operand left =
      as_columns ? (gla_kron_operand){.view = gla_values_view(a)} : factor_view(a);
  const gla_kron_operand right =
      as_columns ? (gla_kron_operand){.view = gla_values_view(b)} : factor_view(b);
  return call->backend->kron->dense(&to, &left, &right);
}

static gla_status fill_permutation(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  out->transposed = a.rows > b.rows ? a.transposed : b.transposed;
  GLA_TRY(gla_orient(call, &a, out->transposed));
  GLA_TRY(gla_orient(call, &b, out->transposed));
  const gla_positions to = gla_positions_view(*out);
  const gla_positions left = gla_positions_view(a);
  const gla_positions right = gla_positions_view(b);
  return gla_is_empty(*out) ? GLA_OK : call->backend->kron->permutation(&to, &left, &right);
}

// The price of storing kron (a, b) this way round, in indices written: its offsets, and the several
// passes that transpose the factor that lies the other way.
static double orientation_cost(gla_matrix a, gla_matrix b, bool transposed) {
  const gla_matrix other = a.transposed == transposed ? b : a;
  const double offsets =
      transposed ? (double)a.cols * (double)b.cols : (double)a.rows * (double)b.rows;
  return offsets + (gla_find_cached(other.storage, GLA_CACHED_TRANSPOSE)
                        ? 0
                        : 8 * (double)other.storage->count);
}

static gla_status make_sparse_factor(gla_call *call, gla_matrix *a, bool transposed) {
  if (a->kind == GLA_KIND_SPARSE)
    return GLA_OK;
  if (a->kind == GLA_KIND_PERMUTATION)
    GLA_TRY(gla_orient(call, a, transposed));
  const bool either_way = is_square_diagonal(*a);
  GLA_TRY(gla_make_sparse(call, a));
  if (either_way)
    a->transposed = transposed;
  return GLA_OK;
}

static gla_status multiply_sparse(gla_call *call, gla_matrix *out, gla_matrix label, gla_matrix a,
                                  gla_matrix b) {
  bool transposed = a.kind == GLA_KIND_SPARSE ? a.transposed : b.transposed;
  if (a.kind == b.kind && a.transposed != b.transposed)
    transposed = orientation_cost(a, b, true) <= orientation_cost(a, b, false);
  GLA_TRY(make_sparse_factor(call, &a, transposed));
  GLA_TRY(make_sparse_factor(call, &b, transposed));
  const gla_matrix stored = transposed ? gla_transposed(label) : label;
  int64_t nnz = 0;
  GLA_TRY(gla_multiply_sizes(&nnz, a.storage->count, b.storage->count));
  if (nnz == 0) {
    GLA_TRY(gla_new_sparse_zeros(call, out, label.type, stored.rows, stored.cols));
  } else {
    GLA_TRY(gla_new_sparse(call, out, label.type, stored.rows, stored.cols, nnz));
    GLA_TRY(gla_orient(call, &a, transposed));
    GLA_TRY(gla_orient(call, &b, transposed));
    GLA_TRY(match_precision(call, &a, label.type));
    GLA_TRY(match_precision(call, &b, label.type));
    const gla_csr to = gla_csr_view(*out);
    const gla_csr left = gla_csr_view(a);
    const gla_csr right = gla_csr_view(b);
    bool has_zeros = false;
    GLA_TRY(call->backend->kron->sparse(&to, &left, &right, &has_zeros));
    if (has_zeros)
      GLA_TRY(gla_drop_zeros(call, out));
  }
  if (transposed)
    *out = gla_transposed(*out);
  return GLA_OK;
}

static gla_status allocate(gla_call *call, gla_matrix *out, gla_matrix label) {
  if (label.kind == GLA_KIND_PERMUTATION)
    return gla_new_permutation(call, out, label.rows);
  if (label.kind == GLA_KIND_DIAGONAL)
    return gla_new_diagonal(call, out, label.type, label.rows, label.cols);
  return gla_new_dense(call, out, label.type, label.rows, label.cols);
}

static gla_status multiply(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  gla_matrix label;
  GLA_TRY(describe(&label, a, b));
  if (label.kind == GLA_KIND_SPARSE) {
    GLA_TRY(multiply_sparse(call, out, label, a, b));
  } else {
    GLA_TRY(allocate(call, out, label));
    GLA_TRY(label.kind == GLA_KIND_PERMUTATION ? fill_permutation(call, out, a, b)
                                               : fill_values(call, *out, a, b));
  }
  out->shape = label.shape;
  return GLA_OK;
}

// Allocates the final result on trial, so that a chain too large for memory fails early.
static gla_status check_memory(gla_call *call, const gla_matrix *factors, int count) {
  gla_matrix label = factors[0];
  for (int i = 1; i < count; i++)
    GLA_TRY(describe(&label, label, factors[i]));
  gla_matrix trial;
  if (label.kind == GLA_KIND_SPARSE) {
    int64_t nnz = 1;
    for (int i = 0; i < count; i++) {
      gla_matrix factor = factors[i];
      GLA_TRY(make_sparse_factor(call, &factor, factor.transposed));
      GLA_TRY(gla_multiply_sizes(&nnz, nnz, factor.storage->count));
    }
    GLA_TRY(gla_new_sparse(call, &trial, label.type, gla_min(label.rows, label.cols),
                           gla_max(label.rows, label.cols), nnz));
  } else {
    GLA_TRY(allocate(call, &trial, label));
  }
  gla_discard(call, trial);
  return GLA_OK;
}

gla_status gla_kron(gla_call *call, gla_matrix *out, const gla_matrix *factors, int count) {
  if (count > 2)
    GLA_TRY(check_memory(call, factors, count));
  GLA_TRY(multiply(call, out, factors[0], factors[1]));
  for (int i = 2; i < count; i++) {
    const gla_matrix so_far = *out;
    GLA_TRY(gla_poll());
    GLA_TRY(multiply(call, out, so_far, factors[i]));
    gla_discard(call, so_far);
  }
  return GLA_OK;
}
