// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the direct family.
#include "direct/entries.hpp"

namespace gla {

gla_direct_ops direct_ops = {
    .inspect = direct::inspect,
    .compare_patterns = direct::compare_patterns,
    .scale_rows = direct::scale_rows,
    .residual = direct::residual,
    .factor_fronts = direct::factor_fronts,
    .sweep = direct::sweep,
    .write_factor = direct::write_factor,
    .factor_band = direct::factor_band,
    .solve_band = direct::solve_band,
};

} // namespace gla
