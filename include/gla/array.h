// SPDX-License-Identifier: GPL-3.0-or-later
// The primitives on dense arrays of any rank, from which the core builds Octave's array functions.
// Only programs, and the entries that just move data, take the integer types.
#ifndef GLA_ARRAY_H
#define GLA_ARRAY_H

#include "gla/backend.h"
#include "gla/program.h"

typedef enum gla_reduction {
  GLA_SUM,
  GLA_WHOLE_SUM, // exact, of integers in their holder, into a holder of 64-bit integers
  GLA_MEAN,
  GLA_PRODUCT, // without overflow or underflow on the way
  GLA_DOT,     // of conj (x) and y
  GLA_SUM_OF_SQUARES,
  GLA_SUM_OF_MODULI,
  GLA_LARGEST_MODULUS, // NaN if there is one
  GLA_COUNT_NONZERO,
  GLA_ANY,         // a NaN is false
  GLA_ALL,         // a NaN is true
  GLA_ALL_NUMBERS, // a NaN is false
  GLA_EUCLIDEAN,   // without overflow or underflow on the way
  GLA_MAXIMUM,     // the first of equals; NaN only if there is nothing else
  GLA_MINIMUM,
  GLA_RUNNING_MAXIMUM, // the same, but a NaN that comes first stays
  GLA_VARIANCE,        // over length - 1
  GLA_BIASED_VARIANCE, // over length
  GLA_DEVIATION,
  GLA_BIASED_DEVIATION,
} gla_reduction;

// The lines along the middle dimension of an array of inner x length x outer entries.
// Operands and results are contiguous, and their strides are not read.
typedef struct gla_lines {
  gla_reduction reduction;
  int64_t inner, length, outer;
  gla_strided out, x, y;
  double *positions;      // optional: where in its line each maximum or minimum is, from 1
  bool minus_pi_is_least; // among the angles that break ties; otherwise it counts as pi
  bool by_parts; // complex numbers hold integers, and so go by real and then imaginary part
} gla_lines;

// A stable sort of contiguous lines. Complex numbers go by modulus and then angle, and NaN is
// larger than any number.
typedef struct gla_sorting {
  int64_t length, lines;
  gla_strided out, x;
  double *positions; // optional: where in its line each entry of `out` was, from 1
  bool descending;
  bool by_parts; // as in gla_lines
} gla_sorting;

typedef enum gla_search_kind {
  GLA_INTERVAL, // how many entries of the table do not come after y
  GLA_MATCH,    // the same if the last of them equals y, and otherwise 0
  GLA_BIN,      // the same unless y is past the table's end or NaN, and then 0
} gla_search_kind;

// A search in a sorted table for each of `count` real numbers y. The table descends if its first
// entry is larger than its last. It has doubles, or if y is complex, 64-bit integers in two parts
// as y then has.
typedef struct gla_search {
  gla_search_kind kind;
  const void *table;
  int64_t length, count;
  int64_t least, most; // the result is kept within these, `least` winning
  gla_strided out, y;  // contiguous
} gla_search;

// Linear interpolation in each column of a table, at `count` real queries.
typedef struct gla_interpolation {
  const double *knots;
  const void *values; // length x lines, of the double type that holds the result's
  int64_t length, lines, count;
  bool extrapolates;
  double outside[2];        // otherwise the result beyond the knots, and for NaN
  gla_strided out, queries; // contiguous; the result is count x lines
} gla_interpolation;

// A filter with a(1) = 1, along the lines that gla_lines describes. The coefficients and states
// have the double type that holds the result's.
typedef struct gla_filtering {
  int64_t inner, length, outer, order;
  const void *b, *a; // order + 1 of each; `a` is null for a finite response
  void *states;      // order x lines: the initial ones, and then the final
  gla_strided out, x;
} gla_filtering;

// The block at `first` of the full convolution, for plain arrays of one type and rank.
typedef struct gla_convolution {
  gla_type type;
  void *out;
  const void *a, *b;
  gla_dims out_dims, a_dims, b_dims;
  int64_t first[GLA_MAX_RANK];
} gla_convolution;

// out(s) = function (out(s), x(i)) for each i in turn, where s = subscripts[i] is from 1 to
// `length`.
typedef struct gla_accumulation {
  gla_function function; // GLA_PLUS, or one that chooses the larger or the smaller
  const double *subscripts;
  int64_t count, length;
  gla_strided out, x; // only stride[0] is read
} gla_accumulation;

// A copy between an array and its entries at chosen positions, both of one type. Along dimension d,
// position i of `part` is position lists[d][i] - 1 of `whole`, or i where there is no list.
typedef struct gla_selection {
  gla_dims dims; // of `part`
  gla_strided whole, part;
  const double *lists[GLA_MAX_RANK];
} gla_selection;

// Evenly spaced numbers. Entry i counts up from `first` while it is before `turn`, and after that
// down from `last`, so that both ends are exact. Entry `turn` is `middle`.
typedef struct gla_ramp {
  double first, step, middle, last;
  int64_t turn, count;
} gla_ramp;

typedef struct gla_array_ops {
  // Runs a program into `out`, and may rearrange the dimensions of both. If it assumes anything
  // this waits, and sets *has_failed if that may not hold. Then `out` holds nothing of use.
  gla_status (*evaluate)(gla_strided *out, gla_program *program, bool *has_failed);
  // The order of the arithmetic depends on the sizes alone.
  gla_status (*reduce)(const gla_lines *lines);
  // Like `reduce`, with the same bits, where lines->x has only the type of a program's results and
  // the lines run along its dimension `dim`. Declines what would gain little by it.
  gla_status (*reduce_program)(const gla_lines *lines, gla_program *program, int dim,
                               bool *has_failed);
  // Every partial sum, product, maximum or minimum of each line, likewise. Sums of numbers of one
  // sign are monotonic.
  gla_status (*scan)(const gla_lines *lines);
  gla_status (*sort)(const gla_sorting *sorting);
  gla_status (*search)(const gla_search *search);
  // Long runs of one subscript are taken in an order that depends on the subscripts alone.
  gla_status (*accumulate)(const gla_accumulation *accumulation);
  // Copies x, unconjugated, to a column-major array. It is one too, but with its dimensions, each
  // at least 2, in another order.
  gla_status (*permute)(void *out, const gla_dims *dims, const gla_strided *x);
  gla_status (*convolve)(const gla_convolution *convolution);
  gla_status (*filter)(const gla_filtering *filtering);
  // Waits. The result is of no use unless the knots are finite and strictly ascend.
  gla_status (*interpolate)(const gla_interpolation *interpolation, bool *ascends);
  gla_status (*gather)(const gla_selection *selection);
  // Skips the entries of a list that are 0.
  gla_status (*scatter)(const gla_selection *selection);
  // Sets to 0 each entry of a list, from 1 to `largest`, that comes again later.
  gla_status (*drop_repeats)(double *list, int64_t count, int64_t largest);
  // Writes the positions, from 1, at which a mask is true.
  gla_status (*find)(double *positions, const bool *mask, int64_t count);
  gla_status (*ramp)(double *entries, const gla_ramp *ramp);
} gla_array_ops;

#endif
