// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind gla_cpu_kronop share.
#ifndef GLA_CPU_KRONOP_H
#define GLA_CPU_KRONOP_H

#include <complex.h>

#include "gla/kronop.h"

// to = scale * from, or to += scale * from. Without `adds` the two may be the same.
void gla_cpu_scale(void *to, bool adds, double complex scale, const void *from, int64_t count,
                   gla_type type);
// Ends a pass for entries of y from `first` on, whose M * x is in `result`, which is overwritten.
void gla_cpu_deliver(const gla_vectors *vectors, int64_t first, void *result, int64_t count);

gla_status gla_cpu_kronop_pass(const gla_pass *pass);

#endif
