// SPDX-License-Identifier: GPL-3.0-or-later
// The passes by which a Kronecker operator is applied.
//
// A vector is seen as an array with one mode for each factor, the last factor's running fastest.
// Any run of modes makes it inner x order x outer, and a fibre is one line along the middle.
#ifndef GLA_KRONOP_H
#define GLA_KRONOP_H

#include "gla/backend.h"

enum {
  // Neighbouring factors are merged up to this order, which costs no more than any smaller one.
  GLA_MERGED_ORDER = 16,
  // The most rows or columns of a step.
  GLA_SMALL_ORDER = 128,
  // The limits for one pass, which keep it within a kernel's arguments.
  GLA_MAX_STEPS = 8,
  GLA_MAX_SUMMANDS = 24,
  GLA_MAX_PIECES = 36,
  GLA_MAX_WEIGHTS = 4,
  GLA_MAX_SPARSE_TERMS = 8,
};

// A window of modes must fit in a tile of this many entries, together with a run of inner ones.
static inline int gla_tile_entries(gla_type type) {
  return gla_is_complex(type) ? 2048 : 4096;
}

// The shortest run that reads memory at full speed.
static inline int gla_least_run(gla_type type) {
  return gla_is_complex(type) ? 8 : 16;
}

// A small factor, of any type. Entry (i, j) is data[i * row_stride + j * col_stride].
typedef struct gla_piece {
  const void *data;
  int rows, cols, row_stride, col_stride;
  int gap; // the order of all the identities that run faster than it in its step
  gla_type type;
  bool diagonal, conjugate;
} gla_piece;

// The scaled Kronecker product of pieces, the fastest first, with identities in between.
typedef struct gla_summand {
  double re, im;
  int first_piece, pieces;
} gla_summand;

// Multiplies the fibres that have this stride within the window by a sum of summands.
typedef struct gla_pass_step {
  int rows, cols, stride;
  int first_summand, summands;
} gla_pass_step;

// A diagonal factor: entry e of a vector is multiplied by data[e / stride % order].
typedef struct gla_weight {
  const void *data;
  int64_t stride, order;
} gla_weight;

// Each pass computes some M * x, multiplies that by re + i * im and by the weights, and assigns or
// adds it to y. All these arrays are contiguous, and of one type.
typedef struct gla_vectors {
  void *y;
  const void *x;
  gla_type type;
  bool accumulate;
  double re, im;
  int weights;
  gla_weight weight[GLA_MAX_WEIGHTS];
} gla_vectors;

// Where a matrix acts: x is inner x cols x outer, and y is inner x rows x outer.
typedef struct gla_mode {
  int64_t inner, rows, cols, outer;
} gla_mode;

// M is the product of the steps, within one window of modes. If it is square, y may be x.
typedef struct gla_pass {
  gla_vectors vectors;
  gla_mode window;
  bool is_sum;    // M is the sum of the steps instead, which are square
  bool backwards; // a hint to start at the end, which the pass before has left in the cache
  int steps, summands, pieces;
  gla_pass_step step[GLA_MAX_STEPS];
  gla_summand summand[GLA_MAX_SUMMANDS];
  gla_piece piece[GLA_MAX_PIECES];
} gla_pass;

// (re + i * im) * A, along the fibres of stride `inner`. A has the type of the vectors. With null
// offsets it is the diagonal of its values, and if those are null too, the identity.
typedef struct gla_sparse_term {
  gla_csr a;
  int64_t inner;
  double re, im;
} gla_sparse_term;

// M is the sum of the terms, each on a mode of its own choosing.
typedef struct gla_sparse_pass {
  gla_vectors vectors;
  int64_t entries; // of y
  int terms;
  gla_sparse_term term[GLA_MAX_SPARSE_TERMS];
} gla_sparse_pass;

// The largest order that the window has on its way through the steps.
static inline int gla_widest_window(const gla_pass *pass) {
  int64_t window = pass->window.cols;
  int64_t widest = window;
  for (int i = 0; i < pass->steps; i++) {
    window = window / pass->step[i].cols * pass->step[i].rows;
    widest = gla_max(widest, window);
  }
  return (int)widest;
}

typedef struct gla_kronop_ops {
  gla_status (*pass)(const gla_pass *pass);
  gla_status (*sparse_pass)(const gla_sparse_pass *pass);
} gla_kronop_ops;

#endif
