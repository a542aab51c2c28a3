// SPDX-License-Identifier: GPL-3.0-or-later
// Permutation vectors, dense gathers, sparse transposition and compaction.
#include "cpu/reorder/reorder.h"

#include <stdlib.h>

#include "cpu/entries.h"
#include "cpu/ranges.h"

// One thread: the marks fit its cache, and atomic operations would cost more than threads gain.
static gla_status parse(const gla_positions *to, const double *from, bool *is_permutation) {
  uint64_t *seen = calloc((size_t)to->count / 64 + 1, sizeof *seen);
  if (seen == NULL)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  int64_t *positions = to->data;
  const int64_t order = to->count;
  int64_t i = 0;
  for (; i < order && from[i] >= 1 && from[i] <= (double)order; ++i) {
    const int64_t position = (int64_t)from[i] - 1;
    const uint64_t mark = UINT64_C(1) << (position & 63);
    if ((double)(position + 1) != from[i] || (seen[position >> 6] & mark))
      break;
    seen[position >> 6] |= mark;
    positions[i] = position;
  }
  free(seen);
  *is_permutation = i == order;
  return GLA_OK;
}

typedef struct vector_map {
  void *to;
  const int64_t *p;
} vector_map;

static void invert_range(void *context, int64_t begin, int64_t end) {
  const vector_map *map = context;
  for (int64_t i = begin; i < end; ++i)
    ((int64_t *)map->to)[map->p[i]] = i;
}

static gla_status invert(const gla_positions *to, const gla_positions *p) {
  return gla_for_ranges(p->count, 1, invert_range, &(vector_map){to->data, p->data});
}

static void format_range(void *context, int64_t begin, int64_t end) {
  const vector_map *map = context;
  for (int64_t i = begin; i < end; ++i)
    ((double *)map->to)[i] = (double)(map->p[i] + 1);
}

static gla_status format(double *to, const gla_positions *p) {
  return gla_for_ranges(p->count, 1, format_range, &(vector_map){to, p->data});
}

typedef struct gathering {
  gla_dense to, from;
  gla_positions rows, cols;
} gathering;

static void gather_range(void *context, int64_t begin, int64_t end) {
  const gathering g = *(const gathering *)context;
  const int64_t size = gla_type_size(g.to.type);
  for (int64_t col = begin / g.to.rows; col * g.to.rows < end; ++col) {
    const int64_t top = gla_max(begin - col * g.to.rows, 0);
    const int64_t bottom = gla_min(end - col * g.to.rows, g.to.rows);
    char *to = gla_dense_block(g.to, 0, col, 1, 1).data;
    const char *from = gla_dense_block(g.from, 0, gla_position_at(&g.cols, col), 1, 1).data;
    if (g.rows.data == NULL)
      memcpy(to + top * size, from + top * size, (size_t)((bottom - top) * size));
    else
      for (int64_t row = top; row < bottom; ++row)
        gla_move_value(to, row, from, gla_position_at(&g.rows, row), size);
  }
}

static gla_status gather(const gla_dense *to, const gla_dense *from, const gla_positions *rows,
                         const gla_positions *cols) {
  return gla_for_ranges(to->rows * to->cols, 1, gather_range,
                        &(gathering){*to, *from, *rows, *cols});
}

// A counting sort. While entries are placed, offsets[j + 1] is the next free place of row j.
static gla_status transpose(const gla_csr *to, const gla_csr *from) {
  const int64_t *from_offsets = from->offsets;
  const int64_t *cols = from->indices;
  int64_t *next = (int64_t *)to->offsets + 1;
  const int64_t size = gla_type_size(to->type);
  memset(to->offsets, 0, (size_t)(to->rows + 1) * sizeof *next);
  for (int64_t entry = 0; entry < from->nnz; ++entry)
    ++next[cols[entry]];
  for (int64_t row = 0, total = 0; row < to->rows; ++row) {
    total += next[row];
    next[row] = total - next[row];
  }
  for (int64_t row = 0; row < from->rows; ++row) {
    if (row % 65536 == 65535)
      GLA_TRY(gla_poll());
    for (int64_t entry = from_offsets[row]; entry < from_offsets[row + 1]; ++entry) {
      const int64_t place = next[cols[entry]]++;
      ((int64_t *)to->indices)[place] = row;
      gla_move_value(to->values, place, from->values, entry, size);
    }
  }
  return GLA_OK;
}

static gla_status count_nonzeros(const gla_csr *a, int64_t *count) {
  int64_t found = 0;
  for (int64_t entry = 0; entry < a->nnz; ++entry)
    found += gla_load(a->values, a->type, entry) != 0;
  *count = found;
  return GLA_OK;
}

static gla_status compact(const gla_csr *to, const gla_csr *from) {
  const int64_t *from_offsets = from->offsets;
  int64_t *offsets = to->offsets;
  int64_t kept = 0;
  for (int64_t row = 0; row < from->rows; ++row) {
    offsets[row] = kept;
    for (int64_t entry = from_offsets[row]; entry < from_offsets[row + 1]; ++entry) {
      if (gla_load(from->values, from->type, entry) != 0) {
        ((int64_t *)to->indices)[kept] = ((const int64_t *)from->indices)[entry];
        gla_move_value(to->values, kept++, from->values, entry, gla_type_size(to->type));
      }
    }
  }
  offsets[to->rows] = kept;
  return GLA_OK;
}

const gla_reorder_ops gla_cpu_reorder = {
    .parse = parse,
    .invert = invert,
    .format = format,
    .gather = gather,
    .sparse = gla_cpu_reorder_sparse,
    .transpose = transpose,
    .count_nonzeros = count_nonzeros,
    .compact = compact,
};
