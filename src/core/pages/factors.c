// SPDX-License-Identifier: GPL-3.0-or-later
// Factoring pages and solving with them. Small pages take one entry of the back end. Large ones are
// factored, unless all are triangles of one kind, and then go through the dense recursion.
#include "core/dense/dense.h"
#include "core/pages/parts.h"

// P * A = L * U for each page of A. For triangles `packed` is A itself, and there is no P.
typedef struct page_factors {
  gla_dense packed;
  gla_shape shape;
  bool is_dominant; // every page of A, by its diagonal
  void *swaps, *sources, *norms;
} page_factors;

static gla_status factor_large_pages(gla_call *call, page_factors *f, gla_dense a) {
  const gla_large_page_ops *ops = call->backend->pages->large;
  const int64_t count = a.pages.count;
  void *findings = NULL;
  unsigned all = 0;
  *f = (page_factors){.packed = a};
  GLA_TRY(gla_new_zeroed_scratch(call, &findings, count, sizeof all));
  GLA_TRY(gla_new_zeroed_scratch(call, &f->norms, count, sizeof(double)));
  GLA_TRY(ops->survey(&a, findings, f->norms, &all));
  f->is_dominant = !(all & GLA_NOT_DOMINANT);
  if (!(all & GLA_NONZERO_ABOVE) || !(all & GLA_NONZERO_BELOW)) {
    f->shape = all & GLA_NONZERO_ABOVE ? GLA_UPPER : GLA_LOWER;
    return GLA_OK;
  }
  gla_array room;
  GLA_TRY(gla_new_array(call, &room, a.type, (gla_dims){3, {a.rows, a.cols, count}}));
  f->packed = gla_pages_of(room);
  GLA_TRY(gla_new_scratch(call, &f->swaps, count * a.rows, sizeof(int32_t)));
  GLA_TRY(gla_new_scratch(call, &f->sources, count * a.rows, sizeof(int32_t)));
  GLA_TRY(gla_copy_pages(call, f->packed, a, GLA_FULL));
  return ops->lu(&f->packed, &a, findings, !(all & GLA_NOT_FINITE), f->swaps, f->sources);
}

// X = U \ (L \ (P * B)), where `repeats` says which page of A serves each of X.
static gla_status substitute(gla_call *call, const page_factors *f, gla_paging repeats, gla_dense x,
                             gla_dense b) {
  const gla_pages_ops *ops = call->backend->pages;
  gla_page_copy copy = {x, b, INT64_MIN, INT64_MAX, f->sources, repeats};
  copy.source_pages.stride = repeats.stride == 0 ? 0 : x.rows;
  GLA_TRY(ops->copy(&copy));
  gla_dense t = f->packed;
  t.pages = repeats;
  if (f->shape != GLA_UPPER) {
    t.shape = GLA_LOWER;
    t.unit = f->shape == GLA_FULL;
    GLA_TRY(gla_solve_in_place(ops->large->dense, t, x));
  }
  t.shape = GLA_UPPER;
  t.unit = false;
  return f->shape == GLA_LOWER ? GLA_OK : gla_solve_in_place(ops->large->dense, t, x);
}

// A \ probe, for each page.
static gla_status solve_probe(gla_call *call, const void **solutions, const page_factors *f) {
  const gla_dense a = f->packed;
  gla_matrix probe;
  gla_array probed;
  GLA_TRY(gla_new_probe(call, &probe, a.type, a.rows));
  GLA_TRY(gla_new_array(call, &probed, a.type, (gla_dims){3, {a.rows, 1, a.pages.count}}));
  gla_dense repeated = gla_dense_view(probe);
  repeated.pages.count = a.pages.count;
  const gla_dense x = gla_pages_of(probed);
  *solutions = x.data;
  return substitute(call, f, a.pages, x, repeated);
}

gla_status gla_solve_each_page(gla_call *call, gla_dense x, gla_dense a, gla_paging repeats,
                               gla_dense b, gla_pivot_report report, bool *any) {
  const gla_pages_ops *ops = call->backend->pages;
  if (ops->is_small(a.type, a.rows, x.cols)) {
    a.pages = repeats;
    return ops->solve(&x, &a, &b, report, any);
  }
  page_factors f;
  GLA_TRY(factor_large_pages(call, &f, a));
  const void *probed = NULL;
  if (report.singular && !f.is_dominant)
    GLA_TRY(solve_probe(call, &probed, &f));
  if (!report.determinants)
    GLA_TRY(substitute(call, &f, repeats, x, b));
  return ops->large->judge(&f.packed, f.swaps, f.norms, probed, report, any);
}
