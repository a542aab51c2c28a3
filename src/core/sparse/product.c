// SPDX-License-Identifier: GPL-3.0-or-later
// Products and triangular solves, reduced by relabelling to the plain cases that libraries have.
#include "core/sparse/sparse.h"

// The stored real (0) or imaginary (1) parts of a complex matrix.
static gla_dense complex_part(gla_matrix z, int part) {
  gla_dense view = gla_dense_view(z);
  view.data = (double *)view.data + part;
  view.row_stride *= 2;
  view.col_stride *= 2;
  view.type = GLA_DOUBLE;
  view.conjugate = false;
  return view;
}

// The left (0) or right (1) half of a matrix.
static gla_dense half_of(gla_matrix a, int half) {
  return gla_dense_block(gla_dense_view(a), 0, half * (a.cols / 2), a.rows, a.cols / 2);
}

// A real matrix acts on the two parts separately: it keeps its analysis, and Inf meets no 0i.
static gla_status apply_to_parts(gla_call *call, gla_matrix *y, gla_column_action action,
                                 gla_matrix x) {
  gla_matrix x_parts, y_parts;
  GLA_TRY(gla_new_dense(call, &x_parts, GLA_DOUBLE, x.rows, 2 * x.cols));
  for (int part = 0; part < 2; ++part)
    GLA_TRY(gla_copy(call, half_of(x_parts, part), complex_part(x, part)));
  GLA_TRY(action.apply(call, &y_parts, action.context, x_parts));
  GLA_TRY(gla_new_dense(call, y, x.type, y_parts.rows, x.cols));
  for (int part = 0; part < 2; ++part)
    GLA_TRY(gla_copy(call, complex_part(*y, part), half_of(y_parts, part)));
  y->conjugate = x.conjugate;
  return GLA_OK;
}

// conj (a) * x is conj (a * conj (x)), so what is kept with `a` serves both.
gla_status gla_apply_to_columns(gla_call *call, gla_matrix *y, gla_column_action action,
                                gla_matrix x) {
  GLA_TRY(gla_convert(call, &x, gla_common_type(action.type, x.type)));
  if (x.type != action.type)
    return apply_to_parts(call, y, action, x);
  x = action.conjugate ? gla_conjugated(x) : x;
  GLA_TRY(gla_make_plain(call, &x));
  GLA_TRY(action.apply(call, y, action.context, x));
  *y = action.conjugate ? gla_conjugated(*y) : *y;
  return GLA_OK;
}

typedef enum application { MULTIPLY, SUBSTITUTE } application;

typedef struct applied_matrix {
  application what;
  gla_matrix a;
} applied_matrix;

static gla_status run_on_columns(gla_call *call, gla_matrix *y, const void *context, gla_matrix x) {
  const applied_matrix *const job = context;
  const gla_matrix a = job->a;
  const gla_sparse_ops *ops = call->backend->sparse;
  GLA_TRY(gla_new_dense(call, y, x.type, a.rows, x.cols));
  const gla_dense to = gla_dense_view(*y);
  const gla_dense from = gla_dense_view(x);
  const gla_csr stored = gla_csr_view(a);
  gla_plan *plan = NULL;
  GLA_TRY(gla_use_cached(call, &plan, a, GLA_CACHED_ANALYSES));
  if (job->what == MULTIPLY)
    return ops->multiply_dense(&to, &stored, &from, plan);
  const gla_shape shape = a.shape & GLA_LOWER ? GLA_LOWER : GLA_UPPER;
  if (a.transposed)
    return ops->substitute_transposed(&to, &stored, gla_shape_transposed(shape), &from);
  return ops->substitute(&to, &stored, shape, &from, plan);
}

// y = a * x or a \ x, for a sparse `a` with entries and a dense x.
static gla_status apply(gla_call *call, application what, gla_matrix *y, gla_matrix a,
                        gla_matrix x) {
  if (what == MULTIPLY || !call->backend->sparse->substitute_transposed)
    GLA_TRY(gla_orient(call, &a, false));
  GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, a.type)));
  applied_matrix job = {what, a};
  job.a.conjugate = false;
  return gla_apply_to_columns(call, y,
                              (gla_column_action){run_on_columns, &job, a.type, a.conjugate}, x);
}

gla_status gla_sparse_substitute(gla_call *call, gla_matrix *x, gla_matrix t, gla_matrix b) {
  if (gla_is_empty(b))
    return gla_new_dense(call, x, GLA_DOUBLE, b.rows, b.cols);
  return apply(call, SUBSTITUTE, x, t, b);
}

// Libraries multiply by a complex 1, which turns the finite part of an infinite number into NaN.
static gla_status times_dense(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x) {
  if (a.storage->count == 0 || gla_is_empty(x))
    return gla_new_zeros(call, out, GLA_DOUBLE, a.rows, x.cols);
  if (gla_is_complex(a.type))
    GLA_TRY(gla_require_both_finite(call, &a, &x));
  return apply(call, MULTIPLY, out, a, x);
}

