// SPDX-License-Identifier: GPL-3.0-or-later
// A = Q * R, by Householder reflectors.
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

typedef struct reflected {
  gla_matrix packed; // R ./ scales, with the reflectors below it
  gla_matrix tau;    // a column with an entry for each column of A; those past the last row are 0
  gla_array scales;  // without storage if there are none
} reflected;

// Unlike LAPACK, a GPU's library may square the entries. Scaling a column changes only that of R.
static gla_status scale_columns(gla_call *call, reflected *f, gla_matrix a) {
  gla_array scaled;
  double largest = 0;
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_column_scales(call, &f->scales, a));
  GLA_TRY(gla_reduce_to_number(call, &largest, GLA_LARGEST_MODULUS, f->scales));
  if (!isfinite(largest))
    return GLA_FALL_BACK("the modulus of an entry is Inf or NaN");
  GLA_TRY(gla_array_map2(call, &scaled, GLA_DIVIDE, gla_array_of(a), f->scales));
  f->packed = scaled.matrix;
  return gla_make_plain(call, &f->packed);
}

static gla_status reflect(gla_call *call, reflected *f, gla_matrix a) {
  *f = (reflected){0};
  GLA_TRY(call->backend == call->host ? gla_working_copy(call, &f->packed, a)
                                      : scale_columns(call, f, a));
  GLA_TRY(gla_new_zeros(call, &f->tau, f->packed.type, a.cols, 1));
  const gla_dense packed = gla_dense_view(f->packed);
  return call->backend->solver->qr(&packed, gla_values_view(f->tau).data);
}

static gla_status take_r(gla_call *call, gla_matrix *r, reflected f, int64_t rows) {
  gla_dense upper = gla_dense_block(gla_dense_view(f.packed), 0, 0, rows, f.packed.cols);
  upper.shape = GLA_UPPER;
  GLA_TRY(gla_copy_of(call, r, upper));
  if (f.scales.matrix.storage) {
    gla_array product;
    GLA_TRY(gla_array_map2(call, &product, GLA_TIMES, gla_array_of(*r), f.scales));
    gla_discard(call, *r);
    *r = product.matrix;
  }
  r->shape = GLA_UPPER;
  return GLA_OK;
}

// The first `cols` columns of Q, in the place of the reflectors if it is of their size.
static gla_status form_q(gla_call *call, gla_matrix *q, reflected f, int64_t cols) {
  const int64_t rows = f.packed.rows;
  const int64_t count = gla_min(rows, f.packed.cols);
  *q = f.packed;
  if (cols != f.packed.cols) {
    GLA_TRY(gla_new_zeros(call, q, f.packed.type, rows, cols));
    GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(*q), 0, 0, rows, count),
                     gla_dense_block(gla_dense_view(f.packed), 0, 0, rows, count)));
  }
  const gla_dense view = gla_dense_view(*q);
  return call->backend->solver->form_q(&view, count, gla_values_view(f.tau).data);
}

static gla_status factor(gla_call *call, gla_matrix *q, gla_matrix *r, gla_matrix a,
                         int64_t inner) {
  reflected f;
  GLA_TRY(reflect(call, &f, a));
  GLA_TRY(take_r(call, r, f, inner));
  return form_q(call, q, f, inner);
}

gla_status gla_unchecked_qr(gla_call *call, gla_matrix *q, gla_matrix *r, gla_matrix a,
                            bool economy) {
  const gla_backend *solver = NULL;
  const int64_t inner = economy ? gla_min(a.rows, a.cols) : a.rows;
  GLA_TRY(gla_require_solver(call, a));
  GLA_TRY(gla_open_solver(call, &solver, GLA_QR, a.rows, gla_max(a.cols, inner)));
  GLA_TRY_ON(call, solver, factor(call, q, r, a, inner));
  return GLA_OK;
}

gla_status gla_qr(gla_call *call, gla_matrix *q, gla_matrix *r, gla_matrix a, bool economy) {
  GLA_TRY(gla_unchecked_qr(call, q, r, a, economy));
  return gla_check_orthonormal(call, *q);
}

// Octave 7 leaves each reflector's vector, times its tau, below the diagonal.
static gla_status add_reflectors(gla_call *call, gla_matrix *r, reflected f) {
  gla_matrix vectors;
  gla_array sum;
  GLA_TRY(gla_dense_triangle(call, &vectors, f.packed, GLA_LOWER, -1));
  GLA_TRY(gla_array_scale(call, &vectors, GLA_MULTIPLY, vectors,
                          gla_on_diagonal(f.tau, r->cols, r->cols)));
  GLA_TRY(gla_array_map2(call, &sum, GLA_PLUS, gla_array_of(*r), gla_array_of(vectors)));
  *r = sum.matrix;
  return GLA_OK;
}

gla_status gla_lone_qr(gla_call *call, gla_matrix *r, gla_matrix a) {
  const gla_backend *solver = NULL;
  reflected f;
  GLA_TRY(gla_require_solver(call, a));
  GLA_TRY(gla_open_solver(call, &solver, GLA_QR, a.rows, a.cols));
  GLA_TRY_ON(call, solver, reflect(call, &f, a));
  GLA_TRY(gla_to_backend(call, &f.packed));
  GLA_TRY(take_r(call, r, f, a.rows));
  return call->dialect.lone_qr_is_triangle ? GLA_OK : add_reflectors(call, r, f);
}
