// SPDX-License-Identifier: GPL-3.0-or-later
// Facts about a matrix that take a pass over it, and so are kept with its storage.
#include "core/matrix.h"
#include "gla/dense.h"

static gla_status survey_storage(gla_call *call, gla_matrix a) {
  gla_cache *cache = &a.storage->cache;
  if (cache->surveyed || a.storage->count == 0 || a.kind == GLA_KIND_PERMUTATION)
    return GLA_OK;
  const gla_dense stored = a.kind != GLA_KIND_DENSE
                               ? gla_values_view(a)
                               : gla_dense_view(a.transposed ? gla_transposed(a) : a);
  GLA_TRY(call->backend->dense->survey(&stored, &cache->findings));
  cache->surveyed = true;
  return GLA_OK;
}

gla_status gla_survey(gla_call *call, unsigned *findings, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  GLA_TRY(survey_storage(call, *a));
  const unsigned stored = a->storage->cache.findings;
  *findings = stored & (GLA_NOT_FINITE | GLA_IMAGINARY);
  if (stored & GLA_NONZERO_ABOVE)
    *findings |= a->transposed ? GLA_NONZERO_BELOW : GLA_NONZERO_ABOVE;
  if (stored & GLA_NONZERO_BELOW)
    *findings |= a->transposed ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
  return GLA_OK;
}

gla_shape gla_shape_of_findings(unsigned findings) {
  return (gla_shape)((findings & GLA_NONZERO_ABOVE ? GLA_FULL : GLA_LOWER) |
                     (findings & GLA_NONZERO_BELOW ? GLA_FULL : GLA_UPPER));
}

gla_status gla_find_shape(gla_call *call, gla_matrix *a) {
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, a));
  a->shape = gla_shape_of_findings(findings);
  return GLA_OK;
}

gla_status gla_narrow(gla_call *call, gla_matrix *a) {
  if (!a->narrowable || !gla_is_complex(a->type))
    return GLA_OK;
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, a));
  if (findings & GLA_IMAGINARY)
    return GLA_OK;
  return gla_convert(call, a, gla_float_type(gla_is_single(a->type), false));
}
