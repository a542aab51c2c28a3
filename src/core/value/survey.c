// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/survey.h"

#include "core/value/convert.h"
#include "core/value/transfer.h"

static gla_status survey_storage(gla_call *call, gla_matrix a) {
  gla_facts *facts = &a.storage->facts;
  if (facts->surveyed || a.storage->count == 0 || a.kind == GLA_KIND_PERMUTATION)
    return GLA_OK;
  const gla_dense stored = a.kind != GLA_KIND_DENSE
                               ? gla_values_view(a)
                               : gla_dense_view(gla_transposed_if(a.transposed, a));
  GLA_TRY(call->backend->dense->survey(&stored, &facts->findings));
  facts->surveyed = true;
  return GLA_OK;
}

gla_status gla_survey(gla_call *call, unsigned *findings, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  GLA_TRY(survey_storage(call, *a));
  const unsigned stored = a->storage->facts.findings;
  *findings = stored & (GLA_NOT_FINITE | GLA_IMAGINARY);
  if (stored & GLA_NONZERO_ABOVE)
    *findings |= a->transposed ? GLA_NONZERO_BELOW : GLA_NONZERO_ABOVE;
  if (stored & GLA_NONZERO_BELOW)
    *findings |= a->transposed ? GLA_NONZERO_ABOVE : GLA_NONZERO_BELOW;
  return GLA_OK;
}

gla_status gla_require_finite(gla_call *call, gla_matrix *a) {
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, a));
  return findings & GLA_NOT_FINITE ? GLA_FALL_BACK("an operand holds Inf or NaN") : GLA_OK;
}

static gla_shape shape_of_findings(unsigned findings) {
  return (gla_shape)((findings & GLA_NONZERO_ABOVE ? GLA_FULL : GLA_LOWER) |
                     (findings & GLA_NONZERO_BELOW ? GLA_FULL : GLA_UPPER));
}

static gla_status find_sparse_shape(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  gla_facts *facts = &a->storage->facts;
  if (!facts->located) {
    const gla_csr stored = gla_csr_view(*a);
    unsigned findings = 0;
    if (stored.nnz > 0)
      GLA_TRY(call->backend->sparse->locate(&stored, &findings));
    facts->stored_shape = shape_of_findings(findings);
    facts->located = true;
  }
  a->shape = a->transposed ? gla_shape_transposed(facts->stored_shape) : facts->stored_shape;
  return GLA_OK;
}

// Two entries beside the diagonal settle most full matrices. On the host that also saves waking our
// threads, which would then spin beside those of the BLAS.
static gla_status survey_corner(gla_call *call, unsigned *findings, gla_matrix *a) {
  *findings = 0;
  if (call->backend != call->host || a->kind != GLA_KIND_DENSE || gla_min(a->rows, a->cols) < 2)
    return GLA_OK;
  GLA_TRY(gla_to_backend(call, a));
  gla_dense corner = gla_dense_block(gla_dense_view(*a), 0, 0, 2, 2);
  corner.shape = GLA_FULL;
  _Alignas(double) char entries[sizeof(double[2]) * 2 * 2];
  const gla_dense packed = gla_column_major(entries, a->type, 2, 2);
  GLA_TRY(call->host->dense->copy(&packed, &corner));
  return call->host->dense->survey(&packed, findings);
}

gla_status gla_find_shape(gla_call *call, gla_matrix *a) {
  if (a->kind == GLA_KIND_SPARSE)
    return find_sparse_shape(call, a);
  unsigned findings = 0;
  GLA_TRY(survey_corner(call, &findings, a));
  if (shape_of_findings(findings) != GLA_FULL)
    GLA_TRY(gla_survey(call, &findings, a));
  a->shape = shape_of_findings(findings);
  return GLA_OK;
}

gla_status gla_narrow(gla_call *call, gla_matrix *a) {
  if (!a->narrowable || !gla_is_complex(a->type))
    return GLA_OK;
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, a));
  if (findings & GLA_IMAGINARY)
    return GLA_OK;
  return gla_convert(call, a, gla_real_type(a->type));
}
