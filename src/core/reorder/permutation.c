// SPDX-License-Identifier: GPL-3.0-or-later
// Permutation vectors as users write them: checked where they are, and explained when wrong.
#include "core/reorder/reorder.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The host checks this many entries in less time than it would wait for the device.
enum { MOST_CHECKED_ON_HOST = 4096 };

typedef struct number_text {
  char digits[32];
} number_text;

// As Octave spells it, with enough digits to show why 2.0000000000000004 is no integer.
static number_text spell(double x) {
  number_text text;
  if (!isfinite(x)) {
    (void)snprintf(text.digits, sizeof text.digits, isnan(x) ? "NaN" : x > 0 ? "Inf" : "-Inf");
    return text;
  }
  (void)snprintf(text.digits, sizeof text.digits, "%.15g", x);
  if (strtod(text.digits, NULL) != x)
    (void)snprintf(text.digits, sizeof text.digits, "%.17g", x);
  return text;
}

// Names the first bad entry, so that the message is the same on every back end.
static gla_status explain(gla_call *call, gla_matrix vector, int64_t order, const char *name) {
  GLA_TRY(gla_to_host(call, &vector));
  const double *entries = gla_values_view(vector).data;
  bool *seen = calloc((size_t)order, sizeof *seen);
  if (seen == NULL)
    return GLA_FAIL(GLA_INVALID_PERMUTATION, "%s is not a permutation", name);
  const char *fault = NULL;
  double x = 0;
  int64_t position = 0;
  while (fault == NULL && position < order) {
    x = entries[position++];
    if (x != floor(x))
      fault = "not an integer";
    else if (x < 1)
      fault = "but indices start at 1";
    else if (x > (double)order)
      fault = "out of range";
    else if (seen[(int64_t)x - 1])
      fault = "repeated";
    else
      seen[(int64_t)x - 1] = true;
  }
  free(seen);
  return GLA_FAIL(GLA_INVALID_PERMUTATION,
                  "%s must be a permutation of 1:%" PRId64 ": %s(%" PRId64 ") is %s, %s", name,
                  order, name, position, spell(x).digits, fault);
}

static gla_status parse(gla_call *call, gla_matrix *out, gla_matrix vector, int64_t order,
                        const char *name) {
  if (vector.rows != 1 && vector.cols != 1 && !gla_is_empty(vector))
    return GLA_FAIL(GLA_INVALID_PERMUTATION, "%s must be a vector, not %" PRId64 "x%" PRId64, name,
                    vector.rows, vector.cols);
  const int64_t length = vector.rows * vector.cols;
  if (length != order)
    return GLA_FAIL(GLA_INVALID_PERMUTATION, "%s must have %" PRId64 " entries, not %" PRId64, name,
                    order, length);
  GLA_TRY(gla_narrow(call, &vector));
  if (vector.type == GLA_LOGICAL || gla_is_complex(vector.type))
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "%s must be real and numeric, not %s", name,
                    vector.type == GLA_LOGICAL ? "logical" : "complex");
  GLA_TRY(gla_new_permutation(call, out, order));
  if (order == 0)
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, &vector));
  GLA_TRY(gla_convert(call, &vector, GLA_DOUBLE));
  const gla_positions to = gla_positions_view(*out);
  bool is_permutation = false;
  GLA_TRY(call->backend->reorder->parse(&to, gla_values_view(vector).data, &is_permutation));
  if (is_permutation)
    return GLA_OK;
  return name ? explain(call, vector, order, name)
              : GLA_FALL_BACK("a subscript of a diagonal or permutation matrix is not a "
                              "permutation; try full (A)");
}

static const gla_backend *place_to_check(const gla_call *call, gla_matrix vector, int64_t order) {
  const bool stays = vector.storage->backend == call->host && order <= MOST_CHECKED_ON_HOST;
  return stays ? call->host : call->backend;
}

