// SPDX-License-Identifier: GPL-3.0-or-later
// Each method's factorisation, and what its pivots say of the matrix.
#include <float.h>

#include "core/array/parts.h"
#include "core/direct/factors.h"
#include "core/reorder/reorder.h"
#include "core/sparse/sparse.h"

gla_status gla_require_direct(gla_call *call, gla_matrix *a) {
  if (!call->backend->direct)
    return GLA_FALL_BACK("the back end has no sparse direct solver");
  if (a->rows != a->cols || a->storage->count == 0)
    return GLA_FALL_BACK("the sparse matrix is zero, empty or not square; try full (A)");
  GLA_TRY(gla_require_finite(call, a));
  return a->storage->index_type == GLA_INDEX32
             ? GLA_OK
             : GLA_FALL_BACK("the sparse matrix has 2^31 entries or more; try pcg or gmres");
}

gla_status gla_prepare_rows(gla_call *call, gla_structure *structure, gla_matrix *a) {
  GLA_TRY(gla_orient(call, a, false));
  GLA_TRY(gla_convert(call, a, gla_common_type(a->type, GLA_DOUBLE)));
  const gla_csr rows = gla_csr_view(*a);
  return structure ? call->backend->direct->inspect(structure, &rows) : GLA_OK;
}

static void *data_of(gla_matrix a) {
  return a.storage ? gla_values_view(a).data : NULL;
}

// The last pivot of a singular matrix gathers the rounding errors of all its rows.
static double pivot_tolerance(int64_t order) {
  return DBL_EPSILON * (double)gla_max(4096, order / 2);
}

static gla_status measure(gla_call *call, gla_diagonal_range *range, gla_matrix column) {
  const gla_dense view = gla_values_view(column);
  return call->backend->dense->measure_diagonal(&view, range);
}

// `sizes` are those of the entries that each pivot was made from.
static gla_status judge_pivots(gla_call *call, gla_sparse_factors *f, gla_matrix sizes) {
  const double margin = 32; // Octave's pivots are not quite ours
  gla_array shares;
  gla_diagonal_range range, share_range;
  GLA_TRY(gla_array_map2(call, &shares, GLA_DIVIDE, gla_array_of(f->parts[GLA_PIVOTS]),
                         gla_array_of(sizes)));
  GLA_TRY(measure(call, &range, f->parts[GLA_PIVOTS]));
  GLA_TRY(measure(call, &share_range, shares.matrix));
  f->has_zero_pivot = range.smallest == 0;
  f->may_be_singular = f->has_zero_pivot || !(share_range.smallest > pivot_tolerance(sizes.rows));
  // With constant diagonals all the nodes of a level round alike, and those errors add up in x.
  f->must_refine = f->method == GLA_BY_BAND && share_range.smallest < 0x1p-11;
  f->is_badly_scaled =
      f->method != GLA_BY_BAND && !(range.smallest / range.largest > margin * DBL_EPSILON);
  return GLA_OK;
}

static gla_status scale_rows(gla_call *call, gla_sparse_factors *f, gla_matrix *sizes,
                             gla_matrix a) {
  const gla_csr rows = gla_csr_view(a);
  GLA_TRY(gla_new_dense(call, &f->parts[GLA_ROW_SCALES], GLA_DOUBLE, a.rows, 1));
  GLA_TRY(gla_new_dense(call, sizes, GLA_DOUBLE, a.rows, 1));
  return call->backend->direct->scale_rows(data_of(f->parts[GLA_ROW_SCALES]), data_of(*sizes),
                                           &rows);
}

// The factors and the updates are allocated before anything is computed.
static gla_status make_room(gla_call *call, gla_sparse_factors *f, gla_matrix *updates, int sides) {
  const gla_tree *const tree = &f->analysis.tree;
  gla_status status = gla_new_dense(call, &f->parts[GLA_VALUES], f->type, tree->value_count, sides);
  if (status == GLA_OK)
    status = gla_new_dense(call, updates, f->type, tree->update_count, sides);
  return status == GLA_OUT_OF_MEMORY ? GLA_FACTORS_DO_NOT_FIT : status;
}

