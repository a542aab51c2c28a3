// SPDX-License-Identifier: GPL-3.0-or-later
// Making analyses, and keeping those of the most recent patterns.
#include "core/direct/analysis.h"

#include "core/direct/symbolic.h"

enum { RECENT_PATTERNS = 4 };

// A pattern outlives its matrices, so its entry in the cache has an owner that is never released.
static struct recent_pattern {
  gla_storage owner;
  uint64_t last_use;
} recent[RECENT_PATTERNS];
static uint64_t uses;

static gla_status fits(gla_call *call, bool *does_fit, const gla_analysis *kept, gla_matrix a,
                       gla_ordering ordering) {
  const gla_csr wanted = gla_csr_view(a), found = gla_csr_view(kept->tables[GLA_PATTERN]);
  *does_fit = kept->ordering == ordering && found.rows == wanted.rows && found.nnz == wanted.nnz;
  return *does_fit ? call->backend->direct->compare_patterns(does_fit, &found, &wanted) : GLA_OK;
}

static gla_status check_room(gla_call *call, const gla_elimination *e) {
  gla_device_info device;
  GLA_TRY(call->backend->device->describe(&device));
  int64_t entries = 0;
  for (int32_t v = 0; v < e->order; ++v)
    entries += 1 + e->below[v];
  return entries > device.total_bytes / gla_type_size(GLA_DOUBLE) ? GLA_FACTORS_DO_NOT_FIT : GLA_OK;
}

static gla_status analyze_on_host(gla_call *call, gla_analysis *analysis, gla_matrix a,
                                  const gla_structure *structure) {
  a.transposed = true; // as Octave stores it; A + A' is the same
  a.conjugate = false;
  GLA_TRY(gla_download(call, &a));
  int32_t *unknowns = NULL, *leaders = NULL;
  GLA_TRY(gla_new_integers(call, &unknowns, a.rows));
  GLA_TRY(gla_new_integers(call, &leaders, a.rows));
  for (int32_t v = 0; v < a.rows; ++v)
    unknowns[v] = v;
  if (analysis->ordering == GLA_LEAST_FILL)
    GLA_TRY(gla_order_unknowns(call, unknowns, a, structure));
  gla_elimination e = {(int32_t)a.rows, .unknowns = unknowns};
  const gla_csr pattern = gla_csr_view(a);
  GLA_TRY(gla_find_elimination(call, &e, &pattern, structure->unmatched == 0));
  GLA_TRY(check_room(call, &e));
  GLA_TRY(gla_amalgamate(call, leaders, &e));
  GLA_TRY(gla_poll());
  return gla_lay_out_fronts(call, analysis, &e, leaders);
}

static gla_status upload_tables(gla_call *call, gla_analysis *analysis) {
  const void *data[GLA_LEVELS];
  for (int k = 0; k < GLA_LEVELS; ++k) {
    GLA_TRY(gla_to_backend(call, &analysis->tables[k]));
    const gla_storage *const table = analysis->tables[k].storage;
    data[k] = (k == GLA_UNKNOWNS ? table->indices : table->values)->data;
  }
  gla_tree *const tree = &analysis->tree;
  tree->unknowns = data[GLA_UNKNOWNS];
  tree->places = data[GLA_PLACES];
  tree->fronts_of = data[GLA_FRONTS_OF];
  tree->others = data[GLA_OTHERS];
  tree->fronts = data[GLA_FRONTS];
  tree->strips = data[GLA_STRIPS];
  tree->contributions = data[GLA_CONTRIBUTIONS];
  tree->tiles = data[GLA_TILES];
  return GLA_OK;
}

static gla_status make(gla_call *call, gla_analysis *analysis, gla_matrix owner, gla_matrix a,
                       const gla_structure *structure) {
  const struct gla_held *mark = call->held;
  GLA_TRY(analyze_on_host(call, analysis, a, structure));
  GLA_TRY(upload_tables(call, analysis));
  GLA_TRY(gla_new_like(call, &analysis->tables[GLA_PATTERN], a, GLA_LOGICAL));
  GLA_TRY(gla_keep_record(call, owner, GLA_CACHED_TREE,
                          (gla_record){analysis, sizeof *analysis, analysis->tables, GLA_TABLES}));
  gla_discard_since(call, mark);
  return GLA_OK;
}

gla_status gla_analyze(gla_call *call, gla_analysis *analysis, gla_matrix a,
                       const gla_structure *structure, gla_ordering ordering) {
  const struct gla_held *mark = call->held;
  struct recent_pattern *chosen = recent;
  bool is_found = false;
  for (struct recent_pattern *slot = recent; slot < recent + RECENT_PATTERNS && !is_found; ++slot) {
    void *kept = NULL;
    GLA_TRY(gla_find_record(call, &kept, (gla_matrix){.storage = &slot->owner}, GLA_CACHED_TREE));
    if (kept)
      GLA_TRY(fits(call, &is_found, kept, a, ordering));
    if (is_found)
      *analysis = *(const gla_analysis *)kept;
    chosen = is_found || slot->last_use < chosen->last_use ? slot : chosen;
    gla_discard_since(call, mark); // so that the others may make room
  }
  chosen->last_use = ++uses;
  if (!is_found) {
    *analysis = (gla_analysis){.ordering = ordering};
    GLA_TRY(make(call, analysis, (gla_matrix){.storage = &chosen->owner}, a, structure));
  }
  for (int k = 0; k < GLA_TABLES; ++k)
    GLA_TRY(gla_hold(call, analysis->tables[k]));
  return GLA_OK;
}
