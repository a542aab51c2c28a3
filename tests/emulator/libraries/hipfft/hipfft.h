// SPDX-License-Identifier: GPL-3.0-or-later
// As much of hipFFT as the back end uses.
#pragma once

#include <complex>
#include <hip/hip_runtime.h>

enum hipfftResult {
  HIPFFT_SUCCESS,
  HIPFFT_INVALID_PLAN,
  HIPFFT_ALLOC_FAILED,
  HIPFFT_INVALID_VALUE = 4,
  HIPFFT_EXEC_FAILED = 6,
  HIPFFT_INVALID_SIZE = 8,
};

enum hipfftType { HIPFFT_R2C, HIPFFT_C2C, HIPFFT_D2Z, HIPFFT_Z2Z };
enum { HIPFFT_FORWARD = -1, HIPFFT_BACKWARD = 1 };

namespace emulator {
struct FftPlan;
}

using hipfftHandle = emulator::FftPlan *;
using hipfftComplex = std::complex<float>;
using hipfftDoubleComplex = std::complex<double>;

#pragma GCC visibility push(default)
extern "C" {

hipfftResult hipfftCreate(hipfftHandle *plan);
hipfftResult hipfftDestroy(hipfftHandle plan);
hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int allocates);
hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long *n, long long *inembed,
                                  long long istride, long long idist, long long *onembed,
                                  long long ostride, long long odist, hipfftType type,
                                  long long batch, size_t *work_bytes);
hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream);
hipfftResult hipfftSetWorkArea(hipfftHandle plan, void *work);

hipfftResult hipfftExecR2C(hipfftHandle plan, float *in, hipfftComplex *out);
hipfftResult hipfftExecD2Z(hipfftHandle plan, double *in, hipfftDoubleComplex *out);
hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex *in, hipfftComplex *out, int sign);
hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex *in, hipfftDoubleComplex *out,
                           int sign);
}
#pragma GCC visibility pop
