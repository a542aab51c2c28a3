// SPDX-License-Identifier: GPL-3.0-or-later
// The stand-in for SpGEMM. A stage that is given no buffer only says what size it needs.
#include <map>

#include "sparse_descriptors.hpp"

namespace emulator {

struct SparseProduct {
  Buffer estimation, computation;
  const void *offsets = nullptr; // where the computation left them
};

namespace {

struct Factors {
  const Handle *handle;
  const void *alpha, *beta;
  const SparseMatrix &a, &b, &c;
  hipDataType type;

  hipsparseStatus_t check() const {
    RULE(handle->has_stream && alpha != nullptr && scalar<double>(beta) == 0);
    RULE(a.rows == c.rows && a.cols == b.rows && b.cols == c.cols);
    for (const SparseMatrix *matrix : {&a, &b, &c})
      RULE(matrix->type == type && matrix->index_type == GLA_INDEX32);
    RULE(a.is_valid() && b.is_valid());
    return HIPSPARSE_STATUS_SUCCESS;
  }

  int64_t terms() const {
    int64_t count = 0;
    for (int64_t entry = 0; entry < a.nnz; ++entry) {
      const int64_t k = static_cast<const int32_t *>(a.indices)[entry];
      count += b.offset(k + 1) - b.offset(k);
    }
    return count;
  }

  template <typename T>
  std::map<int64_t, T> row_of_product(int64_t row) const {
    std::map<int64_t, T> sums;
    a.for_each_in_row<T>(row, [&](int64_t k, T left) {
      b.for_each_in_row<T>(k, [&](int64_t col, T right) { sums[col] = sums[col] + left * right; });
    });
    return sums;
  }
};

} // namespace
} // namespace emulator

using namespace emulator;

hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t *product) {
  return create(product);
}

hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t product) {
  return destroy(product);
}

// The estimation asks for no bytes, and still needs a buffer to tell it from the size query.
hipsparseStatus_t hipsparseSpGEMM_workEstimation(SPGEMM_PARAMETERS, size_t *bytes, void *buffer) {
  if (buffer == nullptr)
    *bytes = 0;
  else
    product->estimation.fill(buffer, *bytes);
  return Factors{handle, alpha, beta, *a, *b, *c, type}.check();
}

// Like ROCm 5, this writes the offsets before the caller knows the number of entries.
hipsparseStatus_t hipsparseSpGEMM_compute(SPGEMM_PARAMETERS, size_t *bytes, void *buffer) {
  constexpr int64_t most_terms = 20000; // cuSPARSE takes more, but small tests must be split too
  const Factors factors = {handle, alpha, beta, *a, *b, *c, type};
  RULE(factors.check() == HIPSPARSE_STATUS_SUCCESS && product->estimation.is_intact());
  const int64_t terms = factors.terms();
  if (terms > most_terms)
    return HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES;
  if (buffer == nullptr) {
    *bytes = terms;
    return HIPSPARSE_STATUS_SUCCESS;
  }
  RULE(*bytes >= static_cast<size_t>(terms));
  product->computation.fill(buffer, *bytes);
  product->offsets = c->offsets;
  return run_kernel(type, 8 * a->rows, [&](auto zero) {
    auto *offsets = static_cast<int32_t *>(c->offsets);
    offsets[0] = 0;
    for (int64_t row = 0; row < c->rows; ++row)
      offsets[row + 1] = offsets[row] + factors.row_of_product<decltype(zero)>(row).size();
    c->nnz = offsets[c->rows];
  });
}

// Like ROCm 7, this adds beta times the values that it finds.
hipsparseStatus_t hipsparseSpGEMM_copy(SPGEMM_PARAMETERS) {
  const Factors factors = {handle, alpha, beta, *a, *b, *c, type};
  RULE(factors.check() == HIPSPARSE_STATUS_SUCCESS);
  RULE(product->estimation.is_intact() && product->computation.is_intact());
  RULE(c->offsets == product->offsets && c->indices != nullptr);
  return run_kernel(type, 8 * a->rows, [&](auto zero) {
    using T = decltype(zero);
    auto *values = static_cast<T *>(c->values);
    for (int64_t row = 0; row < c->rows; ++row) {
      int64_t entry = c->offset(row);
      for (const auto &[col, sum] : factors.row_of_product<T>(row)) {
        static_cast<int32_t *>(c->indices)[entry] = static_cast<int32_t>(col);
        values[entry] = scalar<T>(alpha) * sum + scalar<T>(beta) * values[entry];
        ++entry;
      }
    }
  });
}
