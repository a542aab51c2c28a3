// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_cpu_kron that have a file of their own.
#ifndef GLA_CPU_KRON_H
#define GLA_CPU_KRON_H

#include "gla/kron.h"

gla_status gla_cpu_kron_dense(const gla_dense *to, const gla_kron_operand *a,
                              const gla_kron_operand *b);

#endif
