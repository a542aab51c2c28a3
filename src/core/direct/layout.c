// SPDX-License-Identifier: GPL-3.0-or-later
// From groups of vertices to the tables of gla_tree.
//
// A level is all the fronts at one depth, and the deepest comes first. So an update is read in the
// level after its own, and two levels at a time share the work space, one from each end.
#include "core/direct/symbolic.h"

typedef struct layout {
  gla_call *call;
  gla_analysis *analysis;
  const gla_elimination *e;
  int32_t count;
  int32_t *first_fronts; // of each level, and then the count
  int32_t *parents;      // of each front
  int32_t *vertices;     // at each place
  int32_t *fronts_of;    // each vertex
  gla_front *fronts;
  int32_t *others;
  gla_strip *strips;
} layout;

static gla_status new_table(const layout *l, void *table, gla_table which, int64_t count,
                            int64_t size) {
  gla_matrix *const words = &l->analysis->tables[which];
  const int64_t word = gla_type_size(GLA_DOUBLE);
  GLA_TRY_ON(l->call, l->call->host,
             gla_new_zeros(l->call, words, GLA_DOUBLE, (count * size + word - 1) / word, 1));
  *(void **)table = gla_values_view(*words).data;
  return GLA_OK;
}

static gla_status check_count(int64_t count) {
  return count < INT32_MAX ? GLA_OK : GLA_FACTORS_DO_NOT_FIT;
}

static gla_status number_fronts(layout *l, const int32_t *leaders) {
  const gla_elimination *const e = l->e;
  int32_t *depths = NULL, deepest = 0;
  GLA_TRY(gla_new_integers(l->call, &depths, e->order));
  for (int32_t v = e->order - 1; v >= 0; --v) {
    if (leaders[v] == v && e->parents[v] != GLA_NONE)
      depths[v] = depths[leaders[e->parents[v]]] + 1;
    deepest = (int32_t)gla_max(deepest, depths[v]);
  }
  l->analysis->level_count = deepest + 1;
  GLA_TRY(gla_new_integers(l->call, &l->first_fronts, (int64_t)deepest + 3));
  for (int32_t v = 0; v < e->order; ++v)
    l->first_fronts[deepest - depths[v] + 2] += leaders[v] == v;
  for (int32_t level = 0; level <= deepest; ++level)
    l->first_fronts[level + 2] += l->first_fronts[level + 1];
  l->count = l->first_fronts[deepest + 2];
  GLA_TRY(gla_new_integers(l->call, &l->fronts_of, e->order));
  GLA_TRY(gla_new_integers(l->call, &l->parents, l->count));
  for (int32_t v = e->order - 1; v >= 0; --v) {
    if (leaders[v] != v) {
      l->fronts_of[v] = l->fronts_of[leaders[v]];
      continue;
    }
    l->fronts_of[v] = l->first_fronts[deepest - depths[v] + 1]++;
    l->parents[l->fronts_of[v]] = depths[v] == 0 ? GLA_NONE : l->fronts_of[e->parents[v]];
  }
  return GLA_OK;
}

static gla_status place_pivots(layout *l) {
  const int32_t order = l->e->order;
  gla_matrix *const permutation = &l->analysis->tables[GLA_UNKNOWNS];
  int32_t *places = NULL, *fronts_of_places = NULL;
  GLA_TRY_ON(l->call, l->call->host, gla_new_permutation(l->call, permutation, order));
  GLA_TRY(new_table(l, &l->fronts, GLA_FRONTS, l->count, sizeof *l->fronts));
  GLA_TRY(new_table(l, &places, GLA_PLACES, order, sizeof *places));
  GLA_TRY(new_table(l, &fronts_of_places, GLA_FRONTS_OF, order, sizeof *fronts_of_places));
  GLA_TRY(gla_new_integers(l->call, &l->vertices, order));
  for (int32_t v = 0; v < order; ++v)
    if (l->fronts_of[v] + 1 < l->count)
      ++l->fronts[l->fronts_of[v] + 1].first_pivot;
  for (int32_t f = 1; f < l->count; ++f)
    l->fronts[f].first_pivot += l->fronts[f - 1].first_pivot;
  int64_t *const unknowns = gla_positions_view(*permutation).data;
  for (int32_t v = 0; v < order; ++v) {
    gla_front *const front = &l->fronts[l->fronts_of[v]];
    const int32_t place = front->first_pivot + front->pivots++;
    l->vertices[place] = v;
    unknowns[place] = l->e->unknowns[v];
    places[l->e->unknowns[v]] = place;
    fronts_of_places[place] = l->fronts_of[v];
  }
  return GLA_OK;
}

