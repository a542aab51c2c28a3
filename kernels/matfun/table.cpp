// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the matfun family.
#include "matfun/entries.hpp"

namespace gla {

gla_matfun_ops matfun_ops = {
    .combine = matfun::combine,
    .begin_square = matfun::begin_square,
    .sylvester_leaf = matfun::sylvester_leaf,
};

} // namespace gla
