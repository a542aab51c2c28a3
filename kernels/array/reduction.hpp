// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions along a dimension. A block takes several lines, each with several threads. Where that
// leaves too few blocks, lines are split, and a second launch merges the pieces in a fixed order.
#pragma once

#include "array/reducers.hpp"
#include "runtime/memory.hpp"

namespace gla::array {

// Enough blocks to fill any card. It is not read from the card, so that all cards of a class
// give the same bits.
constexpr int64_t blocks_wanted = 2048;
constexpr int entries_per_thread = 4 * batch_size;

struct ReductionPlan {
  int64_t inner, length, lines;
  int64_t pieces = 1, piece_length;
  int lines_per_block, threads_per_line;

  ReductionPlan(int64_t before, int64_t along, int64_t after)
      : inner(before), length(along), lines(before * after), piece_length(along) {
    const int side_by_side = power_of_two_for(inner, group_size);
    threads_per_line = power_of_two_for(ceil_div(length, batch_size), block_size / side_by_side);
    lines_per_block = block_size / threads_per_line;
  }

  void split() {
    const int64_t least = int64_t{threads_per_line} * entries_per_thread;
    piece_length = least * ceil_div(length, least * ceil_div(blocks_wanted, groups()));
    pieces = ceil_div(length, piece_length);
  }

  GLA_INLINE int64_t groups() const { return ceil_div(lines, lines_per_block); }
  Grid grid() const { return {groups() * pieces, block_size}; }
};

// The work of a block, where take (partial, line, run) adds a run of a line's entries. Writes the
// result, or the partial results `to`, which are laid out as lines x pieces.
template <typename Partial, typename Take>
GLA_DEVICE void reduce_lines(const gla_lines &job, const ReductionPlan &plan, Partial *to,
                             Take take) {
  __shared__ Partial partials[block_size];
  // Neighbouring threads take whichever are neighbours in memory: entries of a line, or lines.
  const int thread = static_cast<int>(threadIdx.x);
  const bool along = plan.inner == 1;
  const int slot = along ? thread % plan.threads_per_line : thread / plan.lines_per_block;
  const int member = along ? thread / plan.threads_per_line : thread % plan.lines_per_block;
  const int slot_distance = along ? 1 : plan.lines_per_block;
  const int64_t groups = plan.groups();

  for (int64_t block = blockIdx.x; block < groups * plan.pieces; block += gridDim.x) {
    const int64_t piece = block / groups;
    const int64_t number = block % groups * plan.lines_per_block + member;
    const Line line{number, number % job.inner + number / job.inner * job.inner * job.length,
                    job.inner};
    const int64_t limit = (piece + 1) * plan.piece_length;
    const int64_t end = limit < plan.length ? limit : plan.length;
    const int64_t step = plan.threads_per_line;

    Partial partial = Partial::start();
    const int64_t at = number < plan.lines ? piece * plan.piece_length + slot : end;
    take(partial, line, Run{at, step, static_cast<int>(ceil_div(end - at, step))});

    for (int half = plan.threads_per_line / 2; half > 0; half /= 2) {
      if (slot >= half && slot < 2 * half)
        partials[thread] = partial;
      __syncthreads();
      if (slot < half)
        partial.merge(job, line, partials[thread + half * slot_distance]);
    }
    if (slot == 0 && number < plan.lines) {
      if (to == nullptr)
        partial.finish(job, line);
      else
        to[number + piece * plan.lines] = partial;
    }
    __syncthreads();
  }
}

// Merges the pieces that `plan` has left in `from`, which are of the type that reduce.hip uses.
gla_status merge_pieces(const gla_lines &job, const ReductionPlan &plan, const void *from);

// Calls start (plan, where the partial results go or null), and merges those.
template <typename Partial, typename Start>
gla_status reduce_in_pieces(const gla_lines &job, Start start) {
  ReductionPlan plan(job.inner, job.length, job.outer);
  plan.split();
  Scratch<Partial> partials;
  if (plan.pieces > 1)
    GLA_TRY(partials.allocate(plan.lines * plan.pieces));
  GLA_TRY(start(plan, partials.get()));
  return plan.pieces == 1 ? GLA_OK : merge_pieces(job, plan, partials.get());
}

} // namespace gla::array
