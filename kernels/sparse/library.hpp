// SPDX-License-Identifier: GPL-3.0-or-later
// The sparse library's handle, descriptors and statuses, and what is kept with a matrix.
#pragma once

#include <memory>
#include <new>

#include "gla/sparse.h"
#include "runtime/memory.hpp"
#include "sparse/bundles.hpp"
#include "sparse/levels.hpp"
#include "vendor/sparse.hpp"

namespace gla::sparse {

gla_status check(hipsparseStatus_t status);
// The handle for the current device, on the back end's stream.
gla_status open_library(hipsparseHandle_t *handle);
// Leaves the work to the host if the library could not start that many threads for each row.
gla_status check_grid(int64_t rows, int threads_per_row);

template <typename Handle, auto destroy>
using Descriptor = Owned<Functions, Handle, destroy>;

using SparseMatrix = Descriptor<hipsparseSpMatDescr_t, &Functions::hipsparseDestroySpMat>;
using DenseMatrix = Descriptor<hipsparseDnMatDescr_t, &Functions::hipsparseDestroyDnMat>;
using DenseVector = Descriptor<hipsparseDnVecDescr_t, &Functions::hipsparseDestroyDnVec>;

gla_status create(SparseMatrix &descriptor, const gla_csr &a);
// `count` columns from `first`.
gla_status create(DenseMatrix &descriptor, const gla_dense &a, int64_t first, int64_t count);
gla_status create(DenseVector &descriptor, const gla_dense &a);

inline gla_status allocate(Scratch<char> &buffer, size_t bytes) {
  if (bytes == 0 && empty_buffer_must_be_null)
    return GLA_OK;
  return buffer.allocate(static_cast<int64_t>(bytes) + 1);
}

// Some library kernels scale a result by zero before they write it, and so would keep a stray NaN.
inline gla_status clear(const gla_dense &a) {
  return memory_ops.clear(a.data, a.rows * a.cols * gla_type_size(a.type));
}

inline hipDataType data_type(gla_type type) {
  return gla_is_complex(type) ? HIP_C_64F : HIP_R_64F;
}

// As real or complex numbers.
alignas(16) inline const double one[2] = {1, 0};
alignas(16) inline const double zero[2] = {0, 0};
constexpr hipsparseOperation_t as_stored = HIPSPARSE_OPERATION_NON_TRANSPOSE;

// How many columns to give the library at once: few enough for its grids, its 32-bit offsets and
// its work space, and about the same number each time.
int64_t panel_width(int64_t rows, int64_t cols);

// Each use has a descriptor of its own, because rocSPARSE marks one as analysed once for all uses.
struct Prepared {
  Scratch<char> buffer;
  SparseMatrix matrix;
};

struct PreparedPanelSolve : Prepared {
  Descriptor<hipsparseSpSMDescr_t, &Functions::hipsparseSpSM_destroyDescr> analysis;
  int64_t width = 0;
};

struct Schedule : Levels {
  int64_t level_count = 0;
  bool is_simple_chain = false;
  Scratch<int16_t> slots; // for each entry, its unknown's place in its row's tile
  Bundles bundles;        // in the place of levels, if the rows are long
};

// A member is set only once it is complete, so a failure leaves nothing half made.
struct Plan {
  std::unique_ptr<Prepared> vector_product;
  std::unique_ptr<Schedule> schedule;
  std::unique_ptr<PreparedPanelSolve> panel_solve;
};

gla_status open_plan(Plan **plan, gla_plan *kept);

// y = a * x, for a single column
gla_status multiply_column(hipsparseHandle_t handle, Plan &plan, const gla_dense &y,
                           const gla_csr &a, const gla_dense &x);
// For a triangle that has passed check_pivots.
gla_status substitute_by_library(const gla_dense &x, const gla_csr &t, gla_shape shape,
                                 const gla_dense &b, Plan &plan);

// No exception may pass through the C core.
template <typename T>
gla_status make(std::unique_ptr<T> &object) {
  object.reset(new (std::nothrow) T);
  return object ? GLA_OK : GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
}

} // namespace gla::sparse
