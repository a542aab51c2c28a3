// SPDX-License-Identifier: GPL-3.0-or-later
// The innermost step of every product: a group of 32 threads adds A * B to a 16 x 16 fragment.
//
// Thread t holds rows 2 * (t / 4) + {0, 1} and columns 4 * (t % 4) + {0, 1, 2, 3}. A step covers
// `depth` values of k, for which the thread brings two rows of A and `b_columns` columns of B, all
// at k = my_k (t), the columns starting at first_b_column (t).
#pragma once

#include <type_traits>

#include "platform/device.hpp"

#if defined(GLA_PLATFORM_NVIDIA) && !defined(GLA_PORTABLE)
#define GLA_MAY_USE_TENSOR_CORES
#endif

namespace gla {

// Fused multiply-adds, for every card.
template <typename R>
struct PortableMicroKernel {
  using Number = R;
  static constexpr int depth = 1;
  static constexpr int b_columns = 4;
  static GLA_DEVICE int my_k(int /*thread*/) { return 0; }
  static GLA_DEVICE int first_b_column(int thread) { return 4 * (thread % 4); }

  static GLA_DEVICE void step(R (&sum)[2][4], const R (&a)[2], const R (&b)[4]) {
#pragma unroll
    for (int row = 0; row < 2; ++row)
#pragma unroll
      for (int turn = 0; turn < 4; ++turn) {
        const int col =
            row == 0 ? turn : 3 - turn; // so that each term shares a factor with the last
        sum[row][col] += a[row] * b[col];
#if defined(GLA_PLATFORM_AMD)
        // Or clang puts off the sums past the next branch, and spills the operands meanwhile.
        asm volatile("" : "+v"(sum[row][col]));
#endif
      }
  }
};

// Only the data-centre chips have fast FP64 tensor cores.
#if defined(GLA_MAY_USE_TENSOR_CORES) &&                                                           \
    (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)

// These are as fast as the FP32 units, so single precision is widened and runs here too.
// The instruction's rows i and i + 8 are taken for the fragment's 2i and 2i + 1, and its two halves
// for the even and odd columns, so that a thread's operands are neighbours in shared memory.
struct TensorMicroKernel {
  using Number = double;
  static constexpr int depth = 4;
  static constexpr int b_columns = 2;
  static GLA_DEVICE int my_k(int thread) { return thread % 4; }
  static GLA_DEVICE int first_b_column(int thread) { return 2 * (thread / 4); }

  static GLA_DEVICE void step(double (&sum)[2][4], const double (&a)[2], const double (&b)[2]) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
#if __CUDA_ARCH__ >= 900
      asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
          "{%0,%1,%2,%3};"
          : "+d"(sum[0][half]), "+d"(sum[0][half + 2]), "+d"(sum[1][half]), "+d"(sum[1][half + 2])
          : "d"(a[0]), "d"(a[1]), "d"(b[half]));
#else
#pragma unroll
      for (int row = 0; row < 2; ++row)
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
            : "+d"(sum[row][half]), "+d"(sum[row][half + 2])
            : "d"(a[row]), "d"(b[half]));
#endif
    }
  }
};

template <typename R>
using MicroKernel = TensorMicroKernel;
#else
template <typename R>
using MicroKernel = PortableMicroKernel<R>;
#endif

// AMD's cards hold a large tile in registers only if twice as many threads share it. GLA_AMD_TILES
// lets an NVIDIA card test that shape.
#if defined(GLA_PLATFORM_NVIDIA) && !defined(GLA_AMD_TILES)
constexpr bool registers_are_scarce = false;
#else
constexpr bool registers_are_scarce = true;
#endif

// The host does not know which of a binary's architectures will run, and allows for the widest.
template <typename R>
#if defined(GLA_MAY_USE_TENSOR_CORES)
constexpr int micro_kernel_number_size = sizeof(double);
#else
constexpr int micro_kernel_number_size = sizeof(R);
#endif

} // namespace gla
