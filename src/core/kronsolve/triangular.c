// SPDX-License-Identifier: GPL-3.0-or-later
// Substitution with a sum of Kronecker products of triangles and diagonals.
//
// In its slowest mode the sum is S (x) P + T (x) Q, a block triangle. One half of the unknowns is
// solved and taken from the other, down to one slice, whose matrix S(i, i) * P + T(i, i) * Q is
// such a sum with one mode fewer. The last modes are a leaf, which is solved at once.

#include "core/array/parts.h"
#include "core/kron/kron.h"
#include "core/kronsolve/reduced_sum.h"
#include "core/matfun/matfun.h"
#include "core/solver/parts.h"
#include "gla/kronop.h"
#include "gla/matfun.h"

typedef enum leaf_kind {
  DIAGONAL_LEAF,
  FORMED_LEAF,    // one triangle
  SYLVESTER_LEAF, // a Kronecker sum of two
} leaf_kind;

// The modes are taken in a circle from `slowest` on, and the leaf begins at the place `leaf`.
typedef struct layout {
  int slowest, leaf;
  leaf_kind kind;
  int64_t steps; // one after another
} layout;

typedef struct substitution {
  gla_call *call;
  int modes, terms;
  layout layout;
  gla_matrix options[2 * GLA_MOST_MODES];       // two for each mode
  const double complex *values[GLA_MOST_MODES]; // their two diagonals on the host, or null for ones
  int64_t inner[GLA_MOST_MODES + 1];            // the order of the modes from each on
  gla_chosen_term *weights;                     // a list for each mode, one for the leaf, one spare
  gla_matrix *formed;                           // each term's part of the leaf
  gla_dense x, diagonal;                        // columns
} substitution;

static gla_matrix option(const substitution *s, int mode, int choice) {
  return s->options[2 * mode + choice];
}

static gla_shape shape_of_mode(const gla_reduced_sum *sum, int k) {
  const gla_matrix t = sum->pairs[k].form.triangles[0];
  return gla_is_identity(t) ? GLA_DIAGONAL : t.shape;
}

static int64_t order_of_mode(const gla_reduced_sum *sum, int k) {
  return sum->pairs[k].factors[0].rows;
}

static bool is_kronecker_sum(const gla_reduced_sum *sum, int slow, int fast) {
  bool holds = slow != fast && gla_is_paired(sum, slow) && gla_is_paired(sum, fast) &&
               gla_is_identity(sum->pairs[slow].factors[1]) &&
               gla_is_identity(sum->pairs[fast].factors[1]);
  for (int t = 0; t < sum->terms; ++t)
    holds &= gla_choice(sum->given[t], slow) + gla_choice(sum->given[t], fast) > 0;
  return holds;
}

// The leaf takes as many modes as are diagonal, or form a small triangle.
static layout layout_from(const gla_call *call, const gla_reduced_sum *sum, int slowest,
                          int64_t total) {
  const int modes = sum->modes;
  layout plan = {slowest, modes, DIAGONAL_LEAF, total};
  unsigned shape = GLA_DIAGONAL;
  for (int place = modes - 1; place >= 0; --place) {
    const int k = (slowest + place) % modes;
    const int64_t outer = plan.steps / order_of_mode(sum, k);
    shape &= shape_of_mode(sum, k);
    if (shape == GLA_FULL ||
        (shape != GLA_DIAGONAL && place < modes - 1 && total / outer > GLA_SMALL_ORDER))
      break;
    plan = (layout){slowest, place, shape == GLA_DIAGONAL ? DIAGONAL_LEAF : FORMED_LEAF, outer};
  }
  const int fast = (slowest + modes - 1) % modes;
  const int slow = (fast + modes - 1) % modes;
  if (!call->backend->matfun || !is_kronecker_sum(sum, slow, fast))
    return plan;
  int64_t steps = total;
  for (int side = 0; side < 2; ++side) {
    const int64_t order = order_of_mode(sum, side == 0 ? slow : fast);
    steps = steps / order * ((order - 1) / GLA_SYLVESTER_LEAF_ORDER + 1);
  }
  return steps < plan.steps ? (layout){slowest, modes - 2, SYLVESTER_LEAF, steps} : plan;
}

