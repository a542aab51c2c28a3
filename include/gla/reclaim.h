// SPDX-License-Identifier: GPL-3.0-or-later
// How a back end that runs short of memory gets back what the core keeps only to save time.
#ifndef GLA_RECLAIM_H
#define GLA_RECLAIM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gla_reclaimer {
  // Runs in the middle of an allocation, and must spare what the running call uses.
  void (*release)(void);
  int64_t (*count_bytes)(void);
} gla_reclaimer;

void gla_set_reclaimer(gla_reclaimer reclaimer);
void gla_reclaim(void);
int64_t gla_reclaimable_bytes(void);

#ifdef __cplusplus
}
#endif
#endif
