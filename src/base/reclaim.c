// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/reclaim.h"

static void (*reclaimer)(void);

void gla_set_reclaimer(void (*release)(void)) {
  reclaimer = release;
}

void gla_reclaim(void) {
  if (reclaimer)
    reclaimer();
}
