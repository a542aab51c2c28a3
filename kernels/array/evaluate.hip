// SPDX-License-Identifier: GPL-3.0-or-later
// The kernel of all element-wise work.
#include "array/interpreter.hpp"

namespace gla::array {
namespace {

template <typename T, bool Calls>
__global__ void __launch_bounds__(block_size, resident_interpreters<T>(Calls))
    evaluate_kernel(const Code<T> code, const Stored out, const Tiling tiling,
                    const ErrorFlag failure) {
  Interpreter<T, Calls> machine;
  for (int64_t tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    const Place place = tiling.place(code.dims, tile);
    if (place.count == 0)
      continue;
    machine.run(code, place);
    store_batch(out, code.offset_in(out, place), place.count, machine.values);
  }
  if (machine.has_failed)
    failure.raise();
}

} // namespace

gla_status evaluate(gla_strided *out, gla_program *program, bool *has_failed) {
  const Needs needs(*program);
  return with_float_type(needs.type, [&](auto zero) {
    using T = decltype(zero);
    using Machine = Interpreter<T, false>;
    Tiling tiling(Layout(*program, out), Machine::batch);
    if (!has_short_steps(*program, tiling.pace()) || !is_short_step(*out, tiling.pace()))
      tiling = Tiling(Layout(*program, out), 1);
    Code<T> code(*program, needs.type, tiling.pace());
    const Stored result = code.add(*out, tiling.pace());
    return checking_assumptions(needs, has_failed, [&](ErrorFlag flag) {
      return launch(needs.calls ? evaluate_kernel<T, true> : evaluate_kernel<T, false>,
                    {tiling.tiles(), block_size, needs.slots * Machine::slot_bytes}, code, result,
                    tiling, flag);
    });
  });
}

} // namespace gla::array
