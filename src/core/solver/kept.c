// SPDX-License-Identifier: GPL-3.0-or-later
// Factors that are kept in the cache of their matrix.
#include <stdlib.h>

#include "core/solver/factors.h"
#include "gla/reclaim.h"

// The stored matrix and its transpose have their own, as they would in Octave: whether a pivot is
// exactly 0 depends on which is factored.
typedef struct kept {
  gla_factors factors[2];
  bool present[2];
  struct kept *next, **link; // all are in one list
} kept;

static kept *newest;

static void drop(kept *k, bool transposed) {
  const gla_factors *f = &k->factors[transposed];
  for (int i = 0; k->present[transposed] && i < f->count; ++i)
    gla_release(f->steps[i].by.matrix.storage);
  k->present[transposed] = false;
}

static void drop_all(void) {
  for (kept *k = newest; k; k = k->next) {
    drop(k, false);
    drop(k, true);
  }
}

// Two steps in a row may use one matrix. A permutation is too small to count.
static int64_t bytes_of(const gla_factors *f) {
  int64_t bytes = 0;
  for (int i = 0; i < f->count; ++i) {
    const gla_storage *storage = f->steps[i].by.matrix.storage;
    if (storage->values && (i == 0 || storage != f->steps[i - 1].by.matrix.storage))
      bytes += storage->values->bytes;
  }
  return bytes;
}

static int64_t count_bytes(void) {
  int64_t bytes = 0;
  for (const kept *k = newest; k; k = k->next) {
    for (int view = 0; view < 2; ++view)
      bytes += k->present[view] ? bytes_of(&k->factors[view]) : 0;
  }
  return bytes;
}

static void destroy(void *data) {
  kept *k = data;
  drop(k, false);
  drop(k, true);
  *k->link = k->next;
  if (k->next)
    k->next->link = k->link;
  free(k);
}

// The factors of conj (A) are the conjugates of A's.
static gla_factors conjugated_if(bool conjugate, gla_factors f) {
  for (int i = 0; conjugate && i < f.count; ++i)
    f.steps[i].by.matrix = gla_conjugated(f.steps[i].by.matrix);
  return f;
}

gla_status gla_find_factors(gla_call *call, bool *found, gla_factors *f, gla_matrix a,
                            bool in_single) {
  const kept *k = a.storage->cache.plan.data;
  *found =
      k && k->present[a.transposed] && gla_is_single(k->factors[a.transposed].type) == in_single;
  if (!*found)
    return GLA_OK;
  *f = conjugated_if(a.conjugate, k->factors[a.transposed]);
  for (int i = 0; i < f->count; ++i)
    GLA_TRY(gla_hold(call, f->steps[i].by.matrix));
  return GLA_OK;
}

void gla_keep_factors(const gla_factors *f, gla_matrix a) {
  gla_plan *plan = &a.storage->cache.plan;
  kept *k = plan->data;
  if (!k) {
    k = malloc(sizeof *k);
    if (!k) // they can be made again
      return;
    *k = (kept){.next = newest, .link = &newest};
    if (newest)
      newest->link = &k->next;
    newest = k;
    *plan = (gla_plan){k, destroy};
    gla_set_reclaimer((gla_reclaimer){drop_all, count_bytes});
  }
  drop(k, a.transposed);
  k->factors[a.transposed] = conjugated_if(a.conjugate, *f);
  k->present[a.transposed] = true;
  for (int i = 0; i < f->count; ++i)
    gla_retain(f->steps[i].by.matrix.storage);
}
