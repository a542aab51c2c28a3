// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the triangular solve.
#include "dense/entries.hpp"

#include "dense/solve_kernels.hpp"

namespace gla {
namespace {

template <typename T>
using SolveTile =
    std::conditional_t<is_complex<T>, Tile<T, 2, 2, 1, 1, 32, 3>, Tile<T, 2, 4, 1, 1, 64, 2>>;

gla_dense with_rows_reversed(gla_dense a) {
  a.data = gla_dense_block(a, a.rows - 1, 0, 1, 1).data;
  a.row_stride = -a.row_stride;
  return a;
}

} // namespace

// With few columns the products of a recursion cannot fill the card, and one chain does better.
int64_t leaf_order(int64_t right_hand_sides) {
  if (right_hand_sides <= 256)
    return 16384;
  return right_hand_sides <= 2048 ? 2048 : 512;
}

gla_status solve_leaf(const gla_dense *t, const gla_dense *x) {
  gla_dense l = *t;
  gla_dense unknowns = *x;
  if (t->shape == GLA_UPPER) { // read backwards, an upper triangle is a lower one
    l = gla_dense_transposed(with_rows_reversed(gla_dense_transposed(with_rows_reversed(l))));
    l.shape = GLA_LOWER;
    unknowns = with_rows_reversed(unknowns);
  }
  return with_float_type(
      t->type, [&](auto zero) { return launch_solve<SolveTile<decltype(zero)>>(l, unknowns); });
}

} // namespace gla
