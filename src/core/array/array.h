// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's array operations on dense, diagonal and permutation matrices.
// Each declines with GLA_FALL_BACK what it leaves to Octave's own function, which includes the
// error for a bad size or subscript. Functions named gla_array_*, gla_merge and gla_reduce_all
// expect their caller to have called gla_require_array; the others call it themselves.
#ifndef GLA_CORE_ARRAY_ARRAY_H
#define GLA_CORE_ARRAY_ARRAY_H

#include "core/value/value.h"
#include "gla/array.h"

// An N-d array: its size, and its entries as a matrix of dims.size[0] rows.
typedef struct gla_array {
  gla_matrix matrix;
  gla_dims dims;
} gla_array;

static inline gla_array gla_array_of(gla_matrix a) {
  const gla_array array = {a, {2, {a.rows, a.cols}}};
  return array;
}

// Checks that decline, with their reasons

static inline gla_status gla_require_array_kernels(const gla_call *call) {
  return call->backend->array ? GLA_OK : GLA_FALL_BACK("the back end has no array kernels");
}

static inline gla_status gla_require_array(const gla_call *call, gla_matrix a) {
  return a.kind == GLA_KIND_SPARSE ? GLA_FALL_BACK("an operand is sparse; try full (A)")
                                   : gla_require_array_kernels(call);
}

static inline gla_status gla_require_nonempty(gla_matrix a) {
  return gla_is_empty(a) ? GLA_FALL_BACK("an operand is empty") : GLA_OK;
}

static inline gla_status gla_require_numeric(gla_matrix a) {
  return a.type == GLA_LOGICAL ? GLA_FALL_BACK("an operand is logical; try double (A)") : GLA_OK;
}

static inline gla_status gla_require_no_integers(gla_matrix a) {
  return gla_is_integer(a.type) ? GLA_FALL_BACK("an operand is an integer; try double (A)")
                                : GLA_OK;
}

static inline gla_status gla_require_2d(gla_array a) {
  return a.dims.rank > 2 ? GLA_FALL_BACK("an operand has more than two dimensions") : GLA_OK;
}

// Element by element, with broadcasting (map.c)

gla_status gla_array_map1(gla_call *call, gla_array *out, gla_function function, gla_array x);
gla_status gla_array_map2(gla_call *call, gla_array *out, gla_function function, gla_array x,
                          gla_array y);

// merge (mask, x, y), for x and y of one class and sizes that broadcast.
gla_status gla_merge(gla_call *call, gla_array *out, gla_array mask, gla_array x, gla_array y);
// Declines what Octave's merge refuses.
gla_status gla_check_merge(const gla_call *call, const gla_array *mask, const gla_array *x,
                           const gla_array *y);

// Products and quotients with a scalar or a diagonal matrix (scale.c)

typedef enum gla_scaling { GLA_MULTIPLY, GLA_LEFT_DIVIDE, GLA_RIGHT_DIVIDE } gla_scaling;

// a * b, a \ b or a / b, where one factor, or the divisor, is a scalar or diagonal.
gla_status gla_array_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                           gla_matrix b);

// Whether 0 times the scalar, or for GLA_DIVIDE 0 over it, is NaN. Waits for a scalar on the
// device.
gla_status gla_spoils_zeros(gla_call *call, bool *spoils, gla_function function, gla_matrix scalar);

// Reductions (reduce.c). Dimensions count from 0.

enum { GLA_FIRST_LONG_DIM = -1 }; // the first dimension whose size is not 1

// `positions` is null, or receives those of a maximum or minimum.
gla_status gla_array_reduce(gla_call *call, gla_array *out, gla_array *positions,
                            gla_reduction reduction, gla_array x, int dim);
// Reduces all entries to one.
gla_status gla_reduce_all(gla_call *call, gla_array *out, gla_reduction reduction, gla_array x);
gla_status gla_dot(gla_call *call, gla_array *out, gla_array x, gla_array y, int dim);
gla_status gla_array_trace(gla_call *call, gla_array *out, gla_array x);

// Norms (norm.c)

typedef enum gla_norm_kind { GLA_NORM_1, GLA_NORM_2, GLA_NORM_INF, GLA_NORM_FRO } gla_norm_kind;

gla_status gla_array_norm(gla_call *call, gla_array *out, gla_array x, gla_norm_kind kind);
// For a p of 1, 2 or Inf.
gla_reduction gla_reduction_for_norm(double p);
// The p-norms of the lines along a dimension.
gla_status gla_vector_norms(gla_call *call, gla_array *out, gla_array x, double p, int dim);

