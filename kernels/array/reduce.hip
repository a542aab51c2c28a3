// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions of stored arrays.
#include "array/reduction.hpp"

namespace gla::array {
namespace {

// Reads the operand, or the partial results `from`.
template <typename Partial>
__global__ void __launch_bounds__(block_size)
    reduce_kernel(const gla_lines job, const ReductionPlan plan, const Partial *from, Partial *to) {
  reduce_lines(job, plan, to, [&](Partial &partial, const Line &line, Run run) {
    if (from != nullptr) {
#pragma unroll 1
      for (int k = 0; k < run.count; ++k)
        partial.merge(job, line, from[line.number + (run.first + k * run.step) * plan.lines]);
      return;
    }
    if constexpr (std::is_same_v<Partial, Total<double>> ||
                  std::is_same_v<Partial, Total<TwoFloats>> ||
                  std::is_same_v<Partial, Moments<double>>)
      partial.take_long_batches(job, line, run);
#pragma unroll 1
    for (; run.count > 0; run.drop_batch())
      partial.take(job, line, run);
  });
}

// Calls `body` with a partial result of the reduction's type.
template <typename Body>
gla_status with_partial(const gla_lines &job, Body body) {
  if (job.reduction == GLA_WHOLE_SUM)
    return body(WholeSum{});
  return with_sum_type(job, gla_joint_type(job.x.type, job.y.type), [&](auto zero) {
    using T = decltype(zero);
    switch (job.reduction) {
      case GLA_PRODUCT: return body(ScaledProduct<T>{});
      case GLA_EUCLIDEAN: return body(Euclidean<T>{});
      case GLA_MAXIMUM:
      case GLA_MINIMUM:
      case GLA_RUNNING_MAXIMUM: return body(Extreme<EntryOf<T>>{});
      case GLA_VARIANCE:
      case GLA_BIASED_VARIANCE:
      case GLA_DEVIATION:
      case GLA_BIASED_DEVIATION: return body(Moments<T>{});
      default: return body(Total<T>{});
    }
  });
}

} // namespace

gla_status merge_pieces(const gla_lines &job, const ReductionPlan &plan, const void *from) {
  const ReductionPlan merging(plan.lines, plan.pieces, 1);
  return with_partial(job, [&](auto partial) {
    return launch(reduce_kernel<decltype(partial)>, merging.grid(), job, merging, from, nullptr);
  });
}

gla_status reduce(const gla_lines *lines) {
  return with_partial(*lines, [&](auto partial) {
    using Partial = decltype(partial);
    return reduce_in_pieces<Partial>(*lines, [&](const ReductionPlan &plan, Partial *to) {
      return launch(reduce_kernel<Partial>, plan.grid(), *lines, plan, nullptr, to);
    });
  });
}

} // namespace gla::array
