// SPDX-License-Identifier: GPL-3.0-or-later
// Bringing a matrix to the host, in the form in which Octave stores it.
#ifndef GLA_CORE_VALUE_HOST_H
#define GLA_CORE_VALUE_HOST_H

#include "core/value/matrix.h"

// Unconjugated, column-major or CSC, with 64-bit indices. A permutation keeps its orientation.
gla_status gla_to_host(gla_call *call, gla_matrix *a);
// An uninitialised dense matrix that the core itself can write.
gla_status gla_new_on_host(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                           int64_t cols);
// The stored real (0) or imaginary (1) part of the first value of a matrix in the host's memory.
// A 64-bit integer has the two parts of its holder.
double gla_host_part(gla_matrix a, int part);
// A real scalar in the host's memory.
gla_status gla_new_number(gla_call *call, gla_matrix *out, gla_type type, double number);
// The value of a dense 1x1 matrix. Declines a complex one.
gla_status gla_read_number(gla_call *call, double *number, gla_matrix a);
// Octave's function `name`, as a fallback. Its outputs are moved to the call's back end.
gla_status gla_ask_octave(gla_call *call, const char *name, gla_matrix *outputs, int output_count,
                          const gla_matrix *inputs, int input_count);

#endif
