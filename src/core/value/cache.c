// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/cache.h"

#include <stdlib.h>

#include "gla/reclaim.h"

static gla_cached *newest;

static void destroy_if_unused(gla_cached *entry) {
  if (entry->owner || entry->users > 0)
    return;
  if (entry->contents.data)
    entry->contents.destroy(entry->contents.data);
  free(entry);
}

// `link` leads to the entry in its owner's list.
static void drop(gla_cached **link) {
  gla_cached *const entry = *link;
  *link = entry->next_of_owner;
  if (entry->older)
    entry->older->newer = entry->newer;
  *(entry->newer ? &entry->newer->older : &newest) = entry->older;
  entry->owner = NULL;
  destroy_if_unused(entry);
}

// Destroying one entry may free storage that has others, so the search starts again each time.
static void evict_all_unused(void) {
  for (gla_cached *entry = newest; entry;) {
    if (entry->users > 0) {
      entry = entry->older;
    } else {
      gla_cached **link = &entry->owner->cached;
      while (*link != entry)
        link = &(*link)->next_of_owner;
      drop(link);
      entry = newest;
    }
  }
}

static int64_t count_unused_bytes(void) {
  int64_t bytes = 0;
  for (const gla_cached *entry = newest; entry; entry = entry->older) {
    if (entry->users == 0 && entry->contents.data)
      bytes += entry->contents.count_bytes(entry->contents.data);
  }
  return bytes;
}

gla_cached *gla_find_cached(const gla_storage *owner, gla_cached_kind kind) {
  gla_cached *entry = owner->cached;
  while (entry && entry->kind != kind)
    entry = entry->next_of_owner;
  return entry;
}

gla_cached *gla_begin_use(gla_storage *owner, gla_cached_kind kind) {
  gla_cached *entry = gla_find_cached(owner, kind);
  if (!entry) {
    entry = malloc(sizeof *entry);
    if (!entry)
      return NULL;
    *entry = (gla_cached){kind, .owner = owner, .next_of_owner = owner->cached, .older = newest};
    if (newest)
      newest->newer = entry;
    owner->cached = newest = entry;
    gla_set_reclaimer((gla_reclaimer){evict_all_unused, count_unused_bytes});
  }
  ++entry->users;
  return entry;
}

void gla_end_use(gla_cached *entry) {
  --entry->users;
  destroy_if_unused(entry);
}

void gla_drop_cached(gla_storage *owner) {
  while (owner->cached)
    drop(&owner->cached);
}

int64_t gla_bytes_freed_by_release(const gla_storage *storage) {
  const gla_buffer *const buffers[] = {storage->values, storage->offsets, storage->indices};
  int64_t bytes = 0;
  for (int i = 0; i < 3 && storage->references == 1; ++i)
    bytes += buffers[i] && buffers[i]->references == 1 ? buffers[i]->bytes : 0;
  return bytes;
}
