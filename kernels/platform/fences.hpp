// SPDX-License-Identifier: GPL-3.0-or-later
// Handing results to another block of the same launch, or to the host.
//
// All threads of the writing block call release_block_writes; then one calls __threadfence and sets
// a flag. In the reading block one thread sees the flag and calls __threadfence; after a barrier,
// all call acquire_after_barrier.
#pragma once

#include "platform/device.hpp"

namespace gla {

// A barrier, after which one thread's __threadfence publishes all that the block has written. On
// AMD a barrier does not wait for stores, and a fence waits only for those of its own wavefront.
GLA_DEVICE void release_block_writes() {
#if defined(GLA_PLATFORM_AMD)
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
#endif
  __syncthreads();
}

// Ends a branch that stores. Clang lays branches end to end, so without this the machine code would
// seem to lead from those stores to the barriers of another branch.
GLA_DEVICE void await_own_stores() {
#if defined(GLA_PLATFORM_AMD)
  __builtin_amdgcn_s_waitcnt(0);
#endif
}

// The wavefronts of an AMD block need not share a cache, so each drops its own stale lines.
GLA_DEVICE void acquire_after_barrier() {
#if defined(GLA_PLATFORM_AMD)
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
#endif
}

// Whether a kernel may use a relay beside these fences. In AMD's code, which no card has run,
// .ci/check_amd_code could then no longer prove that the fences are where they must be.
#if defined(GLA_PLATFORM_AMD) || defined(GLA_AMD_TILES)
constexpr bool may_mix_relays_and_fences = false;
#else
constexpr bool may_mix_relays_and_fences = true;
#endif

} // namespace gla