static gla_status take_mode(substitution *s, int place, const gla_pair *pair, bool transposed) {
  gla_call *const call = s->call;
  const int64_t n = pair->factors[0].rows;
  gla_matrix values = pair->form.values;
  for (int i = 0; i < 2; ++i) {
    gla_matrix *const taken = &s->options[2 * place + i];
    *taken = gla_identity_factor(n);
    if (!values.storage || gla_is_identity(pair->factors[i]))
      continue;
    if (gla_is_identity(pair->form.triangles[i])) {
      GLA_TRY(gla_new_diagonal(call, taken, s->x.type, n, n));
      GLA_TRY(gla_copy(call, gla_values_view(*taken),
                       gla_dense_block(gla_dense_view(values), 0, i, n, 1)));
    } else {
      *taken = gla_transposed_if(transposed, pair->form.triangles[i]);
      GLA_TRY(gla_convert(call, taken, s->x.type));
      GLA_TRY(gla_make_plain(call, taken));
    }
  }
  if (!values.storage)
    return GLA_OK;
  GLA_TRY(gla_convert(call, &values, GLA_COMPLEX_DOUBLE));
  GLA_TRY(gla_to_host(call, &values));
  s->values[place] = gla_values_view(values).data;
  return GLA_OK;
}

// The modes from `first` to `last` of a term, as a full matrix.
static gla_status form_part(const substitution *s, gla_matrix *out, gla_chosen_term term, int first,
                            int last) {
  for (int k = first; k <= last; ++k) {
    gla_matrix parts[] = {*out, option(s, k, gla_choice(term, k))};
    GLA_TRY(gla_multiple_of(s->call, &parts[1], 1, parts[1], s->x.type));
    GLA_TRY(gla_make_dense(s->call, &parts[1]));
    *out = parts[1];
    if (k > first)
      GLA_TRY(gla_kron(s->call, out, parts, 2));
  }
  return gla_make_plain(s->call, out);
}

// In Sylvester's equation, whether the term multiplies from the right.
static bool is_on_slow_side(const substitution *s, gla_chosen_term term) {
  return s->layout.kind == SYLVESTER_LEAF && gla_choice(term, s->layout.leaf) == 0;
}

static gla_status form_leaf_parts(const substitution *s) {
  const int leaf = s->layout.leaf;
  for (int t = 0; t < s->terms; ++t) {
    const gla_chosen_term term = s->weights[t];
    int twin = 0;
    while (s->weights[twin].choices >> leaf != term.choices >> leaf)
      ++twin;
    const int side = is_on_slow_side(s, term) ? leaf : leaf + 1;
    if (twin < t)
      s->formed[t] = s->formed[twin];
    else if (s->layout.kind == FORMED_LEAF)
      GLA_TRY(form_part(s, &s->formed[t], term, leaf, s->modes - 1));
    else
      GLA_TRY(form_part(s, &s->formed[t], term, side, side));
  }
  return GLA_OK;
}

// The weighted sum of the parts on one side, which is a triangle.
static gla_status add_leaf_parts(const substitution *s, gla_dense *triangle, int64_t order,
                                 bool slow_side) {
  const gla_chosen_term *const terms = s->weights + (int64_t)s->layout.leaf * s->terms;
  gla_matrix sum;
  GLA_TRY(gla_new_dense(s->call, &sum, s->x.type, order, order));
  unsigned shape = GLA_DIAGONAL;
  bool has_begun = false;
  for (int t = 0; t < s->terms; ++t) {
    double complex weight = 0;
    bool is_first = is_on_slow_side(s, terms[t]) == slow_side;
    for (int other = 0; other < s->terms; ++other) {
      const bool is_twin = s->formed[other].storage == s->formed[t].storage;
      weight += is_twin ? terms[other].weight : 0;
      is_first &= !is_twin || other >= t;
    }
    if (!is_first)
      continue;
    GLA_TRY(gla_add_multiple(s->call, gla_values_view(sum), has_begun, creal(weight), cimag(weight),
                             gla_values_view(s->formed[t])));
    has_begun = true;
  }
  for (int k = s->layout.leaf; k < s->modes; ++k)
    if (s->layout.kind == FORMED_LEAF || slow_side == (k == s->layout.leaf))
      shape &= option(s, k, 0).kind == GLA_KIND_DENSE ? option(s, k, 0).shape : GLA_DIAGONAL;
  *triangle = gla_dense_view(sum);
  triangle->shape = shape == GLA_DIAGONAL ? GLA_UPPER : (gla_shape)shape;
  return GLA_OK;
}

