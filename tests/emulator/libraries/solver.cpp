// SPDX-License-Identifier: GPL-3.0-or-later
// The stand-in for the solver library, on the host back end's LAPACK.
#include <algorithm>
#include <cstring>
#include <hipsolver/hipsolver.h>
#include <limits>
#include <vector>

#include "gla/solver.h"
#include "stand_in.hpp"

#define RULE(rule) REQUIRE(rule, HIPSOLVER_STATUS_INVALID_VALUE)

extern "C" const gla_solver_ops gla_cpu_solver;

namespace emulator {

struct SolverHandle : Handle {};
struct SolverParameters {};

namespace {

template <typename T>
using RealOf = decltype(std::abs(T{}));

template <typename T>
gla_dense matrix(T *data, int64_t rows, int64_t cols) {
  const gla_type type = gla_float_type(sizeof(RealOf<T>) == 4, !std::is_floating_point_v<T>);
  return gla_column_major(data, type, rows, cols);
}

template <typename T>
void spoil(T *data, int64_t count) {
  std::fill_n(data, count, T(NAN));
}

// The libraries may never return from Inf or NaN.
template <typename T>
bool is_finite(const T *a, int64_t count) {
  return std::all_of(
      a, a + count, [](T x) { return std::isfinite(std::real(x)) && std::isfinite(std::imag(x)); });
}

// rocSOLVER sums squares without scaling them.
template <typename T>
bool can_be_squared(const T *a, int64_t count) {
  RealOf<T> sum = 0;
  for (int64_t i = 0; i < count; ++i)
    sum += std::norm(a[i]);
  const auto eps = std::numeric_limits<RealOf<T>>::epsilon();
  return std::isnormal(sum * eps * eps) || std::all_of(a, a + count, [](T x) { return x == T{}; });
}

int64_t work_for(int64_t m, int64_t n) { return m * n + 3; }

hipsolverStatus_t query(int64_t m, int64_t n, int *length) {
  RULE(m > 0 && n > 0);
  *length = static_cast<int>(work_for(m, n));
  return work_for(m, n) <= setting("GLA_EMULATOR_SOLVER_WORK", INT32_MAX)
             ? HIPSOLVER_STATUS_SUCCESS
             : HIPSOLVER_STATUS_INVALID_VALUE;
}

// What every routine does around compute (), which says whether there is a failure to report.
template <typename T, typename Compute>
hipsolverStatus_t run(const char *name, hipsolverHandle_t handle, const gla_dense &a, int64_t lda,
                      T *work, int64_t length, int *info, Compute compute) {
  RULE(handle->has_stream && a.rows > 0 && a.cols > 0 && lda == a.rows);
  RULE(work != nullptr && length >= work_for(a.rows, a.cols) && info != nullptr);
  static const char code = 0;
  if (!load(&code))
    return HIPSOLVER_STATUS_EXECUTION_FAILED;
  if (setting("GLA_EMULATOR_TRACE_SOLVER", 0) != 0)
    (void)std::fprintf(stderr, "%s %ld %ld\n", name, a.rows, a.cols);
  spoil(work, length);
  if (!libraries_lack_code())
    *info = compute() ? 1 : 0;
  return HIPSOLVER_STATUS_SUCCESS;
}

bool diverged(gla_status status) {
  return status != GLA_OK || setting("GLA_EMULATOR_SOLVER_DIVERGES", 0) != 0;
}

template <typename T>
hipsolverStatus_t getrf(hipsolverHandle_t handle, int m, int n, T *data, int lda, T *work,
                        int *pivots, int *info) {
  const gla_dense a = matrix(data, m, n);
  RULE(pivots != nullptr && is_finite(data, a.rows * a.cols));
  return run("getrf", handle, a, lda, work, work_for(m, n), info, [&] {
    std::vector<int64_t> swaps(std::min(m, n));
    bool has_zero_pivot = false;
    (void)gla_cpu_solver.lu(&a, swaps.data(), &has_zero_pivot);
    std::copy(swaps.begin(), swaps.end(), pivots);
    if (setting("GLA_EMULATOR_LU_RACES", 0) != 0)
      data[m - 1] /= 2; // the last row has used a stale pivot
    return has_zero_pivot;
  });
}

template <typename T>
hipsolverStatus_t geqrf(hipsolverHandle_t handle, int m, int n, T *data, int lda, T *tau, T *work,
                        int length, int *info) {
  const gla_dense a = matrix(data, m, n);
  RULE(can_be_squared(data, a.rows * a.cols));
  return run("geqrf", handle, a, lda, work, length, info,
             [&] { return gla_cpu_solver.qr(&a, tau) != GLA_OK; });
}

template <typename T>
hipsolverStatus_t orgqr(hipsolverHandle_t handle, int m, int n, int k, T *data, int lda,
                        const T *tau, T *work, int length, int *info) {
  const gla_dense q = matrix(data, m, n);
  RULE(m >= n && n >= k && k > 0 && is_finite(data, q.rows * q.cols));
  return run("orgqr", handle, q, lda, work, length, info,
             [&] { return gla_cpu_solver.form_q(&q, k, tau) != GLA_OK; });
}

template <typename T>
hipsolverStatus_t syevd(hipsolverHandle_t handle, hipsolverEigMode_t job, int n, T *data, int lda,
                        RealOf<T> *values, T *work, int length, int *info) {
  const gla_dense a = matrix(data, n, n);
  RULE(can_be_squared(data, a.rows * a.cols));
  return run("syevd", handle, a, lda, work, length, info, [&] {
    const gla_status status = gla_cpu_solver.eigen(&a, values, job == HIPSOLVER_EIG_MODE_VECTOR);
    if (job == HIPSOLVER_EIG_MODE_NOVECTOR)
      spoil(data, a.rows * a.cols);
    // Divide and conquer keeps no digits below those of the largest value.
    const RealOf<T> largest = std::max(-values[0], values[n - 1]);
    std::for_each(values, values + n, [&](RealOf<T> &x) {
      if (std::abs(x) < largest / 16)
        x = (x + largest) - largest;
    });
    std::for_each(data, data + n, [](T &x) { x = -x; }); // signs are not LAPACK's
    return diverged(status);
  });
}

template <typename T>
hipsolverStatus_t gesvd(hipsolverHandle_t handle, signed char job_u, signed char job_v, int m,
                        int n, T *data, int lda, RealOf<T> *values, T *u_data, int ldu, T *vh_data,
                        int ldvh, T *work, int length, RealOf<T> *superdiagonal, int *info) {
  const gla_dense a = matrix(data, m, n);
  const gla_dense u = matrix(u_data, m, job_u == 'A' ? m : n);
  const gla_dense vh = matrix(vh_data, n, n);
  RULE(m >= n && job_u == job_v && std::strchr("NSA", job_u) != nullptr && ldu == m && ldvh == n);
  RULE(can_be_squared(data, a.rows * a.cols));
  return run("gesvd", handle, a, lda, work, length, info, [&] {
    const gla_status status = gla_cpu_solver.svd(&a, values, job_u == 'N' ? nullptr : &u, &vh);
    spoil(data, a.rows * a.cols);
    spoil(superdiagonal, n - 1);
    return diverged(status);
  });
}

// A nearly singular matrix gets wrong values, and only `perturbation` tells. A singular one fails.
template <typename T>
hipsolverStatus_t gesvdp(hipsolverHandle_t handle, const gla_dense &a, int64_t lda, void *s,
                         const gla_dense &u, void *v, void *work, size_t bytes, int *info,
                         double *perturbation) {
  const int64_t n = a.cols;
  RULE(a.rows >= n && can_be_squared(static_cast<T *>(a.data), a.rows * n));
  bool is_singular = false;
  const hipsolverStatus_t outcome =
      run("gesvdp", handle, a, lda, static_cast<T *>(work), bytes / sizeof(T), info, [&] {
        std::vector<T> adjoint(n * n);
        const gla_dense vh = matrix(adjoint.data(), n, n);
        auto *values = static_cast<RealOf<T> *>(s);
        const gla_status status = gla_cpu_solver.svd(&a, values, &u, &vh);
        for (int64_t at = 0; at < n * n; ++at) {
          const T entry = adjoint[at / n + at % n * n];
          if constexpr (std::is_floating_point_v<T>)
            static_cast<T *>(v)[at] = entry;
          else
            static_cast<T *>(v)[at] = std::conj(entry);
        }
        spoil(static_cast<T *>(a.data), a.rows * n);
        is_singular = values[n - 1] <= 1e-14 * values[0];
        *perturbation = values[n - 1] <= 1e-6 * values[0] ? 1e-3 : 0;
        values[n - 1] += static_cast<RealOf<T>>(*perturbation);
        return diverged(status);
      });
  return is_singular ? HIPSOLVER_STATUS_EXECUTION_FAILED : outcome;
}

} // namespace
} // namespace emulator

