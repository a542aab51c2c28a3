// SPDX-License-Identifier: GPL-3.0-or-later
// The launchers that sparse.hip gathers into the family's table.
#pragma once

#include "gla/kronop.h"

namespace gla::kronop {

gla_status run_pass(const gla_pass *pass);

} // namespace gla::kronop
