// SPDX-License-Identifier: GPL-3.0-or-later
// The leaf of the triangular solve.
#include "dense/entries.hpp"

#include "dense/matrix_cores.hpp"
#include "dense/solve_kernels.hpp"

namespace gla {
namespace {

template <typename Micro, typename T>
using SolveTile = std::conditional_t<is_complex<T>, Tile<Micro, T, 32, 32, 32, 1, 1, 3>,
                                     Tile<Micro, T, 32, 64, 64, 1, 1, 2>>;

gla_dense with_rows_reversed(gla_dense a) {
  a.data = gla_dense_block(a, a.rows - 1, 0, 1, 1).data;
  a.row_stride = -a.row_stride;
  return a;
}

} // namespace

// The largest triangle to solve in one launch. With few right-hand sides, the products that a
// recursion would make cannot fill the card.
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
  return with_float_type(t->type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>(
        [&](auto micro) { return launch_solve<SolveTile<decltype(micro), T>>(l, unknowns); });
  });
}

} // namespace gla
