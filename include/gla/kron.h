// SPDX-License-Identifier: GPL-3.0-or-later
// Kronecker products. Every multiplication is rounded by itself, never fused with an addition.
#ifndef GLA_KRON_H
#define GLA_KRON_H

#include "gla/reorder.h"

// An operand of a full product, of the result's type or its real counterpart. It is full with one
// stride of 1, or diagonal with strides 1 and 0. A permutation has `ones` instead of data: its
// entry (i, j) is 1 where ones[i] is j, or if `transposed`, where ones[j] is i.
typedef struct gla_kron_operand {
  gla_dense view;
  gla_positions ones;
  bool transposed;
} gla_kron_operand;

typedef struct gla_kron_ops {
  // `to` is column-major. Off a diagonal `a`, its blocks are zero even where `b` is not finite.
  gla_status (*dense)(const gla_dense *to, const gla_kron_operand *a, const gla_kron_operand *b);
  // Operands have the result's type or are double. Products that underflow are stored, and
  // reported.
  gla_status (*sparse)(const gla_csr *to, const gla_csr *a, const gla_csr *b, bool *has_zeros);
  // to[i * b->count + k] = a[i] * b->count + b[k].
  gla_status (*permutation)(const gla_positions *to, const gla_positions *a,
                            const gla_positions *b);
} gla_kron_ops;

#endif
