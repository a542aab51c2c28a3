// SPDX-License-Identifier: GPL-3.0-or-later
// The HIP names that the kernels use, spelled for CUDA.
#pragma once

#include <cuda_runtime.h>

#define hipError_t cudaError_t
#define hipFuncAttributeMaxDynamicSharedMemorySize cudaFuncAttributeMaxDynamicSharedMemorySize
#define hipFuncSetAttribute cudaFuncSetAttribute
#define hipGetLastError cudaGetLastError
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                         \
  kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
#define hipStream_t cudaStream_t
