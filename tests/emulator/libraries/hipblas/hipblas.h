// SPDX-License-Identifier: GPL-3.0-or-later
// As much of hipBLAS as the back end uses.
#pragma once

#include <complex>
#include <hip/hip_runtime.h>

enum hipblasStatus_t {
  HIPBLAS_STATUS_SUCCESS,
  HIPBLAS_STATUS_ALLOC_FAILED,
  HIPBLAS_STATUS_INVALID_VALUE,
  HIPBLAS_STATUS_EXECUTION_FAILED,
};

enum hipblasAtomicsMode_t { HIPBLAS_ATOMICS_NOT_ALLOWED, HIPBLAS_ATOMICS_ALLOWED };
enum hipblasOperation_t { HIPBLAS_OP_N, HIPBLAS_OP_T, HIPBLAS_OP_C };

// cuBLAS's FP64 emulation.
#define GLA_HAVE_FP64_EMULATION
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH };
enum cublasEmulationStrategy_t {
  CUBLAS_EMULATION_STRATEGY_DEFAULT,
  CUBLAS_EMULATION_STRATEGY_EAGER
};

namespace emulator {
struct BlasHandle;
}

using hipblasHandle_t = emulator::BlasHandle *;

template <typename T>
using hipblasGemm = hipblasStatus_t(hipblasHandle_t handle, hipblasOperation_t on_a,
                                    hipblasOperation_t on_b, int m, int n, int k, const T *alpha,
                                    const T *a, int lda, int64_t stride_a, const T *b, int ldb,
                                    int64_t stride_b, const T *beta, T *c, int ldc,
                                    int64_t stride_c, int count);

#pragma GCC visibility push(default)
extern "C" {

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
const char *hipblasStatusToString(hipblasStatus_t status);
hipblasStatus_t cublasSetEmulationStrategy(hipblasHandle_t handle,
                                           cublasEmulationStrategy_t strategy);
hipblasStatus_t cublasSetMathMode(hipblasHandle_t handle, cublasMath_t mode);
hipblasStatus_t cublasSetWorkspace(hipblasHandle_t handle, void *space, size_t bytes);

hipblasGemm<float> hipblasSgemmStridedBatched;
hipblasGemm<double> hipblasDgemmStridedBatched;
hipblasGemm<std::complex<float>> hipblasCgemmStridedBatched;
hipblasGemm<std::complex<double>> hipblasZgemmStridedBatched;
}
#pragma GCC visibility pop
