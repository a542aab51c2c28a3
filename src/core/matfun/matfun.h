// SPDX-License-Identifier: GPL-3.0-or-later
// The matrix exponential and Sylvester's equation.
//
// The two functions decline empty matrices and sizes that do not fit.
#ifndef GLA_CORE_MATFUN_H
#define GLA_CORE_MATFUN_H

#include "core/value/value.h"

// expm (a) (exponential.c)

gla_status gla_exponential(gla_call *call, gla_matrix *out, gla_matrix a);

// A * X + X * B = C (sylvester.c)

// U * T * U' with a unitary U, which has no storage if it is the identity.
typedef struct gla_schur_form {
  gla_matrix u, t;
  bool is_missing; // then t is the matrix itself, and the caller must supply U and a triangle T
  bool is_graded;  // and Hermitian, with small eigenvalues accurate enough to refine a solution by
} gla_schur_form;

typedef struct gla_sylvester_equation {
  gla_schur_form a, b;
  gla_matrix coefficients[2], c;
  bool is_real;
  struct {
    bool holds, transposed, conjugate;
  } b_is_a; // then b is not used
} gla_sylvester_equation;

// Finds the forms that the device can: those of triangular and of Hermitian matrices. Declines
// coefficients with Inf or NaN.
gla_status gla_prepare_sylvester(gla_call *call, gla_sylvester_equation *equation, gla_matrix a,
                                 gla_matrix b, gla_matrix c);
gla_status gla_solve_sylvester(gla_call *call, gla_matrix *x,
                               const gla_sylvester_equation *equation);
// Overwrites Y with the X of S * X + X * T = Y, for triangles or diagonals of its type, on a GPU.
// `least` replaces each S(i, i) + T(j, j) that is smaller.
gla_status gla_triangular_sylvester(gla_call *call, gla_dense s, gla_dense t, gla_dense y,
                                    double least);

#endif