// A row is in every front on the way from an earlier neighbour's to its own. Taking the rows in
// order leaves each list sorted. Without l->others this only counts.
static gla_status spread_rows(const layout *l) {
  const gla_lists earlier = l->e->earlier;
  int32_t *last_rows = NULL; // from 1
  GLA_TRY(gla_new_integers(l->call, &last_rows, l->count));
  for (int32_t f = 0; f < l->count; ++f)
    l->fronts[f].others = 0;
  for (int32_t place = 0; place < l->e->order; ++place) {
    const int32_t v = l->vertices[place];
    last_rows[l->fronts_of[v]] = place + 1;
    for (int32_t k = earlier.starts[v]; k < earlier.starts[v + 1]; ++k) {
      for (int32_t f = l->fronts_of[earlier.items[k]]; last_rows[f] <= place; f = l->parents[f]) {
        last_rows[f] = place + 1;
        if (l->others)
          l->others[l->fronts[f].first_other + l->fronts[f].others] = place;
        ++l->fronts[f].others;
      }
    }
  }
  return gla_poll();
}

static gla_status list_others(layout *l) {
  gla_tree *const tree = &l->analysis->tree;
  GLA_TRY(spread_rows(l));
  for (gla_front *front = l->fronts; front < l->fronts + l->count; ++front) {
    const int64_t pivots = front->pivots;
    front->first_other = tree->other_count;
    front->first_entry = l->analysis->entries;
    front->first_strip = (int32_t)tree->strip_count;
    tree->other_count += front->others;
    tree->strip_count += gla_front_strips(*front);
    l->analysis->entries += pivots * (pivots + 1) / 2 + pivots * front->others;
    GLA_TRY(check_count(tree->strip_count));
  }
  GLA_TRY(new_table(l, &l->others, GLA_OTHERS, tree->other_count, sizeof *l->others));
  return spread_rows(l);
}

static gla_status cut_strips(layout *l) {
  gla_tree *const tree = &l->analysis->tree;
  GLA_TRY(new_table(l, &l->strips, GLA_STRIPS, tree->strip_count + 1, sizeof *l->strips));
  for (int32_t f = 0; f < l->count; ++f) {
    const gla_front front = l->fronts[f];
    for (int i = 0; i < gla_front_strips(front); ++i) {
      l->strips[front.first_strip + i] = (gla_strip){tree->value_count, .front = f};
      tree->value_count +=
          gla_strip_height(front, i) * gla_min(front.pivots, ((int64_t)i + 1) * GLA_STRIP);
    }
  }
  return GLA_OK;
}

// Each strip's first_contribution starts at the end of its list. Children are taken from the last,
// so that the lists fill backwards and ascend. Without `all` this only counts.
static void hand_to_parents(const layout *l, gla_contribution *all, int32_t *rows_of_places) {
  int32_t mapped = GLA_NONE;
  for (int32_t child = l->count - 1; child >= 0; --child) {
    if (l->parents[child] == GLA_NONE)
      continue;
    const gla_front parent = l->fronts[l->parents[child]];
    for (int32_t k = 0; mapped != l->parents[child] && k < parent.others; ++k)
      rows_of_places[l->others[parent.first_other + k]] = parent.pivots + k;
    mapped = l->parents[child];
    for (int32_t k = 0, previous = GLA_NONE; k < l->fronts[child].others; ++k) {
      const int32_t place = l->others[l->fronts[child].first_other + k];
      const int32_t row = place - parent.first_pivot < parent.pivots ? place - parent.first_pivot
                                                                     : rows_of_places[place];
      const int i = gla_strip_of_row(parent, row);
      int32_t *const slot = &l->strips[parent.first_strip + i].first_contribution;
      if (i != previous && all)
        all[--*slot] = (gla_contribution){child, k, 0};
      if (all)
        all[*slot].rows |= UINT32_C(1) << (row - gla_strip_top(parent, i));
      else
        *slot += i != previous;
      previous = i;
    }
  }
}

