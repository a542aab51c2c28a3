// SPDX-License-Identifier: GPL-3.0-or-later
typedef float element;
typedef float real;
#include "cpu/pages/loops.h"

const gla_page_loops gla_single_loops = {
    .multiply = multiply, .solve = solve, .cholesky = cholesky};
