// SPDX-License-Identifier: GPL-3.0-or-later
// Full Kronecker products. A column of the result is the outer product of two columns, and is
// written in pieces that fit the first-level cache.
#include "cpu/kron/kron.h"

#include <string.h>

#include "cpu/entries.h"
#include "cpu/ranges.h"

enum {
  PIECE_ENTRIES = 1024,
  SHORT_RUN = 8, // for fewer entries, the inner and outer loops are exchanged
};

typedef struct product {
  const gla_dense *to;
  const gla_kron_operand *a, *b;
  int64_t a_height, b_height; // of a piece
  int64_t a_pieces, b_pieces; // in a column
} product;

typedef union piece {
  float singles[2 * PIECE_ENTRIES];
  double doubles[2 * PIECE_ENTRIES];
} piece;

static void scale_singles(float *restrict to, int64_t stride, const float *factor, const float *x,
                          int64_t count, bool is_complex) {
  const float re = factor[0];
  if (!is_complex) {
    for (int64_t i = 0; i < count; ++i)
      to[i * stride] = re * x[i];
    return;
  }
  const float im = factor[1];
  for (int64_t i = 0; i < count; ++i) {
    to[2 * i * stride] = re * x[2 * i] - im * x[2 * i + 1];
    to[2 * i * stride + 1] = re * x[2 * i + 1] + im * x[2 * i];
  }
}

static void scale_doubles(double *restrict to, int64_t stride, const double *factor,
                          const double *x, int64_t count, bool is_complex) {
  const double re = factor[0];
  if (!is_complex) {
    for (int64_t i = 0; i < count; ++i)
      to[i * stride] = re * x[i];
    return;
  }
  const double im = factor[1];
  for (int64_t i = 0; i < count; ++i) {
    to[2 * i * stride] = re * x[2 * i] - im * x[2 * i + 1];
    to[2 * i * stride + 1] = re * x[2 * i + 1] + im * x[2 * i];
  }
}

// to[i * stride] = *factor * x[i]. Inlined, so that a stride of 1 gives vector code.
static inline void scale(gla_type type, void *to, int64_t stride, const void *factor, const void *x,
                         int64_t count) {
  if (gla_is_single(type))
    scale_singles(to, stride, factor, x, count, gla_is_complex(type));
  else
    scale_doubles(to, stride, factor, x, count, gla_is_complex(type));
}

// Entry (row, col) of a diagonal or permutation matrix.
static double complex structured_entry(const gla_kron_operand *factor, int64_t row, int64_t col) {
  const int64_t *ones = factor->ones.data;
  if (ones != NULL)
    return factor->transposed ? ones[col] == row : ones[row] == col;
  const gla_dense *view = &factor->view;
  return row == col ? gla_conjugate_if(view->conjugate, gla_get(view, row, col)) : 0;
}

// Part of a column as consecutive values of `type`. It is copied only if not stored that way.
static const char *column_piece(piece *buffer, gla_type type, const gla_kron_operand *factor,
                                int64_t row, int64_t col, int64_t count) {
  if (factor->ones.data != NULL || factor->view.shape == GLA_DIAGONAL) {
    for (int64_t i = 0; i < count; ++i)
      gla_store(buffer, type, i, structured_entry(factor, row + i, col));
    return (const char *)buffer;
  }
  const gla_dense part = gla_dense_block(factor->view, row, col, count, 1);
  if (part.type == type && !part.conjugate && (part.row_stride == 1 || count == 1))
    return part.data;
  for (int64_t i = 0; i < count; ++i)
    gla_store(buffer, type, i, gla_conjugate_if(part.conjugate, gla_get(&part, i, 0)));
  return (const char *)buffer;
}

static void write_piece(const product *p, int64_t a_row, int64_t a_col, int64_t b_row,
                        int64_t b_col) {
  const gla_dense *b = &p->b->view;
  const gla_type type = p->to->type;
  const int64_t size = gla_type_size(type);
  int64_t a_count = gla_min(p->a_height, p->a->view.rows - a_row);
  const int64_t b_count = gla_min(p->b_height, b->rows - b_row);
  char *to = gla_dense_block(*p->to, a_row * b->rows + b_row, a_col * b->cols + b_col, 1, 1).data;
  if (p->a->view.shape == GLA_DIAGONAL) {
    memset(to, 0, (size_t)(a_count * b_count * size));
    if (a_col < a_row || a_col >= a_row + a_count)
      return;
    to += (a_col - a_row) * b_count * size;
    a_row = a_col;
    a_count = 1;
  }
  piece a_buffer;
  piece b_buffer;
  const char *left = column_piece(&a_buffer, type, p->a, a_row, a_col, a_count);
  const char *right = column_piece(&b_buffer, type, p->b, b_row, b_col, b_count);
  if (b_count < SHORT_RUN && b_count < a_count) {
    for (int64_t k = 0; k < b_count; ++k)
      scale(type, to + k * size, b_count, right + k * size, left, a_count);
  } else {
    for (int64_t i = 0; i < a_count; ++i)
      scale(type, to + i * b_count * size, 1, left + i * size, right, b_count);
  }
}

// Pieces are numbered in the order in which they are stored.
static void write_pieces(void *context, int64_t begin, int64_t end) {
  const product *p = context;
  const int64_t b_cols = p->b->view.cols;
  for (int64_t number = begin; number < end; ++number) {
    const int64_t block = number / p->b_pieces;
    const int64_t col = block / p->a_pieces;
    write_piece(p, block % p->a_pieces * p->a_height, col / b_cols,
                number % p->b_pieces * p->b_height, col % b_cols);
  }
}

gla_status gla_cpu_kron_dense(const gla_dense *to, const gla_kron_operand *a,
                              const gla_kron_operand *b) {
  product p = {.to = to, .a = a, .b = b};
  p.b_height = gla_min(b->view.rows, PIECE_ENTRIES);
  p.a_height = gla_min(a->view.rows, PIECE_ENTRIES / p.b_height);
  p.a_pieces = (a->view.rows + p.a_height - 1) / p.a_height;
  p.b_pieces = (b->view.rows + p.b_height - 1) / p.b_height;
  return gla_for_ranges(to->cols * p.a_pieces * p.b_pieces, p.a_height * p.b_height, write_pieces,
                        &p);
}
