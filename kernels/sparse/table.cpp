// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the sparse family.
#include "sparse/entries.hpp"

namespace gla {

gla_sparse_ops sparse_ops = {
    .locate = sparse::locate,
    .diagonal = sparse::diagonal,
    .mask = sparse::mask,
    .compress = sparse::compress,
    .one_per_row = sparse::one_per_row,
    .merge = sparse::merge,
    .sample = sparse::sample,
    .survey_list = sparse::survey_list,
    .sort_list = sparse::sort_list,
    .assemble = sparse::assemble,
    .list_entries = sparse::list_entries,
    .look_up = sparse::look_up,
    .select = sparse::select,
    .erase = sparse::erase,
    .paste = sparse::paste,
    .extremes = sparse::extremes,
    .multiply_dense = sparse::multiply_dense,
    .multiply_sparse = sparse::multiply_sparse,
    .substitute = sparse::substitute,
    .substitute_transposed = nullptr,
    .order_by_level = sparse::order_by_level,
    .factor = sparse::factor,
    .measure_diagonal = nullptr,
};

} // namespace gla
