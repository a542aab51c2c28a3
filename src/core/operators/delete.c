// SPDX-License-Identifier: GPL-3.0-or-later
// a(subscripts) = [], for every kind, by indexing with a mask of what is kept.
#include "core/operators/operators.h"

#include "core/array/subscripts.h"

static gla_status kept_mask(gla_call *call, gla_array *kept, int64_t length,
                            const gla_subscript *s) {
  const gla_dims dims = {2, {length, 1}};
  gla_indices at;
  GLA_TRY(gla_resolve_subscripts(call, &at, &dims, s, 1, gla_copy_list));
  if (gla_exceeds(&at, 1, &dims))
    return GLA_FALL_BACK("a subscript is out of range");
  GLA_TRY(gla_fill(call, kept, GLA_LOGICAL, dims, 1));
  gla_selection selection = {.part.type = GLA_LOGICAL};
  gla_select(&selection, *kept, &at, 1);
  return at.list.count == 0 ? GLA_OK : call->backend->array->scatter(&selection);
}

// Whether Octave takes the subscript for a contiguous range. That includes a mask that is true at
// its start alone, unless so few entries are true that Octave turns it into a list.
static gla_status is_contiguous(gla_call *call, bool *contiguous, const gla_subscript *s,
                                int64_t deleted) {
  enum { SPARSEST_MASK = 16 };
  *contiguous = s->kind == GLA_RANGE ? s->count == 1 || s->step == 1 : gla_count(s->list) == 1;
  if (*contiguous || s->kind == GLA_RANGE || s->list.matrix.type != GLA_LOGICAL ||
      deleted <= gla_count(s->list) / SPARSEST_MASK)
    return GLA_OK;
  gla_array positions;
  double last = 0;
  GLA_TRY(gla_nonzero_positions(call, &positions, s->list));
  GLA_TRY(gla_reduce_to_number(call, &last, GLA_MAXIMUM, positions));
  *contiguous = last == (double)deleted;
  return GLA_OK;
}

// A vector keeps its orientation. Another array becomes a row if the subscript is contiguous, and
// otherwise a column.
static gla_status delete_entries(gla_call *call, gla_array *out, gla_array a,
                                 const gla_subscript *s) {
  if (s->kind == GLA_COLON)
    return gla_is_sparse(a.matrix) ? GLA_FALL_BACK("a sparse matrix loses all its entries")
                                   : gla_new_array(call, out, a.matrix.type, (gla_dims){2, {0, 0}});
  const bool is_vector = gla_is_vector(a) && !gla_is_scalar(a.matrix);
  if (gla_is_sparse(a.matrix) && !is_vector)
    return GLA_FALL_BACK("one subscript deletes from a sparse matrix; try A = A(:) first");
  gla_subscript kept = {.kind = GLA_LIST};
  GLA_TRY(kept_mask(call, &kept.list, gla_count(a), s));
  GLA_TRY(gla_index(call, out, a, &kept, 1));
  const int64_t count = gla_count(*out), deleted = gla_count(a) - count;
  if (deleted == 0) {
    *out = a;
    return GLA_OK;
  }
  if (is_vector)
    return GLA_OK;
  bool contiguous = false;
  GLA_TRY(is_contiguous(call, &contiguous, s, deleted));
  const gla_dims dims = contiguous                ? (gla_dims){2, {1, count}}
                        : gla_is_scalar(a.matrix) ? (gla_dims){2, {0, 1}}
                                                  : out->dims;
  return count == 0 ? gla_new_array(call, out, a.matrix.type, dims)
                    : gla_reshape_array(call, out, *out, dims);
}

gla_status gla_delete(gla_call *call, gla_array *out, gla_array a, const gla_subscript *subscripts,
                      int count) {
  GLA_TRY(gla_require_array_kernels(call));
  GLA_TRY(gla_require_nonempty(a.matrix));
  if (!gla_is_sparse(a.matrix))
    GLA_TRY(gla_make_dense(call, &a.matrix));
  if (count == 1)
    return delete_entries(call, out, a, subscripts);
  int dim = 0, others = 0;
  for (int d = 0; d < count; ++d) {
    if (subscripts[d].kind != GLA_COLON) {
      dim = d;
      ++others;
    }
  }
  if (others > 1 || dim >= a.dims.rank)
    return GLA_FALL_BACK(
        "the subscripts select more than one dimension, or one that the array lacks");
  if (gla_is_sparse(a.matrix) && (others == 0 || count > 2))
    return GLA_FALL_BACK("a sparse matrix loses all its entries, or has more than two subscripts");
  if (others == 0)
    return gla_new_array(call, out, a.matrix.type, gla_resized(a.dims, 0, 0));
  gla_subscript kept[GLA_MAX_RANK] = {{.kind = GLA_COLON}};
  kept[dim].kind = GLA_LIST;
  GLA_TRY(kept_mask(call, &kept[dim].list, a.dims.size[dim], &subscripts[dim]));
  return gla_index(call, out, a, kept, a.dims.rank);
}
