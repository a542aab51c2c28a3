// SPDX-License-Identifier: GPL-3.0-or-later
typedef double _Complex element;
typedef double real;
#include "cpu/pages/loops.h"

const gla_page_loops gla_complex_double_loops = {
    .multiply = multiply, .solve = solve, .cholesky = cholesky};
