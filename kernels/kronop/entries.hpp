// SPDX-License-Identifier: GPL-3.0-or-later
// The entry of gla_kronop_ops that is not defined beside the table, in sparse.hip.
#pragma once

#include "gla/kronop.h"

namespace gla::kronop {

gla_status run_pass(const gla_pass *pass);

} // namespace gla::kronop
