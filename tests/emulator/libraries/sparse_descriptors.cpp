// SPDX-License-Identifier: GPL-3.0-or-later
#include "sparse_descriptors.hpp"

namespace emulator {
namespace {

bool is_aligned(const void *values, hipDataType type) {
  return reinterpret_cast<uintptr_t>(values) % (type == HIP_C_64F ? 16 : 8) == 0;
}

} // namespace

bool SparseMatrix::is_valid() const {
  const gla::Indices<int64_t> columns(indices, index_type);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t k = offset(row); k < offset(row + 1); ++k)
      if (columns[k] <= (k > offset(row) ? columns[k - 1] : -1) || columns[k] >= cols)
        return false;
  }
  return offset(0) == 0 && offset(rows) == nnz;
}

hipsparseStatus_t Operands::check() const {
  constexpr int64_t most_blocks_along_y = 65535;
  RULE(handle->has_stream && alpha != nullptr);
  RULE(a->type == type && x->type == type && y->type == type);
  RULE(a->rows == y->rows && a->cols == x->rows && x->cols == y->cols);
  RULE(a->nnz > 0 && a->is_valid());
  RULE(x->values != y->values);
  RULE(x->cols <= most_blocks_along_y);
  // rocSPARSE finds a column in the type of the matrix's indices.
  RULE(a->index_type == GLA_INDEX64 || std::max(x->stride, y->stride) * x->cols <= INT32_MAX);
  return HIPSPARSE_STATUS_SUCCESS;
}

} // namespace emulator

using namespace emulator;

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t *handle) { return create(handle); }

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle) { return destroy(handle); }

hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t /*stream*/) {
  handle->has_stream = true;
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t *a, int64_t rows, int64_t cols,
                                     int64_t nnz, void *offsets, void *indices, void *values,
                                     hipsparseIndexType_t offset_type,
                                     hipsparseIndexType_t index_type, hipsparseIndexBase_t /*base*/,
                                     hipDataType type) {
  const bool narrow = index_type == HIPSPARSE_INDEX_32I;
  RULE(rows > 0 && cols > 0 && nnz >= 0 && offsets != nullptr && offset_type == index_type);
  RULE(nnz == 0 || (indices != nullptr && values != nullptr && is_aligned(values, type)));
  RULE(!narrow || std::max({rows, cols, nnz}) <= INT32_MAX);
  return create(
      a, {rows, cols, nnz, offsets, indices, values, narrow ? GLA_INDEX32 : GLA_INDEX64, type});
}

hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t a, void *offsets, void *indices,
                                          void *values) {
  RULE(offsets != nullptr && indices != nullptr && values != nullptr);
  a->offsets = offsets;
  a->indices = indices;
  a->values = values;
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpMatGetSize(hipsparseSpMatDescr_t a, int64_t *rows, int64_t *cols,
                                        int64_t *nnz) {
  *rows = a->rows;
  *cols = a->cols;
  *nnz = a->nnz;
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t a,
                                             hipsparseSpMatAttribute_t attribute, const void *value,
                                             size_t bytes) {
  RULE(bytes == sizeof a->fill && a->analysed_for == Use::none);
  if (attribute == HIPSPARSE_SPMAT_FILL_MODE)
    a->fill = scalar<hipsparseFillMode_t>(value);
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseDestroySpMat(hipsparseSpMatDescr_t a) { return destroy(a); }

hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t *a, int64_t rows, int64_t cols,
                                       int64_t stride, void *values, hipDataType type,
                                       hipsparseOrder_t /*order*/) {
  RULE(rows > 0 && cols > 0 && stride >= rows && values != nullptr && is_aligned(values, type));
  return create(a, {rows, cols, stride, values, type});
}

hipsparseStatus_t hipsparseDestroyDnMat(hipsparseDnMatDescr_t a) { return destroy(a); }

hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t *a, int64_t rows, void *values,
                                       hipDataType type) {
  return hipsparseCreateDnMat(a, rows, 1, rows, values, type, HIPSPARSE_ORDER_COL);
}

hipsparseStatus_t hipsparseDestroyDnVec(hipsparseDnVecDescr_t a) { return destroy(a); }
