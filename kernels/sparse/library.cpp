// SPDX-License-Identifier: GPL-3.0-or-later
// What all calls to the sparse library share.
#include "sparse/library.hpp"
#include "runtime/rounding.hpp"

#include <cinttypes>

namespace gla::sparse {
namespace {

hipsparseHandle_t current_handle = nullptr;

// Multiplies two 1 x 1 matrices, and checks the answer.
gla_status check_known_result(hipsparseHandle_t handle) {
  struct Problem {
    alignas(16) int32_t offsets[2];
    alignas(16) int32_t index;
    alignas(16) double a;
    alignas(16) double x;
    alignas(16) double answer;
  };
  return check_known_answer(Problem{{0, 1}, 0, 2, 3, 0}, 6, [&](Problem *p) {
    Plan plan;
    const gla_csr a = {p->offsets, &p->index, &p->a, 1, 1, 1, GLA_INDEX32, GLA_DOUBLE, false};
    return multiply_column(handle, plan, gla_column_major(&p->answer, GLA_DOUBLE, 1, 1), a,
                           gla_column_major(&p->x, GLA_DOUBLE, 1, 1));
  });
}

// The handle of an earlier generation is abandoned, since its device may be out of reach.
gla_status start() {
  Descriptor<hipsparseHandle_t, &Functions::hipsparseDestroy> fresh;
  GLA_TRY(check(library().hipsparseCreate(fresh.address())));
  GLA_TRY(check(library().hipsparseSetStream(fresh.get(), stream())));
  GLA_TRY(check_known_result(fresh.get()));
  current_handle = fresh.release();
  return GLA_OK;
}

// Only what comes from the pool: the library does not say what it allocates for itself.
int64_t count_plan_bytes(const void *data) {
  const Plan &plan = *static_cast<const Plan *>(data);
  const auto buffer_bytes = [](const auto &part) { return part ? part->buffer.bytes() : 0; };
  const Schedule *const s = plan.schedule.get();
  return buffer_bytes(plan.vector_product) + buffer_bytes(plan.panel_solve) +
         (s != nullptr ? s->rows.bytes() + s->levels.bytes() + s->slots.bytes() + s->bundles.bytes()
                       : 0);
}

} // namespace

gla_status check(hipsparseStatus_t status) {
  // rocSPARSE does not check its launches. Besides, the runtime's own message is better where it
  // has one, and it must learn of a fatal error.
  GLA_TRY(gla::check(hipGetLastError()));
  if (status == HIPSPARSE_STATUS_SUCCESS)
    return GLA_OK;
  const std::string words = describe(status);
  switch (status) {
    case HIPSPARSE_STATUS_ALLOC_FAILED:
      trim_pool();
      return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of device memory (%s)", words.c_str());
    case HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES:
    case HIPSPARSE_STATUS_NOT_SUPPORTED:
      return GLA_FALL_BACK("the sparse library refused it (%s)", words.c_str());
    default: return GLA_FAIL(GLA_DEVICE_ERROR, "%s", words.c_str());
  }
}

gla_status open_library(hipsparseHandle_t *handle) {
  GLA_TRY(library().open(start));
  *handle = current_handle;
  return GLA_OK;
}

gla_status check_grid(int64_t rows, int threads_per_row) {
  const int64_t most_rows = most_library_threads() / threads_per_row;
  return rows <= most_rows
             ? GLA_OK
             : GLA_FALL_BACK("%s does this for at most %" PRId64 " rows", library_title, most_rows);
}

gla_status create(SparseMatrix &descriptor, const gla_csr &a) {
  GLA_TRY(make_room_for_code()); // a new matrix may need other kernels
  const auto index = a.index_type == GLA_INDEX32 ? HIPSPARSE_INDEX_32I : HIPSPARSE_INDEX_64I;
  return check(library().hipsparseCreateCsr(descriptor.address(), a.rows, a.cols, a.nnz, a.offsets,
                                            a.indices, a.values, index, index,
                                            HIPSPARSE_INDEX_BASE_ZERO, data_type(a.type)));
}

gla_status create(DenseMatrix &descriptor, const gla_dense &a, int64_t first, int64_t count) {
  return check(library().hipsparseCreateDnMat(descriptor.address(), a.rows, count, a.rows,
                                              gla_dense_block(a, 0, first, a.rows, count).data,
                                              data_type(a.type), HIPSPARSE_ORDER_COL));
}

gla_status create(DenseVector &descriptor, const gla_dense &a) {
  return check(
      library().hipsparseCreateDnVec(descriptor.address(), a.rows, a.data, data_type(a.type)));
}

int64_t panel_width(int64_t rows, int64_t cols) {
  const int64_t widest = std::clamp<int64_t>((int64_t{1} << 26) / rows, 1, 1 << 15);
  return ceil_div(cols, ceil_div(cols, widest));
}

gla_status open_plan(Plan **plan, gla_plan *kept) {
  if (kept->data == nullptr) {
    std::unique_ptr<Plan> fresh;
    GLA_TRY(make(fresh));
    *kept = {fresh.release(), [](void *data) { delete static_cast<Plan *>(data); },
             count_plan_bytes};
  }
  *plan = static_cast<Plan *>(kept->data);
  return GLA_OK;
}

gla_status multiply_column(hipsparseHandle_t handle, Plan &plan, const gla_dense &y,
                           const gla_csr &a, const gla_dense &x) {
  DenseVector from, to;
  GLA_TRY(create(from, x));
  GLA_TRY(create(to, y));
  const auto call = [&](auto function, const Prepared &prepared, auto last) {
    return check(function(handle, as_stored, one, prepared.matrix.get(), from.get(), zero, to.get(),
                          data_type(a.type), vector_algorithm, last));
  };

  if (!plan.vector_product) {
    std::unique_ptr<Prepared> fresh;
    size_t bytes = 0;
    GLA_TRY(make(fresh));
    GLA_TRY(create(fresh->matrix, a));
    GLA_TRY(call(library().hipsparseSpMV_bufferSize, *fresh, &bytes));
    GLA_TRY(allocate(fresh->buffer, bytes));
    GLA_TRY(call([](auto... arguments) { return preprocess_vector_product(arguments...); }, *fresh,
                 fresh->buffer.get()));
    plan.vector_product = std::move(fresh);
  }
  return call(library().hipsparseSpMV, *plan.vector_product, plan.vector_product->buffer.get());
}

} // namespace gla::sparse
