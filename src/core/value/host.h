// SPDX-License-Identifier: GPL-3.0-or-later
// Bringing a matrix to the host, in the form in which Octave stores it.
#ifndef GLA_CORE_VALUE_HOST_H
#define GLA_CORE_VALUE_HOST_H

#include "core/value/matrix.h"

// Unconjugated, column-major or CSC, with 64-bit indices. A permutation keeps its orientation.
gla_status gla_to_host(gla_call *call, gla_matrix *a);
// The stored real (0) or imaginary (1) part of the first value of a matrix in the host's memory.
double gla_host_part(gla_matrix a, int part);
// The value of a dense 1x1 matrix. GLA_UNSUPPORTED if it is complex.
gla_status gla_read_number(gla_call *call, double *number, gla_matrix a);

#endif
