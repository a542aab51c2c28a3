// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/arithmetic.h"

#include <math.h>

#include "core/array/parts.h"
#include "core/operators/functions.h"
#include "core/operators/operators.h"
#include "core/solver/condition.h"

bool gla_is_same_factor(gla_matrix a, gla_matrix b) {
  return a.storage == b.storage &&
         (gla_is_identity(a) ||
          (a.kind == b.kind && a.transposed == b.transposed && a.conjugate == b.conjugate));
}

static gla_status diagonal_norm(gla_call *call, double *norm, gla_matrix d) {
  unsigned findings = 0;
  gla_diagonal_range range;
  GLA_TRY(gla_survey(call, &findings, &d));
  const gla_dense values = gla_values_view(d);
  GLA_TRY(call->backend->dense->measure_diagonal(&values, &range));
  *norm = findings & GLA_NOT_FINITE ? NAN : range.largest;
  return GLA_OK;
}

static gla_status measure_norm(gla_call *call, double *norm, gla_matrix a) {
  GLA_TRY(gla_to_backend(call, &a));
  unsigned findings = 0;
  if (gla_is_sparse(a) && call->backend->array)
    GLA_TRY(gla_survey(call, &findings, &a));
  if (!gla_is_sparse(a) || !call->backend->array || findings & GLA_NOT_FINITE)
    return gla_scaled_norm1(call, norm, (gla_masked){a, false}, 1);
  gla_matrix found;
  GLA_TRY(gla_sparse_norm(call, &found, a, GLA_NORM_1));
  return gla_read_number(call, norm, found);
}

gla_status gla_factor_norm(gla_call *call, double *norm, gla_matrix a) {
  *norm = 1;
  if (gla_is_identity(a) || a.kind == GLA_KIND_PERMUTATION || gla_is_empty(a))
    return GLA_OK;
  if (a.kind == GLA_KIND_DIAGONAL)
    return diagonal_norm(call, norm, a);
  double *const kept = &a.storage->facts.norms[a.transposed];
  if (*kept == 0) {
    const gla_storage *const given = a.storage;
    GLA_TRY(gla_prefer_host_copy(call, &a));
    GLA_TRY_ON(call, a.storage == given ? call->backend : call->host, measure_norm(call, kept, a));
  }
  *norm = *kept;
  return GLA_OK;
}

gla_status gla_prefer_host_copy(gla_call *call, gla_matrix *a) {
  const gla_backend *const home = a->storage->backend;
  const int64_t order = home->tuning()->largest_on_host.eigen;
  if (home == call->host || a->kind != GLA_KIND_DENSE || a->storage->count > order * order)
    return GLA_OK;
  void *kept = NULL;
  GLA_TRY(gla_check_alive(*a));
  GLA_TRY(gla_find_record(call, &kept, *a, GLA_CACHED_HOST_COPY));
  gla_matrix copy = kept ? *(const gla_matrix *)kept : *a;
  if (!kept) {
    GLA_TRY(gla_download(call, &copy));
    GLA_TRY(gla_keep_record(call, *a, GLA_CACHED_HOST_COPY,
                            (gla_record){&copy, sizeof copy, &copy, 1}));
  }
  a->storage = copy.storage;
  return GLA_OK;
}

gla_status gla_column_norms(gla_call *call, const double **norms, gla_matrix a) {
  gla_array sums;
  if (call->backend->array) {
    GLA_TRY(gla_array_reduce(call, &sums, NULL, GLA_SUM_OF_MODULI, gla_array_of(a), 0));
    GLA_TRY(gla_convert(call, &sums.matrix, GLA_DOUBLE));
    GLA_TRY(gla_to_host(call, &sums.matrix));
  } else {
    GLA_TRY(gla_new_dense(call, &sums.matrix, GLA_DOUBLE, 1, a.cols));
    a.shape = GLA_FULL;
    for (int64_t j = 0; j < a.cols; ++j) {
      const gla_dense column = gla_dense_block(gla_dense_view(a), 0, j, a.rows, 1);
      GLA_TRY(
          call->backend->dense->norm1(&column, 1, (double *)gla_values_view(sums.matrix).data + j));
    }
  }
  *norms = gla_values_view(sums.matrix).data;
  return GLA_OK;
}

// Gives an identity storage, and a permutation values.
static gla_status with_values(gla_call *call, gla_matrix *a, gla_type type) {
  if (gla_is_identity(*a)) {
    gla_array ones;
    GLA_TRY(gla_fill(call, &ones, GLA_DOUBLE, (gla_dims){2, {a->rows, 1}}, 1));
    *a = gla_as_diagonal(ones.matrix, a->rows, a->rows).matrix;
  } else if (a->kind == GLA_KIND_PERMUTATION) {
    GLA_TRY(gla_make_sparse(call, a));
  }
  GLA_TRY(gla_convert(call, a, type));
  return gla_make_plain(call, a);
}