static gla_status multiply_at_once(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  const gla_csr left = gla_csr_view(a);
  const gla_csr right = gla_csr_view(b);
  gla_sparse_maker made = gla_maker_for(call, a.type, a.rows, b.cols);
  GLA_TRY(call->backend->sparse->multiply_sparse(&made.maker, &left, &right));
  *out = made.matrix;
  return gla_finish_sparse(call, out);
}

// A product with too many terms for the library is a1 * b + a2 * b, where a1 and a2 are the halves
// of a band that holds all of `a`.
static gla_status multiply_in_bands(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b,
                                    gla_band band) {
  GLA_TRY(gla_poll());
  const gla_status status = multiply_at_once(call, out, a, b);
  if (status != GLA_UNSUPPORTED || band.lowest == band.highest)
    return status;

  const int64_t middle = band.lowest + (band.highest - band.lowest) / 2;
  const gla_band bands[2] = {{band.lowest, middle}, {middle + 1, band.highest}};
  gla_matrix products[2];
  for (int k = 0; k < 2; ++k) {
    gla_matrix half;
    GLA_TRY(gla_sparse_band(call, &half, a, bands[k]));
    const int64_t count = half.storage->count;
    if (count == 0 || count == a.storage->count) {
      gla_discard(call, half);
      return multiply_in_bands(call, out, a, b, bands[count == 0 ? 1 - k : k]);
    }
    GLA_TRY(multiply_in_bands(call, &products[k], half, b, bands[k]));
    gla_discard(call, half);
  }
  GLA_TRY(gla_sparse_merge(call, out, GLA_MERGE_PLUS, products[0], products[1]));
  gla_discard(call, products[0]);
  gla_discard(call, products[1]);
  return GLA_OK;
}

// a * b, for two sparse matrices that are compressed by rows.
static gla_status times_sparse(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  if (a.storage->count == 0 || b.storage->count == 0)
    return gla_new_sparse_zeros(call, out, GLA_DOUBLE, a.rows, b.cols);
  const gla_type type = gla_common_type(a.type, b.type);
  if (gla_is_complex(type))
    GLA_TRY(gla_require_both_finite(call, &a, &b));
  GLA_TRY(gla_convert(call, &a, type));
  GLA_TRY(gla_convert(call, &b, type));
  GLA_TRY(gla_make_plain(call, &a));
  GLA_TRY(gla_make_plain(call, &b));
  GLA_TRY(multiply_in_bands(call, out, a, b, (gla_band){1 - a.rows, a.cols - 1}));
  out->shape = (gla_shape)(a.shape & b.shape);
  return GLA_OK;
}

// Not every library multiplies sparse matrices with 64-bit indices.
static gla_status check_factor_size(const gla_call *call, gla_matrix a) {
  if (gla_index_type_for(call, gla_max(a.storage->count, gla_max(a.rows, a.cols))) == GLA_INDEX32)
    return GLA_OK;
  return GLA_FAIL(GLA_TOO_LARGE, "on the device, the factors of a sparse product must each have "
                                 "fewer than 2^31 rows, columns and entries; gather them");
}

// The library adds the terms of (i, j) and (j, i) in different orders, so a * a' is made exactly
// symmetric by mirroring its lower triangle.
static gla_status mirror(gla_call *call, gla_matrix *a, bool hermitian) {
  gla_matrix below, diagonal;
  GLA_TRY(gla_sparse_band(call, &below, *a, (gla_band){-INT64_MAX, -1}));
  GLA_TRY(gla_sparse_band(call, &diagonal, *a, (gla_band){0, 0}));
  gla_discard(call, *a);
  if (hermitian)
    GLA_TRY(gla_sparse_map1(call, &diagonal, GLA_REAL, diagonal));
  GLA_TRY(gla_sparse_merge(call, a, GLA_MERGE_PLUS, below, diagonal));
  return gla_sparse_merge(call, a, GLA_MERGE_PLUS, *a,
                          gla_transposed(hermitian ? gla_conjugated(below) : below));
}

gla_status gla_sparse_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  if (a.cols != b.rows)
    return GLA_FALL_BACK("the sizes do not agree");

  const bool is_symmetric = gla_is_transpose_of(b, a);
  if (a.kind == b.kind) {
    GLA_TRY(check_factor_size(call, a));
    GLA_TRY(check_factor_size(call, b));
    GLA_TRY(gla_orient_alike(call, &a, &b));
  }
  // a * b is (b.' * a.').', which brings the sparse factor, or compressed rows, to the left.
  const bool flipped = a.kind == b.kind ? a.transposed : b.kind == GLA_KIND_SPARSE;
  const gla_matrix left = flipped ? gla_transposed(b) : a;
  const gla_matrix right = flipped ? gla_transposed(a) : b;
  GLA_TRY(a.kind == b.kind ? times_sparse(call, out, left, right)
                           : times_dense(call, out, left, right));
  if (flipped)
    *out = gla_transposed(*out);
  return is_symmetric ? mirror(call, out, a.conjugate != b.conjugate) : GLA_OK;
}
