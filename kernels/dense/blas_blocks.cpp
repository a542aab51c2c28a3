// SPDX-License-Identifier: GPL-3.0-or-later
// A product of triangles, or into one, as products of full blocks:
//
//   C(i, j) = A(i, 0) * B(0, j) + A(i, 1) * B(1, j)
//
// Each dimension that a triangle lies along is cut at the same index. So a block is full, or zero,
// or a smaller triangle, which is cut again. Full blocks are halved until each is a short launch.
#include "dense/blas.hpp"

#include <algorithm>

#include "common/shape.hpp"
#include "dense/entries.hpp"
#include "dense/own_product.hpp"
#include "runtime/memory.hpp"
#include "runtime/rounding.hpp"
#include "runtime/tuning.hpp"

namespace gla::blas {
namespace {

int64_t largest_uncut_order() {
  const auto &limits = tuning().blas;
  return int64_t{GLA_TILE_ORDER} *
         std::clamp(multiprocessor_count() / limits.multiprocessors_per_uncut_tile,
                    limits.least_uncut_tiles, limits.most_uncut_tiles);
}

int64_t triangle_order(const gla_dense &a) {
  return a.shape == GLA_FULL ? 0 : std::max(a.rows, a.cols);
}

int64_t largest_triangle(const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  return std::max({triangle_order(c), triangle_order(a), triangle_order(b)});
}

// A dimension in two parts, of which the second may be empty.
struct Cut {
  Cut(int64_t length, bool is_cut, int64_t at)
      : Cut(length, is_cut ? std::min(length, at) : length) {}
  Cut(int64_t length, int64_t at) : first{0, at}, count{at, length - at} {}

  int64_t first[2], count[2];
};

gla_dense block(const gla_dense &a, const Cut &rows, int i, const Cut &cols, int j) {
  return gla_dense_block(a, rows.first[i], cols.first[j], rows.count[i], cols.count[j]);
}

// Sets C to zero, by a product with k = 0.
gla_status clear(const gla_dense &c) {
  const gla_dense a = gla_column_major(c.data, c.type, c.rows, 0);
  const gla_dense b = gla_column_major(c.data, c.type, 0, c.cols);
  return own_multiply(&c, &a, &b, GLA_ASSIGN);
}

// Replaces a triangle by a copy with its zeros and ones written out.
gla_status make_full(gla_dense &a, Scratch<char> &workspace) {
  if (a.shape == GLA_FULL)
    return GLA_OK;
  const gla_dense triangle = a;
  GLA_TRY(workspace.allocate(a.rows * a.cols * gla_type_size(a.type)));
  a = gla_column_major(workspace.get(), a.type, a.rows, a.cols);
  return copy(&a, &triangle);
}

// The library would write all of C, so a triangle of C is left to our kernels.
gla_status multiply_uncut(const gla_dense &c, gla_dense a, gla_dense b, Update update) {
  if (c.shape != GLA_FULL)
    return own_multiply(&c, &a, &b, update == Update::assign ? GLA_ASSIGN : GLA_SUBTRACT);
  Scratch<char> full_a, full_b;
  GLA_TRY(make_full(a, full_a));
  GLA_TRY(make_full(b, full_b));
  return gemm(c, a, b, update);
}

} // namespace

bool suits(const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  // Our kernels cannot add to C, so a triangle of C must be the product of one pair of blocks.
  const bool triangles_have_one_term = c.shape == GLA_FULL || c.shape == (a.shape & b.shape) ||
                                       (a.shape == GLA_FULL && b.shape == GLA_FULL);
  const int64_t triangle = largest_triangle(c, a, b);
  return triangles_have_one_term &&
         (triangle == 0 || (triangle > largest_uncut_order() && c.pages.count == 1)) &&
         std::min({c.rows, c.cols, a.cols}) >= tuning().blas.least_size &&
         a.cols / tuning().blas.most_depth_per_size <= std::max(c.rows, c.cols) &&
         can_describe(c, a, b);
}

gla_status multiply_in_blocks(const gla_dense &c, const gla_dense &a, const gla_dense &b,
                              Update update) {
  const int64_t order = largest_triangle(c, a, b);
  const int64_t grain = largest_uncut_order();
  const int64_t longest = std::max({c.rows, c.cols, a.cols});
  const bool cuts_triangle = order > grain;
  if (!cuts_triangle && (longest <= grain || is_one_call(c, a.cols)))
    return multiply_uncut(c, a, b, update);

  // No triangle lies along a dimension that is longer than all of them.
  const int64_t half = ceil_div(cuts_triangle ? order : longest, 2 * grain) * grain;
  const Cut rows(c.rows, cuts_triangle ? (c.shape | a.shape) != GLA_FULL : c.rows == longest, half);
  const Cut cols(c.cols, cuts_triangle ? (c.shape | b.shape) != GLA_FULL : c.cols == longest, half);
  const Cut depth(a.cols,
                  cuts_triangle ? (a.shape | b.shape) != GLA_FULL
                                : a.cols == longest && c.shape == GLA_FULL,
                  half);
  if (rows.count[1] + cols.count[1] + depth.count[1] == 0) // our kernels cut their own launches
    return multiply_uncut(c, a, b, update);
  for (int j = 0; j < 2 && cols.count[j] > 0; ++j) {
    for (int i = 0; i < 2 && rows.count[i] > 0; ++i) {
      const gla_dense target = block(c, rows, i, cols, j);
      Update next = update;
      for (int k = 0; k < 2 && depth.count[k] > 0; ++k) {
        if (!in_shape(c.shape, i, j) || !in_shape(a.shape, i, k) || !in_shape(b.shape, k, j))
          continue;
        GLA_TRY(multiply_in_blocks(target, block(a, rows, i, depth, k), block(b, depth, k, cols, j),
                                   next));
        if (next == Update::assign)
          next = Update::add;
      }
      if (next == Update::assign)
        GLA_TRY(clear(target));
    }
  }
  return GLA_OK;
}

} // namespace gla::blas
