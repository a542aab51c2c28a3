// SPDX-License-Identifier: GPL-3.0-or-later
// What the runtime's host code needs that differs between platforms.
#pragma once

#include <cstdint>
#include <string>

#include "gla/status.h"
#include "platform/api.hpp"

namespace gla {

inline bool is_amd_card() {
#if defined(GLA_PLATFORM_NVIDIA)
  return false;
#elif defined(GLA_PLATFORM_EMULATOR)
  return emulator::setting("GLA_EMULATOR_BLAS_IS_DEFAULT", 0) != 0;
#else
  return true;
#endif
}

// The card's name for GPULINALG_ARCH.
inline std::string architecture_of(const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_NVIDIA)
  return "sm_" + std::to_string(10 * card.major + card.minor);
#else
  const std::string with_features = card.gcnArchName;
  return with_features.substr(0, with_features.find(':'));
#endif
}

// The card's architecture as its maker's documents write it, such as "9.0" or "gfx90a".
inline std::string capability_of(const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_NVIDIA)
  return std::to_string(card.major) + "." + std::to_string(card.minor);
#else
  return architecture_of(card);
#endif
}

// Whether its FP64 units are a small fraction as fast as its FP32 units. AMD's fast ones are those
// of the Instinct cards: gfx906, gfx908, gfx90a, gfx94x and gfx95x.
inline bool is_consumer_card([[maybe_unused]] const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_NVIDIA)
  return card.minor != 0 || card.major > 10;
#elif defined(GLA_PLATFORM_EMULATOR)
  return false;
#else
  const std::string name = architecture_of(card);
  return name.rfind("gfx9", 0) != 0 || name < "gfx906" || name == "gfx909" || name == "gfx90c";
#endif
}

// NVIDIA's cards before Volta give a block 48 KiB, and our kernels take up to 64.
inline bool has_enough_shared_memory([[maybe_unused]] const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_AMD)
  return true;
#else
  return card.major >= 7;
#endif
}

// Whether an error in loading a kernel says that the binary was built for other cards.
inline bool means_no_code(hipError_t error) {
#if defined(GLA_PLATFORM_NVIDIA)
  return error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
         error == cudaErrorUnsupportedPtxVersion;
#else
  return error != hipSuccess && error != hipErrorOutOfMemory; // the code differs between releases
#endif
}

// Early ROCm 5 aborts on loading a binary that lacks code for any visible card.
#if defined(GLA_PLATFORM_EMULATOR) ||                                                              \
    (defined(GLA_PLATFORM_AMD) && HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 6)
#define GLA_MISSING_CODE_ENDS_PROCESS
#endif

// Fails if starting the runtime would abort the process, because a card has no code in this build.
gla_status check_runtime_can_start();

// The pool reports what it hands out and takes back, so that the emulator can catch stray accesses.
#if defined(GLA_PLATFORM_EMULATOR)
using emulator::mark_idle;
using emulator::mark_in_use;
#else
inline void mark_in_use(void * /*data*/, int64_t /*bytes*/) {}
inline void mark_idle(void * /*data*/, int64_t /*bytes*/) {}
#endif

} // namespace gla
