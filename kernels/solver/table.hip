// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/solver.h"

namespace gla {

gla_solver_ops solver_ops = {};

} // namespace gla
