// SPDX-License-Identifier: GPL-3.0-or-later
// Debian's HIP headers build every fence and barrier on this function, which newer device libraries
// lack. It keeps the order and the scope that were asked for, since the compiled fences are
// checked.
#include <hip/hip_runtime.h>

#define FENCE_WITHIN(scope)                                                                        \
  (order == __memory_order_release   ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope)             \
   : order == __memory_order_acquire ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope)             \
                                     : __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope))

extern "C" __device__ __attribute__((always_inline)) void
__atomic_work_item_fence(__cl_mem_fence_flags, __memory_order order, __memory_scope scope) {
  if (scope == __memory_scope_work_group)
    FENCE_WITHIN("workgroup");
  else if (scope == __memory_scope_device)
    FENCE_WITHIN("agent");
  else
    FENCE_WITHIN("");
}
