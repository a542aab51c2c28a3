// SPDX-License-Identifier: GPL-3.0-or-later
// The elimination tree, by Liu's method, and the column counts of L, by that of Gilbert, Ng and
// Peyton. Both take little more than a pass over A, however large L is. Octave's symbfact would
// take longer than the ordering, since it must permute the matrix and its values first.
#include "core/direct/symbolic.h"

typedef enum direction { TO_EARLIER, TO_LATER } direction;

// A symmetric pattern has each edge twice, and only the one from above the diagonal is taken.
static gla_status list_neighbours(gla_call *call, gla_lists *lists, const gla_csr *a,
                                  const int32_t *vertices, bool is_symmetric, direction way) {
  const int64_t *const offsets = a->offsets, *const indices = a->indices;
  GLA_TRY(gla_new_integers(call, &lists->starts, a->rows + 2));
  GLA_TRY(gla_new_integers(call, &lists->items, is_symmetric ? a->nnz / 2 : a->nnz));
  for (int pass = 0; pass < 2; ++pass) {
    for (int64_t i = 0; i < a->rows; ++i) {
      for (int64_t entry = offsets[i]; entry < offsets[i + 1]; ++entry) {
        const int64_t j = indices[entry];
        if (j == i || (is_symmetric && j < i))
          continue;
        const bool from_i = (vertices[i] < vertices[j]) == (way == TO_LATER);
        const int32_t from = vertices[from_i ? i : j];
        if (pass == 0)
          ++lists->starts[from + 2];
        else
          lists->items[lists->starts[from + 1]++] = vertices[from_i ? j : i];
      }
    }
    for (int64_t v = 0; pass == 0 && v < a->rows; ++v)
      lists->starts[v + 2] += lists->starts[v + 1];
  }
  return GLA_OK;
}

// The root of v in a forest where a root links to itself. Halves the path on the way.
static int32_t root_of(int32_t *links, int32_t v) {
  for (; links[v] != v; v = links[v])
    links[v] = links[links[v]];
  return v;
}

static void find_parents(const gla_elimination *e, int32_t *links) {
  for (int32_t v = 0; v < e->order; ++v) {
    e->parents[v] = GLA_NONE;
    links[v] = v;
    for (int32_t k = e->earlier.starts[v]; k < e->earlier.starts[v + 1]; ++k) {
      const int32_t root = root_of(links, e->earlier.items[k]);
      if (root != v)
        e->parents[root] = links[root] = v;
    }
  }
}

// Lists the vertices so that each subtree is a run, which begins at firsts[v] and ends with v.
static gla_status find_postorder(gla_call *call, int32_t *postorder, int32_t *firsts,
                                 const gla_elimination *e) {
  int32_t *sizes = NULL, *next_free = NULL, next_for_roots = 0;
  GLA_TRY(gla_new_integers(call, &sizes, e->order));
  GLA_TRY(gla_new_integers(call, &next_free, e->order));
  for (int32_t v = 0; v < e->order; ++v) {
    ++sizes[v];
    if (e->parents[v] != GLA_NONE)
      sizes[e->parents[v]] += sizes[v];
  }
  for (int32_t v = e->order - 1; v >= 0; --v) {
    int32_t *const next = e->parents[v] == GLA_NONE ? &next_for_roots : &next_free[e->parents[v]];
    firsts[v] = next_free[v] = *next;
    *next += sizes[v];
    postorder[*next - 1] = v;
  }
  return GLA_OK;
}

// Row i of L is a subtree that ends under i. It adds 1 at each of its leaves, and takes 1 off where
// two of their paths meet and at i. The sum over a vertex's descendants then counts its rows.
static gla_status count_rows(gla_call *call, const gla_elimination *e, gla_lists later,
                             int32_t *links) {
  int32_t *postorder = NULL, *firsts = NULL, *last_leaves = NULL;
  GLA_TRY(gla_new_integers(call, &postorder, e->order));
  GLA_TRY(gla_new_integers(call, &firsts, e->order));
  GLA_TRY(gla_new_integers(call, &last_leaves, e->order));
  GLA_TRY(find_postorder(call, postorder, firsts, e));
  for (int32_t v = 0; v < e->order; ++v) {
    links[v] = v;
    last_leaves[v] = GLA_NONE;
  }
  for (int32_t turn = 0; turn < e->order; ++turn) {
    const int32_t v = postorder[turn];
    for (int32_t k = later.starts[v]; k < later.starts[v + 1]; ++k) {
      const int32_t i = later.items[k], previous = last_leaves[i];
      if (previous != GLA_NONE && firsts[previous] >= firsts[v]) // so v is no leaf
        continue;
      ++e->below[v];
      --e->below[previous == GLA_NONE ? i : root_of(links, previous)];
      last_leaves[i] = v;
    }
    links[v] = e->parents[v] == GLA_NONE ? v : e->parents[v];
  }
  for (int32_t v = 0; v < e->order; ++v)
    if (e->parents[v] != GLA_NONE)
      e->below[e->parents[v]] += e->below[v];
  return GLA_OK;
}

gla_status gla_find_elimination(gla_call *call, gla_elimination *e, const gla_csr *a,
                                bool is_symmetric) {
  int32_t *vertices = NULL, *links = NULL;
  gla_lists later;
  GLA_TRY(gla_new_integers(call, &e->parents, e->order));
  GLA_TRY(gla_new_integers(call, &e->below, e->order));
  GLA_TRY(gla_new_integers(call, &vertices, e->order));
  GLA_TRY(gla_new_integers(call, &links, e->order));
  for (int32_t v = 0; v < e->order; ++v)
    vertices[e->unknowns[v]] = v;
  GLA_TRY(list_neighbours(call, &e->earlier, a, vertices, is_symmetric, TO_EARLIER));
  GLA_TRY(list_neighbours(call, &later, a, vertices, is_symmetric, TO_LATER));
  GLA_TRY(gla_poll());
  find_parents(e, links);
  return count_rows(call, e, later, links);
}
