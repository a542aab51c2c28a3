// SPDX-License-Identifier: GPL-3.0-or-later
// The HIP runtime, whichever platform stands behind it. The host's compiler can read this too.
#pragma once

#if defined(GLA_PLATFORM_NVIDIA)
#include "platform/cuda_names.hpp"
#else
#include <hip/hip_runtime.h> // AMD's, or the emulator's
#endif

#define GLA_INLINE __host__ __device__ __forceinline__

namespace gla {

#if defined(GLA_PLATFORM_NVIDIA)
constexpr const char *platform_name = "cuda";
#else
constexpr const char *platform_name = "hip";
#endif

// Unless pinned memory is coherent, what an AMD card writes to it may still be in the card's cache
// when an event or a query of the stream says that the work is done.
#if defined(GLA_PLATFORM_NVIDIA)
constexpr unsigned coherent_pinned_memory = cudaHostAllocPortable | cudaHostAllocMapped;
#else
constexpr unsigned coherent_pinned_memory =
    hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent;
#endif

} // namespace gla
