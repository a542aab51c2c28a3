// SPDX-License-Identifier: GPL-3.0-or-later
// Cholesky factors of pages.
#include <inttypes.h>

#include "core/dense/dense.h"
#include "core/pages/parts.h"

static gla_status factor_large_pages(gla_call *call, gla_dense l, gla_dense a, int64_t *failures) {
  GLA_TRY(gla_copy_pages(call, l, a, GLA_LOWER));
  GLA_TRY(call->backend->memory->clear(failures, l.pages.count * (int64_t)sizeof *failures));
  l.shape = GLA_LOWER;
  return gla_cholesky_in_place(call->backend->pages->large->dense, l, 0, failures);
}

static gla_status name_first_failure(gla_call *call, const int64_t *failures, int64_t count) {
  const void *fetched = NULL;
  GLA_TRY(gla_fetch_items(call, &fetched, failures, count, sizeof *failures));
  int64_t page = 0;
  while (page < count - 1 && ((const int64_t *)fetched)[page] == 0)
    ++page;
  return GLA_FAIL(GLA_INVALID_ARGUMENT, "page %" PRId64 " is not positive definite", page + 1);
}

gla_status gla_page_cholesky(gla_call *call, gla_array *out, gla_array *p, gla_array a,
                             gla_shape side) {
  const gla_pages_ops *ops = call->backend->pages;
  const gla_type type = gla_common_type(a.matrix.type, a.matrix.type);
  GLA_TRY(gla_require_square_pages(a));
  GLA_TRY(gla_new_array(call, out, type, a.dims));
  if (gla_is_empty(a.matrix))
    return p ? gla_fill(call, p, GLA_DOUBLE, gla_with_pages(a.dims, 1, 1), 0) : GLA_OK;

  const gla_dense factor = gla_pages_of(*out);
  gla_dense given;
  gla_array numbers;
  void *failures = NULL;
  GLA_TRY(gla_take_pages(call, &given, a, type));
  GLA_TRY(gla_new_array(call, &numbers, GLA_DOUBLE, gla_with_pages(a.dims, 1, 1)));
  GLA_TRY(gla_new_scratch(call, &failures, factor.pages.count, sizeof(int64_t)));

  // A = L * L' is A.' = (L.')' * L.', so either factor is the other one of the transposed views.
  const gla_transposition to_upper = side == GLA_UPPER ? GLA_AS_IT_IS : GLA_TRANSPOSE;
  const gla_dense r = gla_pages_turned(factor, to_upper);
  given = gla_pages_turned(given, to_upper);
  GLA_TRY(ops->is_small(type, r.rows, 0)
              ? ops->cholesky(&r, &given, failures)
              : factor_large_pages(call, gla_dense_transposed(r), gla_dense_transposed(given),
                                   failures));
  bool failed = false;
  GLA_TRY(ops->mark_failures(&factor, failures, gla_pages_of(numbers).data, p ? NULL : &failed));
  if (p)
    *p = numbers;
  return failed ? name_first_failure(call, failures, factor.pages.count) : GLA_OK;
}
