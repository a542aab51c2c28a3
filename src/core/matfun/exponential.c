// SPDX-License-Identifier: GPL-3.0-or-later
// exp (A) = exp (A / 2^s) ^ (2^s), with a Taylor polynomial inside, so that it takes only products.
//
// Each power is held as D - N, where D has a 1 on the diagonal for as long as the power's entry is
// near 1. Adding that 1 would round away what a small entry of A has contributed, and each
// squaring would double the loss. So a large s costs no accuracy, and A needs no balancing.
#include <complex.h>
#include <math.h>

#include "core/array/parts.h"
#include "core/matfun/matfun.h"
#include "core/solver/parts.h"
#include "gla/matfun.h"

// Within the radius, the terms past the degree are below the rounding of the first.
typedef struct polynomial {
  int degree;
  double radius;
} polynomial;

static polynomial polynomial_for(gla_type type) {
  return gla_is_single(type) ? (polynomial){8, 0.5} : (polynomial){16, 0.75};
}

// Beyond this, the rounding errors in the powers of a matrix far from normal would count.
enum { MOST_SQUARINGS_SAVED = 4 };

// B, B^2, B^3 and B^4 side by side.
static gla_dense power(gla_matrix powers, int k) {
  gla_dense view =
      gla_dense_block(gla_dense_view(powers), 0, (k - 1) * powers.rows, powers.rows, powers.rows);
  view.shape = powers.shape;
  return view;
}

static gla_status combine(gla_call *call, gla_dense sum, gla_matrix terms, gla_weights weights) {
  const gla_dense columns = gla_column_major(gla_dense_view(terms).data, terms.type,
                                             terms.rows * terms.rows, terms.cols / terms.rows);
  return call->backend->matfun->combine(&sum, &columns, &weights);
}

static gla_status multiply(gla_call *call, gla_dense c, gla_dense a, gla_dense b,
                           gla_update update) {
  GLA_TRY(gla_poll());
  return call->backend->dense->multiply(&c, &a, &b, update);
}

static gla_status find_powers(gla_call *call, gla_matrix *powers, gla_matrix a, int halvings) {
  GLA_TRY(gla_new_dense(call, powers, a.type, a.rows, GLA_MOST_TERMS * a.rows));
  powers->shape = a.shape;
  GLA_TRY(combine(call, power(*powers, 1), a, (gla_weights){{ldexp(1, -halvings)}}));
  for (int k = 2; k <= GLA_MOST_TERMS; ++k)
    GLA_TRY(multiply(call, power(*powers, k), power(*powers, k / 2), power(*powers, k - k / 2),
                     GLA_ASSIGN));
  return GLA_OK;
}

// The terms that are left out obey the larger of norm (B^3)^(1/3) and norm (B^4)^(1/4), which can
// lie far below norm (B).
static gla_status count_needless_halvings(gla_call *call, int *needless, gla_matrix powers,
                                          int halvings) {
  *needless = (int)gla_min(halvings, MOST_SQUARINGS_SAVED);
  for (int k = 3; k <= 4 && *needless > 0; ++k) {
    const gla_dense view = power(powers, k);
    double norm = 0;
    GLA_TRY(call->backend->dense->norm1(&view, 1, &norm));
    while (*needless > 0 && ldexp(pow(norm, 1.0 / k), *needless) > polynomial_for(view.type).radius)
      --*needless;
  }
  return GLA_OK;
}

// n[0] = I - exp (2^doublings * B), by Horner's rule in B^4. Products can only be subtracted, so
// the groups of four terms alternate in sign.
static gla_status sum_series(gla_call *call, const gla_matrix n[2], gla_matrix powers,
                             int doublings) {
  const int groups = polynomial_for(powers.type).degree / GLA_MOST_TERMS;
  for (int group = groups - 1; group >= 0; --group) {
    gla_weights weights;
    for (int term = 0; term < GLA_MOST_TERMS; ++term) {
      const int k = GLA_MOST_TERMS * group + term + 1;
      weights.of_term[term] = ldexp(group % 2 == 0 ? -1 : 1, doublings * k) / rint(tgamma(k + 1));
    }
    const gla_dense sum = gla_dense_view(n[group % 2]);
    GLA_TRY(combine(call, sum, powers, weights));
    if (group < groups - 1)
      GLA_TRY(multiply(call, sum, power(powers, GLA_MOST_TERMS), gla_dense_view(n[1 - group % 2]),
                       GLA_SUBTRACT));
  }
  return GLA_OK;
}

