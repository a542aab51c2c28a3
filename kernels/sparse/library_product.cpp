// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse times vector, dense and sparse, through the library.
#include <algorithm>
#include <utility>

#include "runtime/tuning.hpp"
#include "sparse/entries.hpp"
#include "sparse/library.hpp"

namespace gla::sparse {
namespace {

gla_status multiply_panel(hipsparseHandle_t handle, const gla_dense &y, const gla_csr &a,
                          const gla_dense &x) {
  Prepared prepared;
  DenseMatrix from, to;
  GLA_TRY(create(prepared.matrix, a));
  GLA_TRY(create(from, x, 0, x.cols));
  GLA_TRY(create(to, y, 0, y.cols));
  const auto call = [&](auto function, auto last) {
    return check(function(handle, as_stored, as_stored, one, prepared.matrix.get(), from.get(),
                          zero, to.get(), data_type(a.type), HIPSPARSE_SPMM_ALG_DEFAULT, last));
  };

  size_t bytes = 0;
  GLA_TRY(call(library().hipsparseSpMM_bufferSize, &bytes));
  GLA_TRY(allocate(prepared.buffer, bytes));
  GLA_TRY(call(library().hipsparseSpMM_preprocess, prepared.buffer.get()));
  return call(library().hipsparseSpMM, prepared.buffer.get());
}

// cuSPARSE before CUDA 12.6 loses the device if the result is not aligned to 16 bytes, as after a
// real column of odd length.
template <typename Write>
gla_status write_aligned(const gla_dense &y, Write write) {
  if (reinterpret_cast<uintptr_t>(y.data) % 16 == 0)
    return write(y);
  Scratch<char> room;
  GLA_TRY(room.allocate_zeros(y.rows * y.cols * gla_type_size(y.type)));
  GLA_TRY(write(gla_column_major(room.get(), y.type, y.rows, y.cols)));
  return gla::check(
      hipMemcpyAsync(y.data, room.get(), room.bytes(), hipMemcpyDeviceToDevice, stream()));
}

// Not every library notices when 32 bits overflow, and cuSPARSE needs work space for every term.
gla_status check_product_size(const gla_csr &a, int64_t terms) {
  const int64_t fewest_entries = terms / a.cols;
  const int64_t entry_bytes = gla_type_size(a.type) + gla_index_size(GLA_INDEX32);
  if (fewest_entries > total_bytes() / entry_bytes)
    return GLA_FAIL(GLA_OUT_OF_MEMORY,
                    "out of GPU memory: at least %.3g bytes needed, of %.3g in all",
                    static_cast<double>(fewest_entries) * static_cast<double>(entry_bytes),
                    static_cast<double>(total_bytes()));
  constexpr int64_t card_bytes_per_term = 256;
  return terms < std::min<int64_t>(total_bytes() / card_bytes_per_term, INT32_MAX)
             ? GLA_OK
             : GLA_FALL_BACK(
                   "the product has too many terms for %s; multiply fewer columns at a time",
                   library_title);
}

gla_status make_zeros(gla_csr_maker *maker) {
  gla_csr out;
  GLA_TRY(maker->make(maker, &out, 0));
  return memory_ops.clear(out.offsets, (out.rows + 1) * gla_index_size(out.index_type));
}

gla_status try_dense_product(const gla_dense *y, const gla_csr *a, const gla_dense *x,
                             gla_plan *kept) {
  hipsparseHandle_t handle = nullptr;
  Plan *plan = nullptr;
  GLA_TRY(open_library(&handle));
  GLA_TRY(open_plan(&plan, kept));
  GLA_TRY(clear(*y));

  const int64_t width =
      x->cols <= tuning().sparse.few_columns ? 1 : panel_width(std::max(x->rows, y->rows), x->cols);
  for (int64_t first = 0; first < x->cols; first += width) {
    const int64_t count = std::min(width, x->cols - first);
    const gla_dense from = gla_dense_block(*x, 0, first, x->rows, count);
    GLA_TRY(write_aligned(gla_dense_block(*y, 0, first, y->rows, count), [&](const gla_dense &to) {
      return width == 1 ? multiply_column(handle, *plan, to, *a, from)
                        : multiply_panel(handle, to, *a, from);
    }));
  }
  return width > 1 ? mend_padded_product(y, a, x) : GLA_OK;
}

gla_status try_sparse_product(gla_csr_maker *maker, const gla_csr *a, const gla_csr *b) {
  constexpr int threads_per_row = 8;
  hipsparseHandle_t handle = nullptr;
  GLA_TRY(open_library(&handle));
  GLA_TRY(check_grid(a->rows, threads_per_row));
  int64_t terms = 0;
  GLA_TRY(count_terms(&terms, a, b));
  if (terms == 0)
    return make_zeros(maker);
  GLA_TRY(check_product_size(*a, terms));

  // ROCm 5 writes the offsets before it says how many entries there are.
  Scratch<int32_t> offsets;
  GLA_TRY(offsets.allocate_zeros(a->rows + 1));
  gla_csr out = {offsets.get(), nullptr, nullptr, a->rows, b->cols, 0, GLA_INDEX32, a->type, false};

  Scratch<char> estimation, computation;
  SparseMatrix left, right, result;
  Descriptor<hipsparseSpGEMMDescr_t, &Functions::hipsparseSpGEMM_destroyDescr> progress;
  GLA_TRY(create(left, *a));
  GLA_TRY(create(right, *b));
  GLA_TRY(create(result, out));
  GLA_TRY(check(library().hipsparseSpGEMM_createDescr(progress.address())));
  const auto call = [&](auto function, auto... last) {
    return check(function(handle, as_stored, as_stored, one, left.get(), right.get(), zero,
                          result.get(), data_type(a->type), HIPSPARSE_SPGEMM_DEFAULT,
                          progress.get(), last...));
  };
  const auto run_stage = [&](auto function, Scratch<char> &buffer) {
    size_t bytes = 0;
    GLA_TRY(call(function, &bytes, nullptr));
    GLA_TRY(buffer.allocate(static_cast<int64_t>(bytes) + 1)); // null would ask for the size again
    // cuSPARSE scans one count past those that it wrote.
    GLA_TRY(memory_ops.clear(buffer.get(), static_cast<int64_t>(bytes)));
    return call(function, &bytes, buffer.get());
  };
  GLA_TRY(run_stage(library().hipsparseSpGEMM_workEstimation, estimation));
  GLA_TRY(run_stage(library().hipsparseSpGEMM_compute, computation));

  GLA_TRY(check(library().hipsparseSpMatGetSize(result.get(), &out.rows, &out.cols, &out.nnz)));
  GLA_TRY(maker->make(maker, &out, out.nnz));
  GLA_TRY(clear(gla_column_major(out.values, out.type, out.nnz, 1)));
  GLA_TRY(check(
      library().hipsparseCsrSetPointers(result.get(), offsets.get(), out.indices, out.values)));
  GLA_TRY(call(library().hipsparseSpGEMM_copy));
  return gla::check(hipMemcpyAsync(out.offsets, offsets.get(), (out.rows + 1) * sizeof(int32_t),
                                   hipMemcpyDeviceToDevice, stream()));
}

} // namespace

gla_status multiply_dense(const gla_dense *y, const gla_csr *a, const gla_dense *x,
                          gla_plan *kept) {
  return retry_with_room([&] { return try_dense_product(y, a, x, kept); });
}

gla_status multiply_sparse(gla_csr_maker *maker, const gla_csr *a, const gla_csr *b) {
  return retry_with_room([&] { return try_sparse_product(maker, a, b); });
}

} // namespace gla::sparse
