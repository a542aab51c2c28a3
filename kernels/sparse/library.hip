// SPDX-License-Identifier: GPL-3.0-or-later
// What all calls to the sparse library share.
#include "sparse/library.hpp"

#include "runtime/device.hpp"
#include "runtime/pool.hpp"

namespace gla::sparse {

gla_status check(hipsparseStatus_t status) {
  if (status == HIPSPARSE_STATUS_SUCCESS)
    return GLA_OK;
  // The runtime's own words are better where it has any, and it must learn of a fatal error.
  GLA_TRY(gla::check(hipGetLastError()));
  const std::string words = describe(status);
  switch (status) {
    case HIPSPARSE_STATUS_ALLOC_FAILED:
      trim_pool();
      return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of device memory (%s)", words.c_str());
    case HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES:
    case HIPSPARSE_STATUS_NOT_SUPPORTED: return GLA_UNSUPPORTED;
    default: return GLA_FAIL(GLA_DEVICE_ERROR, "%s", words.c_str());
  }
}

uint64_t generation() {
  return device_ops.generation();
}

// The handle of an earlier generation is abandoned, since its device may be out of reach.
gla_status open_library(hipsparseHandle_t *handle) {
  static hipsparseHandle_t opened = nullptr;
  static uint64_t opened_in = 0;
  GLA_TRY(before_launch());
  if (opened == nullptr || opened_in != generation()) {
    hipsparseHandle_t fresh = nullptr;
    GLA_TRY(make_room_for_code());
    GLA_TRY(check(hipsparseCreate(&fresh)));
    GLA_TRY(check(hipsparseSetStream(fresh, stream())));
    opened = fresh;
    opened_in = generation();
  }
  *handle = opened;
  return GLA_OK;
}

gla_status create(SparseMatrix &descriptor, const gla_csr &a) {
  GLA_TRY(make_room_for_code()); // a new matrix may need other kernels
  const auto index = a.index_type == GLA_INDEX32 ? HIPSPARSE_INDEX_32I : HIPSPARSE_INDEX_64I;
  return check(hipsparseCreateCsr(descriptor.address(), a.rows, a.cols, a.nnz, a.offsets, a.indices,
                                  a.values, index, index, HIPSPARSE_INDEX_BASE_ZERO,
                                  data_type(a.type)));
}

gla_status create(DenseMatrix &descriptor, const gla_dense &a, int64_t first, int64_t count) {
  return check(hipsparseCreateDnMat(descriptor.address(), a.rows, count, a.rows,
                                    gla_dense_block(a, 0, first, a.rows, count).data,
                                    data_type(a.type), HIPSPARSE_ORDER_COL));
}

gla_status create(DenseVector &descriptor, const gla_dense &a, int64_t column) {
  return check(hipsparseCreateDnVec(descriptor.address(), a.rows,
                                    gla_dense_block(a, 0, column, a.rows, 1).data,
                                    data_type(a.type)));
}

int64_t panel_width(int64_t rows, int64_t cols) {
  const int64_t widest = std::clamp<int64_t>((int64_t{1} << 26) / rows, 1, 1 << 15);
  return ceil_div(cols, ceil_div(cols, widest));
}

gla_status open_plan(Plan **plan, gla_plan *kept) {
  if (kept->data == nullptr) {
    std::unique_ptr<Plan> fresh;
    GLA_TRY(make(fresh));
    *kept = {fresh.release(), [](void *data) { delete static_cast<Plan *>(data); }};
  }
  *plan = static_cast<Plan *>(kept->data);
  return GLA_OK;
}

} // namespace gla::sparse
