// SPDX-License-Identifier: GPL-3.0-or-later
// One entry of a matrix that does not store them all. Only a few indices come to the host.
#ifndef GLA_CORE_OPERATORS_ENTRY_H
#define GLA_CORE_OPERATORS_ENTRY_H

#include "core/value/value.h"

// out = a(row, col), counted from 0 and in range, for any kind but dense.
gla_status gla_entry(gla_call *call, gla_matrix *out, gla_matrix a, int64_t row, int64_t col);

#endif