static gla_status list_contributions(const layout *l) {
  int32_t *rows_of_places = NULL;
  gla_contribution *all = NULL;
  GLA_TRY(gla_new_integers(l->call, &rows_of_places, l->e->order));
  hand_to_parents(l, NULL, rows_of_places);
  int64_t count = 0;
  for (gla_strip *strip = l->strips; strip <= l->strips + l->analysis->tree.strip_count; ++strip) {
    GLA_TRY(check_count(count += strip->first_contribution));
    strip->first_contribution = (int32_t)count;
  }
  GLA_TRY(new_table(l, &all, GLA_CONTRIBUTIONS, count, sizeof *all));
  hand_to_parents(l, all, rows_of_places);
  return GLA_OK;
}

static void place_updates(const layout *l) {
  int64_t *const total = &l->analysis->tree.update_count;
  for (int pass = 0; pass < 2; ++pass) {
    for (int64_t level = 0, before = 0; level < l->analysis->level_count; ++level) {
      int64_t used = 0;
      for (int32_t f = l->first_fronts[level]; f < l->first_fronts[level + 1]; ++f) {
        const int64_t size = l->fronts[f].others * ((int64_t)l->fronts[f].others + 1) / 2;
        l->fronts[f].update = level % 2 == 0 ? used : *total - used - size;
        used += size;
      }
      *total = gla_max(*total, before + used);
      before = used;
    }
  }
}

// Within a level, column j of every front comes before any column j + 1, so that the fronts advance
// side by side.
static gla_status list_tiles(const layout *l) {
  int64_t count = 0, *levels = NULL;
  gla_tile *tiles = NULL;
  int32_t *unfinished = NULL;
  for (int32_t f = 0; f < l->count; ++f)
    count += gla_front_strips(l->fronts[f]) * ((int64_t)gla_front_strips(l->fronts[f]) + 1) / 2;
  GLA_TRY(check_count(count));
  GLA_TRY(new_table(l, &tiles, GLA_TILES, count, sizeof *tiles));
  GLA_TRY(new_table(l, &levels, GLA_LEVELS, l->analysis->level_count + 1, sizeof *levels));
  GLA_TRY(gla_new_integers(l->call, &unfinished, l->count));
  count = 0;
  for (int64_t level = 0; level < l->analysis->level_count; ++level) {
    int32_t left = l->first_fronts[level + 1] - l->first_fronts[level];
    for (int32_t k = 0; k < left; ++k)
      unfinished[k] = l->first_fronts[level] + k;
    for (int32_t j = 0, next = 0; left > 0; ++j, left = next, next = 0) {
      for (int32_t k = 0; k < left; ++k) {
        const gla_front front = l->fronts[unfinished[k]];
        for (int32_t i = j; i < gla_front_strips(front); ++i)
          tiles[count++] = (gla_tile){front.first_strip + i, j};
        if (j + 1 < gla_front_strips(front))
          unfinished[next++] = unfinished[k];
      }
    }
    levels[level + 1] = count;
  }
  return GLA_OK;
}

gla_status gla_lay_out_fronts(gla_call *call, gla_analysis *analysis, const gla_elimination *e,
                              const int32_t *leaders) {
  layout l = {call, analysis, .e = e};
  analysis->tree.order = e->order;
  GLA_TRY(number_fronts(&l, leaders));
  GLA_TRY(place_pivots(&l));
  GLA_TRY(list_others(&l));
  GLA_TRY(cut_strips(&l));
  GLA_TRY(list_contributions(&l));
  place_updates(&l);
  return list_tiles(&l);
}
