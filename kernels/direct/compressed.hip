// SPDX-License-Identifier: GPL-3.0-or-later
// Moving entries between compressed rows and the fronts.
#include "direct/entries.hpp"
#include "direct/strip.hpp"

namespace gla::direct {
namespace {

template <typename T>
GLA_DEVICE T &entry_of(const gla_fronts &f, gla_front front, int side, int row, int col) {
  const Strip<T> strip(f, front, gla_strip_of_row(front, row), side);
  return strip.at(row - strip.top, col);
}

// An entry belongs to the front that has the earlier of its row and column as a pivot.
template <typename T>
__global__ void fill_fronts_kernel(const gla_fronts f, const Csr<T, int32_t> a, gla_shape part) {
  const gla_tree &tree = f.tree;
  for (int64_t k = thread_in_grid(); k < a.nnz; k += threads_in_grid()) {
    const int i = a.row_of(k), j = a.indices[k];
    if (!in_shape(part, i, j))
      continue;
    const bool is_above = tree.places[i] < tree.places[j];
    const int earlier = tree.places[is_above ? i : j], later = tree.places[is_above ? j : i];
    const gla_front front = tree.fronts[tree.fronts_of[earlier]];
    int row = later - front.first_pivot;
    if (row >= front.pivots)
      row = front.pivots + find_row(tree.others + front.first_other, later, front.others);
    entry_of<T>(f, front, is_lu(f) && is_above ? upper_side : lower_side, row,
                earlier - front.first_pivot) =
        is_lu(f) ? scaled(a.value(k), f.row_scales[i]) : conjugate_if(is_above, a.value(k));
  }
}

// A group takes each column of L.
template <typename T>
__global__ void write_factor_kernel(Indices<int64_t> offsets, Indices<int64_t> indices, T *values,
                                    const gla_fronts f) {
  for (int64_t place = thread_in_grid() / group_size; place < f.tree.order;
       place += threads_in_grid() / group_size) {
    const gla_front front = f.tree.fronts[f.tree.fronts_of[place]];
    const int col = static_cast<int>(place) - front.first_pivot, rows = front.pivots + front.others;
    const int64_t start = front.first_entry + int64_t{col} * rows - int64_t{col} * (col + 1) / 2;
    for (int row = col + my_lane(); row < rows; row += group_size) {
      indices.set(start + row, place_of_row(f.tree, front, row));
      values[start + row] = entry_of<T>(f, front, lower_side, row, col);
    }
    if (my_lane() == 0)
      offsets.set(place + 1, start + rows);
    if (my_lane() == 0 && place == 0)
      offsets.set(0, 0);
  }
}

} // namespace

gla_status fill_fronts(const gla_fronts &f, const gla_csr &a, gla_shape part) {
  GLA_TRY(memory_ops.clear(f.values, (1 + is_lu(f)) * f.tree.value_count * gla_type_size(f.type)));
  return with_double_type(f.type, [&](auto zero) {
    return launch(fill_fronts_kernel<decltype(zero)>, item_grid(a.nnz), f, a, part);
  });
}

gla_status write_factor(const gla_csr *out, const gla_fronts *f) {
  return with_double_type(f->type, [&](auto zero) {
    return launch(write_factor_kernel<decltype(zero)>, item_grid(out->rows * group_size),
                  Indices<int64_t>(out->offsets, out->index_type),
                  Indices<int64_t>(out->indices, out->index_type), out->values, *f);
  });
}

} // namespace gla::direct
