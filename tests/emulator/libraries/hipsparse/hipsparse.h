// SPDX-License-Identifier: GPL-3.0-or-later
// As much of hipSPARSE as the back end uses, with the signatures of ROCm 7.
#pragma once

#include <hip/hip_runtime.h>

#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 0
#define hipsparseVersionPatch 0

enum hipsparseStatus_t {
  HIPSPARSE_STATUS_SUCCESS,
  HIPSPARSE_STATUS_ALLOC_FAILED,
  HIPSPARSE_STATUS_INVALID_VALUE,
  HIPSPARSE_STATUS_EXECUTION_FAILED,
  HIPSPARSE_STATUS_NOT_SUPPORTED,
  HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
};

enum hipDataType { HIP_R_64F, HIP_C_64F };
enum hipsparseDiagType_t { HIPSPARSE_DIAG_TYPE_NON_UNIT };
enum hipsparseFillMode_t { HIPSPARSE_FILL_MODE_LOWER, HIPSPARSE_FILL_MODE_UPPER };
enum hipsparseIndexBase_t { HIPSPARSE_INDEX_BASE_ZERO };
enum hipsparseIndexType_t { HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_64I };
enum hipsparseOperation_t { HIPSPARSE_OPERATION_NON_TRANSPOSE };
enum hipsparseOrder_t { HIPSPARSE_ORDER_COL };
enum hipsparseSpGEMMAlg_t { HIPSPARSE_SPGEMM_DEFAULT };
enum hipsparseSpMMAlg_t { HIPSPARSE_SPMM_ALG_DEFAULT };
enum hipsparseSpMVAlg_t { HIPSPARSE_SPMV_ALG_DEFAULT };
enum hipsparseSpMatAttribute_t { HIPSPARSE_SPMAT_FILL_MODE, HIPSPARSE_SPMAT_DIAG_TYPE };
enum hipsparseSpSMAlg_t { HIPSPARSE_SPSM_ALG_DEFAULT };

namespace emulator {
struct Handle;
struct SparseMatrix;
struct DenseMatrix;
struct Analysis;
struct SparseProduct;

inline int64_t most_library_threads() { return setting("GLA_EMULATOR_LIBRARY_THREADS", INT32_MAX); }
} // namespace emulator

using hipsparseHandle_t = emulator::Handle *;
using hipsparseSpMatDescr_t = emulator::SparseMatrix *;
using hipsparseDnMatDescr_t = emulator::DenseMatrix *;
using hipsparseDnVecDescr_t = emulator::DenseMatrix *;
using hipsparseSpSMDescr_t = emulator::Analysis *;
using hipsparseSpGEMMDescr_t = emulator::SparseProduct *;

// The parameters that all stages of one operation begin with.
#define SPMV_PARAMETERS                                                                            \
  hipsparseHandle_t handle, hipsparseOperation_t, const void *alpha, hipsparseSpMatDescr_t a,      \
      hipsparseDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType type,        \
      hipsparseSpMVAlg_t
#define SPMM_PARAMETERS                                                                            \
  hipsparseHandle_t handle, hipsparseOperation_t, hipsparseOperation_t, const void *alpha,         \
      hipsparseSpMatDescr_t a, hipsparseDnMatDescr_t x, const void *beta, hipsparseDnMatDescr_t y, \
      hipDataType type, hipsparseSpMMAlg_t
#define SPSM_PARAMETERS                                                                            \
  hipsparseHandle_t handle, hipsparseOperation_t, hipsparseOperation_t, const void *alpha,         \
      hipsparseSpMatDescr_t a, hipsparseDnMatDescr_t x, hipsparseDnMatDescr_t y, hipDataType type, \
      hipsparseSpSMAlg_t, hipsparseSpSMDescr_t analysis
#define SPGEMM_PARAMETERS                                                                          \
  hipsparseHandle_t handle, hipsparseOperation_t, hipsparseOperation_t, const void *alpha,         \
      hipsparseSpMatDescr_t a, hipsparseSpMatDescr_t b, const void *beta, hipsparseSpMatDescr_t c, \
      hipDataType type, hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t product

#pragma GCC visibility push(default)
extern "C" {

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t *handle);
hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle);
hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t stream);

hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t *a, int64_t rows, int64_t cols,
                                     int64_t nnz, void *offsets, void *indices, void *values,
                                     hipsparseIndexType_t offset_type,
                                     hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                     hipDataType type);
hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t a, void *offsets, void *indices,
                                          void *values);
hipsparseStatus_t hipsparseSpMatGetSize(hipsparseSpMatDescr_t a, int64_t *rows, int64_t *cols,
                                        int64_t *nnz);
hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t a,
                                             hipsparseSpMatAttribute_t attribute, const void *value,
                                             size_t bytes);
hipsparseStatus_t hipsparseDestroySpMat(hipsparseSpMatDescr_t a);
hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t *a, int64_t rows, int64_t cols,
                                       int64_t stride, void *values, hipDataType type,
                                       hipsparseOrder_t order);
hipsparseStatus_t hipsparseDestroyDnMat(hipsparseDnMatDescr_t a);
hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t *a, int64_t rows, void *values,
                                       hipDataType type);
hipsparseStatus_t hipsparseDestroyDnVec(hipsparseDnVecDescr_t a);

hipsparseStatus_t hipsparseSpMV_bufferSize(SPMV_PARAMETERS, size_t *bytes);
hipsparseStatus_t hipsparseSpMV_preprocess(SPMV_PARAMETERS, void *buffer);
hipsparseStatus_t hipsparseSpMV(SPMV_PARAMETERS, void *buffer);

hipsparseStatus_t hipsparseSpMM_bufferSize(SPMM_PARAMETERS, size_t *bytes);
hipsparseStatus_t hipsparseSpMM_preprocess(SPMM_PARAMETERS, void *buffer);
hipsparseStatus_t hipsparseSpMM(SPMM_PARAMETERS, void *buffer);

hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t *analysis);
hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t analysis);
hipsparseStatus_t hipsparseSpSM_bufferSize(SPSM_PARAMETERS, size_t *bytes);
hipsparseStatus_t hipsparseSpSM_analysis(SPSM_PARAMETERS, void *buffer);
hipsparseStatus_t hipsparseSpSM_solve(SPSM_PARAMETERS, void *buffer);

hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t *product);
hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t product);
hipsparseStatus_t hipsparseSpGEMM_workEstimation(SPGEMM_PARAMETERS, size_t *bytes, void *buffer);
hipsparseStatus_t hipsparseSpGEMM_compute(SPGEMM_PARAMETERS, size_t *bytes, void *buffer);
hipsparseStatus_t hipsparseSpGEMM_copy(SPGEMM_PARAMETERS);
}
#pragma GCC visibility pop
