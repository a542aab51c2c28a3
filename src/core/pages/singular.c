// SPDX-License-Identifier: GPL-3.0-or-later
// The warning of a singular page. A solve screens all pages cheaply, and the few that it leaves in
// doubt are inverted here, which gives their condition numbers.
#include <inttypes.h>
#include <stdio.h>

#include "core/pages/parts.h"

// Pages are inverted in batches of about this many entries, until one is nearly singular.
enum { BATCH_ENTRIES = 1 << 22 };

static void leave_warning(bool is_exact, int64_t page) {
  static char text[96];
  (void)snprintf(text, sizeof text, "matrix singular to machine precision, first on page %" PRId64,
                 page + 1);
  gla_leave_warning(is_exact ? "Octave:singular-matrix" : "Octave:nearly-singular-matrix", text);
}

// Of the pages of A with those numbers, which are on the host, *found becomes the first to warn of.
static gla_status find_nearly_singular(gla_call *call, int64_t *found, gla_dense a,
                                       const int64_t *numbers, int64_t count) {
  void *uploaded = NULL, *norms = NULL;
  gla_array both; // copies of the pages, and then their inverses
  GLA_TRY(gla_new_scratch(call, &uploaded, count, sizeof *numbers));
  GLA_TRY(call->backend->memory->upload(uploaded, numbers, count * (int64_t)sizeof *numbers));
  GLA_TRY(gla_new_array(call, &both, a.type, (gla_dims){3, {a.rows, a.cols, 2 * count}}));
  const gla_dense all = gla_pages_of(both);
  gla_dense copies = all, inverses = gla_page(all, count), identity = all;
  inverses.pages = copies.pages = identity.pages = (gla_paging){count, all.pages.stride, NULL};
  identity.data = NULL;
  a.pages = (gla_paging){count, a.pages.stride, uploaded};
  GLA_TRY(gla_copy_pages(call, copies, a, GLA_FULL));
  GLA_TRY(gla_solve_each_page(call, inverses, copies, copies.pages, identity, (gla_pivot_report){0},
                              NULL));

  const void *fetched = NULL;
  GLA_TRY(gla_new_zeroed_scratch(call, &norms, 2 * count, sizeof(double)));
  GLA_TRY(call->backend->pages->norms(&all, norms));
  GLA_TRY(gla_fetch_items(call, &fetched, norms, 2 * count, sizeof(double)));
  const double *norm = fetched;
  for (int64_t k = 0; k < count && *found < 0; ++k)
    if (gla_is_nearly_singular(1 / (norm[k] * norm[count + k]), a.type))
      *found = numbers[k];
  return GLA_OK;
}

// find (flags), on the host. A GPU searches its own, since there may be millions.
static gla_status find_flagged(gla_call *call, const double **positions, int64_t *count,
                               gla_matrix flags) {
  gla_array found;
  if (call->backend != call->host) {
    GLA_TRY(gla_nonzero_positions(call, &found, gla_array_of(flags)));
    GLA_TRY(gla_to_host(call, &found.matrix));
    *positions = gla_values_view(found.matrix).data;
    *count = gla_count(found);
    return GLA_OK;
  }
  const gla_dense all = gla_values_view(flags);
  GLA_TRY(gla_new_dense(call, &found.matrix, GLA_DOUBLE, all.rows, 1));
  double *const list = gla_values_view(found.matrix).data;
  *positions = list;
  *count = 0;
  for (int64_t k = 0; k < all.rows; ++k)
    if (((const bool *)all.data)[k])
      list[(*count)++] = (double)(k + 1);
  return GLA_OK;
}

gla_status gla_warn_of_pages(gla_call *call, gla_dense a, const gla_dims *own, gla_matrix flags,
                             const gla_dims *screened) {
  const double *positions = NULL;
  int64_t count = 0;
  GLA_TRY(find_flagged(call, &positions, &count, flags));
  if (count > 0 && positions[0] <= (double)flags.rows) {
    leave_warning(true, gla_page_number(own, screened, (int64_t)positions[0] - 1));
    return GLA_OK;
  }
  if (a.rows == 1) // a scalar only divides
    return GLA_OK;

  const int64_t most = gla_min(count, gla_max(BATCH_ENTRIES / (a.rows * a.cols), 1));
  void *room = NULL;
  GLA_TRY_ON(call, call->host, gla_new_scratch(call, &room, most, sizeof(int64_t)));
  int64_t *const numbers = room;
  int64_t found = -1;
  for (int64_t first = 0; first < count && found < 0; first += most) {
    const int64_t size = gla_min(most, count - first);
    for (int64_t k = 0; k < size; ++k)
      numbers[k] = gla_page_number(own, screened, (int64_t)positions[first + k] - 1 - flags.rows);
    const struct gla_held *mark = call->held;
    GLA_TRY(gla_poll());
    GLA_TRY(find_nearly_singular(call, &found, a, numbers, size));
    gla_discard_since(call, mark);
  }
  if (found >= 0)
    leave_warning(false, found);
  return GLA_OK;
}