// Running along a dimension (scan.c)

// cumsum, cumprod, cummax or cummin. `positions` is null, or receives those of the extremes.
gla_status gla_scan(gla_call *call, gla_array *out, gla_array *positions, gla_reduction reduction,
                    gla_array x, int dim);
gla_status gla_difference(gla_call *call, gla_array *out, gla_array x, int64_t order, int dim);

// Reductions and scans with the options of Octave's functions, and medians (along.c)

typedef enum gla_line_operation { GLA_REDUCE, GLA_SCAN, GLA_MEDIAN } gla_line_operation;

typedef struct gla_along {
  gla_line_operation operation;
  gla_reduction reduction; // not read for a median
  gla_dims dims;           // the dimensions, from 1; if none, the first not of size 1
  bool omit_nan, reverse;
} gla_along;

gla_status gla_apply_along(gla_call *call, gla_array *out, gla_array x, gla_along along);

// Subscripts (index.c, assign.c and find.c)

typedef enum gla_subscript_kind { GLA_COLON, GLA_RANGE, GLA_LIST } gla_subscript_kind;

// A subscript as the user gave it. subscripts.h resolves it.
typedef struct gla_subscript {
  gla_subscript_kind kind;
  int64_t first, step, count; // of a range, from 0
  gla_array list;             // positions from 1, or a logical mask
} gla_subscript;

// out = a(subscripts)
gla_status gla_array_index(gla_call *call, gla_array *out, gla_array a,
                           const gla_subscript *subscripts, int count);
// out = a, then out(subscripts) = x, which may grow it. If nothing else refers to the values of
// `a`, they are overwritten.
gla_status gla_assign(gla_call *call, gla_array *out, gla_array a, gla_array x,
                      const gla_subscript *subscripts, int count);
// The outputs of find: positions, from 1; or rows and columns; or those and the values. At most
// `most` nonzero entries are listed, the first or the `last` ones.
gla_status gla_find(gla_call *call, gla_array *outputs, int count, gla_array a, int64_t most,
                    bool last);

// Positions, from 1 (positions.c)

// Up to here, a quotient of two positions is never rounded to a whole number.
#define GLA_LARGEST_POSITION 0x1p52

// ind2sub, sub2ind and isindex
gla_status gla_subscripts_of(gla_call *call, gla_array *subscripts, int count, gla_dims dims,
                             gla_array positions);
gla_status gla_positions_of(gla_call *call, gla_array *out, gla_dims dims,
                            const gla_array *subscripts, int count);
gla_status gla_are_positions(gla_call *call, bool *valid, gla_array x, double largest);

// Order (sort.c)

// `positions` is null, or receives where in its line each entry was.
gla_status gla_sort(gla_call *call, gla_array *out, gla_array *positions, gla_array x, int dim,
                    bool descending);
gla_status gla_nth_element(gla_call *call, gla_array *out, gla_array x, gla_subscript places,
                           int dim);
// The second output of sortrows.
gla_status gla_order_rows(gla_call *call, gla_array *order, gla_array x, bool descending);
// sortrows (x, columns). Columns count from 1, and a negative one sorts in descending order.
gla_status gla_sort_rows(gla_call *call, gla_array *out, gla_array *positions, gla_array x,
                         gla_dims columns);
gla_status gla_is_sorted(gla_call *call, bool *sorted, gla_array x, bool by_rows, bool descending);

// Bins (bins.c)

typedef struct gla_lookup_options {
  gla_search_kind kind;
  bool logical;
  bool left, right; // whether the first or the last interval extends to infinity
} gla_lookup_options;

gla_status gla_lookup(gla_call *call, gla_array *out, gla_array table, gla_array y,
                      gla_lookup_options options);
// histc
gla_status gla_histogram(gla_call *call, gla_array *counts, gla_array *bins, gla_array x,
                         gla_array edges, int dim);
// A column with the GLA_PLUS, GLA_LARGER or GLA_SMALLER of the values of each subscript, and
// `unused` elsewhere. A length of 0 stands for the largest subscript.
gla_status gla_accumulate(gla_call *call, gla_array *out, gla_function function,
                          gla_array subscripts, gla_array values, double unused, int64_t length);

// Polynomials (polynomial.c)

typedef enum gla_convolution_part { GLA_WHOLE, GLA_CENTRE, GLA_UNPADDED } gla_convolution_part;

gla_status gla_convolve(gla_call *call, gla_array *out, gla_array a, gla_array b,
                        gla_convolution_part part);
