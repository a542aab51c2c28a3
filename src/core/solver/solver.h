// SPDX-License-Identifier: GPL-3.0-or-later
// Decompositions of dense matrices.
#ifndef GLA_CORE_SOLVER_H
#define GLA_CORE_SOLVER_H

#include "core/value/value.h"
#include "gla/solver.h"

#endif
