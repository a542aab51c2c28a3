// SPDX-License-Identifier: GPL-3.0-or-later
// What the array operations are assembled from: dimensions, new arrays and their descriptors.
#ifndef GLA_CORE_ARRAY_PARTS_H
#define GLA_CORE_ARRAY_PARTS_H

#include "core/array/array.h"

static inline int64_t gla_size(const gla_dims *dims, int dim) {
  return dim < dims->rank ? dims->size[dim] : 1;
}

static inline gla_subscript gla_listed(gla_array list) {
  return (gla_subscript){.kind = GLA_LIST, .list = list};
}

static inline gla_subscript gla_run_of(int64_t first, int64_t count) {
  return (gla_subscript){.kind = GLA_RANGE, .first = first, .step = 1, .count = count};
}

static inline int64_t gla_count(gla_array a) {
  return a.matrix.rows * a.matrix.cols;
}

static inline bool gla_is_vector(gla_array a) {
  return a.dims.rank == 2 && (a.matrix.rows == 1 || a.matrix.cols == 1);
}

// The product of the sizes from dimension `first` up to `end`. It is not checked for overflow.
int64_t gla_span(const gla_dims *dims, int first, int end);
// `dims` without trailing sizes of 1, but with at least two dimensions.
gla_dims gla_trimmed(gla_dims dims);
bool gla_same_dims(const gla_dims *a, const gla_dims *b);

// `dim`, or for GLA_FIRST_LONG_DIM the first whose size is not 1.
int gla_resolved_dim(const gla_dims *dims, int dim);
// `dims` with another size along one dimension, which is less than GLA_MAX_RANK.
gla_dims gla_resized(gla_dims dims, int dim, int64_t size);

// The entries are uninitialised.
gla_status gla_new_array(gla_call *call, gla_array *out, gla_type type, gla_dims dims);

// The values of a diagonal matrix as a column, on the same storage.
gla_array gla_diagonal_values(gla_matrix d);
// The diagonal matrix of a plain column that has its own storage.
gla_array gla_as_diagonal(gla_matrix values, int64_t rows, int64_t cols);

// Describes a dense array in the call's back end. A dimension of size 1 gets stride 0, and so
// repeats.
gla_strided gla_strided_view(gla_array a);
// Describes an array of any kind. A scalar on the host becomes a constant, and is not uploaded.
gla_status gla_strided_operand(gla_call *call, gla_strided *view, gla_array a);
// `a` from `count` positions further along a dimension.
gla_strided gla_advanced(gla_strided a, int dim, int64_t count);

// The size of what gla_concatenate makes (build.c)
gla_status gla_joined_dims(gla_dims *dims, const gla_array *parts, int count, int dim,
                           bool as_brackets);

// The size of find (a), if that has `found` entries (subscripts.c)
gla_dims gla_found_dims(gla_array a, int64_t found);
// find (a), from 1
gla_status gla_nonzero_positions(gla_call *call, gla_array *out, gla_array a);
// A plain copy of real numbers in double, and whether all are integers from 1 to `largest`.
gla_status gla_check_positions(gla_call *call, gla_array *out, bool *valid, gla_array list,
                               double largest);
// Replaces x by the copy from gla_check_positions, or declines if it is not valid (positions.c)
gla_status gla_take_positions(gla_call *call, gla_array *x, double largest);
// ind2sub, for positions that are known to be valid.
gla_status gla_split_positions(gla_call *call, gla_array *subscripts, int count,
                               const gla_dims *dims, gla_array positions);
// Describes a(subscripts) where it lies, if those are ranges within a dense array of the back end
// that is not empty (index.c)
gla_status gla_view_block(gla_call *call, bool *is_block, gla_strided *view, gla_dims *dims,
                          gla_array a, const gla_subscript *subscripts, int count);
// a(:, ..., s, :, ...), with the subscript at `dim` (index.c)
gla_status gla_index_along(gla_call *call, gla_array *out, gla_array a, int dim, gla_subscript s);
// first + (0:count-1), as an array that is long in `dim` (create.c)
gla_status gla_count_along(gla_call *call, gla_array *out, double first, int64_t count, int dim);
// The position at which each line along `dim` begins, in an array that is not empty.
gla_status gla_line_starts(gla_call *call, gla_array *out, gla_dims dims, int dim);