gla_status gla_multiple_of(gla_call *call, gla_matrix *out, double complex weight, gla_matrix a,
                           gla_type type) {
  GLA_TRY(with_values(call, &a, type));
  GLA_TRY(gla_new_like(call, out, a, type));
  return gla_add_multiple(call, gla_values_view(*out), false, creal(weight), cimag(weight),
                          gla_values_view(a));
}

static gla_status add_sparse(gla_call *call, gla_matrix *out, gla_matrix parts[2]) {
  gla_array sum;
  GLA_TRY(gla_make_sparse(call, &parts[0]));
  GLA_TRY(gla_make_sparse(call, &parts[1]));
  const gla_status status =
      gla_map2(call, &sum, GLA_PLUS, gla_array_of(parts[0]), gla_array_of(parts[1]));
  GLA_TRY(status == GLA_UNSUPPORTED ? gla_ask_octave(call, "plus", &sum.matrix, 1, parts, 2)
                                    : status);
  *out = sum.matrix;
  return GLA_OK;
}

gla_status gla_combine_factors(gla_call *call, gla_matrix *out, const double complex weights[2],
                               const gla_matrix factors[2]) {
  const gla_type type =
      gla_float_type(gla_is_single(factors[0].type) && gla_is_single(factors[1].type),
                     gla_is_complex(factors[0].type) || gla_is_complex(factors[1].type) ||
                         cimag(weights[0]) != 0 || cimag(weights[1]) != 0);
  gla_matrix parts[2];
  for (int i = 0; i < 2; ++i)
    GLA_TRY(gla_multiple_of(call, &parts[i], weights[i], factors[i], type));
  if (parts[0].kind == GLA_KIND_DENSE || parts[1].kind == GLA_KIND_DENSE) {
    GLA_TRY(gla_make_dense(call, &parts[0]));
    GLA_TRY(gla_make_dense(call, &parts[1]));
    parts[0].shape = GLA_FULL;
  } else if (gla_is_sparse(parts[0]) || gla_is_sparse(parts[1])) {
    return add_sparse(call, out, parts);
  }
  *out = parts[0];
  return gla_add_multiple(call, gla_values_view(*out), true, 1, 0, gla_values_view(parts[1]));
}

// Every solve with a sum divides by a diagonal, and a call of Octave would outlast a small solve.
static gla_status divide_by_real_diagonal_on_host(gla_call *call, gla_matrix *x, gla_matrix d) {
  GLA_TRY(gla_make_plain(call, x));
  const void *const from = gla_values_view(*x).data, *const by = gla_values_view(d).data;
  GLA_TRY(gla_new_like(call, x, *x, x->type));
  void *const to = gla_values_view(*x).data;
  const int shift = gla_is_complex(x->type);
  const int64_t parts = x->rows << shift;
  for (int64_t first = 0; first < parts * x->cols; first += parts) {
    for (int64_t i = 0; d.type == GLA_DOUBLE && i < parts; ++i) {
      const double divisor = ((const double *)by)[i >> shift];
      ((double *)to)[first + i] = divisor == 0 ? 0 : ((const double *)from)[first + i] / divisor;
    }
    for (int64_t i = 0; d.type == GLA_SINGLE && i < parts; ++i) {
      const float divisor = ((const float *)by)[i >> shift];
      ((float *)to)[first + i] = divisor == 0 ? 0 : ((const float *)from)[first + i] / divisor;
    }
  }
  return GLA_OK;
}

gla_status gla_divide_by_factor(gla_call *call, gla_matrix *x, gla_matrix a) {
  const bool in_single = gla_is_single(x->type);
  if (!call->backend->array && a.kind == GLA_KIND_DIAGONAL && a.type == gla_real_type(x->type))
    return divide_by_real_diagonal_on_host(call, x, a);
  gla_matrix operands[] = {a, *x};
  if (gla_is_sparse(a)) // which is never single
    GLA_TRY(gla_convert(call, &operands[1], gla_float_type(false, gla_is_complex(x->type))));
  const gla_status status = gla_divide(call, x, a, GLA_FULL, operands[1], false);
  GLA_TRY(status == GLA_UNSUPPORTED ? gla_ask_octave(call, "mldivide", x, 1, operands, 2) : status);
  GLA_TRY(gla_make_dense(call, x));
  return gla_convert(call, x, gla_float_type(in_single, gla_is_complex(x->type)));
}

gla_status gla_rotate_modes(gla_call *call, gla_matrix *x, int64_t inner) {
  GLA_TRY(gla_reshape(call, x, inner, x->rows * x->cols / inner));
  *x = gla_transposed(*x);
  return gla_make_plain(call, x);
}
