// SPDX-License-Identifier: GPL-3.0-or-later
// A check of the orthonormal factors that come from a library which can get them wrong.
#include <math.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

gla_status gla_check_orthonormal(gla_call *call, gla_matrix q) {
  if (!call->backend->solver->may_lose_orthogonality)
    return GLA_OK;
  gla_matrix probe, image;
  gla_array difference;
  double error = 0;
  GLA_TRY(gla_new_probe(call, &probe, q.type, q.cols));
  GLA_TRY(gla_dense_product(call, &image, q, gla_whole, probe, gla_whole));
  GLA_TRY(gla_dense_product(call, &image, gla_adjoint(q), gla_whole, image, gla_whole));
  GLA_TRY(gla_array_map2(call, &difference, GLA_MINUS, gla_array_of(image), gla_array_of(probe)));
  GLA_TRY(gla_reduce_to_number(call, &error, GLA_LARGEST_MODULUS, difference));
  return error <= 16 * sqrt((double)q.rows) * gla_epsilon(q.type)
             ? GLA_OK
             : GLA_FALL_BACK("the library's vectors are not orthogonal for this matrix");
}
