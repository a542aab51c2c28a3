// SPDX-License-Identifier: GPL-3.0-or-later
// The passes by which a Kronecker operator is applied.
//
// A vector is seen as an array with one mode for each factor, the last factor's running fastest.
// Any run of modes makes it inner x order x outer, and a fibre is one line along the middle.
#ifndef GLA_KRONOP_H
#define GLA_KRONOP_H

#include "gla/backend.h"

enum {
  GLA_MERGED_ORDER =
      16, // neighbours are merged up to this order, which costs no more than any less
  GLA_SMALL_ORDER = 128, // the most rows or columns of a step
  GLA_MAX_STEPS = 8,     // these four are for one pass, and keep it within a kernel's arguments
  GLA_MAX_SUMMANDS = 24,
  GLA_MAX_PIECES = 36,
  GLA_MAX_WEIGHTS = 4,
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
typedef struct gla_step {
  int rows, cols, stride;
  int first_summand, summands;
} gla_step;

// A diagonal factor of the pass's type: entry e of x is multiplied by data[e / stride % order].
typedef struct gla_weight {
  const void *data;
  int64_t stride, order;
} gla_weight;

// y = M * x, or y += M * x, along the middle of inner x cols x outer. Arrays are contiguous.
typedef struct gla_mode_product {
  void *y;
  const void *x;
  gla_type type;
  int64_t inner, rows, cols, outer;
  bool accumulate;
} gla_mode_product;

// One such product, whose M is re + i * im times the steps times the weights. For a square M, y may
// be x.
typedef struct gla_pass {
  gla_mode_product along;
  double re, im;
  bool is_sum;    // M is the sum of the steps, which are square, and not their product
  bool backwards; // a hint to start at the end, which the pass before has left in the cache
  int steps, summands, pieces, weights;
  gla_step step[GLA_MAX_STEPS];
  gla_summand summand[GLA_MAX_SUMMANDS];
  gla_piece piece[GLA_MAX_PIECES];
  gla_weight weight[GLA_MAX_WEIGHTS];
} gla_pass;

// The largest order that the window has on its way through the steps.
static inline int gla_widest_window(const gla_pass *pass) {
  int64_t window = pass->along.cols;
  int64_t widest = window;
  for (int i = 0; i < pass->steps; i++) {
    window = window / pass->step[i].cols * pass->step[i].rows;
    widest = gla_max(widest, window);
  }
  return (int)widest;
}

typedef struct gla_kronop_ops {
  gla_status (*pass)(const gla_pass *pass);
  // M is (re + i * im) * a, whose values have the product's type.
  gla_status (*sparse)(const gla_mode_product *along, const gla_csr *a, double re, double im);
} gla_kronop_ops;

#endif
