// SPDX-License-Identifier: GPL-3.0-or-later
// As much of HIP as the kernels use, for an ordinary C++ compiler. See ../README.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <math.h>
#include <type_traits>

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ static __attribute__((abi_tag("shared"))) // see ../shared.ld

struct dim3 {
  constexpr dim3(unsigned along_x = 1) : x(along_x) {}
  unsigned x;
};

inline dim3 threadIdx, blockIdx, blockDim, gridDim;
extern const int warpSize;

enum hipError_t {
  hipSuccess,
  hipErrorInvalidConfiguration,
  hipErrorInvalidValue,
  hipErrorNoBinaryForGpu,
  hipErrorNotReady,
  hipErrorOutOfMemory,
};

namespace emulator {

// grid.cpp
void run_grid(const void *kernel, unsigned blocks, unsigned threads, size_t shared_bytes,
              const std::function<void()> &thread);
[[noreturn]] void stop(const char *fault);
void *dynamic_shared();
// Waits for the block's other threads, and counts those that voted.
int barrier(bool vote);
int exchange(int value, int source, int width);

// runtime.cpp
int64_t setting(const char *variable, int64_t otherwise);
hipError_t fail(hipError_t error);
// False, then and ever after, if device memory is short when the kernel is first used.
bool load(const void *kernel);
void mark_in_use(void *data, int64_t bytes);
void mark_idle(void *data, int64_t bytes);

template <typename Kernel, typename... Arguments>
void launch(Kernel kernel, dim3 grid, dim3 block, size_t shared_bytes, Arguments... arguments) {
  run_grid(reinterpret_cast<const void *>(kernel), grid.x, block.x, shared_bytes,
           [&] { kernel(arguments...); });
}

// Threads change places only at barriers and shuffles, so every update is atomic.
template <typename T>
T replace(T *address, T value) {
  const T old = *address;
  *address = value;
  return old;
}

} // namespace emulator

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                         \
  emulator::launch(kernel, grid, block, shared_bytes, __VA_ARGS__)

// Device functions

inline void __syncthreads() { emulator::barrier(false); }
inline int __syncthreads_or(int vote) { return emulator::barrier(vote != 0) != 0; }
inline void __threadfence() {}

// The host's library has neither of these.
inline double erfcx(double x) {
  const long double square = static_cast<long double>(x) * x, half = 1 / (2 * square);
  return x > 100 ? (1 - half * (1 - 3 * half * (1 - 5 * half))) / (x * sqrtl(M_PIl))
                 : expl(square) * erfcl(x);
}
inline double erfcinv(double y) {
  if (!(y > 0 && y < 2))
    return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : NAN;
  long double low = -30, high = 30;
  for (int step = 0; step < 130; ++step)
    (erfcl((low + high) / 2) > y ? low : high) = (low + high) / 2;
  return y == 1 ? 0 : static_cast<double>(high);
}
inline double erfinv(double y) {
  if (!(fabs(y) < 0.5))
    return copysign(erfcinv(1 - fabs(y)), y);
  long double x = y;
  for (int step = 0; step < 8; ++step)
    x -= (erfl(x) - y) * expl(x * x) / M_2_SQRTPI;
  return static_cast<double>(x);
}

inline int __shfl(int value, int source, int width = warpSize) {
  return emulator::exchange(value, source, width);
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline void sincospi(double x, double *sine, double *cosine) { sincos(M_PI * x, sine, cosine); }
inline void sincospif(float x, float *sine, float *cosine) {
  sincosf(float{M_PI} * x, sine, cosine);
}
inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t{a} * b >> 32; }

template <typename T>
T atomicAdd(T *to, std::common_type_t<T> x) {
  return emulator::replace(to, *to + x);
}
template <typename T>
T atomicOr(T *to, std::common_type_t<T> x) {
  return emulator::replace(to, *to | x);
}
template <typename T>
T atomicMax(T *to, std::common_type_t<T> x) {
  return emulator::replace(to, x > *to ? x : *to);
}

// The runtime. Work is done by the time it has been queued, so streams and events are empty.

using hipStream_t = struct Stream *;
using hipEvent_t = struct Event *;
enum hipMemcpyKind { hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice };
enum { hipEventDisableTiming };
enum { hipHostMallocPortable = 1, hipHostMallocMapped = 2, hipHostMallocCoherent = 4 };
enum hipFuncAttribute { hipFuncAttributeMaxDynamicSharedMemorySize };
struct hipFuncAttributes {};

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  size_t totalGlobalMem;
  int multiProcessorCount;
  int major, minor;
  int integrated;
  int maxThreadsPerBlock = 1024, maxThreadsDim[3] = {1024, 1024, 1024};
};

hipError_t hipGetLastError();
const char *hipGetErrorString(hipError_t error);
hipError_t hipGetDeviceCount(int *count);
inline hipError_t hipRuntimeGetVersion(int *version) {
  *version = 50200000;
  return hipSuccess;
}
inline hipError_t hipDriverGetVersion(int *version) { return hipRuntimeGetVersion(version); }
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int index);
hipError_t hipSetDevice(int index);
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel);
hipError_t hipMemGetInfo(size_t *free_bytes, size_t *all_bytes);
hipError_t hipMalloc(void **data, size_t bytes);
hipError_t hipFree(void *data);
hipError_t hipHostMalloc(void **data, size_t bytes, unsigned flags);
hipError_t hipMemsetAsync(void *data, int byte, size_t bytes, hipStream_t stream);
hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream);
hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream);

inline hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) { return hipSuccess; }
inline hipError_t hipStreamCreate(hipStream_t *) { return hipSuccess; }
inline hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
inline hipError_t hipStreamQuery(hipStream_t) { return hipSuccess; }
inline hipError_t hipStreamSynchronize(hipStream_t) { return hipSuccess; }
inline hipError_t hipEventCreateWithFlags(hipEvent_t *, unsigned) { return hipSuccess; }
inline hipError_t hipEventDestroy(hipEvent_t) { return hipSuccess; }
inline hipError_t hipEventRecord(hipEvent_t, hipStream_t) { return hipSuccess; }
inline hipError_t hipEventSynchronize(hipEvent_t) { return hipSuccess; }
