// SPDX-License-Identifier: GPL-3.0-or-later
// The one cache of what has been computed from a stored matrix and takes memory. An entry lasts
// until that matrix changes or goes, or until a back end runs out of memory while no call is using
// it.
#ifndef GLA_CORE_VALUE_CACHE_H
#define GLA_CORE_VALUE_CACHE_H

#include "core/value/matrix.h"

// A storage has at most one entry of each kind.
typedef enum gla_cached_kind {
  // A matrix and its transpose have their own factors, as they would in Octave: whether a pivot is
  // exactly 0 depends on which is factored.
  GLA_CACHED_FACTORS,
  GLA_CACHED_FACTORS_OF_TRANSPOSE,
  GLA_CACHED_TRANSPOSE,   // the other orientation of a sparse or permutation matrix
  GLA_CACHED_PERMUTATION, // a vector, checked and as positions
  GLA_CACHED_ANALYSES,    // a back end's, of a sparse matrix
  GLA_CACHED_FRONTS,      // those that a sparse Cholesky factor was written out from
  GLA_CACHED_TREE,        // the analysis of a recent pattern (core/direct/analysis.c)
  // What a factor of a Kronecker operator is solved by (core/kronsolve/).
  GLA_CACHED_HOST_COPY,
  GLA_CACHED_DIVISORS,
  GLA_CACHED_DIAGONAL_FORM,
  GLA_CACHED_TRIANGULAR_FORM,
  // On storage that an operator has for nothing else:
  GLA_CACHED_METHOD,    // how it is solved
  GLA_CACHED_RESIDENTS, // the glue's uploaded copies of its host factors
} gla_cached_kind;

static inline gla_cached_kind gla_factors_kind(gla_matrix a) {
  return a.transposed ? GLA_CACHED_FACTORS_OF_TRANSPOSE : GLA_CACHED_FACTORS;
}

typedef struct gla_cached {
  gla_cached_kind kind;
  gla_plan contents;  // with null data until someone fills it
  int64_t users;      // running calls, which gla_use_cached counts
  gla_storage *owner; // null once that has changed or gone
  struct gla_cached *next_of_owner;
  struct gla_cached *older, *newer; // all that have an owner are in one list, for eviction
} gla_cached;

// Null if there is none.
gla_cached *gla_find_cached(const gla_storage *owner, gla_cached_kind kind);
// Finds the entry or adds an empty one, and counts a user. Null if the host is out of memory.
gla_cached *gla_begin_use(gla_storage *owner, gla_cached_kind kind);
void gla_end_use(gla_cached *entry);
// Entries that are in use are destroyed when that ends.
void gla_drop_cached(gla_storage *owner);

// The bytes that go back to the device when a storage loses one reference.
int64_t gla_bytes_freed_by_release(const gla_storage *storage);

#endif
