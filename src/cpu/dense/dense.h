// SPDX-License-Identifier: GPL-3.0-or-later
// What the files of the CPU's dense family share.
#ifndef GLA_CPU_DENSE_H
#define GLA_CPU_DENSE_H

#include "gla/dense.h"

gla_status gla_cpu_copy(const gla_dense *to_view, const gla_dense *from_view);
gla_status gla_cpu_scatter(const gla_dense *to, const gla_csr *from);
gla_status gla_cpu_survey(const gla_dense *a, unsigned *findings);
gla_status gla_cpu_mirror(const gla_dense *a, bool hermitian);
gla_status gla_cpu_random(const gla_dense *column, const gla_draw *draw);

// C has no shape in a subtraction, since this back end leaves Cholesky factors to Octave.
gla_status gla_cpu_multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                            gla_update update);

// Replaces the view by a plain, full copy in `room`, which must have space for it.
gla_status gla_cpu_pack(gla_dense *a, void *room);

extern const gla_dense_ops gla_cpu_dense;

#endif
