// SPDX-License-Identifier: GPL-3.0-or-later
// The thresholds that choose between methods at run time, in one record for each class of card.
//
// The defaults are where the times crossed on an H100, and `make bench ARGS=shapes` shows what
// moving one does. A product is m x k times k x n: k is its depth, and m * n * k its terms.
#pragma once

#include <algorithm>

#include "gla/tuning.h"
#include "runtime/card.hpp"

namespace gla {

struct Tuning {
  // Single and logical data are then computed in double where that is more accurate.
  bool has_fast_doubles = true;
  // Longer work is cut into several launches, for a card that also drives a display.
  int64_t most_terms_per_launch = INT64_MAX;

  gla_tuning core = {.largest_on_host = {.lu = 96, .qr = 80, .eigen = 48, .svd = 112},
                     .polar_svd_without_vectors = true,
                     .kronop = {.least_product_order = 48,
                                .least_product_entries = 1 << 23,
                                .least_inner = 32,
                                .merged_diagonal_order = 1 << 16,
                                .largest_grouped_eigen = 1024},
                     .fronts = {.free_zeros = 128, .update_per_zero = 8}};

  // Products by the vendor's BLAS.
  struct {
    bool is_default = false; // used wherever it can be, and not only for the full products below
    int64_t least_size = 32; // of m, n and k
    int64_t most_depth_per_size = 64; // beyond it our kernels split k, which needs no atomics
    int64_t least_faster_size = 33, least_faster_terms = int64_t{1} << 26;
    // From this size, with these terms or this depth, it is faster only if the operands' columns
    // are aligned to 16 bytes.
    int64_t least_large_size = 128, least_large_terms = int64_t{1} << 32, least_large_depth = 2048;
    // A narrow product, below this size and from this depth, needs that alignment too.
    int64_t least_wide_size = 256, least_narrow_depth = 512;
    // Double products from this size on are emulated on the integer tensor cores.
    int64_t least_emulated_size = INT64_MAX;
    // A triangle is not cut below this many tiles along its side. A smaller one wastes less work on
    // its zeros, but its blocks must still occupy the card.
    int multiprocessors_per_uncut_tile = 8, least_uncut_tiles = 2, most_uncut_tiles = 8;
  } blas;

  // A matrix times a column.
  struct {
    int64_t least_terms_per_thread = 64;    // when k is split among blocks
    int64_t waves = 4, triangle_waves = 16; // more for a triangle, whose blocks differ in length
    int64_t most_small_entries = 1 << 24;   // up to this, blocks take fewer rows and k is not split
  } vector_product;

  // Large tiles do the most work for each byte loaded, but must keep the card evenly busy.
  struct {
    int64_t least_depth = 128;
    // The share of the multiprocessors that have a tile, averaged over the waves.
    int64_t least_percent_busy = 70, least_percent_busy_tensor_double = 85;
    int64_t long_depth = 4096;
    double least_triangle_waves = 2, least_long_triangle_waves = 1.8;
  } large_tiles;

  // Middle tiles suit large full operands, and triangles whose longest large tiles would end late.
  struct {
    int64_t least_depth = 512, least_triangle_depth = 2048, least_page_depth = 128;
    double least_waves = 3, least_page_waves = 4;
    double least_triangle_waves = 0.5, too_many_triangle_waves = 10;
    double least_unsliced_waves = 2;
  } middle_tiles;

  // Slim tiles suit a few columns. Several may stand side by side if A stays in the cache.
  struct {
    int64_t least_rows = 512;
    int64_t largest_cached_order = 2048, most_across_if_cached = 4;
  } slim_tiles;

  // Tiny tiles replace small ones that would be too few, or too unequal in a triangle.
  struct {
    int64_t most_depth = 512, most_triangle_depth = 1024, most_unsliced_depth = 512;
    double most_waves = 0.5, most_triangle_waves = 1.5; // of the small tiles
  } tiny_tiles;

  // Splitting k into slices.
  struct {
    int64_t waves = 3;         // that fill the card
    int64_t least_depth = 128; // of a slice that serves to fill it
    int64_t long_depth = 1024; // of one that serves to make the last blocks end together
  } slices;

  // Dense triangular solves.
  struct {
    double most_narrow_waves = 16; // beyond it square tiles are faster
    // One launch solves for this many unknowns on each multiprocessor, within these orders. With
    // fewer, the products that a recursion would make cannot fill the card.
    int64_t leaf_unknowns = 4096, least_leaf_order = 1024, most_leaf_order = 16384;
    // In this range square tiles solve, and products of the least order would still be too small.
    int64_t least_doubling_columns = 2049, most_doubling_columns = 4096;
  } solve;

  // The largest order factored in one launch, in tiles, if the card has as many multiprocessors.
  int most_cholesky_tiles = INT32_MAX;

  struct {
    // Pages are multiplied one by one if each has this many terms, or if their tiles cannot fill
    // the card and k is at least this times their number.
    int64_t least_terms_alone = int64_t{1} << 33, least_depth_per_page = 512;
    // Up to (order / this)^2 pages are factored one by one, and not each in a block.
    int64_t lu_order_for_one_page = 128;
    // Up to this order, a solve in shared memory may factor a page again for each strip of columns.
    int64_t largest_order_in_strips = 48;
    int64_t largest_batched_eigen_order = 64;
    // The shared memory that a block fills with small pages.
    int product_bytes = 32 * 1024, solve_bytes = 40 * 1024;
  } pages;

  struct {
    int64_t rows_for_a_level = 6; // in a solve, a level costs as much as this many rows in order
    int64_t sweep_blocks = 16;    // for each multiprocessor, in a solve with fronts
    int64_t few_columns = 4;      // up to this many go through the library's vector routines
    // A list of columns gets a table of its inverse if that is at most this many times as long.
    int64_t most_table_per_column = 32;
    // From this many columns on, their new numbers no longer stay in the cache during a
    // permutation.
    int64_t least_cols_to_renumber = 1 << 16;
  } sparse;

  struct {
    int64_t least_entries_for_long_runs = 1 << 21; // enough to fill the card with fewer blocks
    int64_t least_length_sorted_alone = 1 << 21;   // long lines are otherwise sorted together
  } array;
};

// Chooses the record for a card, or the one that GPULINALG_TUNING names.
gla_status choose_tuning(const hipDeviceProp_t &card);
// The record for the selected card.
const Tuning &tuning();

// The number of blocks for each multiprocessor.
inline double waves(int64_t blocks) {
  return static_cast<double>(blocks) / multiprocessor_count();
}

// How many blocks, with that many terms each, may share a launch.
inline int64_t blocks_per_launch(int64_t terms) {
  return std::max<int64_t>(tuning().most_terms_per_launch / std::max<int64_t>(terms, 1),
                           multiprocessor_count());
}

} // namespace gla
