// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/reclaim.h"

static gla_reclaimer current;

void gla_set_reclaimer(gla_reclaimer reclaimer) {
  current = reclaimer;
}

void gla_reclaim(void) {
  if (current.release)
    current.release();
}

int64_t gla_reclaimable_bytes(void) {
  return current.count_bytes ? current.count_bytes() : 0;
}
