// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/record.h"

#include <stdlib.h>
#include <string.h>

#include "core/value/storage.h"

// Each storage is retained once, so that its count of references tells whether it would be freed.
typedef struct kept_record {
  void *data;
  int count;
  gla_storage *storages[];
} kept_record;

static void destroy(void *contents) {
  kept_record *const kept = contents;
  for (int i = 0; i < kept->count; ++i)
    gla_release(kept->storages[i]);
  free(kept->data);
  free(kept);
}

static int64_t count_bytes(const void *contents) {
  const kept_record *const kept = contents;
  int64_t bytes = 0;
  for (int i = 0; i < kept->count; ++i)
    bytes += gla_bytes_freed_by_release(kept->storages[i]);
  return bytes;
}

static void retain_once(kept_record *kept, gla_storage *storage) {
  for (int i = 0; i < kept->count; ++i)
    if (kept->storages[i] == storage)
      return;
  gla_retain(storage);
  kept->storages[kept->count++] = storage;
}

static void replace(gla_plan *entry, kept_record *kept) {
  void *const old = entry->data;
  *entry = (gla_plan){kept, destroy, count_bytes};
  if (old)
    destroy(old);
}

gla_status gla_keep_record(gla_call *call, gla_matrix owner, gla_cached_kind kind,
                           gla_record record) {
  gla_plan *entry = NULL;
  GLA_TRY(gla_use_cached(call, &entry, owner, kind));
  kept_record *const kept = malloc(sizeof *kept + (size_t)record.count * sizeof(gla_storage *));
  void *const copy = kept ? malloc((size_t)record.bytes) : NULL;
  if (!copy) {
    free(kept);
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  }
  kept->data = memcpy(copy, record.data, (size_t)record.bytes);
  kept->count = 0;
  for (int i = 0; i < record.count; ++i)
    if (record.matrices[i].storage)
      retain_once(kept, record.matrices[i].storage);
  replace(entry, kept);
  return GLA_OK;
}

gla_status gla_find_record(gla_call *call, void **data, gla_matrix owner, gla_cached_kind kind) {
  gla_plan *entry = NULL;
  GLA_TRY(gla_use_cached(call, &entry, owner, kind));
  const kept_record *const kept = entry->data;
  *data = kept ? kept->data : NULL;
  for (int i = 0; kept && i < kept->count; ++i)
    if (gla_check_alive((gla_matrix){.storage = kept->storages[i]}) != GLA_OK)
      *data = NULL;
  return GLA_OK;
}

gla_status gla_drop_record(gla_call *call, gla_matrix owner, gla_cached_kind kind) {
  gla_plan *entry = NULL;
  GLA_TRY(gla_use_cached(call, &entry, owner, kind));
  replace(entry, NULL);
  return GLA_OK;
}
