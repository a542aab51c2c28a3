// SPDX-License-Identifier: GPL-3.0-or-later
// The innermost step of every product: a group of `width` threads adds A * B to a fragment of
// `rows` x 16 entries, summing in the type `Number`.
//
// Thread t holds rows my_top (t) + {0, 1} and columns my_left (t) + {0, 1, 2, 3}. A step covers
// `depth` values of k. To it the thread brings its two rows of A, and `b_columns` columns of B from
// first_b_column (t) on, all at k = my_k (t).
//
// Every build has two micro-kernels, and chooses when it knows the card: PortableMicroKernel, and
// MatrixMicroKernel for matrix (or tensor) cores. The latter `is_compiled` only for some cards.
#pragma once

#include <type_traits>

#include "platform/device.hpp"

namespace gla {

struct FragmentOf32Threads {
  static constexpr int width = 32;
  static constexpr int rows = 16;
  static GLA_DEVICE int my_top(int thread) { return thread / 4 * 2; }
  static GLA_DEVICE int my_left(int thread) { return thread % 4 * 4; }
};

// Fused multiply-adds, for every card.
template <typename R>
struct PortableMicroKernel : FragmentOf32Threads {
  using Number = R;
  static constexpr bool is_compiled = true;
  static constexpr int depth = 1;
  static constexpr int b_columns = 4;
  static GLA_DEVICE int my_k(int /*thread*/) { return 0; }
  static GLA_DEVICE int first_b_column(int thread) { return 4 * (thread % 4); }

  static GLA_DEVICE void step(R (&sum)[2][4], const R (&a)[2], const R (&b)[4]) {
#pragma unroll
    for (int row = 0; row < 2; ++row)
#pragma unroll
      for (int turn = 0; turn < 4; ++turn) {
        // The second row runs backwards, so that each term shares a factor with the one before.
        const int col = row == 0 ? turn : 3 - turn;
        sum[row][col] += a[row] * b[col];
        compute_now(sum[row][col]);
      }
  }
};

#if defined(GLA_PLATFORM_AMD)

// MFMA, on all 64 lanes of a wavefront. One instruction computes 16 x 16 entries, of which a lane
// gets four in a column. So it is given the transposed product, B.' * A.', once for the even rows
// of A and once for the odd.
template <typename R>
struct MatrixMicroKernel {
  using Number = R;
#if defined(__gfx90a__) || defined(__gfx942__)
  static constexpr bool is_compiled = true;
#else
  static constexpr bool is_compiled = false;
#endif
  static constexpr int width = 64;
  static constexpr int rows = 32;
  static constexpr int depth = 4;
  static constexpr int b_columns = 1;
  static GLA_DEVICE int my_top(int thread) {
    return thread % 16 * 2;
  }
  static GLA_DEVICE int my_left(int thread) {
    return thread / 16 * 4;
  }
  static GLA_DEVICE int my_k(int thread) {
    return thread / 16;
  }

  // In single precision a lane's four results are neighbours. In double they lie four apart, so the
  // columns of B go in shuffled to match.
  static GLA_DEVICE int first_b_column(int thread) {
    return std::is_same_v<R, float> ? thread % 16 : thread % 4 * 4 + thread % 16 / 4;
  }

  static GLA_DEVICE void step(R (&sum)[2][4], const R (&a)[2], const R (&b)[1]) {
    using Four = R __attribute__((ext_vector_type(4)));
#pragma unroll
    for (int row = 0; row < 2; ++row) {
      Four sums = {sum[row][0], sum[row][1], sum[row][2], sum[row][3]};
      if constexpr (std::is_same_v<R, float>)
        sums = __builtin_amdgcn_mfma_f32_16x16x4f32(b[0], a[row], sums, 0, 0, 0);
      else
        sums = __builtin_amdgcn_mfma_f64_16x16x4f64(b[0], a[row], sums, 0, 0, 0);
#pragma unroll
      for (int col = 0; col < 4; ++col)
        sum[row][col] = sums[col];
    }
  }
};

#elif defined(GLA_PLATFORM_NVIDIA) && !defined(GLA_PORTABLE)

// FP64 tensor cores. They are as fast as the FP32 units, so single precision is widened and runs
// here too. The instruction's rows i and i + 8 are taken for the fragment's 2i and 2i + 1, and its
// two halves for the even and odd columns, so that a thread's operands are neighbours in shared
// memory.
struct TensorMicroKernel : FragmentOf32Threads {
  using Number = double;
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
  static constexpr bool is_compiled = true;
#else
  static constexpr bool is_compiled = false;
#endif
  static constexpr int depth = 4;
  static constexpr int b_columns = 2;
  static GLA_DEVICE int my_k(int thread) {
    return thread % 4;
  }
  static GLA_DEVICE int first_b_column(int thread) {
    return 2 * (thread / 4);
  }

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
using MatrixMicroKernel = TensorMicroKernel;

#elif defined(GLA_PLATFORM_EMULATOR)

// Widens single precision, as NVIDIA's tensor cores do.
template <typename R>
using MatrixMicroKernel = PortableMicroKernel<double>;

#else

template <typename R>
using MatrixMicroKernel = PortableMicroKernel<R>;

#endif

// NVIDIA's consumer cards also run code that was compiled for its data-centre cards, but their
// FP64 units are a small fraction as fast.
inline bool matrix_cores_may_pay([[maybe_unused]] const hipDeviceProp_t &card) {
#if defined(GLA_PLATFORM_AMD)
  return true;
#else
  return card.minor == 0 && card.major >= 8 && card.major <= 10;
#endif
}

} // namespace gla
