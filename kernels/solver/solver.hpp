// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the solver family, through which large pages are factored too.
#pragma once

#include "gla/solver.h"

namespace gla {

extern gla_solver_ops solver_ops;

} // namespace gla
