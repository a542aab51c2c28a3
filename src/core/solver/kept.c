// SPDX-License-Identifier: GPL-3.0-or-later
// Factors that are kept in the cache, with their matrix.
#include <stdlib.h>

#include "core/solver/factors.h"

// Two steps in a row may use one matrix, which is retained once.
static gla_storage *new_storage_of_step(const gla_factors *f, int i) {
  gla_storage *const storage = f->steps[i].by.matrix.storage;
  return i > 0 && storage == f->steps[i - 1].by.matrix.storage ? NULL : storage;
}

static void destroy(void *data) {
  gla_factors *f = data;
  for (int i = 0; i < f->count; ++i)
    gla_release(new_storage_of_step(f, i));
  free(f);
}

static int64_t count_bytes(const void *data) {
  const gla_factors *f = data;
  int64_t bytes = 0;
  for (int i = 0; i < f->count; ++i)
    bytes += new_storage_of_step(f, i) ? gla_bytes_freed_by_release(new_storage_of_step(f, i)) : 0;
  return bytes;
}

// The factors of conj (A) are the conjugates of A's.
static gla_factors conjugated_if(bool conjugate, gla_factors f) {
  for (int i = 0; conjugate && i < f.count; ++i)
    f.steps[i].by.matrix = gla_conjugated(f.steps[i].by.matrix);
  return f;
}

static gla_status use_entry(gla_call *call, gla_plan **kept, gla_matrix a) {
  return gla_use_cached(call, kept, a,
                        a.transposed ? GLA_CACHED_FACTORS_OF_TRANSPOSE : GLA_CACHED_FACTORS);
}

gla_status gla_find_factors(gla_call *call, bool *found, gla_factors *f, gla_matrix a,
                            bool in_single) {
  gla_plan *kept = NULL;
  GLA_TRY(use_entry(call, &kept, a));
  gla_factors *stored = kept->data;
  *found = stored && gla_is_single(stored->type) == in_single;
  if (*found) {
    *f = conjugated_if(a.conjugate, *stored);
  } else if (stored) { // their memory may be needed for those that will replace them
    kept->data = NULL;
    destroy(stored);
  }
  return GLA_OK;
}

gla_status gla_keep_factors(gla_call *call, const gla_factors *f, gla_matrix a) {
  gla_plan *kept = NULL;
  GLA_TRY(use_entry(call, &kept, a));
  gla_factors *copy = malloc(sizeof *copy);
  if (!copy) // they can be made again
    return GLA_OK;
  *copy = conjugated_if(a.conjugate, *f);
  for (int i = 0; i < f->count; ++i) {
    if (new_storage_of_step(f, i))
      gla_retain(new_storage_of_step(f, i));
  }
  if (kept->data)
    destroy(kept->data);
  *kept = (gla_plan){copy, destroy, count_bytes};
  return GLA_OK;
}
