// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts resolved against the size of a dense or sparse array.
#ifndef GLA_CORE_ARRAY_SUBSCRIPTS_H
#define GLA_CORE_ARRAY_SUBSCRIPTS_H

#include "core/array/parts.h"

// A resolved subscript: valid positions, which may lie beyond the array. ":" and ranges stay three
// numbers, however long they are.
typedef struct gla_indices {
  gla_list list;
  int64_t extent; // the largest position from 1, or 0; but see gla_copy_list
  bool ascending; // known to ascend strictly, and so to have no repeats
} gla_indices;

gla_indices gla_spaced(int64_t first, int64_t step, int64_t count);
gla_indices gla_consecutive(int64_t first, int64_t count);
// The list of a plain array of doubles that are known to be valid.
gla_list gla_list_of(gla_matrix numbers);

// Resolves a list or mask for a dimension of that length. Dense and sparse kernels need to learn
// different things from the one pass over it, so each family has a reader.
typedef gla_status gla_list_reader(gla_call *call, gla_indices *out, gla_array list,
                                   int64_t length);
// The dense reader. The positions are a copy, which may be overwritten. If all lie within the
// dimension, its length is taken for the extent.
gla_list_reader gla_copy_list;

// The last subscript runs over all remaining dimensions.
gla_status gla_resolve_subscripts(gla_call *call, gla_indices *at, const gla_dims *dims,
                                  const gla_subscript *subscripts, int count,
                                  gla_list_reader *read_list);
// Whether a position lies beyond an array of size `dims`.
bool gla_exceeds(const gla_indices *at, int count, const gla_dims *dims);
// The size of the block that the subscripts select, with one dimension for each.
gla_dims gla_selected_dims(const gla_indices *at, int count);
// Sets all of a selection but its part. With one subscript, `a` must not be stored transposed.
void gla_select(gla_selection *selection, gla_array a, const gla_indices *at, int count);

#endif
