// SPDX-License-Identifier: GPL-3.0-or-later
// Factors that are kept in the cache, with their matrix.
#include "core/solver/factors.h"

// The factors of conj (A) are the conjugates of A's.
static gla_factors conjugated_if(bool conjugate, gla_factors f) {
  for (int i = 0; conjugate && i < f.count; ++i)
    f.steps[i].by.matrix = gla_conjugated(f.steps[i].by.matrix);
  return f;
}

gla_status gla_find_factors(gla_call *call, bool *found, gla_factors *f, gla_matrix a,
                            bool in_single) {
  void *record = NULL;
  GLA_TRY(gla_find_record(call, &record, a, gla_factors_kind(a)));
  const gla_factors *const kept = record;
  *found = kept && gla_is_single(kept->type) == in_single;
  if (!*found)
    return kept ? gla_drop_record(call, a, gla_factors_kind(a)) : GLA_OK;
  *f = conjugated_if(a.conjugate, *kept);
  return GLA_OK;
}

gla_status gla_keep_factors(gla_call *call, const gla_factors *f, gla_matrix a) {
  const gla_factors kept = conjugated_if(a.conjugate, *f);
  gla_matrix matrices[GLA_MOST_STEPS];
  for (int i = 0; i < f->count; ++i)
    matrices[i] = f->steps[i].by.matrix;
  return gla_keep_record(call, a, gla_factors_kind(a),
                         (gla_record){&kept, sizeof kept, matrices, f->count});
}
