// SPDX-License-Identifier: GPL-3.0-or-later
// Ranges and linspace, with the roundings of Octave's own.
#include "array/array.hpp"

namespace gla::array {
namespace {

__global__ void ramp_kernel(double *entries, const gla_ramp ramp) {
  for (int64_t i = thread_in_grid(); i < ramp.count; i += threads_in_grid()) {
    const bool rising = i < ramp.turn;
    const double end = rising ? ramp.first : ramp.last;
    const auto steps = static_cast<double>(rising ? i : i + 1 - ramp.count);
    entries[i] = i == ramp.turn ? ramp.middle
                 : steps == 0   ? end
                                : end + rounded_product(steps, ramp.step);
  }
}

} // namespace

gla_status ramp(double *entries, const gla_ramp *ramp) {
  return launch(ramp_kernel, item_grid(ramp->count), entries, *ramp);
}

} // namespace gla::array
