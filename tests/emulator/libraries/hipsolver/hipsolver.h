// SPDX-License-Identifier: GPL-3.0-or-later
// As much of hipSOLVER as the back end uses, and cuSOLVER's polar SVD under a name of its kind.
#pragma once

#include <complex>
#include <hip/hip_runtime.h>

#include "gla/views.h"

enum hipsolverStatus_t {
  HIPSOLVER_STATUS_SUCCESS,
  HIPSOLVER_STATUS_ALLOC_FAILED = 2,
  HIPSOLVER_STATUS_INVALID_VALUE,
  HIPSOLVER_STATUS_EXECUTION_FAILED = 5,
};

enum hipsolverEigMode_t { HIPSOLVER_EIG_MODE_NOVECTOR = 201, HIPSOLVER_EIG_MODE_VECTOR };
enum hipsolverFillMode_t { HIPSOLVER_FILL_MODE_LOWER = 122 };

namespace emulator {
struct SolverHandle;
struct SolverParameters;
} // namespace emulator

using hipsolverHandle_t = emulator::SolverHandle *;
using hipsolverDnParams_t = emulator::SolverParameters *;

// Calls ROW (T, its real type, getrf, geqrf, orgqr, syevd, gesvd) for each of the four types.
#define HIPSOLVER_ROUTINES(ROW)                                                                    \
  ROW(float, float, Sgetrf, Sgeqrf, Sorgqr, Ssyevd, Sgesvd)                                        \
  ROW(double, double, Dgetrf, Dgeqrf, Dorgqr, Dsyevd, Dgesvd)                                      \
  ROW(std::complex<float>, float, Cgetrf, Cgeqrf, Cungqr, Cheevd, Cgesvd)                          \
  ROW(std::complex<double>, double, Zgetrf, Zgeqrf, Zungqr, Zheevd, Zgesvd)

// NOLINTBEGIN(bugprone-macro-parentheses): T and R are types
#define HIPSOLVER_DECLARE(T, R, getrf, geqrf, orgqr, syevd, gesvd)                                 \
  hipsolverStatus_t hipsolverDn##getrf##_bufferSize(hipsolverHandle_t, int, int, T *, int, int *); \
  hipsolverStatus_t hipsolverDn##getrf(hipsolverHandle_t, int, int, T *, int, T *, int *, int *);  \
  hipsolverStatus_t hipsolverDn##geqrf##_bufferSize(hipsolverHandle_t, int, int, T *, int, int *); \
  hipsolverStatus_t hipsolverDn##geqrf(hipsolverHandle_t, int, int, T *, int, T *, T *, int,       \
                                       int *);                                                     \
  hipsolverStatus_t hipsolverDn##orgqr##_bufferSize(hipsolverHandle_t, int, int, int, const T *,   \
                                                    int, const T *, int *);                        \
  hipsolverStatus_t hipsolverDn##orgqr(hipsolverHandle_t, int, int, int, T *, int, const T *, T *, \
                                       int, int *);                                                \
  hipsolverStatus_t hipsolverDn##syevd##_bufferSize(hipsolverHandle_t, hipsolverEigMode_t,         \
                                                    hipsolverFillMode_t, int, const T *, int,      \
                                                    const R *, int *);                             \
  hipsolverStatus_t hipsolverDn##syevd(hipsolverHandle_t, hipsolverEigMode_t, hipsolverFillMode_t, \
                                       int, T *, int, R *, T *, int, int *);                       \
  hipsolverStatus_t hipsolverDn##gesvd##_bufferSize(hipsolverHandle_t, int, int, int *);           \
  hipsolverStatus_t hipsolverDn##gesvd(hipsolverHandle_t, signed char, signed char, int, int, T *, \
                                       int, R *, T *, int, T *, int, T *, int, R *, int *);
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
extern "C" {

hipsolverStatus_t hipsolverDnCreate(hipsolverHandle_t *handle);
hipsolverStatus_t hipsolverDnDestroy(hipsolverHandle_t handle);
hipsolverStatus_t hipsolverDnSetStream(hipsolverHandle_t handle, hipStream_t stream);
hipsolverStatus_t hipsolverDnCreateParams(hipsolverDnParams_t *parameters);
hipsolverStatus_t hipsolverDnDestroyParams(hipsolverDnParams_t parameters);

HIPSOLVER_ROUTINES(HIPSOLVER_DECLARE)

hipsolverStatus_t hipsolverDnXgesvdp_bufferSize(hipsolverHandle_t, hipsolverDnParams_t,
                                                hipsolverEigMode_t, int, int64_t, int64_t, gla_type,
                                                const void *, int64_t, gla_type, const void *,
                                                gla_type, const void *, int64_t, gla_type,
                                                const void *, int64_t, gla_type, size_t *,
                                                size_t *);
hipsolverStatus_t hipsolverDnXgesvdp(hipsolverHandle_t, hipsolverDnParams_t, hipsolverEigMode_t,
                                     int, int64_t, int64_t, gla_type, void *, int64_t, gla_type,
                                     void *, gla_type, void *, int64_t, gla_type, void *, int64_t,
                                     gla_type, void *, size_t, void *, size_t, int *, double *);
}
#pragma GCC visibility pop
