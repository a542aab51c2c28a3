// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/faults.h"

static gla_fault planned;
static int64_t countdown;
static int64_t live_bytes;
static int64_t peak_bytes;

void gla_plan_fault(gla_fault kind, int64_t nth) {
  planned = kind;
  countdown = nth;
}

bool gla_fault_pending(void) {
  return planned != GLA_FAULT_NONE;
}

bool gla_fault_due(gla_fault kind) {
  if (kind != planned || --countdown > 0)
    return false;
  planned = GLA_FAULT_NONE;
  return true;
}

void gla_count_live_bytes(int64_t change) {
  live_bytes += change;
  if (live_bytes > peak_bytes)
    peak_bytes = live_bytes;
}

int64_t gla_live_bytes(void) {
  return live_bytes;
}

int64_t gla_peak_bytes(void) {
  const int64_t peak = peak_bytes;
  peak_bytes = live_bytes;
  return peak;
}