// `count` slices of the modes from `mode` on, as columns.
static gla_dense slices_at(const substitution *s, gla_dense column, int64_t offset, int mode,
                           int64_t count) {
  return gla_column_major(gla_dense_block(column, offset, 0, 1, 1).data, column.type,
                          s->inner[mode], count);
}

static gla_status solve_leaf(const substitution *s, int64_t offset) {
  gla_call *const call = s->call;
  const int leaf = s->layout.leaf;
  const gla_dense x = slices_at(s, s->x, offset, leaf, 1);
  gla_dense fast, slow;
  if (s->layout.kind == DIAGONAL_LEAF) {
    gla_matrix y, d;
    GLA_TRY(gla_copy_of(call, &y, x));
    GLA_TRY(gla_copy_of(call, &d, slices_at(s, s->diagonal, offset, leaf, 1)));
    GLA_TRY(gla_divide_by_factor(call, &y, gla_on_diagonal(d, d.rows, d.rows)));
    return gla_copy(call, x, gla_dense_view(y));
  }
  if (s->layout.kind == FORMED_LEAF) {
    GLA_TRY(add_leaf_parts(s, &fast, x.rows, false));
    return gla_solve_in_place(call->backend->dense, fast, x);
  }
  const gla_dense y = slices_at(s, s->x, offset, leaf + 1, option(s, leaf, 0).rows);
  GLA_TRY(add_leaf_parts(s, &fast, y.rows, false));
  GLA_TRY(add_leaf_parts(s, &slow, y.cols, true));
  return gla_triangular_sylvester(call, fast, gla_dense_transposed(slow), y, gla_realmin(y.type));
}

typedef struct run {
  int64_t first, count;
} run;

// Takes the solved slices of a mode from the open ones, through one of its two triangles.
static gla_status eliminate(const substitution *s, int mode, int choice, int64_t offset, run open,
                            run solved) {
  const gla_chosen_term *const terms = s->weights + (int64_t)mode * s->terms;
  gla_chosen_term *const chosen = s->weights + (int64_t)(s->modes + 1) * s->terms;
  int count = 0;
  for (int t = 0; t < s->terms; ++t)
    if (gla_choice(terms[t], mode) == choice)
      chosen[count++] = terms[t];
  const int64_t inner = s->inner[mode + 1];
  gla_matrix known;
  GLA_TRY(gla_copy_of(s->call, &known,
                      slices_at(s, s->x, offset + solved.first * inner, mode + 1, solved.count)));
  const gla_chosen_sum rest = {s->options, mode + 1, s->modes, chosen, count};
  GLA_TRY(gla_apply_chosen(s->call, &known, rest, known));
  const gla_dense views[] = {
      slices_at(s, s->x, offset + open.first * inner, mode + 1, open.count), gla_dense_view(known),
      gla_dense_transposed(gla_dense_block(gla_dense_view(option(s, mode, choice)), open.first,
                                           solved.first, open.count, solved.count))};
  return s->call->backend->dense->multiply(&views[0], &views[1], &views[2], GLA_SUBTRACT);
}

