// SPDX-License-Identifier: GPL-3.0-or-later
// All that a multifrontal factorisation knows from the pattern alone.
#ifndef GLA_CORE_DIRECT_TABLES_H
#define GLA_CORE_DIRECT_TABLES_H

#include "core/value/value.h"
#include "gla/direct.h"

// The arrays of gla_tree, the first tile of each level, and the pattern itself.
typedef enum gla_table {
  GLA_UNKNOWNS, // a permutation matrix
  GLA_PLACES,
  GLA_FRONTS_OF,
  GLA_OTHERS,
  GLA_FRONTS,
  GLA_STRIPS,
  GLA_CONTRIBUTIONS,
  GLA_TILES,
  GLA_LEVELS, // stays on the host
  GLA_PATTERN,
  GLA_TABLES,
} gla_table;

typedef enum gla_ordering { GLA_LEAST_FILL, GLA_AS_GIVEN } gla_ordering;

typedef struct gla_analysis {
  gla_tree tree;
  gla_ordering ordering;
  int64_t level_count;
  int64_t entries; // of L, with the zeros that the fronts hold
  gla_matrix tables[GLA_TABLES];
} gla_analysis;

#define GLA_FACTORS_DO_NOT_FIT                                                                     \
  GLA_FALL_BACK("the sparse factors do not fit in the GPU's memory; try pcg or gmres")

#endif
