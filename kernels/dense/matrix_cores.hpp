// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the micro-kernel for the current card.
#pragma once

#include "common/scalar.hpp"
#include "platform/micro_kernel.hpp"

namespace gla {

// Whether the card has fast matrix cores, this build has code for them, and they multiply a known
// tile rightly. The first call on a device waits for that trial, and leaves a warning if it fails.
gla_status can_use_matrix_cores(bool *usable);

// Calls `body` with a value of the micro-kernel's type for elements T.
template <typename T, typename Body>
gla_status with_micro_kernel(Body body) {
  bool matrix_cores = false;
  GLA_TRY(can_use_matrix_cores(&matrix_cores));
  return matrix_cores ? body(MatrixMicroKernel<Real<T>>{}) : body(PortableMicroKernel<Real<T>>{});
}

} // namespace gla
