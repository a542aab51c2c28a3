// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions along a dimension. A block takes several lines, each with several threads. Where that
// leaves too few blocks, lines are split, and a second launch merges the pieces in a fixed order.
#include "array/reducers.hpp"
#include "runtime/memory.hpp"

namespace gla::array {
namespace {

// Enough blocks to fill any card. It is not read from the card, so that all cards give the same
// bits.
constexpr int64_t blocks_wanted = 2048;
constexpr int entries_per_thread = 4 * batch_size;

struct Plan {
  int64_t inner, length, lines;
  int64_t pieces = 1, piece_length;
  int lines_per_block, threads_per_line;

  Plan(int64_t before, int64_t along, int64_t after)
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

// Reads the operand, or the partial results `from`; writes the result, or the partial results `to`.
// Partial results are laid out as lines x pieces.
template <typename Partial>
__global__ void __launch_bounds__(block_size)
    reduce_kernel(const gla_lines job, const Plan plan, const Partial *from, Partial *to) {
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
    int64_t at = number < plan.lines ? piece * plan.piece_length + slot : end;
    if (from == nullptr) {
      Run run{at, step, static_cast<int>(ceil_div(end - at, step))};
      if constexpr (std::is_same_v<Partial, Total<double>> ||
                    std::is_same_v<Partial, Moments<double>>)
        partial.take_long_batches(job, line, run);
      for (; run.count > 0; run.drop_batch())
        partial.take(job, line, run);
    } else {
      for (; at < end; at += step)
        partial.merge(job, line, from[number + at * plan.lines]);
    }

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

template <typename Partial>
gla_status reduce_with(const gla_lines &job) {
  Plan plan(job.inner, job.length, job.outer);
  plan.split();
  Scratch<Partial> partials;
  if (plan.pieces > 1)
    GLA_TRY(partials.allocate(plan.lines * plan.pieces));
  GLA_TRY(launch(reduce_kernel<Partial>, plan.grid(), job, plan, nullptr, partials.get()));
  if (plan.pieces == 1)
    return GLA_OK;
  const Plan merging(plan.lines, plan.pieces, 1);
  return launch(reduce_kernel<Partial>, merging.grid(), job, merging, partials.get(), nullptr);
}

template <typename T>
gla_status reduce_as(const gla_lines &job) {
  switch (job.reduction) {
    case GLA_PRODUCT: return reduce_with<ScaledProduct<T>>(job);
    case GLA_EUCLIDEAN: return reduce_with<Euclidean<T>>(job);
    case GLA_MAXIMUM:
    case GLA_MINIMUM:
    case GLA_RUNNING_MAXIMUM: return reduce_with<Extreme<T>>(job);
    case GLA_VARIANCE:
    case GLA_BIASED_VARIANCE:
    case GLA_DEVIATION:
    case GLA_BIASED_DEVIATION: return reduce_with<Moments<T>>(job);
    default: return reduce_with<Total<T>>(job);
  }
}

} // namespace

gla_status reduce(const gla_lines *lines) {
  const bool complex = gla_is_complex(lines->x.type) || gla_is_complex(lines->y.type);
  return complex ? reduce_as<Z>(*lines) : reduce_as<double>(*lines);
}

} // namespace gla::array
