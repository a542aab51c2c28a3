// SPDX-License-Identifier: GPL-3.0-or-later
// How a full Kronecker product is cut into tiles.
//
// A tile is the product of a block of A and a block of B. In memory it is a set of runs: one for
// each of its columns if the block has all the rows of B, and else one for each row of A as well.
// The result is stored with B's row changing fastest, then A's row, B's column and A's column.
#pragma once

#include <algorithm>

#include "gla/kron.h"
#include "runtime/launch.hpp"

namespace gla::kron {

constexpr int threads = 256;
constexpr int pack_bytes = 16;     // stored by one thread at once
constexpr int run_bytes = 4096;    // long enough to fill the memory's pages
constexpr int tile_bytes = 32768;  // written for one round of loads
constexpr int block_bytes = 16384; // of shared memory for each factor
constexpr int line_bytes = 128;    // read together from a transposed factor
constexpr int seam_bytes = 128; // tiles meet at multiples of this, so that none shares a cache line
constexpr int align_bytes = 512; // where a team's stores begin, if it is wide enough

// Division by a number fixed at launch, as one multiplication. Exact while x * divisor < 2^31.
struct Divider {
  Divider() = default;
  explicit Divider(int by)
      : divisor(by), multiplier(static_cast<unsigned>(ceil_div(1U << 31, by))) {}

  // Returns the quotient and leaves the remainder in x.
  GLA_DEVICE int split(int &x) const {
    const int quotient = static_cast<int>(__umulhi(2U * x, multiplier));
    x -= quotient * divisor;
    return quotient;
  }

  int divisor;
  unsigned multiplier;
};

// A factor and the blocks in which it is read.
struct Side {
  explicit Side(const gla_kron_operand &whole)
      : factor(whole), along_rows(whole.view.row_stride > 1 && whole.view.rows > 1) {}

  int entries() const { return rows * cols; }
  // Odd where neighbouring threads fill different columns, which then lie in different banks.
  GLA_INLINE int pitch() const { return along_rows ? rows | 1 : rows; }
  GLA_INLINE int shared_entries() const { return pitch() * cols; }

  // Doubles the block, downwards if it can.
  bool grow(int capacity) {
    if (2 * entries() > capacity)
      return false;
    if (rows < factor.view.rows)
      rows = static_cast<int>(gla_min(2 * rows, factor.view.rows));
    else if (cols < factor.view.cols)
      cols = static_cast<int>(gla_min(2 * cols, factor.view.cols));
    else
      return false;
    return true;
  }

  void count_blocks() {
    blocks_down = static_cast<unsigned>(ceil_div(factor.view.rows, rows - overlap));
    blocks = static_cast<unsigned>(blocks_down * ceil_div(factor.view.cols, cols));
    by_line = Divider(along_rows ? cols : rows);
    line_stride = along_rows ? factor.view.row_stride : factor.view.col_stride;
  }

  gla_kron_operand factor;
  bool along_rows; // whether its rows are contiguous
  int rows = 1, cols = 1;
  int overlap = 0; // rows that the next block down has too
  unsigned blocks_down = 0, blocks = 0;
  Divider by_line{}; // a line is a row or column of the block, whichever is contiguous
  int64_t line_stride = 0;
};

// A team of threads writes a run, in packs at aligned addresses.
struct Tiling {
  Tiling(const gla_dense &to, const gla_kron_operand &left, const gla_kron_operand &right)
      : a(left), b(right) {
    const int size = static_cast<int>(gla_type_size(to.type));
    choose_blocks(size);
    whole_columns = b.rows == right.view.rows;
    choose_seams(size);
    a.count_blocks();
    b.count_blocks();
    a_changes_fastest = left.view.rows * left.view.cols < right.view.rows * right.view.cols;
    by_runs = Divider(whole_columns ? 1 : a.rows);
    by_b_rows = Divider(b.rows);
    by_b_cols = Divider(b.cols);
    runs = by_runs.divisor * b.cols * a.cols;
    choose_team(a.rows * b.rows / by_runs.divisor * size / pack_bytes);
    alignment = std::min(align_bytes, pack_bytes << team_bits) / size;
    rows_before = static_cast<int>(ceil_div(alignment, b.rows));
    const int step = (pack_bytes << team_bits) / size;
    a_step = step / b.rows;
    b_step = step % b.rows;
  }

  Side a, b;
  bool a_changes_fastest; // so that the larger factor comes from memory only once
  bool whole_columns;
  int runs;
  int seam = 1;       // in entries
  int own_length;     // of a run, without the overlap
  int team_bits = 0;  // a team has 2^team_bits threads
  int alignment;      // in entries
  int rows_before;    // of A, that cover an alignment
  int a_step, b_step; // in rows, from a thread's pack to its next
  Divider by_runs, by_b_rows, by_b_cols;

private:
  // Where runs would end inside a cache line, blocks overlap enough for each to finish its last.
  void choose_seams(int size) {
    Side &cut = whole_columns ? a : b;
    const int row_entries = whole_columns ? b.rows : 1;
    const int wanted = seam_bytes / size;
    const int overlap = static_cast<int>(ceil_div(wanted, row_entries));
    const bool misaligned = cut.factor.view.rows * row_entries % wanted != 0;
    if (misaligned && cut.rows < cut.factor.view.rows && 8 * overlap <= cut.rows) {
      cut.overlap = overlap;
      seam = wanted;
    }
    own_length = (cut.rows - cut.overlap) * row_entries;
  }

  // Small teams spread the cost of finding a run over more packs. But each should fill a line of
  // the cache, and there should be a run for each.
  void choose_team(int packs) {
    const auto too_small = [&](int team) {
      return team < std::min(packs, 8) || team < std::min(packs / 8, group_size) ||
             team * runs * 2 <= threads;
    };
    while (too_small(1 << team_bits))
      ++team_bits;
  }

  void choose_blocks(int size) {
    const int capacity = block_bytes / size;
    for (Side *side : {&a, &b})
      if (side->along_rows)
        side->cols = static_cast<int>(gla_min(line_bytes / size, side->factor.view.cols));

    // First make the stores contiguous.
    int contiguous = 1;
    const auto extend = [&](int &extent, int across, int64_t whole) {
      while (extent < whole && 2 * contiguous * extent * size <= run_bytes &&
             2 * extent * across <= capacity)
        extent = static_cast<int>(gla_min(2 * extent, whole));
      contiguous *= extent;
      return extent == whole;
    };
    if (extend(b.rows, b.cols, b.factor.view.rows) && extend(a.rows, a.cols, a.factor.view.rows) &&
        extend(b.cols, b.rows, b.factor.view.cols))
      extend(a.cols, a.rows, a.factor.view.cols);

    // Then use each entry that is loaded more often: the smaller block decides how often. Where
    // that has a limit, the loads come from memory, which mixes them better with smaller tiles.
    // Only 8-byte entries gain: shorter ones run out of instructions, longer ones of loads in
    // flight.
    const int streamed_tile_bytes = size == 8 ? tile_bytes / 2 : tile_bytes;
    for (bool grown = true; grown;) {
      Side &smaller = a.entries() < b.entries() ? a : b;
      Side &larger = a.entries() < b.entries() ? b : a;
      const int bytes = a.entries() * b.entries() * size;
      grown = ((bytes < tile_bytes || smaller.entries() < 4) && smaller.grow(capacity)) ||
              (bytes < streamed_tile_bytes && larger.grow(capacity));
    }
  }
};

} // namespace gla::kron
