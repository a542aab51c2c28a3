// SPDX-License-Identifier: GPL-3.0-or-later
// The device functions that differ between platforms. Only a .hip file may include this.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "platform/api.hpp"

#define GLA_DEVICE __device__ __forceinline__
// For a long function with several callers. It must be a template, to be defined in a header.
#define GLA_CALLED __device__ __attribute__((noinline))

namespace gla {

// Kernels cooperate in groups of this many threads: a warp, or half of a 64-lane wavefront.
// Nothing relies on lockstep, and every shuffle names its width, so the card's warp size never
// matters.
constexpr int group_size = 32;

// The second argument of __launch_bounds__, so that `blocks` blocks fit on a multiprocessor. AMD's
// counts the 64-lane wavefronts on each of a compute unit's four SIMDs instead. Given just one,
// clang would copy the matrix cores' sums in and out of a second set of registers in every loop.
// A block of one group uses no matrix cores, and its shared memory may leave room for no more.
constexpr int resident_blocks(int blocks, [[maybe_unused]] int threads) {
#if defined(GLA_PLATFORM_AMD)
  return std::max(threads > group_size ? 2 : 1, blocks * threads / 256);
#else
  return blocks;
#endif
}

// AMD's cards hold most tiles in registers only if twice as many threads share them. GLA_AMD_TILES
// lets an NVIDIA card test those shapes.
#if defined(GLA_PLATFORM_NVIDIA) && !defined(GLA_AMD_TILES)
constexpr bool registers_are_scarce = false;
#else
constexpr bool registers_are_scarce = true;
#endif

// The value of thread `source` within each run of `width` threads, a power of two up to group_size.
// All threads of the group must make the call together.
template <typename T>
GLA_DEVICE T shuffle(T value, int source, int width = group_size) {
  int words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  for (int &word : words) {
#if defined(GLA_PLATFORM_NVIDIA)
    word = __shfl_sync(~0U, word, source, width);
#else
    word = __shfl(word, source, width);
#endif
  }
  memcpy(&value, words, sizeof(T));
  return value;
}

// The value of the thread whose number differs by `mask`. Blocks are one-dimensional.
template <typename T>
GLA_DEVICE T shuffle_xor(T value, int mask) {
  return shuffle(value, static_cast<int>(threadIdx.x % group_size) ^ mask);
}

// The number of this thread's group. The shuffle shows the compiler that a branch on it keeps the
// group together, so that it need not check before each later shuffle.
GLA_DEVICE int uniform_group() {
  return shuffle(static_cast<int>(threadIdx.x / group_size), 0);
}

// a * b, never fused into an addition that follows.
template <typename R>
GLA_DEVICE R rounded_product(R a, R b) {
#if defined(GLA_PLATFORM_NVIDIA)
  if constexpr (sizeof(R) == sizeof(float))
    return __fmul_rn(a, b);
  else
    return __dmul_rn(a, b);
#elif defined(GLA_PLATFORM_AMD)
  // Clang may fuse both HIP's __dmul_rn and a product under `fp contract(off)`, but not one that
  // has passed through assembly code.
  R product = a * b;
  asm("" : "+v"(product));
  return product;
#else
  return a * b; // the emulator is compiled with -ffp-contract=off
#endif
}

// Forces a number to be computed at this point. In a long unrolled loop clang for AMD would delay
// that, and spill its operands.
template <typename R>
GLA_DEVICE void compute_now([[maybe_unused]] R &number) {
#if defined(GLA_PLATFORM_AMD)
  asm volatile("" : "+v"(number));
#endif
}

// 1 / sqrt (x), rounded correctly in nearly all cases, so that exact factors come out exact.
template <typename R>
GLA_DEVICE R reciprocal_root(R x) {
#if defined(GLA_PLATFORM_NVIDIA)
  // The library's version has a branch, across which no other work can be scheduled.
  if constexpr (sizeof(R) == sizeof(double)) {
    const bool is_tiny = __double2hiint(x) < 1 << 20, is_inf = x == HUGE_VAL;
    const double scaled = is_tiny ? x * 0x1p108 : x;
    double y;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(scaled));
    const double error = fma(-scaled, y * y, 1), estimate = y * (is_tiny ? 0x1p54 : 1);
    return is_inf ? 0 : fma(fma(error, 0.375, 0.5), estimate * error, estimate);
  }
#endif
#if defined(GLA_PLATFORM_EMULATOR)
  const R estimate = 1 / std::sqrt(x);
#else
  const R estimate = sizeof(R) == sizeof(float) ? rsqrtf(x) : static_cast<R>(rsqrt(x));
#endif
  const R rough = x * estimate, root = fma(fma(-rough, rough, x), estimate / 2, rough);
  return estimate == 0 ? 0 : fma(fma(-root, estimate, R{1}), estimate, estimate);
}

// The shared memory that the launch asked for, aligned to 16 bytes.
template <typename T>
GLA_DEVICE T *dynamic_shared() {
#if defined(GLA_PLATFORM_EMULATOR)
  return static_cast<T *>(emulator::dynamic_shared());
#else
  extern __shared__ __attribute__((aligned(16))) unsigned char shared_bytes[];
  return reinterpret_cast<T *>(shared_bytes);
#endif
}

} // namespace gla
