// SPDX-License-Identifier: GPL-3.0-or-later
// The measured thresholds by which the core chooses between methods. A back end gives those of its
// current device; the GPU's values are in kernels/runtime/tuning.hpp.
#ifndef GLA_TUNING_H
#define GLA_TUNING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gla_tuning {
  // Up to these orders a decomposition is faster on the host, transfers included.
  struct {
    int64_t lu, qr, eigen, svd;
  } largest_on_host;

  // The polar method takes ten times the flops of bidiagonalisation, but in matrix products.
  bool polar_svd_without_vectors;

  struct {
    // A small real factor of this order, on vectors of this many entries, is applied faster by a
    // matrix product than by a step of a pass.
    int64_t least_product_order, least_product_entries;
    // With fewer inner entries, a product for each outer one would leave its tiles empty.
    int64_t least_inner;
    // Neighbouring diagonals are multiplied out up to this order, which the caches still hold.
    int64_t merged_diagonal_order;
    // Up to this order, factors of one size have their eigenproblems solved side by side.
    int64_t largest_grouped_eigen;
  } kronop;

  // A sparse front joins another if that stores no more zeros than free_zeros, and one for each
  // update_per_zero entries of the square update that it saves.
  struct {
    int64_t free_zeros, update_per_zero;
  } fronts;
} gla_tuning;

#endif
