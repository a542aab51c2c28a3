// SPDX-License-Identifier: GPL-3.0-or-later
// The product as a sum over panels of k. Each panel's term goes to the BLAS as the few rectangles
// that both triangles fill, read in place but for the square on the diagonal.
#include "cpu/dense/dense.h"

#include <string.h>

#include "cpu/dense/blas.h"
#include "cpu/memory.h"

// Deep enough for the BLAS to run at full speed, and shallow enough to waste little on zeros.
enum { PANEL_DEPTH = 192, PIECES = 2 };

// Rows of one panel, from `first_row` on.
typedef struct piece {
  gla_dense view;
  int64_t first_row;
} piece;

gla_status gla_cpu_pack(gla_dense *a, void *room) {
  const gla_dense packed = gla_column_major(room, a->type, a->rows, a->cols);
  GLA_TRY(gla_cpu_copy(&packed, a));
  *a = packed;
  return GLA_OK;
}

// The nonzero rows of columns [k, k + depth): those on the diagonal, and the rest.
static void cut_panel(piece pieces[PIECES], gla_dense a, int64_t k, int64_t depth) {
  const int64_t top = gla_min(k, a.rows);
  const int64_t bottom = a.shape == GLA_FULL ? top : gla_min(k + depth, a.rows);
  const int64_t first = a.shape == GLA_LOWER ? bottom : 0;
  const int64_t last = a.shape == GLA_DIAGONAL ? 0 : a.shape == GLA_UPPER ? top : a.rows;
  pieces[0] = (piece){gla_dense_block(a, top, k, bottom - top, depth), top};
  pieces[1] = (piece){gla_dense_block(a, first, k, last - first, depth), first};
}

// Packs the pieces that the BLAS cannot read as they are, which are B's if `of_b`.
static gla_status make_readable(piece pieces[PIECES], bool of_b, char *room) {
  for (int i = 0; i < PIECES; ++i) {
    gla_dense *view = &pieces[i].view;
    if (of_b)
      *view = gla_dense_transposed(*view);
    if (view->rows == 0 || view->cols == 0 || (view->shape == GLA_FULL && gla_blas_can_read(*view)))
      continue;
    GLA_TRY(gla_cpu_pack(view, room));
    room += view->rows * view->cols * gla_type_size(view->type);
  }
  return GLA_OK;
}

static gla_status add_panels(gla_dense c, double sign, gla_dense a, gla_dense b, char *room_a,
                             char *room_b) {
  for (int64_t k = 0; k < a.cols; k += PANEL_DEPTH) {
    const int64_t depth = gla_min(PANEL_DEPTH, a.cols - k);
    piece left[PIECES];
    piece right[PIECES];
    GLA_TRY(gla_poll());
    cut_panel(left, a, k, depth);
    cut_panel(right, gla_dense_transposed(b), k, depth);
    GLA_TRY(make_readable(left, false, room_a));
    GLA_TRY(make_readable(right, true, room_b));
    for (const piece *l = left; l < left + PIECES; ++l)
      for (const piece *r = right; r < right + PIECES; ++r)
        if (l->view.rows > 0 && r->view.cols > 0)
          gla_blas_gemm(gla_dense_block(c, l->first_row, r->first_row, l->view.rows, r->view.cols),
                        1, sign, l->view, r->view);
  }
  return GLA_OK;
}

// The bytes needed to pack the largest panel of A.
static int64_t room_for(gla_dense a, bool readable) {
  if (readable && a.shape == GLA_FULL)
    return 0;
  const int64_t rows = readable ? gla_min(a.rows, PANEL_DEPTH) : a.rows;
  return rows * gla_min(a.cols, PANEL_DEPTH) * gla_type_size(a.type);
}

// Zeros that met an Inf in the diagonal squares have become NaN. With `everywhere`, more than those
// squares has been written outside C's shape.
static void restore_zeros(gla_dense c, bool everywhere) {
  const int64_t size = gla_type_size(c.type);
  for (int64_t col = 0; col < c.cols; ++col) {
    char *column = gla_dense_block(c, 0, col, c.rows, 1).data;
    const int64_t top = everywhere ? 0 : gla_min(col / PANEL_DEPTH * PANEL_DEPTH, c.rows);
    const int64_t bottom = everywhere ? c.rows : gla_min(top + PANEL_DEPTH, c.rows);
    const int64_t below = gla_min(col + 1, c.rows);
    if (c.shape & GLA_LOWER)
      memset(column + top * size, 0, (size_t)((gla_min(col, c.rows) - top) * size));
    if (c.shape & GLA_UPPER)
      memset(column + below * size, 0, (size_t)((bottom - below) * size));
  }
}

// Of a lower C, each panel of columns is computed from its diagonal down.
static void multiply_full(gla_dense c, gla_dense a, gla_dense b, gla_update update) {
  const int64_t width = c.shape == GLA_LOWER ? gla_max(PANEL_DEPTH, c.cols / 16) : c.cols;
  for (int64_t at = 0; at < c.cols; at += width) {
    const int64_t cols = gla_min(width, c.cols - at);
    gla_blas_gemm(gla_dense_block(c, at, at, c.rows - at, cols), update == GLA_SUBTRACT,
                  update == GLA_SUBTRACT ? -1 : 1, gla_dense_block(a, at, 0, c.rows - at, a.cols),
                  gla_dense_block(b, 0, at, b.rows, cols));
  }
  restore_zeros(c, true);
}

static gla_status multiply_columns(gla_dense c, gla_dense a, gla_dense b, gla_update update) {
  const double sign = update == GLA_SUBTRACT ? -1 : 1;
  if (a.shape == GLA_FULL && b.shape == GLA_FULL && gla_blas_can_read(a) && gla_blas_can_read(b)) {
    multiply_full(c, a, b, update);
    return GLA_OK;
  }
  if (update == GLA_ASSIGN)
    GLA_TRY(gla_cpu_memory.clear(c.data, c.rows * c.cols * gla_type_size(c.type)));
  const int64_t bytes_a = room_for(a, gla_blas_can_read(a));
  const int64_t bytes = bytes_a + room_for(gla_dense_transposed(b), gla_blas_can_read(b));
  void *room = NULL;
  GLA_TRY(gla_cpu_memory.allocate(&room, bytes, sizeof(double)));
  const gla_status status = add_panels(c, sign, a, b, room, (char *)room + bytes_a);
  gla_cpu_memory.release(room, bytes, sizeof(double));
  if (update == GLA_ASSIGN)
    restore_zeros(c, c.shape != (a.shape & b.shape));
  return status;
}

gla_status gla_cpu_multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                            gla_update update) {
  GLA_TRY(gla_blas_check_size(a));
  GLA_TRY(gla_blas_check_size(b));
  if (c->rows == 1 && c->cols > 1 && c->col_stride == 1 &&
      c->shape == GLA_FULL) // a row, as a column
    return multiply_columns(gla_column_major(c->data, c->type, c->cols, 1),
                            gla_dense_transposed(*b), gla_dense_transposed(*a), update);
  if (c->row_stride == 1)
    return multiply_columns(*c, *a, *b, update);
  return multiply_columns(gla_dense_transposed(*c), gla_dense_transposed(*b),
                          gla_dense_transposed(*a), update);
}
