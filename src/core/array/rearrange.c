// SPDX-License-Identifier: GPL-3.0-or-later
// Shifting and repeating entries: circshift, fftshift, repelem and toeplitz.
#include <stddef.h>

#include "core/array/parts.h"

// Each shifted dimension doubles the number of blocks to copy, so a pass takes only a few.
enum { DIMS_PER_PASS = 3 };

static gla_status copy_rotated(gla_call *call, gla_dims block, gla_strided to, gla_strided from,
                               const gla_dims *shifts, const int *dims, int count) {
  if (count == 0)
    return gla_copy_strided(call, block, to, from);
  const int64_t wrapped = shifts->size[*dims], rest = block.size[*dims] - wrapped;
  GLA_TRY(copy_rotated(call, gla_resized(block, *dims, rest), gla_advanced(to, *dims, wrapped),
                       from, shifts, dims + 1, count - 1));
  return copy_rotated(call, gla_resized(block, *dims, wrapped), to, gla_advanced(from, *dims, rest),
                      shifts, dims + 1, count - 1);
}

gla_status gla_rotate(gla_call *call, gla_array *out, gla_array a, gla_dims shifts) {
  GLA_TRY(gla_require_array(call, a.matrix));
  GLA_TRY(gla_require_nonempty(a.matrix));
  if (a.matrix.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the operand is a diagonal or permutation matrix; try full (A)");
  if (shifts.rank > a.dims.rank)
    return GLA_FALL_BACK("there are more shifts than dimensions");
  int shifted[GLA_MAX_RANK], count = 0;
  for (int d = 0; d < shifts.rank; ++d) {
    const int64_t size = a.dims.size[d];
    shifts.size[d] = (shifts.size[d] % size + size) % size;
    if (shifts.size[d] != 0)
      shifted[count++] = d;
  }
  GLA_TRY(gla_to_backend(call, &a.matrix));
  for (int done = 0; done < count; done += DIMS_PER_PASS) {
    const gla_array source = a;
    GLA_TRY(gla_new_array(call, &a, source.matrix.type, source.dims));
    GLA_TRY(copy_rotated(call, a.dims, gla_strided_view(a), gla_strided_view(source), &shifts,
                         shifted + done, (int)gla_min(count - done, DIMS_PER_PASS)));
    if (done > 0)
      gla_discard(call, source.matrix);
  }
  *out = a;
  return GLA_OK;
}

gla_status gla_shift_spectrum(gla_call *call, gla_array *out, gla_array a, int dim, bool inverse) {
  gla_dims shifts = a.dims;
  for (int d = 0; d < shifts.rank; ++d)
    shifts.size[d] = dim != GLA_FIRST_LONG_DIM && dim != d ? 0 : (shifts.size[d] + inverse) / 2;
  return dim < a.dims.rank ? gla_rotate(call, out, a, shifts)
                           : GLA_FALL_BACK("DIM is beyond the dimensions of the array");
}

// repelem (1:length, times), found by looking 0, 1, 2, ... up in cumsum (times).
static gla_status repeated_positions(gla_call *call, gla_array *list, gla_array times,
                                     int64_t length) {
  GLA_TRY(gla_require_array(call, times.matrix));
  if (!gla_is_vector(times) || (gla_count(times) != 1 && gla_count(times) != length))
    return GLA_FALL_BACK("the counts are not a scalar or a vector with one for each entry");
  gla_array ends;
  double total = 0;
  GLA_TRY(gla_with_number(call, &times, GLA_PLUS, times, 1));
  GLA_TRY(gla_take_positions(call, &times, GLA_LARGEST_POSITION / (double)length));
  GLA_TRY(gla_fill(call, &ends, GLA_DOUBLE,
                   gla_count(times) == 1 ? (gla_dims){2, {length, 1}} : times.dims, -1));
  GLA_TRY(gla_array_map2(call, &ends, GLA_PLUS, ends, times));
  GLA_TRY(gla_reduce_to_number(call, &total, GLA_SUM, ends));
  if (total == 0)
    return GLA_FALL_BACK("the result is empty");
  GLA_TRY(gla_scan(call, &ends, NULL, GLA_SUM, ends, GLA_FIRST_LONG_DIM));
  GLA_TRY(gla_count_along(call, list, 0, (int64_t)total, 1));
  GLA_TRY(gla_lookup(call, list, ends, *list, (gla_lookup_options){.kind = GLA_INTERVAL}));
  return gla_with_number(call, list, GLA_PLUS, *list, 1);
}

gla_status gla_repeat_entries(gla_call *call, gla_array *out, gla_array a, const gla_array *times,
                              int count) {
  GLA_TRY(gla_require_array(call, a.matrix));
  GLA_TRY(gla_require_nonempty(a.matrix));
  if (count < 1 || count >= GLA_MAX_RANK || (count == 1 && !gla_is_vector(a)))
    return GLA_FALL_BACK("there are too few or too many lists of counts");
  gla_subscript subscripts[GLA_MAX_RANK] = {{.kind = GLA_COLON}};
  for (int d = 0; d < count; ++d) {
    subscripts[d].kind = GLA_LIST;
    GLA_TRY(repeated_positions(call, &subscripts[d].list, times[d],
                               count == 1 ? gla_count(a) : gla_size(&a.dims, d)));
  }
  GLA_TRY(gla_make_dense(call, &a.matrix));
  return gla_array_index(call, out, a, subscripts, count == 1 ? 1 : count + 1);
}

static gla_status first_entries_differ(gla_call *call, bool *differ, gla_array x, gla_array y) {
  const gla_subscript first = gla_run_of(0, 1);
  double truth = 0;
  GLA_TRY(gla_array_index(call, &x, x, &first, 1));
  GLA_TRY(gla_array_index(call, &y, y, &first, 1));
  GLA_TRY(gla_array_map2(call, &x, GLA_NOT_EQUAL, x, y));
  GLA_TRY(gla_read_number(call, &truth, x.matrix));
  *differ = truth != 0;
  return GLA_OK;
}

// Entry (i, j) is entry i - j of a line that runs up the row and then down the column.
gla_status gla_toeplitz(gla_call *call, gla_array *out, bool *conflict, gla_array column,
                        const gla_array *given_row) {
  gla_array row = given_row ? *given_row : column, line;
  if (!gla_is_vector(column) || !gla_is_vector(row))
    return GLA_FALL_BACK("an operand is not a vector");
  const int64_t rows = gla_count(column), cols = gla_count(row);
  GLA_TRY(gla_reshape_array(call, &column, column, (gla_dims){2, {rows, 1}}));
  GLA_TRY(gla_reshape_array(call, &row, row, (gla_dims){2, {cols, 1}}));
  if (given_row)
    GLA_TRY(first_entries_differ(call, conflict, column, row));
  else
    column.matrix = gla_conjugated(column.matrix);

  const gla_type type = gla_joint_type(column.matrix.type, row.matrix.type);
  GLA_TRY(gla_check_integers(GLA_PLUS, column.matrix.type, row.matrix.type));
  GLA_TRY(gla_new_array(call, &line, type, (gla_dims){2, {rows + cols - 1, 1}}));
  const gla_strided down = gla_advanced(gla_strided_view(line), 0, cols - 1);
  gla_strided up = down;
  up.stride[0] = -1;
  const int64_t skipped = given_row ? 0 : 1;
  GLA_TRY(gla_copy_strided(call, row.dims, up, gla_strided_view(row)));
  GLA_TRY(gla_copy_strided(call, (gla_dims){2, {rows - skipped, 1}}, gla_advanced(down, 0, skipped),
                           gla_advanced(gla_strided_view(column), 0, skipped)));

  gla_strided from = down;
  from.stride[1] = -1;
  GLA_TRY(gla_new_array(call, out, type, (gla_dims){2, {rows, cols}}));
  return gla_copy_strided(call, out->dims, gla_strided_view(*out), from);
}
