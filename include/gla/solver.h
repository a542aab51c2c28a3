// SPDX-License-Identifier: GPL-3.0-or-later
// Decompositions of dense matrices.
#ifndef GLA_SOLVER_H
#define GLA_SOLVER_H

#include "gla/backend.h"

typedef struct gla_solver_ops {
  gla_status (*open)(void);
} gla_solver_ops;

#endif
