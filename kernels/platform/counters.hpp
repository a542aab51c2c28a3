// SPDX-License-Identifier: GPL-3.0-or-later
// Counters by which one thread of a block tells one of another block how much is done, between the
// barriers of fences.hpp.
#pragma once

#include "platform/fences.hpp"

namespace gla {

#if defined(GLA_PLATFORM_NVIDIA) && __CUDA_ARCH__ >= 700

// A release store and an acquire load are cheaper than __threadfence.
GLA_DEVICE void publish_count(unsigned *counter, unsigned count) {
  asm volatile("st.release.gpu.u32 [%0], %1;" ::"l"(counter), "r"(count) : "memory");
}

GLA_DEVICE unsigned await_count(const unsigned *counter, unsigned least) {
  unsigned count = 0;
  while (count < least)
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(count) : "l"(counter) : "memory");
  return count;
}

#else

GLA_DEVICE void publish_count(unsigned *counter, unsigned count) {
  __threadfence();
  *static_cast<volatile unsigned *>(counter) = count;
}

GLA_DEVICE unsigned await_count(const unsigned *counter, unsigned least) {
  unsigned count = 0;
  while ((count = *static_cast<const volatile unsigned *>(counter)) < least) {
#if defined(GLA_PLATFORM_EMULATOR) // where every block that has started has ended
    emulator::stop("a thread waits for a block that has not started");
#endif
  }
  __threadfence();
  return count;
}

#endif

} // namespace gla
