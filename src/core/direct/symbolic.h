// SPDX-License-Identifier: GPL-3.0-or-later
// The steps from a pattern to its tree of fronts, all on the host. They see the pattern of A + A'.
#ifndef GLA_CORE_DIRECT_SYMBOLIC_H
#define GLA_CORE_DIRECT_SYMBOLIC_H

#include "core/direct/tables.h"

enum { GLA_NONE = -1 }; // the parent of a root, and the end of a list

// List v is items[starts[v]] up to items[starts[v + 1]].
typedef struct gla_lists {
  int32_t *starts, *items;
} gla_lists;

// Its vertices are the unknowns in a fill-reducing order, so a parent comes after its children.
typedef struct gla_elimination {
  int32_t order;
  const int32_t *unknowns; // the matrix's number for each vertex
  gla_lists earlier;       // each vertex's neighbours before it
  int32_t *parents;
  int32_t *below; // the number of entries under the diagonal in its column of L
} gla_elimination;

// Zeroed, and as lasting as the call.
static inline gla_status gla_new_integers(gla_call *call, int32_t **integers, int64_t count) {
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, count, sizeof **integers));
  *integers = room;
  return GLA_OK;
}

// The unknowns in the order of elimination, for a matrix in the host's memory (ordering.c).
gla_status gla_order_unknowns(gla_call *call, int32_t *unknowns, gla_matrix a,
                              const gla_structure *structure);
// Completes an elimination that has its order and unknowns (elimination.c).
gla_status gla_find_elimination(gla_call *call, gla_elimination *e, const gla_csr *a,
                                bool is_symmetric);
// Groups the vertices into fronts, and gives each vertex the last of its front. May give a
// front a sibling as its parent (amalgamate.c).
gla_status gla_amalgamate(gla_call *call, int32_t *leaders, const gla_elimination *e);
// Fills all of the analysis but its pattern, in the host's memory (layout.c).
gla_status gla_lay_out_fronts(gla_call *call, gla_analysis *analysis, const gla_elimination *e,
                              const int32_t *leaders);

#endif