// out = (I - n[0]) ^ (2^count)
static gla_status square(gla_call *call, gla_matrix *out, const gla_matrix n[2], int count) {
  const int64_t order = n[0].rows;
  gla_array d[2];
  for (int i = 0; i < 2; ++i)
    GLA_TRY(gla_fill(call, &d[i], n[0].type, (gla_dims){2, {order, 1}}, 1));
  for (int i = 0; i < count; ++i) {
    const gla_dense from = gla_dense_view(n[i % 2]);
    const gla_dense to = gla_dense_view(n[1 - i % 2]);
    GLA_TRY(call->backend->matfun->begin_square(&to, gla_strided_view(d[1 - i % 2]).data, &from,
                                                gla_strided_view(d[i % 2]).data));
    GLA_TRY(multiply(call, to, from, from, GLA_SUBTRACT));
  }
  gla_array difference;
  GLA_TRY(gla_array_map2(call, &difference, GLA_MINUS,
                         gla_as_diagonal(d[count % 2].matrix, order, order),
                         gla_array_of(n[count % 2])));
  *out = difference.matrix;
  out->shape = n[0].shape;
  return GLA_OK;
}

static gla_status scale_and_square(gla_call *call, gla_matrix *out, gla_matrix a, double norm) {
  if (norm > ldexp(1, (gla_is_single(a.type) ? FLT_MAX_EXP : DBL_MAX_EXP) / 3))
    return GLA_FALL_BACK("the matrix is too large to scale without underflow");
  const int halvings = (int)fmax(0, ceil(log2(norm / polynomial_for(a.type).radius)));

  gla_matrix powers;
  int needless = 0;
  GLA_TRY(find_powers(call, &powers, a, halvings));
  GLA_TRY(count_needless_halvings(call, &needless, powers, halvings));
  gla_matrix n[2];
  for (int i = 0; i < 2; ++i) {
    GLA_TRY(gla_new_dense(call, &n[i], a.type, a.rows, a.rows));
    n[i].shape = a.shape;
  }
  GLA_TRY(sum_series(call, n, powers, needless));
  gla_discard(call, powers);
  return square(call, out, n, halvings - needless);
}

static gla_status find_norm(gla_call *call, double *norm, gla_matrix a) {
  const gla_dense view = gla_dense_view(a);
  return call->backend->dense->norm1(&view, 1, norm);
}

static gla_status new_scalar(gla_call *call, gla_array *out, gla_type type, double complex x) {
  gla_matrix scalar;
  GLA_TRY(gla_new_on_host(call, &scalar, GLA_COMPLEX_DOUBLE, 1, 1));
  *(double complex *)gla_values_view(scalar).data = x;
  GLA_TRY_ON(call, call->host, gla_convert(call, &scalar, type));
  *out = gla_array_of(scalar);
  return GLA_OK;
}

// The mean of the diagonal, rounded to A's type.
static gla_status find_mean(gla_call *call, double complex *mean, gla_matrix a) {
  gla_array diagonal;
  GLA_TRY(gla_array_diag(call, &diagonal, gla_array_of(a), 0));
  GLA_TRY(gla_reduce_all(call, &diagonal, GLA_MEAN, diagonal));
  GLA_TRY(gla_to_host(call, &diagonal.matrix));
  *mean = CMPLX(gla_host_part(diagonal.matrix, 0),
                gla_is_complex(a.type) ? gla_host_part(diagonal.matrix, 1) : 0);
  return GLA_OK;
}

