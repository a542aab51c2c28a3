// SPDX-License-Identifier: GPL-3.0-or-later
// Kronecker products of every kind of matrix.
#ifndef GLA_CORE_KRON_KRON_H
#define GLA_CORE_KRON_KRON_H

#include "core/value/value.h"

// out = kron (factors[0], factors[1], ...), folded from the left, with Octave's result type.
gla_status gla_kron(gla_call *call, gla_matrix *out, const gla_matrix *factors, int count);

#endif
