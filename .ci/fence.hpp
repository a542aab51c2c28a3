// SPDX-License-Identifier: GPL-3.0-or-later
// Debian's HIP headers call this from __syncthreads, but newer device libraries lack it. Left as a
// call, it would distort the register counts.
#include <hip/hip_runtime.h>

extern "C" __device__ __attribute__((always_inline)) void
__atomic_work_item_fence(__cl_mem_fence_flags, __memory_order, __memory_scope) {
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
}
