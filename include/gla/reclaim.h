// SPDX-License-Identifier: GPL-3.0-or-later
// How a back end that runs short of memory gets back what the core keeps only to save time.
#ifndef GLA_RECLAIM_H
#define GLA_RECLAIM_H

#ifdef __cplusplus
extern "C" {
#endif

// `release` runs in the middle of an allocation, and must spare what the running call uses.
void gla_set_reclaimer(void (*release)(void));
void gla_reclaim(void);

#ifdef __cplusplus
}
#endif
#endif
