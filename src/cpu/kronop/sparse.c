// SPDX-License-Identifier: GPL-3.0-or-later
// A sparse pass. For each term, a line of y is a combination of lines of x.
#include <string.h>

#include "cpu/entries.h"
#include "cpu/kronop/kronop.h"
#include "cpu/ranges.h"

enum { CHUNK_ENTRIES = 1024 }; // of y, which stay in the cache through all the terms

// The commonest case, in which lines are too short to be worth a call each.
static void add_real_rows(double *sum, const gla_sparse_term *term, const double *x, int64_t first,
                          int64_t count) {
  const int64_t *offsets = term->a.offsets;
  const int64_t *indices = term->a.indices;
  const double *values = term->a.values;
  int64_t row = first % term->a.rows;
  x += first / term->a.rows * term->a.cols;
  for (int64_t i = 0; i < count; i++) {
    double product = 0;
    if (!offsets)
      product = values ? values[row] * x[row] : x[row];
    else
      for (int64_t entry = offsets[row]; entry < offsets[row + 1]; entry++)
        product += values[entry] * x[indices[entry]];
    sum[i] += term->re * product;
    if (++row == term->a.rows) {
      row = 0;
      x += term->a.cols;
    }
  }
}

static void add_lines(char *sum, const gla_sparse_term *term, const char *x, int64_t first,
                      int64_t count, gla_type type) {
  const int64_t *offsets = term->a.offsets;
  const int64_t *indices = term->a.indices;
  const int64_t size = gla_type_size(type);
  const int64_t line_bytes = term->inner * size;
  int64_t along = first % term->inner;
  int64_t row = first / term->inner % term->a.rows;
  x += first / term->inner / term->a.rows * term->a.cols * line_bytes;
  for (int64_t i = 0; i < count; i += term->inner - along, along = 0) {
    const int64_t last = offsets ? offsets[row + 1] : row + 1;
    for (int64_t entry = offsets ? offsets[row] : row; entry < last; entry++) {
      const double complex value = term->a.values ? gla_load(term->a.values, type, entry) : 1;
      gla_cpu_scale(sum + i * size, true,
                    term->im == 0 ? term->re * value : CMPLX(term->re, term->im) * value,
                    x + (offsets ? indices[entry] : row) * line_bytes + along * size,
                    gla_min(term->inner - along, count - i), type);
    }
    if (++row == term->a.rows) {
      row = 0;
      x += term->a.cols * line_bytes;
    }
  }
}

static void run_entries(void *context, int64_t begin, int64_t end) {
  const gla_sparse_pass *pass = context;
  const gla_type type = pass->vectors.type;
  double sum[2 * CHUNK_ENTRIES];
  for (int64_t first = begin; first < end; first += CHUNK_ENTRIES) {
    const int64_t count = gla_min(CHUNK_ENTRIES, end - first);
    memset(sum, 0, (size_t)(count * gla_type_size(type)));
    for (const gla_sparse_term *term = pass->term; term < pass->term + pass->terms; term++)
      if (type == GLA_DOUBLE && term->inner == 1)
        add_real_rows(sum, term, pass->vectors.x, first, count);
      else
        add_lines((char *)sum, term, pass->vectors.x, first, count, type);
    gla_cpu_deliver(&pass->vectors, first, sum, count);
  }
}

static gla_status run_sparse_pass(const gla_sparse_pass *pass) {
  int64_t work = 1;
  for (int i = 0; i < pass->terms; i++)
    work += pass->term[i].a.nnz / pass->term[i].a.rows;
  return gla_for_ranges(pass->entries, gla_min(work, 16), run_entries, (void *)pass);
}

const gla_kronop_ops gla_cpu_kronop = {
    .pass = gla_cpu_kronop_pass,
    .sparse_pass = run_sparse_pass,
};
