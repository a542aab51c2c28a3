// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/kronsolve/kept_forms.h"

#include <math.h>

#include "core/array/parts.h"
#include "core/kronsolve/kronsolve.h"
#include "gla/condition.h"

// Tells a factor from all others without holding it, which could tie two factors in a circle.
typedef struct fingerprint {
  uint64_t serial;
  gla_kind kind;
  bool transposed, conjugate;
} fingerprint;

typedef struct kept_form {
  fingerprint partner;
  gla_pair_form form;
} kept_form;

static fingerprint fingerprint_of(gla_matrix a) {
  if (gla_is_identity(a))
    return (fingerprint){0};
  const gla_buffer *const buffer = a.storage->values ? a.storage->values : a.storage->indices;
  return (fingerprint){buffer->serial, a.kind, a.transposed, a.conjugate};
}

static bool is_partner(fingerprint partner, gla_matrix a) {
  const fingerprint own = fingerprint_of(a);
  return own.serial == partner.serial && own.kind == partner.kind &&
         own.transposed == partner.transposed && own.conjugate == partner.conjugate;
}

bool gla_comes_first(gla_matrix a, gla_matrix b) {
  const bool a_is_diagonal = a.kind == GLA_KIND_DIAGONAL;
  if (a_is_diagonal != (b.kind == GLA_KIND_DIAGONAL))
    return !a_is_diagonal;
  return fingerprint_of(a).serial > fingerprint_of(b).serial;
}

static gla_matrix viewed(gla_matrix a, bool transposed, bool conjugate) {
  return gla_transposed_if(transposed, conjugate ? gla_conjugated(a) : a);
}

// A, A.' and A' share one form, that of the matrix as it is stored.
static gla_pair as_stored(gla_pair pair) {
  const gla_matrix first = pair.factors[0];
  for (int i = 0; i < 2; ++i)
    pair.factors[i] = viewed(pair.factors[i], first.transposed, first.conjugate);
  return pair;
}

static gla_pair_form as_seen(gla_pair_form form, gla_matrix first) {
  const gla_pair_form stored = form;
  form.left =
      viewed(first.transposed ? stored.right : stored.left, first.transposed, first.conjugate);
  form.right =
      viewed(first.transposed ? stored.left : stored.right, first.transposed, first.conjugate);
  form.values = viewed(stored.values, false, first.conjugate);
  for (int i = 0; i < 2; ++i)
    form.triangles[i] = viewed(stored.triangles[i], first.transposed, first.conjugate);
  form.phase = first.conjugate ? conj(stored.phase) : stored.phase;
  return form;
}

// No change of bases, and scales that bring the norms near 1.
static gla_status begin_form(gla_call *call, gla_pair *pair, bool *is_finite) {
  const gla_matrix identity = gla_identity_factor(pair->factors[0].rows);
  pair->form = (gla_pair_form){.left = identity,
                               .right = identity,
                               .triangles = {identity, identity},
                               .growth = 1,
                               .phase = 1};
  *is_finite = true;
  for (int i = 0; i < 2; ++i) {
    const int range = (gla_is_single(pair->factors[i].type) ? FLT_MAX_EXP : DBL_MAX_EXP) - 2;
    double norm = 0;
    GLA_TRY(gla_factor_norm(call, &norm, pair->factors[i]));
    *is_finite &= isfinite(norm) != 0;
    pair->form.scales[i] = isfinite(norm) && norm > 0
                               ? ldexp(1, (int)gla_max(-range, gla_min(ilogb(norm), range)))
                               : 1;
  }
  return GLA_OK;
}

static gla_status take_diagonals(gla_call *call, gla_pair *pair) {
  const int64_t order = pair->factors[0].rows;
  const gla_type type = gla_float_type(false, gla_is_complex(pair->factors[0].type) ||
                                                  gla_is_complex(pair->factors[1].type));
  GLA_TRY(gla_new_dense(call, &pair->form.values, type, order, 2));
  for (int i = 0; i < 2; ++i) {
    gla_matrix d;
    GLA_TRY(gla_multiple_of(call, &d, 1 / pair->form.scales[i], pair->factors[i], type));
    GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(pair->form.values), 0, i, order, 1),
                     gla_values_view(d)));
  }
  return GLA_OK;
}

static gla_status take_nan(gla_call *call, gla_pair *pair) {
  const gla_recipe not_a_number = {.type = GLA_DOUBLE, .constant = NAN};
  return gla_create(call, &pair->form.values, not_a_number, pair->factors[0].rows, 2);
}

// The pair is as stored. Its form has no values afterwards if it must still be reduced.
static gla_status take_ready_form(gla_call *call, gla_pair *pair, gla_cached_kind kind) {
  bool is_finite = false;
  GLA_TRY(begin_form(call, pair, &is_finite));
  if (!is_finite)
    return take_nan(call, pair);
  if (pair->factors[0].kind == GLA_KIND_DIAGONAL)
    return take_diagonals(call, pair);
  void *record = NULL;
  GLA_TRY(gla_find_record(call, &record, pair->factors[0], kind));
  const kept_form *const kept = record;
  if (!kept || !is_partner(kept->partner, pair->factors[1]))
    return GLA_OK;
  gla_matrix matrices[GLA_FORM_MATRICES];
  pair->form = kept->form;
  gla_list_form(matrices, &kept->form);
  for (int i = 0; i < GLA_FORM_MATRICES; ++i)
    GLA_TRY(gla_hold(call, matrices[i]));
  return GLA_OK;
}

static gla_status keep(gla_call *call, const gla_pair *pair, gla_cached_kind kind) {
  const kept_form kept = {fingerprint_of(pair->factors[1]), pair->form};
  gla_matrix matrices[GLA_FORM_MATRICES];
  gla_list_form(matrices, &kept.form);
  return gla_keep_record(call, pair->factors[0], kind,
                         (gla_record){&kept, sizeof kept, matrices, GLA_FORM_MATRICES});
}

static int place_among(const gla_pair *pairs, int count, gla_pair pair) {
  int at = 0;
  while (at < count && !(gla_is_same_factor(pairs[at].factors[0], pair.factors[0]) &&
                         gla_is_same_factor(pairs[at].factors[1], pair.factors[1])))
    ++at;
  return at;
}

gla_status gla_find_pair_forms(gla_call *call, gla_pair *const *pairs, int count, bool triangular) {
  const gla_cached_kind kind = triangular ? GLA_CACHED_TRIANGULAR_FORM : GLA_CACHED_DIAGONAL_FORM;
  gla_pair missing[GLA_MOST_MODES];
  int missing_count = 0;
  for (int k = 0; k < count; ++k) {
    gla_pair stored = as_stored(*pairs[k]);
    GLA_TRY(take_ready_form(call, &stored, kind));
    pairs[k]->form = stored.form;
    if (!stored.form.values.storage && place_among(missing, missing_count, stored) == missing_count)
      missing[missing_count++] = stored;
  }
  GLA_TRY(gla_reduce_pairs(call, missing, missing_count, triangular));
  for (int k = 0; k < missing_count; ++k)
    GLA_TRY(keep(call, &missing[k], kind));
  for (int k = 0; k < count; ++k) {
    gla_pair *const pair = pairs[k];
    if (!pair->form.values.storage)
      pair->form = missing[place_among(missing, missing_count, as_stored(*pair))].form;
    pair->form = as_seen(pair->form, pair->factors[0]);
  }
  return GLA_OK;
}