// How a function is applied to dense operands (map.c)

// What is known of an operand without a look at the device.
typedef struct gla_known {
  gla_type type;
  bool is_number; // a real constant
  double number;
  bool nonnegative; // or NaN
} gla_known;

typedef struct gla_map_plan {
  gla_function function; // which may be a special case of the one asked for
  gla_type working, result;
  bool may_leave_domain;
} gla_map_plan;

gla_known gla_known_of(const gla_strided *a);
// The missing operand of a function of one is a logical 0.
gla_map_plan gla_plan_map(const gla_call *call, gla_function function, gla_known x, gla_known y);
// A complex type never becomes an integer.
gla_map_plan gla_plan_conversion(gla_type from, gla_type to);
// In which an instruction can move entries of that type.
gla_type gla_working_type(gla_type type);

// Makes x dense, plain and of that type, in the call's back end.
gla_status gla_make_plain_array(gla_call *call, gla_array *x, gla_type type);
// The columns of an array of that size, as a matrix. Fails if those or its entries overflow.
gla_status gla_folded_cols(int64_t *cols, const gla_dims *dims);

// Integers (integers.c)

// Declines what Octave refuses, or the device lacks, with integer operands.
gla_status gla_check_integers(gla_function function, gla_type x, gla_type y);
// For a function that is bitwise, or has an integer operand and no floating result.
gla_map_plan gla_plan_integer_map(gla_function function, gla_known x, gla_known y);
// Replaces an integer array by its holder, for the primitives that take no integers, and the holder
// by an array of `type`. Neither touches another type.
gla_status gla_to_holder(gla_call *call, gla_array *x);
gla_status gla_from_holder(gla_call *call, gla_array *x, gla_type type);

// False if the sizes do not agree.
bool gla_broadcast(gla_dims *dims, const gla_dims *x, const gla_dims *y);
gla_dims gla_merged_dims(const gla_dims *mask, const gla_dims *x, const gla_dims *y);
// If the operands are stored transposed, so is the result, and all are visited in memory order.
bool gla_is_result_transposed(const gla_dims *dims, gla_matrix x, gla_matrix y);

// function (x, number) (map.c)
gla_status gla_with_number(gla_call *call, gla_array *out, gla_function function, gla_array x,
                           double number);
// Reduces all entries to one real number on the host, which synchronises (reduce.c)
gla_status gla_reduce_to_number(gla_call *call, double *number, gla_reduction reduction,
                                gla_array x);

// Like gla_array_reduce, of the array that a program would make, which `x` describes without
// storage. *has_failed is the back end's (reduce.c)
gla_status gla_reduce_program(gla_call *call, gla_array *out, bool *has_failed,
                              gla_reduction reduction, gla_array x, gla_program *program, int dim);

static inline bool gla_keeps_integers(gla_reduction reduction) {
  return reduction == GLA_MAXIMUM || reduction == GLA_MINIMUM || reduction == GLA_WHOLE_SUM;
}

// Replaces integers by their holder if the reduction keeps their type, else by doubles (reduce.c)
gla_status gla_take_line_operand(gla_call *call, gla_array *x, gla_reduction reduction);
// The lines of a dense array in the back end, which is not empty, in the order of its memory. An
// array without storage gives only its type.
gla_lines gla_lines_along(const gla_call *call, gla_reduction reduction, gla_array x, int dim);

// out = function (x, y) at every position, with x and y converted to the type `working`.
typedef struct gla_map {
  gla_function function;
  gla_type working;
  gla_dims dims;
  gla_strided out, x, y;
} gla_map;

gla_realness gla_realness_of(gla_type type, bool narrowable);
// Runs it as a program, unless there are no positions. Unless `out_of_domain` is null, waits and
// sets it if an operand is outside the function's domain.
gla_status gla_run_map(gla_call *call, const gla_map *map, bool *out_of_domain);
gla_status gla_copy_strided(gla_call *call, gla_dims dims, gla_strided to, gla_strided from);

#endif
