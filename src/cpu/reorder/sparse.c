// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting a sparse matrix: count, sum, then one pass that copies, renumbers and sorts each row.
#include "cpu/reorder/reorder.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "cpu/ranges.h"

enum {
  SHORT_ROW = 48,
  DIGIT_BITS = 8,
  DIGITS = 1 << DIGIT_BITS,
  LOOK_AHEAD = 4, // rows, between one stage of prefetching and the next
};

typedef struct reordering {
  gla_csr to, from;
  gla_positions rows;
  const int64_t *new_cols;
  atomic_bool out_of_memory;
} reordering;

// The offsets of the row that becomes `row`, or of the last one.
static const int64_t *source_of(const reordering *r, int64_t row) {
  return (const int64_t *)r->from.offsets + gla_position_at(&r->rows, gla_min(row, r->to.rows - 1));
}

static void count_rows(void *context, int64_t begin, int64_t end) {
  const reordering *r = context;
  for (int64_t row = begin; row < end; ++row) {
    const int64_t *source = source_of(r, row);
    ((int64_t *)r->to.offsets)[row + 1] = source[1] - source[0];
  }
}

// A row's offsets, entries and new column numbers are three dependent misses of the cache. Each
// is asked for a few rows before the next needs it. GCC deletes a call that only prefetches, unless
// it is inlined first.
__attribute__((always_inline)) static inline void prefetch_after(const reordering *r, int64_t row) {
  const int64_t *cols = r->from.indices;
  const int64_t size = gla_type_size(r->from.type);
  __builtin_prefetch(source_of(r, row + 3 * LOOK_AHEAD));
  const int64_t *far = source_of(r, row + 2 * LOOK_AHEAD);
  for (int end = 0; end < 2; ++end) {
    __builtin_prefetch(cols + far[end]);
    __builtin_prefetch((const char *)r->from.values + far[end] * size);
  }
  const int64_t *near = source_of(r, row + LOOK_AHEAD);
  if (r->new_cols != NULL)
    for (int64_t entry = near[0]; entry < gla_min(near[1], near[0] + SHORT_ROW); ++entry)
      __builtin_prefetch(r->new_cols + cols[entry]);
}

static void copy_row(const reordering *r, int64_t to, int64_t from, int64_t length) {
  const int64_t size = gla_type_size(r->to.type);
  memcpy((int64_t *)r->to.indices + to, (const int64_t *)r->from.indices + from,
         (size_t)length * sizeof(int64_t));
  memcpy((char *)r->to.values + to * size, (const char *)r->from.values + from * size,
         (size_t)(length * size));
}

// An entry's place is the number of smaller columns: no branch depends on the data.
static void rank_row(const reordering *r, int64_t to, int64_t from, int64_t length) {
  const int64_t size = gla_type_size(r->to.type);
  int64_t cols[SHORT_ROW];
  for (int64_t k = 0; k < length; ++k)
    cols[k] = r->new_cols[((const int64_t *)r->from.indices)[from + k]];
  for (int64_t k = 0; k < length; ++k) {
    int64_t place = to;
    for (int64_t other = 0; other < length; ++other)
      place += (int64_t)((uint64_t)(cols[other] - cols[k]) >> 63);
    ((int64_t *)r->to.indices)[place] = cols[k];
    gla_move_value(r->to.values, place, r->from.values, from + k, size);
  }
}

typedef struct sort_item {
  int64_t col, source;
} sort_item;

static void sort_by_digit(sort_item *to, const sort_item *from, int64_t length, int shift) {
  int64_t next[DIGITS + 1] = {0};
  for (int64_t k = 0; k < length; ++k)
    ++next[(from[k].col >> shift) % DIGITS + 1];
  for (int digit = 1; digit < DIGITS; ++digit)
    next[digit] += next[digit - 1];
  for (int64_t k = 0; k < length; ++k)
    to[next[(from[k].col >> shift) % DIGITS]++] = from[k];
}

static bool radix_sort_row(const reordering *r, int64_t to, int64_t from, int64_t length) {
  sort_item *memory = malloc(2 * (size_t)length * sizeof *memory);
  if (memory == NULL)
    return false;
  sort_item *items = memory;
  sort_item *spare = memory + length;
  for (int64_t k = 0; k < length; ++k)
    items[k] = (sort_item){r->new_cols[((const int64_t *)r->from.indices)[from + k]], from + k};
  for (int shift = 0; (r->to.cols - 1) >> shift > 0; shift += DIGIT_BITS) {
    sort_item *sorted = spare;
    sort_by_digit(sorted, items, length, shift);
    spare = items;
    items = sorted;
  }
  const int64_t size = gla_type_size(r->to.type);
  for (int64_t k = 0; k < length; ++k) {
    ((int64_t *)r->to.indices)[to + k] = items[k].col;
    gla_move_value(r->to.values, to + k, r->from.values, items[k].source, size);
  }
  free(memory);
  return true;
}

// Writes the rows that start among the entries [begin, end).
static void write_rows(void *context, int64_t begin, int64_t end) {
  reordering *r = context;
  const int64_t *offsets = r->to.offsets;
  for (int64_t row = gla_lower_bound(offsets, r->to.rows, begin); offsets[row] < end; ++row) {
    prefetch_after(r, row);
    const int64_t from = *source_of(r, row);
    const int64_t length = offsets[row + 1] - offsets[row];
    if (r->new_cols == NULL)
      copy_row(r, offsets[row], from, length);
    else if (length <= SHORT_ROW)
      rank_row(r, offsets[row], from, length);
    else if (!radix_sort_row(r, offsets[row], from, length))
      atomic_store(&r->out_of_memory, true);
  }
}

gla_status gla_cpu_reorder_sparse(const gla_csr *to, const gla_csr *from, const gla_positions *rows,
                                  const gla_positions *new_cols) {
  reordering r = {*to, *from, *rows, new_cols->data, false};
  GLA_TRY(gla_for_ranges(to->rows, 1, count_rows, &r));
  int64_t *offsets = to->offsets;
  offsets[0] = 0;
  for (int64_t row = 0; row < to->rows; ++row)
    offsets[row + 1] += offsets[row];
  GLA_TRY(gla_for_ranges(to->nnz, 1, write_rows, &r));
  if (atomic_load(&r.out_of_memory))
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
  return GLA_OK;
}
