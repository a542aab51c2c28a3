// SPDX-License-Identifier: GPL-3.0-or-later
// Starting kernels on the back end's one stream.
#pragma once

#include <algorithm>
#include <cstdint>

#include "gla/status.h"
#include "platform/device.hpp"
#include "runtime/allocate.hpp"
#include "runtime/rounding.hpp"

namespace gla {

// AMD counts a grid's threads in 32 bits. Kernels with more work than this loop over the grid.
constexpr int64_t max_blocks = (int64_t{1} << 22) - 1;
constexpr int max_shared_bytes = 64 * 1024;

// One-dimensional. At most max_blocks blocks start; a grid of 0 blocks does nothing.
struct Grid {
  int64_t blocks;
  int threads;
  int shared_bytes = 0;
};

// For a kernel that loops over `count` items from thread_in_grid (), threads_in_grid () apart.
inline Grid item_grid(int64_t count) {
  constexpr int threads = 256;
  return {ceil_div(count, threads), threads};
}

GLA_DEVICE int64_t thread_in_grid() {
  return int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

GLA_DEVICE int64_t threads_in_grid() {
  return int64_t{gridDim.x} * blockDim.x;
}

template <typename... Parameters, typename... Arguments>
gla_status launch(void (*kernel)(Parameters...), Grid grid, Arguments... arguments) {
  if (grid.blocks == 0)
    return GLA_OK;
  GLA_TRY(before_launch());
  const auto *code = reinterpret_cast<const void *>(kernel);
  GLA_TRY(make_room_to_load(code));
  if (grid.shared_bytes > 48 * 1024) // NVIDIA grants more only on request
    GLA_TRY(check(
        hipFuncSetAttribute(code, hipFuncAttributeMaxDynamicSharedMemorySize, grid.shared_bytes)));
  hipLaunchKernelGGL(kernel, dim3(std::min(grid.blocks, max_blocks)), dim3(grid.threads),
                     grid.shared_bytes, stream(), static_cast<Parameters>(arguments)...);
  return check(hipGetLastError());
}

} // namespace gla
