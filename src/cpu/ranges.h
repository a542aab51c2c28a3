// SPDX-License-Identifier: GPL-3.0-or-later
// Sharing a loop among threads.
#ifndef GLA_CPU_RANGES_H
#define GLA_CPU_RANGES_H

#include <stdint.h>

#include "gla/status.h"

typedef void (*gla_range_body)(void *context, int64_t begin, int64_t end);

// Covers [0, count) with calls of `body`, which must not poll. An item moves about `item_entries`
// entries. A small loop is one call on this thread; a long one notices Ctrl-C.
gla_status gla_for_ranges(int64_t count, int64_t item_entries, gla_range_body body, void *context);

// The first i in [0, count] with sorted[i] >= value, where sorted[count] counts as large enough.
static inline int64_t gla_lower_bound(const int64_t *sorted, int64_t count, int64_t value) {
  int64_t low = 0;
  for (int64_t high = count; low < high;) {
    const int64_t middle = low + (high - low) / 2;
    if (sorted[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

#endif
