// SPDX-License-Identifier: GPL-3.0-or-later
// Entries of the cache that are plain structs with matrices in them.
#ifndef GLA_CORE_VALUE_RECORD_H
#define GLA_CORE_VALUE_RECORD_H

#include "core/value/cache.h"

typedef struct gla_record {
  const void *data;
  int64_t bytes;
  // All the matrices in it, which must not be on the owner's storage. Some may have no storage.
  const gla_matrix *matrices;
  int count;
} gla_record;

// Keeps a copy of the record with `owner`, in the place of any other of that kind.
gla_status gla_keep_record(gla_call *call, gla_matrix owner, gla_cached_kind kind,
                           gla_record record);
// Null if there is none, or if a reset has taken one of its matrices. The struct lasts until the
// call ends or another takes its place.
gla_status gla_find_record(gla_call *call, void **data, gla_matrix owner, gla_cached_kind kind);
// Frees its memory for the record that is about to be made.
gla_status gla_drop_record(gla_call *call, gla_matrix owner, gla_cached_kind kind);

#endif
