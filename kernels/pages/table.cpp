// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the pages family.
#include "pages/entries.hpp"

namespace gla {

gla_pages_ops pages_ops = {
    .number = pages::number,
    .copy = pages::copy_pages,
    .multiply = pages::multiply_pages,
    .norms = pages::norms,
    .is_small = pages::is_small,
    .solve = pages::solve,
    .cholesky = pages::cholesky,
    .mark_failures = pages::mark_failures,
    .large = &pages::large_ops,
};

} // namespace gla