// exp (A) = exp (mu) * exp (A - mu * I). The error grows with the norm, so the diagonal's mean is
// taken out where that halves it. Its real part stays if either factor could leave the range.
static gla_status shift_and_scale(gla_call *call, gla_matrix *out, gla_matrix a) {
  const double largest_exponent = -log(gla_realmin(a.type));
  double norm = 0;
  double complex mean = 0;
  GLA_TRY(gla_make_plain(call, &a));
  GLA_TRY(find_norm(call, &norm, a));
  GLA_TRY(find_mean(call, &mean, a));
  const double complex shifts[] = {mean, CMPLX(0, cimag(mean))};
  for (const double complex *mu = shifts; mu < shifts + 2; ++mu) {
    if (cabs(*mu) < norm / 2 || fabs(creal(*mu)) > largest_exponent)
      continue;
    gla_array scalar, shifted;
    gla_matrix multiple;
    double shifted_norm = 0;
    GLA_TRY(new_scalar(call, &scalar, a.type, *mu));
    GLA_TRY(gla_new_identity(call, &multiple, a.type, a.rows));
    GLA_TRY(gla_array_scale(call, &multiple, GLA_MULTIPLY, multiple, scalar.matrix));
    GLA_TRY(gla_array_map2(call, &shifted, GLA_MINUS, gla_array_of(a), gla_array_of(multiple)));
    shifted.matrix.shape = a.shape;
    GLA_TRY(find_norm(call, &shifted_norm, shifted.matrix));
    if (shifted_norm > norm / 2 || (creal(*mu) != 0 && shifted_norm > largest_exponent))
      continue;
    GLA_TRY(scale_and_square(call, out, shifted.matrix, shifted_norm));
    GLA_TRY(new_scalar(call, &scalar, a.type, cexp(*mu)));
    return gla_array_scale(call, out, GLA_MULTIPLY, *out, scalar.matrix);
  }
  return scale_and_square(call, out, a, norm);
}

// Octave gives a diagonal matrix, even for a full one.
static gla_status of_diagonal(gla_call *call, gla_matrix *out, gla_matrix a) {
  gla_array values = gla_array_of(a);
  if (!gla_is_scalar(a))
    GLA_TRY(gla_array_diag(call, &values, values, 0));
  GLA_TRY(gla_array_map1(call, &values, GLA_EXP, values));
  *out = gla_is_scalar(a) ? values.matrix : gla_as_diagonal(values.matrix, a.rows, a.rows).matrix;
  return GLA_OK;
}

// Octave has a rule for -Inf. On NaN or +Inf its balancing fails, and some versions crash.
static gla_status of_non_finite(gla_call *call, gla_matrix *out, gla_matrix a) {
  double sum = NAN;
  if (!gla_is_complex(a.type))
    GLA_TRY(gla_reduce_to_number(call, &sum, GLA_SUM, gla_array_of(a)));
  if (sum == -INFINITY)
    return GLA_FALL_BACK("the matrix holds -Inf");
  gla_array unknown;
  GLA_TRY(gla_fill(call, &unknown, gla_real_type(a.type), gla_array_of(a).dims, NAN));
  *out = unknown.matrix;
  return GLA_OK;
}

gla_status gla_exponential(gla_call *call, gla_matrix *out, gla_matrix a) {
  if (!call->backend->matfun || a.rows != a.cols || gla_is_empty(a) || a.type == GLA_LOGICAL)
    return GLA_FALL_BACK("the matrix is empty, logical or not square, or there is no GPU");
  GLA_TRY(gla_narrow(call, &a));
  if (a.kind == GLA_KIND_DIAGONAL)
    return of_diagonal(call, out, a);
  if (!gla_is_sparse(a))
    GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_find_shape(call, &a));
  if (a.shape == GLA_DIAGONAL)
    return gla_is_sparse(a)
               ? GLA_FALL_BACK("a sparse diagonal matrix has a sparse exponential; use full (A)")
               : of_diagonal(call, out, a);
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, &a));
  GLA_TRY(gla_make_dense(call, &a));
  return (findings & GLA_NOT_FINITE ? of_non_finite : shift_and_scale)(call, out, a);
}