gla_status gla_convolve_separably(gla_call *call, gla_array *out, gla_array column, gla_array row,
                                  gla_array a, gla_convolution_part part);
gla_status gla_polynomial_values(gla_call *call, gla_array *out, gla_array p, gla_array x);

// Signals (signal.c)

// Columns of one length, with a(1) = 1. The type of b is that of both together.
typedef struct gla_filter_design {
  gla_array b, a;
  bool is_recursive;
} gla_filter_design;

// `states` is null, or receives the final ones. `initial` is null for zeros.
gla_status gla_filter(gla_call *call, gla_array *out, gla_array *states, gla_filter_design design,
                      gla_array x, const gla_array *initial, int dim);
// Linear interp1. `outside` has the two parts of the result beyond the knots, or is null to
// extrapolate.
gla_status gla_interpolate(gla_call *call, gla_array *out, gla_array knots, gla_array values,
                           gla_array queries, const double *outside);

// New arrays (create.c)

typedef enum gla_contents { GLA_CONSTANT, GLA_IDENTITY, GLA_RANDOM } gla_contents;

typedef struct gla_recipe {
  gla_contents contents;
  gla_type type; // real
  bool sparse;
  double constant;
  gla_draw draw; // its generator is not read
} gla_recipe;

// gla_fill (parts.c) and gla_create work on every back end.
gla_status gla_fill(gla_call *call, gla_array *out, gla_type type, gla_dims dims, double value);
gla_status gla_create(gla_call *call, gla_matrix *out, gla_recipe recipe, int64_t rows,
                      int64_t cols);
// The generator that gla_create draws from. At first its key is the system's random choice.
gla_generator *gla_the_generator(void);
// The row of a range, and linspace (first, last, count).
gla_status gla_range(gla_call *call, gla_matrix *out, double first, double step, double last,
                     int64_t count);
gla_status gla_linspace(gla_call *call, gla_matrix *out, gla_type type, double first, double last,
                        int64_t count);
// linspace between two vectors, with a row for each of their entries.
gla_status gla_linspace_rows(gla_call *call, gla_array *out, gla_array first, gla_array last,
                             int64_t count);

// Rearranging (permute.c and rearrange.c)

// permute or ipermute, with the order from 1. It takes a sparse matrix too.
gla_status gla_permute_dims(gla_call *call, gla_array *out, gla_array a, gla_dims order,
                            bool inverse);
// circshift
gla_status gla_rotate(gla_call *call, gla_array *out, gla_array a, gla_dims shifts);
// fftshift or ifftshift, which for GLA_FIRST_LONG_DIM shift along every dimension.
gla_status gla_shift_spectrum(gla_call *call, gla_array *out, gla_array a, int dim, bool inverse);
// repelem
gla_status gla_repeat_entries(gla_call *call, gla_array *out, gla_array a, const gla_array *times,
                              int count);
// Hermitian if `row` is null. Otherwise *conflict says whether column(1) and row(1) differ.
gla_status gla_toeplitz(gla_call *call, gla_array *out, bool *conflict, gla_array column,
                        const gla_array *row);

// Building (build.c)

// One size may be negative, and is then worked out.
gla_status gla_reshape_array(gla_call *call, gla_array *out, gla_array a, gla_dims dims);
gla_status gla_repeat(gla_call *call, gla_array *out, gla_array a, gla_dims times);
// With `as_brackets`, as horzcat and vertcat do, a 1x0 or 0x1 part that does not fit is left out.
gla_status gla_concatenate(gla_call *call, gla_array *out, const gla_array *parts, int count,
                           int dim, bool as_brackets);
// Diagonal k of a matrix, or the matrix that has a vector there.
gla_status gla_array_diag(gla_call *call, gla_array *out, gla_array a, int64_t k);

// Changing class (map.c)

typedef enum gla_conversion {
  GLA_TO_DOUBLE,
  GLA_TO_SINGLE,
  GLA_TO_COMPLEX,
  GLA_TO_FULL,
  GLA_TO_SPARSE,
} gla_conversion;

// Takes every conversion but GLA_TO_SPARSE.
gla_status gla_array_convert(gla_call *call, gla_matrix *a, gla_conversion conversion);
// gla_convert, with the integer types too, and typecast (integers.c)
gla_status gla_cast(gla_call *call, gla_array *x, gla_type type);
gla_status gla_typecast(gla_call *call, gla_array *out, gla_array x, gla_type type);

#endif
