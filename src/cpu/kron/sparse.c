// SPDX-License-Identifier: GPL-3.0-or-later
// Kronecker products of sparse and permutation matrices. Row (i, k) of a sparse product starts at
//   a.offsets[i] * b.nnz + length of a's row i * b.offsets[k],
// so a thread can begin at any entry.
#include "cpu/kron/kron.h"

#include <stdatomic.h>

#include "cpu/entries.h"
#include "cpu/ranges.h"

typedef struct sparse_product {
  const gla_csr *to, *a, *b;
  atomic_bool has_zeros;
} sparse_product;

typedef struct row_span {
  int64_t row, begin, end;
} row_span;

static row_span row_holding(const gla_csr *a, int64_t entry) {
  const int64_t *offsets = a->offsets;
  const int64_t row = gla_lower_bound(offsets, a->rows, entry + 1) - 1;
  return (row_span){row, offsets[row], offsets[row + 1]};
}

// The next row that has entries. There must be one.
static row_span row_after(const gla_csr *a, row_span span) {
  const int64_t end = ((const int64_t *)a->offsets)[span.row + 2];
  return end > span.end ? (row_span){span.row + 1, span.end, end} : row_holding(a, span.end);
}

static void write_offsets(void *context, int64_t begin, int64_t end) {
  const sparse_product *p = context;
  const int64_t *a = p->a->offsets;
  const int64_t *b = p->b->offsets;
  int64_t *to = p->to->offsets;
  int64_t i = begin / p->b->rows;
  int64_t k = begin % p->b->rows;
  for (int64_t row = begin; row < end; ++row) {
    to[row] = a[i] * p->b->nnz + (a[i + 1] - a[i]) * b[k];
    if (++k == p->b->rows) {
      k = 0;
      ++i;
    }
  }
}

// One entry of `a` times `count` entries of `b`. Returns whether a product is zero.
static bool write_run(const sparse_product *p, int64_t entry, int64_t a_entry, int64_t b_entry,
                      int64_t count) {
  int64_t *restrict indices = (int64_t *)p->to->indices + entry;
  const int64_t *b_indices = (const int64_t *)p->b->indices + b_entry;
  const int64_t first_col = ((const int64_t *)p->a->indices)[a_entry] * p->b->cols;
  bool has_zeros = false;
  if (p->to->type == GLA_DOUBLE) {
    double *restrict values = (double *)p->to->values + entry;
    const double x = ((const double *)p->a->values)[a_entry];
    const double *y = (const double *)p->b->values + b_entry;
    for (int64_t k = 0; k < count; ++k) {
      indices[k] = first_col + b_indices[k];
      values[k] = x * y[k];
      has_zeros |= values[k] == 0;
    }
    return has_zeros;
  }
  double(*restrict parts)[2] = (double(*)[2])p->to->values + entry;
  const double complex x = gla_csr_value(p->a, a_entry);
  const gla_csr b = *p->b; // a copy, so that the stores below cannot alias it
  for (int64_t k = 0; k < count; ++k) {
    const double complex y = gla_csr_value(&b, b_entry + k);
    indices[k] = first_col + b_indices[k];
    parts[k][0] = creal(x) * creal(y) - cimag(x) * cimag(y);
    parts[k][1] = creal(x) * cimag(y) + cimag(x) * creal(y);
    has_zeros |= parts[k][0] == 0 && parts[k][1] == 0;
  }
  return has_zeros;
}

static void write_entries(void *context, int64_t begin, int64_t end) {
  sparse_product *p = context;
  row_span a = row_holding(p->a, begin / p->b->nnz);
  const int64_t in_block_row = begin - a.begin * p->b->nnz;
  row_span b = row_holding(p->b, in_block_row / (a.end - a.begin));
  const int64_t in_row = in_block_row - (a.end - a.begin) * b.begin;
  int64_t a_entry = a.begin + in_row / (b.end - b.begin);
  int64_t b_entry = b.begin + in_row % (b.end - b.begin);
  bool has_zeros = false;
  for (int64_t entry = begin;; b_entry = b.begin) {
    const int64_t count = gla_min(b.end - b_entry, end - entry);
    has_zeros |= write_run(p, entry, a_entry, b_entry, count);
    entry += count;
    if (entry == end)
      break;
    if (++a_entry < a.end)
      continue;
    if (b.end < p->b->nnz) {
      b = row_after(p->b, b);
    } else {
      a = row_after(p->a, a);
      b = row_after(p->b, (row_span){-1, 0, 0});
    }
    a_entry = a.begin;
  }
  if (has_zeros)
    atomic_store(&p->has_zeros, true);
}

static gla_status sparse(const gla_csr *to, const gla_csr *a, const gla_csr *b, bool *has_zeros) {
  sparse_product p = {to, a, b, false};
  GLA_TRY(gla_for_ranges(to->rows, 1, write_offsets, &p));
  ((int64_t *)to->offsets)[to->rows] = to->nnz;
  GLA_TRY(gla_for_ranges(to->nnz, 1, write_entries, &p));
  *has_zeros = atomic_load(&p.has_zeros);
  return GLA_OK;
}

typedef struct permutation_product {
  int64_t *to;
  const int64_t *a, *b;
  int64_t b_order;
} permutation_product;

static void write_positions(void *context, int64_t begin, int64_t end) {
  const permutation_product p = *(const permutation_product *)context;
  int64_t i = begin / p.b_order;
  int64_t k = begin % p.b_order;
  for (int64_t row = begin; row < end; ++row) {
    p.to[row] = p.a[i] * p.b_order + p.b[k];
    if (++k == p.b_order) {
      k = 0;
      ++i;
    }
  }
}

static gla_status permutation(const gla_positions *to, const gla_positions *a,
                              const gla_positions *b) {
  permutation_product p = {to->data, a->data, b->data, b->count};
  return gla_for_ranges(to->count, 1, write_positions, &p);
}

const gla_kron_ops gla_cpu_kron = {
    .dense = gla_cpu_kron_dense,
    .sparse = sparse,
    .permutation = permutation,
};
