// SPDX-License-Identifier: GPL-3.0-or-later
// What the runtime's host code needs that differs between platforms.
#pragma once

#include <cstdint>
#include <string>

#include "platform/device.hpp"

namespace gla {

// The card's name for GPULINALG_ARCH.
inline std::string architecture_of(const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_NVIDIA)
  return "sm_" + std::to_string(10 * card.major + card.minor);
#else
  const std::string with_features = card.gcnArchName;
  return with_features.substr(0, with_features.find(':'));
#endif
}

// Whether the error says that the binary was built for other cards.
inline bool means_no_code(hipError_t error) {
  return error == hipErrorNoBinaryForGpu || error == hipErrorInvalidDeviceFunction;
}

// The pool reports what it hands out and takes back, so that the emulator can catch stray accesses.
#if defined(GLA_PLATFORM_EMULATOR)
using emulator::mark_idle;
using emulator::mark_in_use;
#else
inline void mark_in_use(void * /*data*/, int64_t /*bytes*/) {}
inline void mark_idle(void * /*data*/, int64_t /*bytes*/) {}
#endif

} // namespace gla
