// SPDX-License-Identifier: GPL-3.0-or-later
// Stand-ins for SpMV and SpMM.
#include "sparse_descriptors.hpp"

namespace emulator {
namespace {

// ROCm 7 often needs none, and then insists on a null pointer.
size_t buffer_bytes(const SparseMatrix &a) { return a.nnz / 32; }

hipsparseStatus_t measure(const Operands &operands, const void *beta, size_t *bytes) {
  RULE(beta != nullptr);
  *bytes = buffer_bytes(*operands.a);
  return operands.check();
}

hipsparseStatus_t prepare(const Operands &operands, const void *beta, Use use, void *buffer) {
  SparseMatrix &a = *operands.a;
  RULE(beta != nullptr && a.analysed_for == Use::none);
  RULE((buffer == nullptr) == (buffer_bytes(a) == 0));
  a.analysed_for = use;
  a.buffer.fill(buffer, buffer_bytes(a));
  return operands.check();
}

// rocSPARSE's SpMM fills each row to a multiple of this with zeros in column 0.
constexpr int64_t padded_length = 8;

// Like some real kernels, this multiplies by alpha and beta even when they are 1 and 0.
hipsparseStatus_t multiply(const Operands &operands, const void *beta, Use use, void *buffer) {
  const SparseMatrix &a = *operands.a;
  const DenseMatrix &x = *operands.x, &y = *operands.y;
  RULE(operands.check() == HIPSPARSE_STATUS_SUCCESS);
  RULE(reinterpret_cast<uintptr_t>(y.values) % 16 == 0); // cuSPARSE before CUDA 12.6
  RULE(a.analysed_for == use && buffer == a.buffer.data() && a.buffer.is_intact());
  return run_kernel(a.type, a.rows, [&](auto zero) {
    using T = decltype(zero);
    for (int64_t col = 0; col < x.cols; ++col) {
      for (int64_t row = 0; row < a.rows; ++row) {
        T sum{};
        a.for_each_in_row<T>(row, [&](int64_t k, T value) { sum = sum + value * x.at<T>(k, col); });
        if (use == Use::panel_product && (a.offset(row + 1) - a.offset(row)) % padded_length != 0)
          sum = sum + zero * x.at<T>(0, col);
        y.at<T>(row, col) = scalar<T>(operands.alpha) * sum + scalar<T>(beta) * y.at<T>(row, col);
      }
    }
  });
}

} // namespace
} // namespace emulator

using namespace emulator;

hipsparseStatus_t hipsparseSpMV_bufferSize(SPMV_PARAMETERS, size_t *bytes) {
  return measure({handle, alpha, a, x, y, type}, beta, bytes);
}

hipsparseStatus_t hipsparseSpMV_preprocess(SPMV_PARAMETERS, void *buffer) {
  return prepare({handle, alpha, a, x, y, type}, beta, Use::vector_product, buffer);
}

hipsparseStatus_t hipsparseSpMV(SPMV_PARAMETERS, void *buffer) {
  return multiply({handle, alpha, a, x, y, type}, beta, Use::vector_product, buffer);
}

hipsparseStatus_t hipsparseSpMM_bufferSize(SPMM_PARAMETERS, size_t *bytes) {
  return measure({handle, alpha, a, x, y, type}, beta, bytes);
}

hipsparseStatus_t hipsparseSpMM_preprocess(SPMM_PARAMETERS, void *buffer) {
  return prepare({handle, alpha, a, x, y, type}, beta, Use::panel_product, buffer);
}

hipsparseStatus_t hipsparseSpMM(SPMM_PARAMETERS, void *buffer) {
  return multiply({handle, alpha, a, x, y, type}, beta, Use::panel_product, buffer);
}