gla_status gla_factor_by_fronts(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                                const gla_structure *structure, gla_shape part,
                                gla_ordering ordering) {
  const bool is_lu = part == GLA_FULL;
  *f = (gla_sparse_factors){is_lu ? GLA_BY_LU : GLA_BY_CHOLESKY, .type = a.type};
  gla_matrix sizes, updates;
  GLA_TRY(gla_analyze(call, &f->analysis, a, structure, ordering));
  GLA_TRY(make_room(call, f, &updates, is_lu ? 2 : 1));
  GLA_TRY(gla_new_dense(call, &f->parts[GLA_PIVOTS], a.type, a.rows, 1));
  GLA_TRY(is_lu ? scale_rows(call, f, &sizes, a) : gla_sparse_diagonal(call, &sizes, a));
  if (is_lu)
    GLA_TRY(gla_new_dense(call, &f->parts[GLA_PIVOT_ROWS], GLA_LOGICAL, a.rows, 1));
  f->fronts = (gla_fronts){f->analysis.tree, a.type, data_of(f->parts[GLA_VALUES]),
                           data_of(f->parts[GLA_PIVOT_ROWS]), data_of(f->parts[GLA_ROW_SCALES])};
  const gla_pivots pivots = {data_of(f->parts[GLA_PIVOTS]), is_lu ? data_of(sizes) : NULL,
                             pivot_tolerance(a.rows)};
  const gla_csr rows = gla_csr_view(a);
  GLA_TRY(call->backend->direct->factor_fronts(&f->fronts, &pivots, &rows, part,
                                               data_of(f->analysis.tables[GLA_LEVELS]),
                                               f->analysis.level_count, data_of(updates)));
  gla_discard(call, updates);
  return judge_pivots(call, f, sizes);
}

gla_status gla_factor_band(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                           const gla_structure *structure) {
  *f = (gla_sparse_factors){GLA_BY_BAND, .type = a.type};
  int64_t width = 2;
  while (width < structure->below + structure->above)
    width *= 2;
  const int64_t blocks = (a.rows + width - 1) / width;
  gla_matrix sizes;
  GLA_TRY(scale_rows(call, f, &sizes, a));
  GLA_TRY(gla_new_dense(call, &f->parts[GLA_VALUES], a.type, 6 * width * width, blocks));
  GLA_TRY(gla_new_dense(call, &f->parts[GLA_PIVOT_ROWS], GLA_LOGICAL, 2 * width, blocks));
  GLA_TRY(gla_new_dense(call, &f->parts[GLA_PIVOTS], a.type, a.rows, 1));
  f->band = (gla_band_factors){.order = a.rows,
                               .blocks = blocks,
                               .below = (int)structure->below,
                               .width = (int)width,
                               .type = a.type,
                               .nodes = data_of(f->parts[GLA_VALUES]),
                               .pivot_rows = data_of(f->parts[GLA_PIVOT_ROWS]),
                               .row_scales = data_of(f->parts[GLA_ROW_SCALES])};
  const gla_csr rows = gla_csr_view(a);
  GLA_TRY(call->backend->direct->factor_band(&f->band, data_of(f->parts[GLA_PIVOTS]), &rows));
  return judge_pivots(call, f, sizes);
}

// Octave's \ scales the rows, and its lu does not.
gla_status gla_factor_on_host(gla_call *call, gla_sparse_factors *f, gla_matrix a) {
  *f = (gla_sparse_factors){GLA_BY_OCTAVES_LU, .type = a.type};
  gla_matrix *const parts = f->parts;
  gla_matrix sizes;
  GLA_TRY(scale_rows(call, f, &sizes, a));
  GLA_TRY(gla_sparse_scale(call, &a, GLA_MULTIPLY,
                           gla_as_diagonal(parts[GLA_ROW_SCALES], a.rows, a.rows).matrix, a));
  gla_describe_fallback("the sparse matrix is nearly singular, or needs pivots from outside its "
                        "fronts; its factors are kept for later solves on the GPU");
  GLA_TRY(gla_ask_octave(call, "lu", &parts[GLA_L], 4, &a, 1));
  parts[GLA_L].shape = GLA_LOWER;
  parts[GLA_U].shape = GLA_UPPER;
  GLA_TRY(gla_sparse_diagonal(call, &parts[GLA_PIVOTS], parts[GLA_U]));
  GLA_TRY(gla_permutation_product(call, &sizes, gla_transposed(parts[GLA_Q]), sizes));
  return judge_pivots(call, f, sizes);
}
