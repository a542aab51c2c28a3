// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind kron_ops share.
#pragma once

#include "gla/kron.h"

namespace gla::kron {

gla_status dense(const gla_dense *to, const gla_kron_operand *a, const gla_kron_operand *b);

} // namespace gla::kron