using namespace emulator;

hipsolverStatus_t hipsolverDnCreate(hipsolverHandle_t *handle) {
  *handle = new SolverHandle;
  return HIPSOLVER_STATUS_SUCCESS;
}

hipsolverStatus_t hipsolverDnDestroy(hipsolverHandle_t handle) {
  delete handle;
  return HIPSOLVER_STATUS_SUCCESS;
}

hipsolverStatus_t hipsolverDnSetStream(hipsolverHandle_t handle, hipStream_t /*stream*/) {
  handle->has_stream = true;
  return HIPSOLVER_STATUS_SUCCESS;
}

hipsolverStatus_t hipsolverDnCreateParams(hipsolverDnParams_t *parameters) {
  *parameters = new SolverParameters;
  return HIPSOLVER_STATUS_SUCCESS;
}

hipsolverStatus_t hipsolverDnDestroyParams(hipsolverDnParams_t parameters) {
  delete parameters;
  return HIPSOLVER_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T and R are types
#define DEFINE(T, R, GETRF, GEQRF, ORGQR, SYEVD, GESVD)                                            \
  hipsolverStatus_t hipsolverDn##GETRF##_bufferSize(hipsolverHandle_t, int m, int n, T *, int,     \
                                                    int *length) {                                 \
    return query(m, n, length);                                                                    \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##GETRF(hipsolverHandle_t handle, int m, int n, T *a, int lda,      \
                                       T *work, int *pivots, int *info) {                          \
    return getrf(handle, m, n, a, lda, work, pivots, info);                                        \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##GEQRF##_bufferSize(hipsolverHandle_t, int m, int n, T *, int,     \
                                                    int *length) {                                 \
    return query(m, n, length);                                                                    \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##GEQRF(hipsolverHandle_t handle, int m, int n, T *a, int lda,      \
                                       T *tau, T *work, int length, int *info) {                   \
    return geqrf(handle, m, n, a, lda, tau, work, length, info);                                   \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##ORGQR##_bufferSize(hipsolverHandle_t, int m, int n, int,          \
                                                    const T *, int, const T *, int *length) {      \
    return query(m, n, length);                                                                    \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##ORGQR(hipsolverHandle_t handle, int m, int n, int k, T *a,        \
                                       int lda, const T *tau, T *work, int length, int *info) {    \
    return orgqr(handle, m, n, k, a, lda, tau, work, length, info);                                \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##SYEVD##_bufferSize(hipsolverHandle_t, hipsolverEigMode_t,         \
                                                    hipsolverFillMode_t, int n, const T *, int,    \
                                                    const R *, int *length) {                      \
    return query(n, n, length);                                                                    \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##SYEVD(hipsolverHandle_t handle, hipsolverEigMode_t job,           \
                                       hipsolverFillMode_t, int n, T *a, int lda, R *values,       \
                                       T *work, int length, int *info) {                           \
    return syevd(handle, job, n, a, lda, values, work, length, info);                              \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##GESVD##_bufferSize(hipsolverHandle_t, int m, int n,               \
                                                    int *length) {                                 \
    return query(m, n, length);                                                                    \
  }                                                                                                \
  hipsolverStatus_t hipsolverDn##GESVD(                                                            \
      hipsolverHandle_t handle, signed char job_u, signed char job_v, int m, int n, T *a, int lda, \
      R *values, T *u, int ldu, T *vh, int ldvh, T *work, int length, R *rwork, int *info) {       \
    return gesvd(handle, job_u, job_v, m, n, a, lda, values, u, ldu, vh, ldvh, work, length,       \
                 rwork, info);                                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

HIPSOLVER_ROUTINES(DEFINE)

hipsolverStatus_t hipsolverDnXgesvdp_bufferSize(hipsolverHandle_t, hipsolverDnParams_t,
                                                hipsolverEigMode_t, int, int64_t m, int64_t n,
                                                gla_type type, const void *, int64_t, gla_type,
                                                const void *, gla_type, const void *, int64_t,
                                                gla_type, const void *, int64_t, gla_type,
                                                size_t *bytes, size_t *host_bytes) {
  *bytes = work_for(m, n) * gla_type_size(type);
  *host_bytes = 8;
  return HIPSOLVER_STATUS_SUCCESS;
}

hipsolverStatus_t hipsolverDnXgesvdp(hipsolverHandle_t handle, hipsolverDnParams_t parameters,
                                     hipsolverEigMode_t job, int economy, int64_t m, int64_t n,
                                     gla_type type, void *data, int64_t lda, gla_type real_type,
                                     void *values, gla_type u_type, void *u_data, int64_t ldu,
                                     gla_type v_type, void *v, int64_t ldv, gla_type working_type,
                                     void *work, size_t bytes, void *host_work, size_t host_bytes,
                                     int *info, double *perturbation) {
  RULE(parameters != nullptr && job == HIPSOLVER_EIG_MODE_VECTOR && ldu == m && ldv == n);
  RULE(u_type == type && v_type == type && working_type == type);
  RULE(real_type == gla_float_type(gla_is_single(type), false));
  std::memset(host_work, 0, host_bytes);
  const gla_dense a = gla_column_major(data, type, m, n);
  const gla_dense u = gla_column_major(u_data, type, m, economy != 0 ? n : m);
  const auto routine = type == GLA_SINGLE           ? gesvdp<float>
                       : type == GLA_DOUBLE         ? gesvdp<double>
                       : type == GLA_COMPLEX_SINGLE ? gesvdp<std::complex<float>>
                                                    : gesvdp<std::complex<double>>;
  return routine(handle, a, lda, values, u, v, work, bytes, info, perturbation);
}
