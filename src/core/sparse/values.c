// SPDX-License-Identifier: GPL-3.0-or-later
// Dense work on the column of a sparse matrix's stored values.
#include "core/sparse/parts.h"

gla_status gla_require_both_finite(gla_call *call, gla_matrix *a, gla_matrix *b) {
  GLA_TRY(gla_require_finite(call, a));
  return gla_require_finite(call, b);
}

gla_status gla_values_of(gla_call *call, gla_array *column, gla_matrix a) {
  GLA_TRY(gla_to_backend(call, &a));
  a.kind = GLA_KIND_DENSE;
  GLA_TRY(gla_share_values(call, &a));
  a.rows = a.storage->count;
  a.cols = 1;
  a.shape = GLA_FULL;
  a.transposed = false;
  *column = gla_array_of(a);
  return GLA_OK;
}

gla_status gla_with_values(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix column) {
  GLA_TRY(gla_share_values(call, &a));
  GLA_TRY(gla_share_values(call, &column));
  // Both storages are new and ours alone, so they may trade buffers.
  gla_buffer *values = column.storage->values;
  column.storage->values = a.storage->values;
  a.storage->values = values;
  a.type = column.type;
  a.conjugate = column.conjugate;
  *out = a;
  return gla_finish_sparse(call, out);
}

gla_status gla_sparse_ones(gla_call *call, gla_matrix *out, gla_matrix a, gla_type type) {
  GLA_TRY(gla_require_array_kernels(call));
  GLA_TRY(gla_make_sparse(call, &a));
  GLA_TRY(gla_new_like(call, out, a, type));
  const gla_strided values = {.data = gla_values_view(*out).data, .stride = {1}, .type = type};
  return gla_copy_strided(call, (gla_dims){2, {a.storage->count, 1}}, values,
                          (gla_strided){.constant = {1}, .type = type});
}

// The entries of `from` that lie where the sparse `a` has its own. A stride of 0 repeats a line.
static gla_status sample(gla_call *call, gla_matrix *column, gla_matrix a, gla_dense from) {
  GLA_TRY(gla_new_dense(call, column, from.type, a.storage->count, 1));
  const gla_csr pattern = gla_csr_view(a);
  const gla_dense stored = a.transposed ? gla_dense_transposed(from) : from;
  column->conjugate = from.conjugate;
  return call->backend->sparse->sample(column->storage->values->data, &pattern, &stored);
}

// A host scalar stays where it is, and becomes a kernel's constant.
static gla_status make_full(gla_call *call, gla_matrix *a) {
  return a->kind == GLA_KIND_DENSE ? GLA_OK : gla_make_dense(call, a);
}

// For each stored entry of `a`, the entry of `other` that it is combined with.
static gla_status matching_entries(gla_call *call, gla_matrix *column, gla_matrix a,
                                   gla_matrix other, gla_side where) {
  if (gla_is_scalar(other)) {
    *column = other;
    return make_full(call, column);
  }
  GLA_TRY(gla_to_backend(call, &other));
  if (other.kind == GLA_KIND_DENSE) {
    gla_dense entries = gla_dense_view(other);
    entries.row_stride *= other.rows > 1;
    entries.col_stride *= other.cols > 1;
    GLA_TRY(sample(call, column, a, entries));
  } else {
    gla_dense factors = gla_values_view(other);
    factors.col_stride = 0;
    GLA_TRY(sample(call, column, a,
                   where == GLA_ON_THE_LEFT ? factors : gla_dense_transposed(factors)));
  }
  column->narrowable = other.narrowable;
  return GLA_OK;
}

gla_status gla_map_as_full(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                           gla_matrix b) {
  gla_array full;
  GLA_TRY(make_full(call, &a));
  GLA_TRY(make_full(call, &b));
  GLA_TRY(gla_array_map2(call, &full, function, gla_array_of(a), gla_array_of(b)));
  *out = full.matrix;
  return GLA_OK;
}

gla_status gla_map_everywhere(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                              gla_matrix b) {
  GLA_TRY(gla_map_as_full(call, out, function, a, b));
  return gla_make_sparse(call, out);
}

// Where Octave lets Inf or NaN reach the missing entries, a full scalar does so only if it and
// the matrix are both real, or both complex.
static gla_status scalar_fills(gla_call *call, bool *fills, gla_function function, gla_matrix a,
                               gla_matrix scalar) {
  *fills = call->dialect.scalar_fills_sparse && (function == GLA_TIMES || function == GLA_DIVIDE);
  if (!*fills)
    return GLA_OK;
  const bool is_sparse = gla_is_sparse(scalar);
  GLA_TRY(make_full(call, &scalar));
  GLA_TRY(gla_spoils_zeros(call, fills, function, scalar));
  if (!*fills || is_sparse)
    return GLA_OK;
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_narrow(call, &scalar));
  *fills = gla_is_complex(a.type) == gla_is_complex(scalar.type);
  return GLA_OK;
}

gla_status gla_map_stored(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                          gla_matrix other, gla_side where) {
  GLA_TRY(gla_to_backend(call, &a));
  gla_matrix column;
  gla_array values;
  GLA_TRY(matching_entries(call, &column, a, other, where));
  bool fills = false;
  if (gla_is_scalar(other))
    GLA_TRY(scalar_fills(call, &fills, function, a, other));
  if (fills)
    return gla_map_everywhere(call, out, function, a, column);
  GLA_TRY(gla_values_of(call, &values, a));
  GLA_TRY(gla_array_map2(call, &values, function, values, gla_array_of(column)));
  return gla_with_values(call, out, a, values.matrix);
}

gla_status gla_check_sparse_scalar(gla_call *call, gla_matrix *a, gla_matrix *b) {
  const bool has_one =
      (gla_is_sparse(*a) && gla_is_scalar(*a)) || (gla_is_sparse(*b) && gla_is_scalar(*b));
  return has_one ? gla_require_both_finite(call, a, b) : GLA_OK;
}
