// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/ranges.h"

#include "gla/views.h"

enum {
  RANGE_ENTRIES = 1 << 14,
  THREADED_RANGES = 8, // fewer are done before sleeping threads have woken
  RANGES_BETWEEN_POLLS = 1 << 11,
};

gla_status gla_for_ranges(int64_t count, int64_t item_entries, gla_range_body body, void *context) {
  const int64_t range = gla_max(1, RANGE_ENTRIES / item_entries);
  if (count < THREADED_RANGES * range) {
    body(context, 0, count);
    return GLA_OK;
  }
  for (int64_t first = 0; first < count; first += RANGES_BETWEEN_POLLS * range) {
    GLA_TRY(gla_poll());
    const int64_t last = gla_min(count, first + RANGES_BETWEEN_POLLS * range);
    // Neighbouring ranges go to one thread, so that threads fault in different pages of a result.
#pragma omp parallel for schedule(static)
    for (int64_t begin = first; begin < last; begin += range)
      body(context, begin, gla_min(begin + range, last));
  }
  return GLA_OK;
}
