// SPDX-License-Identifier: GPL-3.0-or-later
// Stand-ins for SpSM.
#include "sparse_descriptors.hpp"

namespace emulator {

// An analysis is valid for one matrix and one number of right-hand sides.
struct Analysis {
  const SparseMatrix *matrix = nullptr;
  int64_t width = 0;
};

namespace {

size_t buffer_bytes(const Operands &operands) { return operands.x->rows * operands.x->cols; }

hipsparseStatus_t measure(const Operands &operands, const Analysis *analysis, size_t *bytes) {
  RULE(analysis != nullptr && operands.a->rows == operands.a->cols);
  *bytes = buffer_bytes(operands);
  return operands.check();
}

hipsparseStatus_t analyse(const Operands &operands, Analysis *analysis, void *buffer) {
  SparseMatrix &a = *operands.a;
  RULE(buffer != nullptr && a.analysed_for == Use::none && analysis->matrix == nullptr);
  a.analysed_for = Use::panel_solve;
  a.buffer.fill(buffer, buffer_bytes(operands));
  *analysis = {&a, operands.x->cols};
  return operands.check();
}

// The real libraries multiply by reciprocals, and take a missing one from stale memory.
hipsparseStatus_t solve(const Operands &operands, const Analysis *analysis) {
  const SparseMatrix &a = *operands.a;
  const DenseMatrix &x = *operands.x, &y = *operands.y;
  const bool lower = a.fill == HIPSPARSE_FILL_MODE_LOWER;
  RULE(operands.check() == HIPSPARSE_STATUS_SUCCESS);
  RULE(a.analysed_for == Use::panel_solve && a.buffer.is_intact());
  RULE(analysis->matrix == &a && analysis->width == x.cols);
  return run_kernel(a.type, 64 * a.rows, [&](auto zero) {
    using T = decltype(zero);
    T reciprocal{};
    for (int64_t col = 0; col < x.cols; ++col) {
      for (int64_t step = 0; step < a.rows; ++step) {
        const int64_t row = lower ? step : a.rows - 1 - step;
        T rest = scalar<T>(operands.alpha) * x.at<T>(row, col);
        a.for_each_in_row<T>(row, [&](int64_t k, T value) {
          if (k == row)
            reciprocal = gla::convert<T>(1.0) / value;
          else if ((k < row) == lower)
            rest = rest - value * y.at<T>(k, col);
        });
        y.at<T>(row, col) = rest * reciprocal;
      }
    }
  });
}

} // namespace
} // namespace emulator

using namespace emulator;

hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t *analysis) {
  return create(analysis);
}

hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t analysis) {
  return destroy(analysis);
}

hipsparseStatus_t hipsparseSpSM_bufferSize(SPSM_PARAMETERS, size_t *bytes) {
  return measure({handle, alpha, a, x, y, type}, analysis, bytes);
}

hipsparseStatus_t hipsparseSpSM_analysis(SPSM_PARAMETERS, void *buffer) {
  return analyse({handle, alpha, a, x, y, type}, analysis, buffer);
}

hipsparseStatus_t hipsparseSpSM_solve(SPSM_PARAMETERS, void *buffer) {
  RULE(buffer == a->buffer.data());
  return solve({handle, alpha, a, x, y, type}, analysis);
}
