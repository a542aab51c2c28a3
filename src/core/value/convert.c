// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/convert.h"

#include "core/value/storage.h"
#include "core/value/transfer.h"

gla_status gla_copy(gla_call *call, gla_dense to, gla_dense from) {
  return to.rows == 0 || to.cols == 0 ? GLA_OK : call->backend->dense->copy(&to, &from);
}

gla_status gla_copy_of(gla_call *call, gla_matrix *out, gla_dense view) {
  GLA_TRY(gla_new_dense(call, out, view.type, view.rows, view.cols));
  return gla_copy(call, gla_dense_view(*out), view);
}

// Replaces `a` by `copy`, which holds the same numbers.
static void replace(gla_matrix *a, gla_matrix copy) {
  copy.shape = a->shape;
  copy.narrowable = a->narrowable && gla_is_complex(copy.type);
  *a = copy;
}

static gla_status rewrite_values(gla_call *call, gla_matrix *a, gla_type type) {
  gla_matrix copy;
  GLA_TRY(gla_new_like(call, &copy, *a, type));
  GLA_TRY(gla_copy(call, gla_values_view(copy), gla_values_view(*a)));
  replace(a, copy);
  return GLA_OK;
}

gla_status gla_convert(gla_call *call, gla_matrix *a, gla_type type) {
  GLA_TRY(gla_to_backend(call, a));
  if (a->type == type)
    return GLA_OK;
  if (a->kind == GLA_KIND_PERMUTATION)
    GLA_TRY(gla_make_dense(call, a));
  return rewrite_values(call, a, type);
}

gla_status gla_new_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols) {
  GLA_TRY(gla_new_dense(call, out, type, rows, cols));
  return call->backend->memory->clear(out->storage->values->data, out->storage->values->bytes);
}

gla_status gla_make_dense(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  if (a->kind == GLA_KIND_DENSE)
    return GLA_OK;
  gla_matrix dense;
  GLA_TRY(gla_new_zeros(call, &dense, a->type, a->rows, a->cols));
  if (a->kind == GLA_KIND_DIAGONAL) {
    GLA_TRY(gla_copy(call, gla_dense_diagonal(gla_dense_view(dense)), gla_values_view(*a)));
  } else if (a->storage->count > 0) {
    const gla_dense to = gla_dense_view(gla_transposed_if(a->transposed, dense));
    const gla_csr from = gla_csr_view(*a);
    GLA_TRY(call->backend->dense->scatter(&to, &from));
  }
  replace(a, dense);
  return GLA_OK;
}

// Two copies of one view get one serial, so that X(:)' * X(:) is seen for what it is.
static void identify_copy(gla_buffer *copy, gla_matrix view) {
  uint64_t *const serial = &view.storage->facts.plain_serials[view.transposed][view.conjugate];
  if (*serial == 0)
    *serial = copy->serial;
  copy->serial = *serial;
}

gla_status gla_make_plain(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  const gla_matrix view = *a;
  if (a->kind == GLA_KIND_DENSE && a->transposed) {
    if (a->rows > 1 && a->cols > 1) {
      gla_matrix copy;
      GLA_TRY(gla_copy_of(call, &copy, gla_dense_view(*a)));
      replace(a, copy);
    } else { // a vector is stored like its transpose, but what is cached about it differs
      GLA_TRY(gla_share_values(call, a));
      a->transposed = false;
    }
  }
  if (a->conjugate)
    GLA_TRY(rewrite_values(call, a, a->type));
  if (a->kind == GLA_KIND_DENSE && a->storage->values != view.storage->values)
    identify_copy(a->storage->values, view);
  return GLA_OK;
}

gla_status gla_reshape(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols) {
  GLA_TRY(gla_make_plain(call, a));
  if (a->rows == rows && a->cols == cols)
    return GLA_OK;
  a->rows = rows;
  a->cols = cols;
  a->shape = GLA_FULL;
  return gla_share_values(call, a);
}
