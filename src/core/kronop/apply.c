// SPDX-License-Identifier: GPL-3.0-or-later
// The size and type of K * x, and the form in which the passes get x.
#include "core/kronop/parts.h"

static bool has_empty_factor(const gla_kron_term *term) {
  for (int i = 0; i < term->count; i++)
    if (gla_is_empty(term->factors[i]))
      return true;
  return false;
}

// Zeros are taken first, so that an empty operator overflows in no order of its factors.
static gla_status find_rows(int64_t *rows, const gla_kron_term *term, bool transposed) {
  *rows = 1;
  for (int i = 0; i < term->count; i++)
    *rows *= gla_transposed_if(transposed, term->factors[i]).rows != 0;
  for (int i = 0; i < term->count; i++)
    GLA_TRY(gla_multiply_sizes(rows, *rows, gla_transposed_if(transposed, term->factors[i]).rows));
  return GLA_OK;
}

static gla_type result_type(const gla_kron_term *terms, int count, gla_type type) {
  for (const gla_kron_term *term = terms; term < terms + count; term++) {
    type = gla_common_type(type, term->type);
    for (int i = 0; i < term->count; i++)
      type = gla_common_type(type, term->factors[i].type);
  }
  return type;
}

static gla_status check_sizes(int64_t *rows, const gla_kron_term *terms, int count, gla_matrix x) {
  GLA_TRY(find_rows(rows, &terms[0], false));
  for (const gla_kron_term *term = terms; term < terms + count; term++) {
    int64_t its_rows = 0;
    int64_t its_cols = 0;
    GLA_TRY(find_rows(&its_rows, term, false));
    GLA_TRY(find_rows(&its_cols, term, true));
    if (its_rows != *rows || its_cols != x.rows)
      return GLA_FAIL(GLA_NONCONFORMANT, "the sizes of the factors do not match the operand's");
  }
  return GLA_OK;
}

gla_matrix gla_identity_factor(int64_t order) {
  return (gla_matrix){.kind = GLA_KIND_DIAGONAL, .type = GLA_DOUBLE, .rows = order, .cols = order};
}

// The columns of a transposed x are interleaved, and so will those of y be. They are one more mode,
// the fastest instead of the slowest.
gla_status gla_apply_kron_terms(gla_call *call, gla_matrix *y, const gla_kron_term *terms,
                                int count, gla_matrix x) {
  int64_t rows = 0;
  int64_t entries = 0;
  GLA_TRY(check_sizes(&rows, terms, count, x));
  GLA_TRY(gla_multiply_sizes(&entries, rows, x.cols));
  const gla_type type = result_type(terms, count, x.type);
  if (has_empty_factor(&terms[0]) || gla_is_empty(x)) {
    GLA_TRY(gla_new_zeros(call, y, type, rows, x.cols));
  } else {
    GLA_TRY(gla_make_dense(call, &x));
    const bool interleaved = x.transposed;
    const gla_matrix label = {.rows = rows, .cols = x.cols};
    gla_kron_sum sum = {.x = gla_transposed_if(interleaved, x),
                        .y = gla_transposed_if(interleaved, label),
                        .inner = interleaved ? x.cols : 1};
    GLA_TRY(gla_convert(call, &sum.x, type));
    GLA_TRY(gla_make_plain(call, &sum.x));
    GLA_TRY(gla_add_terms(call, &sum, terms, count));
    *y = gla_transposed_if(interleaved, sum.y);
  }
  y->narrowable = gla_is_complex(type);
  return GLA_OK;
}
