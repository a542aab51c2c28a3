// SPDX-License-Identifier: GPL-3.0-or-later
// Joining the vertices of the elimination tree into fronts, from the leaves up. A front joins its
// parent's, or a sibling's, where the zeros that this stores cost less than a front of its own.
#include "core/direct/symbolic.h"

// The front that ends with a vertex.
typedef struct front {
  int64_t zeros;
  int32_t pivots, others;
  int32_t first_child, next_sibling;
} front;

typedef struct forest {
  front *fronts; // and one more, as the parent of the roots
  int32_t *leaders, *parents;
  int64_t free_zeros, update_per_zero;
} forest;

// Joins `child` to `target` if that then has `others` rows below its pivots and few enough zeros.
static bool join(const forest *f, int32_t child, int32_t target, int32_t others,
                 int64_t allowance) {
  const front *const from = &f->fronts[child];
  front *const to = &f->fronts[target];
  const int64_t added = (int64_t)from->pivots * (to->pivots + others - from->others) +
                        (int64_t)to->pivots * (others - to->others);
  const int64_t zeros = from->zeros + to->zeros + added;
  if (added > 0 && zeros > allowance)
    return false;
  to->zeros = zeros;
  to->pivots += from->pivots;
  to->others = others;
  f->leaders[child] = target;
  return true;
}

// Joining saves the child's update, but each zero costs work in proportion to the front's order.
static bool join_parent(const forest *f, int32_t child, int32_t parent) {
  const int64_t others = f->fronts[child].others;
  const int64_t allowance = others * others / (f->update_per_zero + others / GLA_STRIP);
  return join(f, child, parent, f->fronts[parent].others, f->free_zeros + allowance);
}

static int32_t next_own_front(const forest *f, int32_t child) {
  while (child != GLA_NONE && f->leaders[child] != child)
    child = f->fronts[child].next_sibling;
  return child;
}

// A front adds its children one after another, and a dense row can give it thousands. So under a
// small front they are arranged as a heap, in which a sibling passes their updates on.
static void limit_children(const forest *f, int32_t parent) {
  enum { MOST_CHILDREN = 64 };
  int32_t adopter = next_own_front(f, f->fronts[parent].first_child);
  for (int32_t child = adopter, count = 0; child != GLA_NONE;
       child = next_own_front(f, f->fronts[child].next_sibling)) {
    if (++count <= MOST_CHILDREN)
      continue;
    f->parents[child] = adopter;
    if (count % MOST_CHILDREN == 0)
      adopter = next_own_front(f, f->fronts[adopter].next_sibling);
  }
}

static void gather_children(const forest *f, int32_t parent, bool is_real) {
  const front *const fronts = f->fronts;
  const int32_t rows = is_real ? 1 + fronts[parent].others : 0;
  int32_t widest = fronts[parent].first_child;
  for (int32_t child = widest; child != GLA_NONE; child = fronts[child].next_sibling)
    widest = fronts[child].others > fronts[widest].others ? child : widest;
  if (is_real && widest != GLA_NONE)
    join_parent(f, widest, parent);
  // The children are listed from the last, so a sibling that stays comes after those that join it.
  int32_t kept = GLA_NONE;
  for (int32_t child = fronts[parent].first_child; child != GLA_NONE;
       child = fronts[child].next_sibling) {
    if (f->leaders[child] != child || (is_real && join_parent(f, child, parent)))
      continue;
    if (kept == GLA_NONE ||
        !join(f, child, kept,
              (int32_t)gla_min(rows, (int64_t)fronts[child].others + fronts[kept].others),
              f->free_zeros))
      kept = child;
  }
  if (is_real && rows <= 2 * GLA_STRIP)
    limit_children(f, parent);
}

gla_status gla_amalgamate(gla_call *call, int32_t *leaders, const gla_elimination *e) {
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, (int64_t)e->order + 1, sizeof(front)));
  const gla_tuning *const tuning = call->backend->tuning();
  const forest f = {room, leaders, e->parents, tuning->fronts.free_zeros,
                    tuning->fronts.update_per_zero};
  for (int64_t v = 0; v <= e->order; ++v)
    f.fronts[v].first_child = GLA_NONE;
  for (int32_t v = 0; v < e->order; ++v) {
    front *const parent = &f.fronts[e->parents[v] == GLA_NONE ? e->order : e->parents[v]];
    leaders[v] = v;
    f.fronts[v].pivots = 1;
    f.fronts[v].others = e->below[v];
    gather_children(&f, v, true);
    f.fronts[v].next_sibling = parent->first_child;
    parent->first_child = v;
  }
  gather_children(&f, e->order, false);
  for (int32_t v = e->order - 1; v >= 0; --v)
    leaders[v] = leaders[leaders[v]];
  return GLA_OK;
}
