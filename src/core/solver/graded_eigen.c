// SPDX-License-Identifier: GPL-3.0-or-later
// The small eigenvalues of a graded Hermitian matrix.
//
// A library's errors are relative to the largest eigenvalue, but a product with A errs in each row
// relative to that row. So A is projected on the eigenvectors S of the small values, and S' * A * S
// is solved at its own scale. Its small values are treated likewise, and so on.
#include <complex.h>
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

// Each round settles the values within this factor of its largest, and they lose no more than that.
enum { SETTLED_SPREAD = 32 };

static gla_status product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b) {
  return gla_dense_product(call, out, a, gla_whole, b, gla_whole);
}

// traces = diag (values) \ traces, where a zero value leaves its row out. Any quotient that is not
// tiny becomes 0: it is the product's own rounding, over a small value.
static gla_status keep_tiny_quotients(gla_call *call, gla_matrix *traces, gla_matrix values) {
  const double tiny = SETTLED_SPREAD * gla_epsilon(traces->type);
  if (call->backend->array) {
    gla_array kept;
    const gla_matrix d = gla_on_diagonal(values, values.rows, values.rows);
    GLA_TRY(gla_array_scale(call, traces, GLA_LEFT_DIVIDE, d, *traces));
    GLA_TRY(gla_array_map1(call, &kept, GLA_ABS, gla_array_of(*traces)));
    GLA_TRY(gla_with_number(call, &kept, GLA_LESS, kept, tiny));
    GLA_TRY(gla_array_map2(call, &kept, GLA_TIMES, kept, gla_array_of(*traces)));
    *traces = kept.matrix;
    return GLA_OK;
  }
  const gla_type type = traces->type;
  GLA_TRY(gla_convert(call, traces, GLA_COMPLEX_DOUBLE));
  double complex *const entries = gla_values_view(*traces).data;
  for (int64_t i = 0; i < traces->rows * traces->cols; ++i) {
    const double value = gla_value_at(values, i % values.rows);
    entries[i] = cabs(entries[i]) < tiny * fabs(value) ? entries[i] / value : 0;
  }
  return gla_convert(call, traces, type);
}

// S -= V * (diag (values) \ (V' * A * S)), where only the settled values are not zero. Rounding has
// left a trace of their eigenvectors in S, which A would magnify.
static gla_status purify(gla_call *call, gla_matrix s, gla_matrix a, gla_matrix v,
                         gla_matrix values) {
  gla_matrix traces;
  GLA_TRY(product(call, &traces, a, s));
  GLA_TRY(product(call, &traces, gla_adjoint(v), traces));
  GLA_TRY(keep_tiny_quotients(call, &traces, values));
  const gla_dense views[] = {gla_dense_view(s), gla_dense_view(v), gla_dense_view(traces)};
  return call->backend->dense->multiply(&views[0], &views[1], &views[2], GLA_SUBTRACT);
}

// Overwrites `count` of the values, which are on the host, and their vectors.
static gla_status refine(gla_call *call, gla_matrix values, gla_matrix v, gla_matrix a,
                         int64_t first, int64_t count) {
  const gla_dense their_values = gla_dense_block(gla_dense_view(values), first, 0, count, 1);
  const gla_dense their_vectors = gla_dense_block(gla_dense_view(v), 0, first, v.rows, count);
  GLA_TRY(call->host->memory->clear(their_values.data, count * gla_type_size(values.type)));
  gla_matrix s, projected, small_values, rotation;
  GLA_TRY(gla_copy_of(call, &s, their_vectors));
  GLA_TRY(purify(call, s, a, v, values));

  GLA_TRY(product(call, &projected, a, s));
  GLA_TRY(product(call, &projected, gla_adjoint(s), projected));
  const gla_dense view = gla_dense_view(projected);
  GLA_TRY(call->backend->dense->mirror(&view, true));
  GLA_TRY(gla_normwise_eigen(call, &small_values, &rotation, projected));
  GLA_TRY(product(call, &s, s, rotation));
  GLA_TRY(gla_copy(call, their_vectors, gla_dense_view(s)));
  GLA_TRY(gla_to_host(call, &small_values));
  const gla_dense found = gla_dense_view(small_values);
  return call->host->dense->copy(&their_values, &found);
}

gla_status gla_refine_small_eigenvalues(gla_call *call, gla_matrix *values, gla_matrix *vectors,
                                        gla_matrix a) {
  GLA_TRY(gla_to_host(call, values));
  GLA_TRY(gla_to_backend(call, vectors));
  GLA_TRY(gla_to_backend(call, &a));
  for (int64_t first = 0, end = a.rows;;) {
    const double largest = fmax(-gla_value_at(*values, first), gla_value_at(*values, end - 1));
    const double settled = largest / SETTLED_SPREAD;
    while (first < end && gla_value_at(*values, first) <= -settled)
      ++first;
    while (first < end && gla_value_at(*values, end - 1) >= settled)
      --end;
    if (first == end)
      return GLA_OK;
    const struct gla_held *mark = call->held;
    GLA_TRY(refine(call, *values, *vectors, a, first, end - first));
    gla_discard_since(call, mark);
  }
}
