// SPDX-License-Identifier: GPL-3.0-or-later
// Copying and inspecting dense matrices: what every other operation leans on.
#ifndef GLA_DENSE_H
#define GLA_DENSE_H

#include "gla/backend.h"

// What one pass over a matrix finds, as bits. NaN counts as nonzero.
typedef enum gla_finding {
  GLA_NONZERO_ABOVE = 1,
  GLA_NONZERO_BELOW = 2,
  GLA_NOT_FINITE = 4,
  GLA_IMAGINARY = 8,
} gla_finding;

typedef struct gla_dense_ops {
  // to = from, between any types and strides (0 repeats an entry). Writes all of `to`, whose own
  // shape and flags are ignored. Complex to real keeps the real part; to logical means != 0.
  gla_status (*copy)(const gla_dense *to, const gla_dense *from);
  // Writes the entries of `from` into `to`, of the same type, and leaves the rest alone. Null
  // offsets and values stand for a single 1 in each row.
  gla_status (*scatter)(const gla_dense *to, const gla_csr *from);
  // The gla_finding bits of a column-major matrix, whatever the shape.
  gla_status (*survey)(const gla_dense *a, unsigned *findings);
} gla_dense_ops;

#endif
