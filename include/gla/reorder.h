// SPDX-License-Identifier: GPL-3.0-or-later
// Moving entries without changing them. Conjugate flags are the core's business and are ignored.
#ifndef GLA_REORDER_H
#define GLA_REORDER_H

#include "gla/backend.h"

// Positions counted from 0. Null data stands for 0, 1, ..., count - 1.
typedef struct gla_positions {
  void *data;
  int64_t count;
  gla_index_type type;
} gla_positions;

typedef struct gla_reorder_ops {
  // to[i] = from[i] - 1, if `from` holds each of 1, ..., to->count once.
  gla_status (*parse)(const gla_positions *to, const double *from, bool *is_permutation);
  // to[p[i]] = i.
  gla_status (*invert)(const gla_positions *to, const gla_positions *p);
  // to[i] = p[i] + 1.
  gla_status (*format)(double *to, const gla_positions *p);
  // to(i, j) = from(rows[i], cols[j]), bit for bit. Both are full, with a row stride of 1.
  gla_status (*gather)(const gla_dense *to, const gla_dense *from, const gla_positions *rows,
                       const gla_positions *cols);
  // to(i, new_cols[j]) = from(rows[i], j) for two permutations. The index types are equal.
  gla_status (*sparse)(const gla_csr *to, const gla_csr *from, const gla_positions *rows,
                       const gla_positions *new_cols);
  // The index types are equal.
  gla_status (*transpose)(const gla_csr *to, const gla_csr *from);
  // These two accept stored zeros. The second copies the other entries, to->nnz of them.
  gla_status (*count_nonzeros)(const gla_csr *a, int64_t *count);
  gla_status (*compact)(const gla_csr *to, const gla_csr *from);
} gla_reorder_ops;

#endif
