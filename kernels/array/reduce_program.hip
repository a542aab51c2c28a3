// SPDX-License-Identifier: GPL-3.0-or-later
// Sums and norms of a program's results, which are never stored. Each thread takes the entries that
// it would take from an array, in the same order.
#include "array/interpreter.hpp"
#include "array/reduction.hpp"

namespace gla::array {
namespace {

// The lines run along the program's first dimension, and are numbered by the others.
template <typename Partial, typename T>
__global__ void __launch_bounds__(block_size, resident_interpreters<T>(false))
    reduce_program_kernel(const gla_lines job, const ReductionPlan plan, const Code<T> code,
                          Partial *to, const ErrorFlag failure) {
  using Machine = Interpreter<T, false>;
  Machine machine;
  reduce_lines(job, plan, to, [&](Partial &partial, const Line &line, Run run) {
    const int64_t page = code.dims.rank == 2 ? 0 : line.number / code.dims.size[1];
    Place place = {run.first, line.number - page * code.dims.size[1],
                   page,      static_cast<int>(run.step),
                   0,         run.count};
    for (; place.count > 0; place.count -= Machine::batch, place.row += Machine::batch * run.step) {
      machine.run(code, place);
      partial.add(job, line, machine.values, place.count);
    }
  });
  if (machine.has_failed)
    failure.raise();
}

template <typename Partial, typename T>
gla_status start(const gla_lines &job, const gla_program &program, const Needs &needs,
                 ErrorFlag flag) {
  return reduce_in_pieces<Partial>(job, [&](const ReductionPlan &plan, Partial *to) {
    return launch(reduce_program_kernel<Partial, T>,
                  {plan.grid().blocks, block_size, needs.slots * Interpreter<T, false>::slot_bytes},
                  job, plan, Code<T>(program, needs.type, {plan.threads_per_line, 0}), to, flag);
  });
}

} // namespace

gla_status reduce_program(const gla_lines *lines, gla_program *program, int dim, bool *has_failed) {
  const Needs needs(*program);
  gla_lines job = *lines;
  if (job.x.type == GLA_LOGICAL && !gla_is_single(needs.type)) // a count is the same in any type
    job.x.type = GLA_DOUBLE;
  // With all its slots in use, the partial results would take the block past 48 KiB.
  if (needs.calls || needs.slots == GLA_MAX_SLOTS ||
      gla_is_complex(needs.type) != gla_is_complex(job.x.type) ||
      (sums_in_floats(job) && !gla_is_single(needs.type)))
    return GLA_FALL_BACK("the program is too costly to gain by it");
  Layout layout(*program, nullptr);
  for (int d = dim; d > 0; --d)
    layout.swap_dims(d, d - 1);
  layout.merge_dims(1);
  if (!has_short_steps(*program, {block_size, 0}))
    return GLA_FALL_BACK("the entries of a line are too far apart");
  return checking_assumptions(needs, has_failed, [&](ErrorFlag flag) {
    return with_float_type(needs.type, [&](auto zero) {
      using T = decltype(zero);
      const auto sum_in = [&](auto part) {
        using Sum = std::conditional_t<is_complex<T>, Complex<decltype(part)>, decltype(part)>;
        return job.reduction == GLA_EUCLIDEAN ? start<Euclidean<Sum>, T>(job, *program, needs, flag)
                                              : start<Total<Sum>, T>(job, *program, needs, flag);
      };
      if constexpr (std::is_same_v<Real<T>, float>)
        if (sums_in_floats(job))
          return sum_in(TwoFloats{});
      return sum_in(double{});
    });
  });
}

} // namespace gla::array