// Solves those slices of a mode, within the block of x that begins at `offset`.
static gla_status solve_slices(const substitution *s, int mode, int64_t offset, run slices) {
  GLA_TRY(gla_poll());
  const struct gla_held *mark = s->call->held;
  if (mode == s->layout.leaf) {
    GLA_TRY(solve_leaf(s, offset));
    gla_discard_since(s->call, mark);
    return GLA_OK;
  }
  const int64_t n = option(s, mode, 0).rows;
  if (slices.count == 1) {
    gla_chosen_term *const terms = s->weights + (int64_t)mode * s->terms;
    for (int t = 0; t < s->terms; ++t) {
      terms[s->terms + t] = terms[t];
      if (s->values[mode])
        terms[s->terms + t].weight *=
            s->values[mode][gla_choice(terms[t], mode) * n + slices.first];
    }
    return solve_slices(s, mode + 1, offset + slices.first * s->inner[mode + 1],
                        (run){0, option(s, mode + 1, 0).rows});
  }
  const run top = {slices.first, slices.count / 2};
  const run bottom = {top.first + top.count, slices.count - top.count};
  const bool upper = option(s, mode, 0).shape == GLA_UPPER;
  GLA_TRY(solve_slices(s, mode, offset, upper ? bottom : top));
  for (int choice = 0; choice < 2; ++choice)
    if (option(s, mode, choice).kind == GLA_KIND_DENSE)
      GLA_TRY(eliminate(s, mode, choice, offset, upper ? top : bottom, upper ? bottom : top));
  gla_discard_since(s->call, mark);
  return solve_slices(s, mode, offset, upper ? top : bottom);
}

static gla_status prepare(substitution *s, const gla_reduced_sum *sum, bool transposed) {
  void *weights = NULL, *formed = NULL;
  GLA_TRY(gla_new_host_scratch(s->call, &weights, (int64_t)(s->modes + 2) * s->terms,
                               sizeof(gla_chosen_term)));
  GLA_TRY(gla_new_host_scratch(s->call, &formed, s->terms, sizeof(gla_matrix)));
  s->weights = weights;
  s->formed = formed;
  s->inner[s->modes] = 1;
  for (int place = s->modes - 1; place >= 0; --place) {
    const int k = (s->layout.slowest + place) % s->modes;
    s->inner[place] = s->inner[place + 1] * order_of_mode(sum, k);
    GLA_TRY(take_mode(s, place, &sum->pairs[k], transposed));
    for (int t = 0; t < s->terms; ++t) {
      s->weights[t].choices |= (uint64_t)gla_choice(sum->reduced[t], k) << place;
      s->weights[t].weight = sum->reduced[t].weight;
    }
  }
  return s->layout.kind == DIAGONAL_LEAF ? GLA_OK : form_leaf_parts(s);
}

gla_status gla_substitute_reduced(gla_call *call, gla_matrix *x, const gla_reduced_sum *sum,
                                  gla_matrix diagonal, bool transposed) {
  const int64_t total = x->rows;
  substitution s = {call, sum->modes, sum->terms, .layout = layout_from(call, sum, 0, total)};
  gla_type type = gla_common_type(x->type, diagonal.type);
  int64_t moved = total; // the order of the modes that go to the front
  for (int64_t k = 0, rest = total; k < sum->modes; rest /= order_of_mode(sum, (int)k++)) {
    const layout other = layout_from(call, sum, (int)k, total);
    if (other.steps < s.layout.steps) {
      s.layout = other;
      moved = rest;
    }
    for (int i = 0; i < 2; ++i)
      type = gla_float_type(gla_is_single(type),
                            gla_is_complex(type) ||
                                gla_is_complex(sum->pairs[k].form.triangles[i].type));
  }
  s.x.type = type;
  GLA_TRY(prepare(&s, sum, transposed));
  GLA_TRY(gla_rotate_modes(call, &diagonal, moved));
  s.diagonal = gla_values_view(diagonal);

  const gla_dense given = gla_dense_view(*x);
  GLA_TRY(gla_new_dense(call, x, type, total, given.cols));
  for (int64_t j = 0; j < given.cols; ++j) {
    const struct gla_held *mark = call->held;
    const gla_dense column = gla_dense_block(gla_dense_view(*x), 0, j, total, 1);
    const gla_dense as_given = gla_column_major(column.data, type, moved, total / moved);
    gla_matrix work;
    GLA_TRY(gla_copy(call, column, gla_dense_block(given, 0, j, total, 1)));
    GLA_TRY(gla_copy_of(call, &work, gla_dense_transposed(as_given)));
    s.x = gla_values_view(work);
    GLA_TRY(solve_slices(&s, 0, 0, (run){0, s.options->rows}));
    GLA_TRY(gla_copy(call, as_given, gla_dense_transposed(gla_dense_view(work))));
    gla_discard_since(call, mark);
  }
  return GLA_OK;
}
