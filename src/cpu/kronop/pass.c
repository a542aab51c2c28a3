// SPDX-License-Identifier: GPL-3.0-or-later
// A pass takes each tile through all its steps while it is in the cache. Threads share the tiles,
// and the BLAS does the steps, each of which is too small for threads of its own.
#include <stdlib.h>
#include <string.h>

#include "cpu/dense/blas.h"
#include "cpu/entries.h"
#include "cpu/kronop/kronop.h"
#include "cpu/ranges.h"

enum {
  TILE_BYTES = 4096 * sizeof(double),
  UNTHREADED_REAL_WORK = 1 << 18, // the most multiplications for which OpenBLAS starts no threads
  UNTHREADED_COMPLEX_WORK = 1 << 15,
};

// A tile is run x window x slices entries, and has several slices only if its run is all of inner.
typedef struct tiling {
  const gla_pass *pass;
  gla_dense matrix[GLA_MAX_STEPS];
  int64_t run, runs, slices;
} tiling;

// A real factor stays real, so that an Inf in it makes no NaN.
static double complex times(double complex a, double complex b) {
  return cimag(a) == 0 && cimag(b) == 0 ? creal(a) * creal(b) : a * b;
}

// Takes the digit of that base out of a number, above digits that are worth `gap` together.
static int take_digit(int *number, int gap, int base) {
  const int above = *number / gap;
  *number += (above / base - above) * gap;
  return above % base;
}

// The digits that no piece takes are those of the identities.
static double complex entry_of(const gla_pass *pass, const gla_summand *summand, int row, int col) {
  double complex product = CMPLX(summand->re, summand->im);
  for (int i = 0; i < summand->pieces; i++) {
    const gla_piece *piece = &pass->piece[summand->first_piece + i];
    const int64_t piece_row = take_digit(&row, piece->gap, piece->rows);
    const int64_t piece_col = take_digit(&col, piece->gap, piece->cols);
    if (piece->diagonal && piece_row != piece_col)
      return 0;
    const int64_t at = piece_row * piece->row_stride + piece_col * piece->col_stride;
    product =
        times(product, gla_conjugate_if(piece->conjugate, gla_load(piece->data, piece->type, at)));
  }
  return row == col ? product : 0;
}

static void form_matrix(const gla_dense *matrix, const gla_pass *pass, const gla_pass_step *step) {
  for (int col = 0; col < step->cols; col++)
    for (int row = 0; row < step->rows; row++) {
      double complex sum = 0;
      for (int i = 0; i < step->summands; i++)
        sum += entry_of(pass, &pass->summand[step->first_summand + i], row, col);
      gla_set(matrix, row, col, sum);
    }
}

// C = A * B or C += A * B, a few fibres at a time: they are columns of B, or else rows of A.
static void multiply_fibres(gla_dense c, bool adds, gla_dense a, gla_dense b, bool in_columns) {
  const int64_t most_work = gla_is_complex(c.type) ? UNTHREADED_COMPLEX_WORK : UNTHREADED_REAL_WORK;
  const int64_t fibres = in_columns ? c.cols : c.rows;
  const int64_t most = most_work / (in_columns ? a.rows * a.cols : b.rows * b.cols);
  for (int64_t first = 0; first < fibres; first += most) {
    const int64_t count = gla_min(most, fibres - first);
    if (in_columns)
      gla_blas_gemm(gla_dense_block(c, 0, first, c.rows, count), adds, 1, a,
                    gla_dense_block(b, 0, first, b.rows, count));
    else
      gla_blas_gemm(gla_dense_block(c, first, 0, count, c.cols), adds, 1,
                    gla_dense_block(a, first, 0, count, a.cols), b);
  }
}

static void run_step(char *to, char *from, gla_dense a, int64_t stride, int64_t entries,
                     bool adds) {
  const int64_t slices = entries / stride / a.cols;
  const int64_t line_bytes = stride * gla_type_size(a.type);
  if (stride == 1)
    multiply_fibres(gla_column_major(to, a.type, a.rows, slices), adds, a,
                    gla_column_major(from, a.type, a.cols, slices), true);
  for (int64_t k = 0; k < slices && stride > 1; k++)
    multiply_fibres(gla_column_major(to + k * a.rows * line_bytes, a.type, stride, a.rows), adds,
                    gla_column_major(from + k * a.cols * line_bytes, a.type, stride, a.cols),
                    gla_dense_transposed(a), false);
}

static void run_tile(const tiling *t, int64_t number) {
  const gla_pass *pass = t->pass;
  const gla_mode *window = &pass->window;
  const gla_type type = pass->vectors.type;
  const int64_t size = gla_type_size(type);
  const int64_t first = number % t->runs * t->run;
  const int64_t slice = number / t->runs * t->slices;
  const int64_t run = gla_min(t->run, window->inner - first);
  const int64_t slices = gla_min(t->slices, window->outer - slice);
  _Alignas(64) char tiles[2][TILE_BYTES];

  int64_t entries = run * window->cols * slices;
  int64_t line = t->runs == 1 ? entries : run;
  for (int64_t i = 0, at = first + slice * window->cols * window->inner; i < entries;
       i += line, at += window->inner)
    memcpy(tiles[0] + i * size, (const char *)pass->vectors.x + at * size, (size_t)(line * size));

  int result = 0;
  for (int i = 0; i < pass->steps; i++) {
    const gla_pass_step *step = &pass->step[i];
    const int from = pass->is_sum ? 0 : result;
    result = 1 - from;
    run_step(tiles[result], tiles[from], t->matrix[i], step->stride * run, entries,
             pass->is_sum && i > 0);
    entries = entries / step->cols * step->rows;
  }

  line = t->runs == 1 ? entries : run;
  for (int64_t i = 0, at = first + slice * window->rows * window->inner; i < entries;
       i += line, at += window->inner)
    gla_cpu_deliver(&pass->vectors, at, tiles[result] + i * size, line);
}

static void run_tiles(void *context, int64_t begin, int64_t end) {
  for (int64_t number = begin; number < end; number++)
    run_tile(context, number);
}

gla_status gla_cpu_kronop_pass(const gla_pass *pass) {
  const gla_mode *window = &pass->window;
  const gla_type type = pass->vectors.type;
  const int64_t size = gla_type_size(type);
  const int64_t room = gla_tile_entries(type) / gla_widest_window(pass);
  tiling t = {.pass = pass, .run = gla_min(window->inner, room)};
  t.runs = (window->inner + t.run - 1) / t.run;
  t.slices = room / t.run;

  int64_t entries = 1;
  for (int i = 0; i < pass->steps; i++)
    entries += (int64_t)pass->step[i].rows * pass->step[i].cols;
  char *const matrices = malloc((size_t)(entries * size));
  if (!matrices)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of memory");
  char *next = matrices;
  for (int i = 0; i < pass->steps; i++) {
    t.matrix[i] = gla_column_major(next, type, pass->step[i].rows, pass->step[i].cols);
    form_matrix(&t.matrix[i], pass, &pass->step[i]);
    next += t.matrix[i].rows * t.matrix[i].cols * size;
  }
  const int64_t tiles = t.runs * ((window->outer + t.slices - 1) / t.slices);
  const gla_status status = gla_for_ranges(tiles, gla_tile_entries(type), run_tiles, &t);
  free(matrices);
  return status;
}
