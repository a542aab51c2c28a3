// SPDX-License-Identifier: GPL-3.0-or-later
// A pass takes each tile through all its steps while it is in the cache. Threads share the tiles,
// and the BLAS does the steps, each of which is too small for threads of its own.
#include <stdlib.h>
#include <string.h>

#include "cpu/dense/blas.h"
#include "cpu/entries.h"
#include "cpu/kronop/kronop.h"
#include "cpu/ranges.h"

enum { TILE_BYTES = 4096 * sizeof(double) };

// A tile is run x window x slices entries, and has several slices only if its run is all of inner.
typedef struct tiling {
  const gla_pass *pass;
  gla_dense matrix[GLA_MAX_STEPS];
  int64_t run, runs, slices;
} tiling;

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
    product = gla_cpu_times(
        product, gla_conjugate_if(piece->conjugate, gla_load(piece->data, piece->type, at)));
  }
  return row == col ? product : 0;
}

static void form_matrix(const gla_dense *matrix, const gla_pass *pass, const gla_step *step) {
  for (int col = 0; col < step->cols; col++)
    for (int row = 0; row < step->rows; row++) {
      double complex sum = 0;
      for (int i = 0; i < step->summands; i++)
        sum += entry_of(pass, &pass->summand[step->first_summand + i], row, col);
      gla_set(matrix, row, col, sum);
    }
}

static void multiply(char *to, char *from, gla_dense a, int64_t stride, int64_t entries,
                     bool adds) {
  const int64_t slices = entries / stride / a.cols;
  const int64_t line_bytes = stride * gla_type_size(a.type);
  if (stride == 1)
    gla_blas_gemm(gla_column_major(to, a.type, a.rows, slices), adds, 1, a,
                  gla_column_major(from, a.type, a.cols, slices));
  for (int64_t k = 0; k < slices && stride > 1; k++)
    gla_blas_gemm(gla_column_major(to + k * a.rows * line_bytes, a.type, stride, a.rows), adds, 1,
                  gla_column_major(from + k * a.cols * line_bytes, a.type, stride, a.cols),
                  gla_dense_transposed(a));
}

// Of a line of x that begins at its entry `first`.
static void weigh(void *line, const gla_pass *pass, int64_t first, int64_t count) {
  const gla_type type = pass->along.type;
  for (const gla_weight *weight = pass->weight; weight < pass->weight + pass->weights; weight++) {
    int64_t at = first / weight->stride % weight->order;
    int64_t left = weight->stride - first % weight->stride;
    for (int64_t i = 0; i < count; i++) {
      gla_store(line, type, i,
                gla_cpu_times(gla_load(line, type, i), gla_load(weight->data, type, at)));
      if (--left == 0) {
        left = weight->stride;
        at = at + 1 == weight->order ? 0 : at + 1;
      }
    }
  }
}

static void run_tile(const tiling *t, int64_t number) {
  const gla_pass *pass = t->pass;
  const gla_mode_product *along = &pass->along;
  const int64_t size = gla_type_size(along->type);
  const int64_t first = number % t->runs * t->run;
  const int64_t slice = number / t->runs * t->slices;
  const int64_t run = gla_min(t->run, along->inner - first);
  const int64_t slices = gla_min(t->slices, along->outer - slice);
  _Alignas(64) char tiles[2][TILE_BYTES];

  int64_t entries = run * along->cols * slices;
  int64_t line = t->runs == 1 ? entries : run;
  for (int64_t i = 0, at = first + slice * along->cols * along->inner; i < entries;
       i += line, at += along->inner) {
    memcpy(tiles[0] + i * size, (const char *)along->x + at * size, (size_t)(line * size));
    weigh(tiles[0] + i * size, pass, at, line);
  }

  int result = 0;
  for (int i = 0; i < pass->steps; i++) {
    const gla_step *step = &pass->step[i];
    const int from = pass->is_sum ? 0 : result;
    result = 1 - from;
    multiply(tiles[result], tiles[from], t->matrix[i], step->stride * run, entries,
             pass->is_sum && i > 0);
    entries = entries / step->cols * step->rows;
  }

  line = t->runs == 1 ? entries : run;
  for (int64_t i = 0, at = first + slice * along->rows * along->inner; i < entries;
       i += line, at += along->inner)
    gla_cpu_update((char *)along->y + at * size, along->accumulate, CMPLX(pass->re, pass->im),
                   tiles[result] + i * size, line, along->type);
}

static void run_tiles(void *context, int64_t begin, int64_t end) {
  for (int64_t number = begin; number < end; number++)
    run_tile(context, number);
}

gla_status gla_cpu_kronop_pass(const gla_pass *pass) {
  const gla_mode_product *along = &pass->along;
  const int64_t size = gla_type_size(along->type);
  const int64_t room = gla_tile_entries(along->type) / gla_widest_window(pass);
  tiling t = {.pass = pass, .run = gla_min(along->inner, room)};
  t.runs = (along->inner + t.run - 1) / t.run;
  t.slices = room / t.run;

  int64_t entries = 1;
  for (int i = 0; i < pass->steps; i++)
    entries += (int64_t)pass->step[i].rows * pass->step[i].cols;
  char *const matrices = malloc((size_t)(entries * size));
  if (!matrices)
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of memory");
  char *next = matrices;
  for (int i = 0; i < pass->steps; i++) {
    t.matrix[i] = gla_column_major(next, along->type, pass->step[i].rows, pass->step[i].cols);
    form_matrix(&t.matrix[i], pass, &pass->step[i]);
    next += t.matrix[i].rows * t.matrix[i].cols * size;
  }
  const int64_t tiles = t.runs * ((along->outer + t.slices - 1) / t.slices);
  const gla_status status = gla_for_ranges(tiles, gla_tile_entries(along->type), run_tiles, &t);
  free(matrices);
  return status;
}