// out = eye (order)(vector, :), once `vector` is seen to hold each of 1, ..., order. Errors call
// it `name`. That may be null for a real vector of the right length, to decline instead of failing.
static gla_status as_permutation(gla_call *call, gla_matrix *out, gla_matrix vector, int64_t order,
                                 const char *name) {
  gla_plan *kept = NULL;
  if (vector.storage->backend == call->backend && call->backend != call->host &&
      vector.kind == GLA_KIND_DENSE && (vector.rows == 1 || vector.cols == 1) &&
      vector.rows * vector.cols == order)
    GLA_TRY(gla_use_cached(call, &kept, vector, GLA_CACHED_PERMUTATION));
  if (kept && kept->data) {
    *out = (gla_matrix){.kind = GLA_KIND_PERMUTATION,
                        .type = GLA_DOUBLE,
                        .rows = order,
                        .cols = order,
                        .storage = kept->data};
    return GLA_OK;
  }
  GLA_TRY_ON(call, place_to_check(call, vector, order), parse(call, out, vector, order, name));
  GLA_TRY(gla_to_backend(call, out));
  if (kept)
    *kept = gla_keep_storage(out->storage);
  return GLA_OK;
}

// As in a(p, p), where each subscript has its own label on the same values.
static bool are_one_vector(gla_matrix p, gla_matrix q) {
  return p.kind == GLA_KIND_DENSE && q.kind == GLA_KIND_DENSE && p.type == q.type &&
         p.rows == q.rows && p.cols == q.cols && p.storage->values->data == q.storage->values->data;
}

static gla_status reorder_by(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                             const gla_matrix *q, bool inverse, bool explains) {
  gla_matrix rows = {0};
  gla_matrix cols = {0};
  if (p)
    GLA_TRY(as_permutation(call, &rows, *p, a.rows, explains ? "P" : NULL));
  if (p && q && a.rows == a.cols && are_one_vector(*p, *q))
    cols = rows;
  else if (q)
    GLA_TRY(as_permutation(call, &cols, *q, a.cols, explains ? "Q" : NULL));
  rows = gla_transposed_if(inverse, rows);
  cols = gla_transposed_if(inverse, cols);
  return gla_reorder(call, out, a, p ? &rows : NULL, q ? &cols : NULL);
}

gla_status gla_reorder_by_vectors(gla_call *call, gla_matrix *out, gla_matrix a,
                                  const gla_matrix *p, const gla_matrix *q, bool inverse) {
  if (p && p == q && a.rows != a.cols)
    return GLA_FAIL(GLA_INVALID_PERMUTATION,
                    "one P cannot permute both sides of a %" PRId64 "x%" PRId64
                    " A; give Q or \":\"",
                    a.rows, a.cols);
  return reorder_by(call, out, a, p, q, inverse, true);
}

static bool may_be_permutation(const gla_matrix *p, int64_t order) {
  return !p || ((p->rows == 1 || p->cols == 1) && p->rows * p->cols == order &&
                p->type != GLA_LOGICAL && !gla_is_complex(p->type));
}

gla_status gla_reorder_if_permutations(gla_call *call, gla_matrix *out, gla_matrix a,
                                       const gla_matrix *p, const gla_matrix *q) {
  return may_be_permutation(p, a.rows) && may_be_permutation(q, a.cols)
             ? reorder_by(call, out, a, p, q, false, false)
             : GLA_FALL_BACK("a subscript of a diagonal or permutation matrix is not a "
                             "permutation; try full (A)");
}

gla_status gla_format_permutation(gla_call *call, gla_matrix *row, gla_matrix p) {
  GLA_TRY(gla_new_dense(call, row, GLA_DOUBLE, 1, p.rows));
  if (p.rows == 0)
    return GLA_OK;
  GLA_TRY(gla_orient(call, &p, false));
  const gla_positions positions = gla_positions_view(p);
  return call->backend->reorder->format(gla_values_view(*row).data, &positions);
}

static gla_status invert(gla_call *call, gla_matrix *r, gla_matrix p, int64_t order) {
  gla_matrix permutation;
  GLA_TRY(as_permutation(call, &permutation, p, order, "P"));
  GLA_TRY(gla_format_permutation(call, r, gla_transposed(permutation)));
  return gla_reshape(call, r, p.rows, p.cols);
}

gla_status gla_invert_vector(gla_call *call, gla_matrix *r, gla_matrix p) {
  int64_t order = 0;
  GLA_TRY(gla_multiply_sizes(&order, p.rows, p.cols));
  GLA_TRY_ON(call, place_to_check(call, p, order), invert(call, r, p, order));
  return GLA_OK;
}
