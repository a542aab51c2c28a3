// SPDX-License-Identifier: GPL-3.0-or-later
// The BLAS library's handle, and one call of its GEMM.
#include "dense/blas.hpp"

#include <array>
#include <set>

#include "dense/emulation.hpp"
#include "gla/pages.h"
#include "runtime/tuning.hpp"
#include "vendor/blas.hpp"

namespace gla::blas {
namespace {

bool is_transposed(const gla_dense &a) {
  return a.row_stride != 1;
}

bool is_conjugated(const gla_dense &a) {
  return a.conjugate && gla_is_complex(a.type);
}

int64_t leading_dimension(const gla_dense &a) {
  return is_transposed(a) ? a.row_stride : a.col_stride;
}

// The library counts in ints, and conjugates only what it transposes.
bool can_describe(const gla_dense &a) {
  const bool layout_is_known = is_transposed(a) ? a.col_stride == 1 && a.row_stride >= a.cols
                                                : a.col_stride >= a.rows && !is_conjugated(a);
  return layout_is_known && a.pages.numbers == nullptr &&
         std::max({a.rows, a.cols, leading_dimension(a)}) <= INT32_MAX;
}

} // namespace

bool can_describe(const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  return !is_transposed(c) && can_describe(c) && can_describe(a) && can_describe(b);
}

bool is_one_call(const gla_dense &c, int64_t depth) {
  return c.rows * c.cols <= tuning().most_terms_per_launch / depth &&
         (!is_emulated(c, depth) || std::max({c.rows, c.cols, depth}) <= most_emulated_size);
}

#if defined(GLA_HAVE_BLAS)
namespace {

constexpr int64_t most_pages = 65535; // AMD's libraries count them along a grid's later dimensions

hipblasHandle_t current_handle = nullptr;

// The library checks its own launches, and looking for a kernel may leave a harmless error behind.
gla_status check(hipblasStatus_t status) {
  const hipError_t error = hipGetLastError();
  if (status == HIPBLAS_STATUS_SUCCESS)
    return GLA_OK;
  GLA_TRY(gla::check(error));
  const char *words = library().hipblasStatusToString(status);
  if (status != HIPBLAS_STATUS_ALLOC_FAILED)
    return GLA_FAIL(GLA_DEVICE_ERROR, "%s: %s", library_title, words);
  reclaim_memory();
  return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of GPU memory: %s", words);
}

hipblasOperation_t operation_on(const gla_dense &a) {
  if (!is_transposed(a))
    return HIPBLAS_OP_N;
  return is_conjugated(a) ? HIPBLAS_OP_C : HIPBLAS_OP_T;
}

// The types of complex numbers and of strides differ between releases, so they are taken from the
// function.
template <typename T, typename Stride>
using Gemm = hipblasStatus_t (*)(hipblasHandle_t, hipblasOperation_t, hipblasOperation_t, int, int,
                                 int, const T *, const T *, int, Stride, const T *, int, Stride,
                                 const T *, T *, int, Stride, int);

template <typename R, typename T, typename Stride>
gla_status call(Gemm<T, Stride> function, hipblasHandle_t handle, const gla_dense &c,
                const gla_dense &a, const gla_dense &b, Update update) {
  alignas(16) const R alpha[2] = {update == Update::subtract ? R{-1} : R{1}, 0};
  alignas(16) const R beta[2] = {update == Update::assign ? R{0} : R{1}, 0};
  const auto number = [](const void *data) { return static_cast<const T *>(data); };
  const auto narrow = [](int64_t size) { return static_cast<int>(size); };
  return check(function(handle, operation_on(a), operation_on(b), narrow(c.rows), narrow(c.cols),
                        narrow(a.cols), number(alpha), number(a.data), narrow(leading_dimension(a)),
                        a.pages.stride, number(b.data), narrow(leading_dimension(b)),
                        b.pages.stride, number(beta), static_cast<T *>(c.data),
                        narrow(c.col_stride), c.pages.stride, narrow(c.pages.count)));
}

gla_status call_for_type(const gla_dense &c, const gla_dense &a, const gla_dense &b,
                         Update update) {
  const Functions &in = library();
  switch (c.type) {
    case GLA_SINGLE:
      return call<float>(in.hipblasSgemmStridedBatched, current_handle, c, a, b, update);
    case GLA_COMPLEX_SINGLE:
      return call<float>(in.hipblasCgemmStridedBatched, current_handle, c, a, b, update);
    case GLA_COMPLEX_DOUBLE:
      return call<double>(in.hipblasZgemmStridedBatched, current_handle, c, a, b, update);
    default: return call<double>(in.hipblasDgemmStridedBatched, current_handle, c, a, b, update);
  }
}

gla_status check_known_result(hipblasHandle_t handle) {
  struct Problem {
    double a[4], b[4], answer, rest_of_c[3];
  };
  return check_known_answer(Problem{{1, 2, 3, 4}, {5, 6, 7, 8}, 0, {}}, 23, [&](Problem *p) {
    const auto matrix = [](double *data) { return gla_column_major(data, GLA_DOUBLE, 2, 2); };
    return call<double>(library().hipblasDgemmStridedBatched, handle, matrix(&p->answer),
                        matrix(p->a), matrix(p->b), Update::assign);
  });
}

// The handle of an earlier generation is abandoned, since its device may be out of reach.
gla_status start() {
  Owned<Functions, hipblasHandle_t, &Functions::hipblasDestroy> fresh;
  GLA_TRY(check(library().hipblasCreate(fresh.address())));
  GLA_TRY(check(library().hipblasSetStream(fresh.get(), stream())));
  // Atomic additions would give other bits on each run.
  GLA_TRY(check(library().hipblasSetAtomicsMode(fresh.get(), HIPBLAS_ATOMICS_NOT_ALLOWED)));
  GLA_TRY(check_known_result(fresh.get()));
  current_handle = fresh.release();
  return GLA_OK;
}

// Any new layout may need a new kernel. Asking for the free memory takes as long as a small
// product, so the layouts already checked for free memory are remembered.
gla_status make_room_for_kernel(const gla_dense &c, const gla_dense &a, const gla_dense &b,
                                Update update) {
  using Layout = std::array<int64_t, 15>;
  constexpr size_t most_layouts = 4096;
  static std::set<Layout> seen;
  const auto misalignment = [](const gla_dense &view) {
    return static_cast<int64_t>(reinterpret_cast<uintptr_t>(view.data) % 256);
  };
  const Layout layout = {static_cast<int64_t>(device_generation()),
                         static_cast<int>(update),
                         c.type,
                         c.rows,
                         c.cols,
                         c.pages.count,
                         a.cols,
                         operation_on(a),
                         operation_on(b),
                         leading_dimension(a),
                         leading_dimension(b),
                         c.col_stride,
                         misalignment(a),
                         misalignment(b),
                         misalignment(c)};
  if (seen.count(layout) != 0)
    return GLA_OK;
  GLA_TRY(make_room_for_code());
  if (seen.size() == most_layouts)
    seen.clear();
  seen.insert(layout);
  return GLA_OK;
}

#if defined(GLA_HAVE_FP64_EMULATION)
// The library would allocate a work space by itself, and fail at times that the pool cannot
// foresee. Without room for one the FP64 units do the product.
gla_status emulate(const gla_dense &c, const gla_dense &a, const gla_dense &b, Update update) {
  const Functions &in = library();
  Scratch<char> space;
  const gla_status room = space.allocate(emulation_bytes(c, a.cols));
  if (room != GLA_OK)
    return room == GLA_OUT_OF_MEMORY ? call_for_type(c, a, b, update) : room;
  GLA_TRY(check(in.cublasSetEmulationStrategy(current_handle, CUBLAS_EMULATION_STRATEGY_EAGER)));
  GLA_TRY(check(in.cublasSetMathMode(current_handle, CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH)));
  GLA_TRY(check(in.cublasSetWorkspace(current_handle, space.get(), space.bytes())));
  const gla_status status = call_for_type(c, a, b, update);
  GLA_TRY(check(in.cublasSetMathMode(current_handle, CUBLAS_DEFAULT_MATH)));
  GLA_TRY(check(in.hipblasSetStream(current_handle, stream()))); // and its own work space
  return status;
}
#endif

gla_status call_once(const gla_dense &c, const gla_dense &a, const gla_dense &b, Update update) {
#if defined(GLA_HAVE_FP64_EMULATION)
  if (is_emulated(c, a.cols))
    return emulate(c, a, b, update);
#endif
  return call_for_type(c, a, b, update);
}

} // namespace

gla_status open_library() {
  return library().open(start);
}

gla_status gemm(const gla_dense &c, const gla_dense &a, const gla_dense &b, Update update) {
  GLA_TRY(before_launch());
  GLA_TRY(make_room_for_kernel(c, a, b, update));
  const int64_t at_once = std::clamp<int64_t>(
      tuning().most_terms_per_launch / (c.rows * c.cols) / a.cols, 1, most_pages);
  for (int64_t first = 0; first < c.pages.count; first += at_once) {
    const auto part = [&](const gla_dense &view) {
      gla_dense pages = gla_page(view, first);
      pages.pages = {std::min(at_once, c.pages.count - first), view.pages.stride, nullptr};
      return pages;
    };
    GLA_TRY(retry_with_room([&] { return call_once(part(c), part(a), part(b), update); }));
  }
  return GLA_OK;
}
#else
gla_status open_library() {
  return GLA_FALL_BACK("%s was not found when the package was built", library_title);
}

gla_status gemm(const gla_dense & /*c*/, const gla_dense & /*a*/, const gla_dense & /*b*/,
                Update /*update*/) {
  return open_library();
}
#endif

} // namespace gla::blas
