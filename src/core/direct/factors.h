// SPDX-License-Identifier: GPL-3.0-or-later
// The factors of a sparse matrix, by whichever method suits it, and one solve with them.
#ifndef GLA_CORE_DIRECT_FACTORS_H
#define GLA_CORE_DIRECT_FACTORS_H

#include "core/direct/analysis.h"

typedef enum gla_direct_method {
  GLA_NO_METHOD, // pivoting within the fronts is hopeless
  GLA_BY_BAND,
  GLA_BY_CHOLESKY,
  GLA_BY_LU,
  GLA_BY_OCTAVES_LU,
} gla_direct_method;

typedef enum gla_factor_part {
  GLA_VALUES,
  GLA_PIVOT_ROWS,
  GLA_ROW_SCALES,
  GLA_PIVOTS,
  GLA_L, // these four are Octave's: P * scales * A * Q = L * U
  GLA_U,
  GLA_P,
  GLA_Q,
  GLA_FACTOR_PARTS,
} gla_factor_part;

// Of the matrix as it is stored, without its conjugate flag.
typedef struct gla_sparse_factors {
  gla_direct_method method;
  gla_type type;
  bool has_zero_pivot;  // or one that LU has replaced, or Cholesky has found negative
  bool may_be_singular; // rounding could have made a pivot from 0
  bool is_badly_scaled; // Octave judges by the ratio of its pivots, and might warn
  bool must_refine;
  gla_analysis analysis;
  gla_fronts fronts;
  gla_band_factors band;
  gla_matrix parts[GLA_FACTOR_PARTS];
} gla_sparse_factors;

// Making them (factorize.c)

// Declines what the direct methods never take, and moves `a` to the device.
gla_status gla_require_direct(gla_call *call, gla_matrix *a);
// Compresses `a` by rows, as a floating-point matrix, and inspects it.
gla_status gla_prepare_rows(gla_call *call, gla_structure *structure, gla_matrix *a);
// The next three take a matrix from gla_prepare_rows. By LU if `part` is GLA_FULL, and otherwise by
// Cholesky from that triangle.
gla_status gla_factor_by_fronts(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                                const gla_structure *structure, gla_shape part,
                                gla_ordering ordering);
gla_status gla_factor_band(gla_call *call, gla_sparse_factors *f, gla_matrix a,
                           const gla_structure *structure);
// By Octave's lu, which counts as a fallback.
gla_status gla_factor_on_host(gla_call *call, gla_sparse_factors *f, gla_matrix a);

// Using them (apply.c), with a plain b of their type

// x = a \ b
gla_status gla_apply_sparse_factors(gla_call *call, gla_matrix *x, const gla_sparse_factors *f,
                                    gla_matrix b);
// Takes at most that many steps of refinement, and gives the backward error in units of eps.
gla_status gla_solve_and_refine(gla_call *call, gla_matrix *x, double *backward_error,
                                const gla_sparse_factors *f, gla_matrix a, gla_matrix b,
                                int most_steps);
// What a solve shows, with the rows scaled and a right-hand side of no structure.
typedef struct gla_probe_result {
  double backward_error, condition;
} gla_probe_result;

gla_status gla_probe_factors(gla_call *call, gla_probe_result *result, const gla_sparse_factors *f,
                             gla_matrix a, int most_steps);

enum { GLA_MOST_REFINEMENTS = 12, GLA_ACCEPTED_ERROR = 48 };

// Choosing and keeping them (choice.c)

// Those that are kept with `a`, or new ones. `rows` receives the matrix that they belong to.
gla_status gla_find_sparse_factors(gla_call *call, gla_sparse_factors *f, gla_matrix *rows,
                                   gla_matrix *a, bool needs_pivots);
gla_status gla_keep_sparse_factors(gla_call *call, const gla_sparse_factors *f, gla_matrix owner,
                                   gla_cached_kind kind);

#endif
