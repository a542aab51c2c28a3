// SPDX-License-Identifier: GPL-3.0-or-later
// Host memory, taken from Octave's allocator.
#ifndef GLA_CPU_MEMORY_H
#define GLA_CPU_MEMORY_H

#include "gla/backend.h"

extern const gla_memory_ops gla_cpu_memory;

void gla_cpu_use_allocator(gla_host_allocator allocator);

int64_t gla_cpu_total_bytes(void);
// What can be had without waking the out-of-memory killer, swap and control groups considered.
int64_t gla_cpu_available_bytes(void);

#endif
