// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind gla_cpu_reorder share.
#ifndef GLA_CPU_REORDER_H
#define GLA_CPU_REORDER_H

#include <string.h>

#include "gla/reorder.h"

static inline int64_t gla_position_at(const gla_positions *p, int64_t i) {
  if (p->data == NULL)
    return i;
  return p->type == GLA_INDEX32 ? ((const int32_t *)p->data)[i] : ((const int64_t *)p->data)[i];
}

// to[i] = from[j]. Each size is one instruction, and in a loop the branch is predicted.
static inline void gla_move_value(void *to, int64_t i, const void *from, int64_t j, int64_t size) {
  switch (size) {
    case 8: memcpy((char *)to + 8 * i, (const char *)from + 8 * j, 8); break;
    case 4: memcpy((char *)to + 4 * i, (const char *)from + 4 * j, 4); break;
    case 16: memcpy((char *)to + 16 * i, (const char *)from + 16 * j, 16); break;
    default: ((char *)to)[i] = ((const char *)from)[j];
  }
}

gla_status gla_cpu_reorder_sparse(const gla_csr *to, const gla_csr *from, const gla_positions *rows,
                                  const gla_positions *new_cols);

#endif
