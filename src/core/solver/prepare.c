// SPDX-License-Identifier: GPL-3.0-or-later
// Where a decomposition runs, and the copy that it works on.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

gla_status gla_require_gpu(const gla_call *call, gla_matrix a) {
  return call->backend == call->host || gla_is_empty(a)
             ? GLA_FALL_BACK("the matrix is empty, or there is no GPU")
             : GLA_OK;
}

gla_status gla_require_solver(const gla_call *call, gla_matrix a) {
  return gla_is_sparse(a) ? GLA_FALL_BACK("the matrix is sparse; use full (A) if that fits")
                          : gla_require_gpu(call, a);
}

gla_status gla_require_square(const gla_call *call, gla_matrix a) {
  return a.rows == a.cols ? gla_require_solver(call, a) : GLA_FALL_BACK("the matrix is not square");
}

static gla_status may_use_host(bool *allowed) {
  const char *word = getenv("GPULINALG_SMALL_ON_HOST");
  *allowed = !word || !*word || strcmp(word, "1") == 0;
  return *allowed || strcmp(word, "0") == 0
             ? GLA_OK
             : GLA_FAIL(GLA_INVALID_ARGUMENT,
                        "GPULINALG_SMALL_ON_HOST must be \"0\" or \"1\", not \"%.60s\"", word);
}

gla_status gla_choose_solver(const gla_call *call, const gla_backend **solver,
                             gla_decomposition decomposition, int64_t rows, int64_t cols) {
  bool allowed = false;
  GLA_TRY(may_use_host(&allowed));
  const gla_tuning *tuning = call->backend->tuning();
  const int64_t orders[] = {[GLA_LU] = tuning->largest_on_host.lu,
                            [GLA_QR] = tuning->largest_on_host.qr,
                            [GLA_EIGEN] = tuning->largest_on_host.eigen,
                            [GLA_SVD] = tuning->largest_on_host.svd};
  const int64_t order = orders[decomposition];
  *solver = allowed && rows <= order * order / cols ? call->host : call->backend;
  return GLA_OK;
}

gla_status gla_open_solver(const gla_call *call, const gla_backend **solver,
                           gla_decomposition decomposition, int64_t rows, int64_t cols) {
  GLA_TRY(gla_choose_solver(call, solver, decomposition, rows, cols));
  GLA_TRY(gla_poll());
  return (*solver)->solver->open(rows, cols);
}

static gla_status plain_copy(gla_call *call, gla_matrix *work, gla_matrix a) {
  GLA_TRY(gla_new_dense(call, work, gla_common_type(a.type, a.type), a.rows, a.cols));
  return gla_copy(call, gla_dense_view(*work), gla_dense_view(a));
}

gla_status gla_working_copy(gla_call *call, gla_matrix *work, gla_matrix a) {
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_require_finite(call, &a));
  return plain_copy(call, work, a);
}

gla_status gla_rescale(gla_call *call, gla_matrix *a, int exponent) {
  if (exponent == 0)
    return GLA_OK;
  const gla_matrix given = *a;
  gla_matrix factor;
  GLA_TRY(gla_new_number(call, &factor, GLA_DOUBLE, ldexp(1, exponent)));
  GLA_TRY(gla_array_scale(call, a, GLA_MULTIPLY, given, factor));
  a->shape = given.shape;
  return GLA_OK;
}

// LAPACK scales for itself.
gla_status gla_scaled_copy(gla_call *call, gla_matrix *work, int *exponent, gla_matrix a) {
  *exponent = 0;
  if (call->backend == call->host)
    return gla_working_copy(call, work, a);
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(plain_copy(call, work, a));
  double largest = 0;
  GLA_TRY(gla_reduce_to_number(call, &largest, GLA_LARGEST_MODULUS, gla_array_of(*work)));
  if (!isfinite(largest))
    return GLA_FALL_BACK("the modulus of an entry is Inf or NaN");
  const int range = (gla_is_single(a.type) ? FLT_MAX_EXP : DBL_MAX_EXP) - 2;
  if (largest != 0 && abs(ilogb(largest)) > range / 8)
    *exponent = (int)gla_max(-range, gla_min(ilogb(largest), range));
  return gla_rescale(call, work, -*exponent);
}
