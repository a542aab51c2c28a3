// SPDX-License-Identifier: GPL-3.0-or-later
// The order of elimination: Octave's amd, adjusted for bands and for zeros on the diagonal.
#include <stdlib.h>

#include "core/direct/symbolic.h"

// How far entries lie from the diagonal, which may wrap round as on a periodic grid.
static int64_t cyclic_bandwidth(const gla_csr *a) {
  const int64_t *const offsets = a->offsets, *const indices = a->indices;
  int64_t width = 1;
  for (int64_t i = 0; i < a->rows; ++i) {
    for (int64_t entry = offsets[i]; entry < offsets[i + 1]; ++entry) {
      const int64_t distance = llabs(indices[entry] - i);
      width = gla_max(width, gla_min(distance, a->rows - distance));
    }
  }
  return width;
}

// Minimum degree would eliminate a long band from its ends, one front after another. Taking every
// other block of it in turn gives a shallow tree.
static void halve_band(int32_t *unknowns, int64_t order, int64_t width) {
  for (int64_t stride = width; stride < order; stride *= 2)
    for (int64_t first = stride; first < order; first += 2 * stride)
      for (int64_t i = first; i < gla_min(first + width, order); ++i)
        *unknowns++ = (int32_t)i;
  for (int32_t i = 0; i < width; ++i)
    *unknowns++ = i;
}

static gla_status order_by_degree(gla_call *call, int32_t *unknowns, gla_matrix a) {
  gla_matrix found;
  const gla_host_step step = {"amd", &found, 1, &a, 1, .is_fallback = false};
  GLA_TRY(call->run_on_host(call->caller, &step));
  const double *const numbers = gla_values_view(found).data;
  for (int64_t v = 0; v < a.rows; ++v)
    unknowns[v] = (int32_t)numbers[v] - 1;
  return GLA_OK;
}

// A zero on the diagonal, as a constraint has, becomes a pivot that is not zero once all its
// neighbours have been eliminated. So it goes just after the last of them.
static gla_status defer_zero_pivots(gla_call *call, int32_t *unknowns, const gla_csr *a) {
  const int64_t *const offsets = a->offsets, *const indices = a->indices;
  int32_t *has_pivot = NULL, *turns = NULL, *starts = NULL;
  GLA_TRY(gla_new_integers(call, &has_pivot, a->rows));
  GLA_TRY(gla_new_integers(call, &turns, a->rows));
  GLA_TRY(gla_new_integers(call, &starts, a->rows + 1));
  for (int32_t v = 0; v < a->rows; ++v) {
    turns[unknowns[v]] = v;
    for (int64_t entry = offsets[v]; entry < offsets[v + 1]; ++entry)
      has_pivot[v] |= indices[entry] == v;
  }
  for (int64_t i = 0; i < a->rows; ++i) {
    for (int64_t entry = offsets[i]; entry < offsets[i + 1]; ++entry) {
      const int64_t j = indices[entry], deferred = has_pivot[i] ? j : i;
      if (has_pivot[i] != has_pivot[j])
        turns[deferred] = (int32_t)gla_max(turns[i], turns[j]);
    }
  }
  for (int64_t i = 0; i < a->rows; ++i)
    ++starts[turns[i] + 1];
  for (int64_t v = 0; v < a->rows; ++v)
    starts[v + 1] += starts[v];
  for (int32_t wanted = 1; wanted >= 0; --wanted)
    for (int32_t i = 0; i < a->rows; ++i)
      if (has_pivot[i] == wanted)
        unknowns[starts[turns[i]]++] = i;
  return GLA_OK;
}

gla_status gla_order_unknowns(gla_call *call, int32_t *unknowns, gla_matrix a,
                              const gla_structure *structure) {
  enum { LEAST_BLOCKS = 64, ALWAYS_NARROW = 64, MOST_WIDTH_PER_ENTRY = 3 };
  const gla_csr pattern = gla_csr_view(a);
  const int64_t width = cyclic_bandwidth(&pattern);
  const int64_t widest = gla_max(ALWAYS_NARROW, MOST_WIDTH_PER_ENTRY * pattern.nnz / a.rows);
  if (width <= widest && width * LEAST_BLOCKS <= a.rows)
    halve_band(unknowns, a.rows, width);
  else
    GLA_TRY(order_by_degree(call, unknowns, a));
  GLA_TRY(gla_poll());
  return structure->diagonal < a.rows ? defer_zero_pivots(call, unknowns, &pattern) : GLA_OK;
}
