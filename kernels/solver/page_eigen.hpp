// SPDX-License-Identifier: GPL-3.0-or-later
// Several eigenproblems at once, since one of modest order leaves most of the card idle.
#pragma once

#include "solver/library.hpp"

namespace gla::solver {

#if defined(GLA_HAVE_PAGE_EIGEN)
gla_status page_eigen(const gla_dense *a, void *values);
#endif

} // namespace gla::solver
