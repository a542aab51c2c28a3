// SPDX-License-Identifier: GPL-3.0-or-later
// The stand-in for the BLAS library.
#include <algorithm>
#include <hipblas/hipblas.h>

#include "stand_in.hpp"

#define RULE(rule) REQUIRE(rule, HIPBLAS_STATUS_INVALID_VALUE)

namespace emulator {

struct BlasHandle : Handle {
  hipblasAtomicsMode_t atomics = HIPBLAS_ATOMICS_ALLOWED; // as in rocBLAS before ROCm 7
  void *work_space = nullptr;
  bool may_emulate = false, is_eager = false;
  size_t given_bytes = 0;
};

namespace {

template <typename T>
struct Factor {
  hipblasOperation_t operation;
  const T *data;
  int64_t stride;

  bool has_room_for(int rows, int cols) const {
    return data != nullptr && stride >= std::max(1, operation == HIPBLAS_OP_N ? rows : cols);
  }

  T operator()(int64_t row, int64_t col) const {
    const T x = operation == HIPBLAS_OP_N ? data[row + col * stride] : data[col + row * stride];
    if constexpr (!std::is_floating_point_v<T>)
      return operation == HIPBLAS_OP_C ? std::conj(x) : x;
    return x;
  }
};

template <typename T>
hipblasStatus_t gemm(hipblasHandle_t handle, int m, int n, int k, T alpha, Factor<T> a, Factor<T> b,
                     T beta, T *c, int64_t ldc) {
  RULE(handle->has_stream && handle->atomics == HIPBLAS_ATOMICS_NOT_ALLOWED);
  RULE(m > 0 && n > 0 && k > 0 && a.has_room_for(m, k) && b.has_room_for(k, n) && ldc >= m);
  static const char code = 0;
  if (!load(&code))
    return HIPBLAS_STATUS_EXECUTION_FAILED;
  // A work space that was given may have been freed since, so only an emulated product may have
  // one.
  const bool is_emulated = handle->may_emulate && handle->is_eager;
  RULE(is_emulated ? handle->given_bytes > size_t{128} << 20 : handle->given_bytes == 0);
  if (const int64_t trace = setting("GLA_EMULATOR_TRACE_GEMM", 0);
      trace == 1 || (trace == 2 && is_emulated))
    (void)std::fprintf(stderr, "gemm %d %d %d\n", m, n, k);
  for (int64_t col = 0; col < n && !libraries_lack_code(); ++col) {
    for (int64_t row = 0; row < m; ++row) {
      T sum{};
      for (int64_t at = 0; at < k; ++at)
        sum += a(row, at) * b(at, col);
      T &entry = c[row + col * ldc];
      entry = beta == T{} ? alpha * sum : alpha * sum + beta * entry;
    }
  }
  return HIPBLAS_STATUS_SUCCESS;
}

} // namespace
} // namespace emulator

using namespace emulator;

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle) {
  constexpr size_t work_space_bytes = size_t{4} << 20;
  void *work_space = nullptr;
  if (hipMalloc(&work_space, work_space_bytes) != hipSuccess)
    return HIPBLAS_STATUS_ALLOC_FAILED;
  *handle = new BlasHandle;
  (*handle)->work_space = work_space;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  (void)hipFree(handle->work_space);
  delete handle;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t /*stream*/) {
  handle->has_stream = true;
  handle->given_bytes = 0;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t cublasSetEmulationStrategy(hipblasHandle_t handle,
                                           cublasEmulationStrategy_t strategy) {
  handle->is_eager = strategy == CUBLAS_EMULATION_STRATEGY_EAGER;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t cublasSetMathMode(hipblasHandle_t handle, cublasMath_t mode) {
  handle->may_emulate = mode == CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t cublasSetWorkspace(hipblasHandle_t handle, void *space, size_t bytes) {
  RULE(space != nullptr);
  handle->given_bytes = bytes;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode) {
  handle->atomics = mode;
  return HIPBLAS_STATUS_SUCCESS;
}

const char *hipblasStatusToString(hipblasStatus_t status) {
  switch (status) {
    case HIPBLAS_STATUS_ALLOC_FAILED: return "HIPBLAS_STATUS_ALLOC_FAILED";
    case HIPBLAS_STATUS_INVALID_VALUE: return "HIPBLAS_STATUS_INVALID_VALUE";
    case HIPBLAS_STATUS_EXECUTION_FAILED: return "HIPBLAS_STATUS_EXECUTION_FAILED";
    default: return "HIPBLAS_STATUS_SUCCESS";
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_GEMM(name, T)                                                                       \
  hipblasStatus_t name(hipblasHandle_t handle, hipblasOperation_t on_a, hipblasOperation_t on_b,   \
                       int m, int n, int k, const T *alpha, const T *a, int lda, int64_t stride_a, \
                       const T *b, int ldb, int64_t stride_b, const T *beta, T *c, int ldc,        \
                       int64_t stride_c, int count) {                                              \
    RULE(count > 0 && count <= 65535 && (count == 1 || stride_c >= int64_t{ldc} * (n - 1) + m));   \
    hipblasStatus_t status = HIPBLAS_STATUS_SUCCESS;                                               \
    for (int page = 0; page < count && status == HIPBLAS_STATUS_SUCCESS; ++page)                   \
      status = gemm<T>(handle, m, n, k, *alpha, {on_a, a + page * stride_a, lda},                  \
                       {on_b, b + page * stride_b, ldb}, *beta, c + page * stride_c, ldc);         \
    return status;                                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_GEMM(hipblasSgemmStridedBatched, float)
DEFINE_GEMM(hipblasDgemmStridedBatched, double)
DEFINE_GEMM(hipblasCgemmStridedBatched, std::complex<float>)
DEFINE_GEMM(hipblasZgemmStridedBatched, std::complex<double>)
