// SPDX-License-Identifier: GPL-3.0-or-later
// Opcodes in which lanes see each other: lane moves, DPP, shuffles and matrix products.
#include <cmath>

#include "lanes.hpp"

namespace sim {
namespace {

// Each lane takes operand `data` from lane source (lane), or 0 if that one is inactive.
template <typename F>
void shuffle(Wave &wave, const Instruction &in, int data, F source) {
  const u64 exec = wave.exec();
  Lanes<u32> result;
  for (int lane = 0; lane < lanes; ++lane) {
    const int from = source(lane) % lanes;
    result.at[lane] = exec >> from & 1 ? wave.v[in.op[data].index][from] : 0;
  }
  write(wave, in, in.op[0], result);
}

void backward_permute(Wave &wave, Instruction &in) {
  shuffle(wave, in, 2, [&](int lane) { return (wave.v[in.op[1].index][lane] + in.offset) / 4; });
}

void forward_permute(Wave &wave, Instruction &in) {
  Lanes<u32> result;
  std::fill_n(result.at, lanes, 0);
  for (int lane : Active{wave.exec()})
    result.at[(wave.v[in.op[1].index][lane] + in.offset) / 4 % lanes] =
        wave.v[in.op[2].index][lane];
  write(wave, in, in.op[0], result);
}

void swizzle(Wave &wave, Instruction &in) {
  const u32 bits = in.offset;
  if (bits >= 0xc000)
    fault(wave, in, "unknown swizzle mode");
  shuffle(wave, in, 1, [&](u32 lane) {
    if (bits & 0x8000)
      return (lane & ~3) | (bits >> 2 * (lane & 3) & 3);
    return (lane & 32) | ((((lane & bits) | bits >> 5) ^ bits >> 10) & 31);
  });
}

// Adds the number of bits that are set below the lane's own, in one half of a mask.
template <int half>
void count_below(Wave &wave, Instruction &in) {
  Lanes<u32> mask_room, base_room, result;
  const u32 *mask = read(wave, in.op[1], mask_room), *base = read(wave, in.op[2], base_room);
  for (int lane = 0; lane < lanes; ++lane)
    result.at[lane] =
        base[lane] + std::popcount(mask[lane] & u32(((u64{1} << lane) - 1) >> 32 * half));
  write(wave, in, in.op[0], result);
}

// D = A * B + C for n x n results, whatever EXEC holds. Lane l is in group g = l / n, and brings
// A[l % n][g] and B[g][l % n]. Its elements of C and D are in column l % n. The groups take turns
// at the rows: one at a time in double precision, and four at a time in single.
template <typename R, int n>
void multiply_matrices(Wave &wave, Instruction &in) {
  constexpr int groups = lanes / n, elements = n / groups, run = sizeof(R) == 8 ? 1 : 4;
  const auto element = [](Operand op, int r) {
    op.index += r * sizeof(R) / 4;
    return op;
  };
  Lanes<R> a_room, b_room, c_room, d[elements];
  const R *a = read(wave, in.op[1], a_room), *b = read(wave, in.op[2], b_room);
  for (int r = 0; r < elements; ++r) {
    std::copy_n(read(wave, element(in.op[3], r), c_room), lanes, d[r].at);
    for (int group = 0; group < groups; ++group) {
      const int row = (r / run * groups + group) * run + r % run;
      R *const sums = d[r].at + n * group;
      for (int k = 0; k < groups; ++k)
        for (int column = 0; column < n; ++column)
          sums[column] = std::fma(a[n * k + row], b[n * k + column], sums[column]);
    }
  }
  static const bool broken = settings().broken_mfma == (sizeof(R) == 8 ? "f64" : "f32");
  if (broken)
    std::swap(d[1], d[2]);
  const u64 exec = wave.exec();
  wave.set_exec(all_lanes);
  for (int r = 0; r < elements; ++r)
    write(wave, in, element(in.op[0], r), d[r]);
  wave.set_exec(exec);
}

// Several products of order 4 at once, each on four neighbouring lanes. In single precision there
// are 16 of depth 1, with a row of D to a register. In double there are 4 of depth 4, and lanes 16
// apart hold successive k of A and B, and successive rows of D.
template <typename R>
void multiply_small_matrices(Wave &wave, Instruction &in) {
  constexpr int depth = sizeof(R) == 8 ? 4 : 1, elements = 4 / depth, span = lanes / depth;
  const auto element = [](Operand op, int r) {
    op.index += r;
    return op;
  };
  Lanes<R> a_room, b_room, c_room, d[elements];
  const R *a = read(wave, in.op[1], a_room), *b = read(wave, in.op[2], b_room);
  for (int r = 0; r < elements; ++r) {
    std::copy_n(read(wave, element(in.op[3], r), c_room), lanes, d[r].at);
    for (int lane = 0; lane < lanes; ++lane) {
      const int row = r + lane / span, first = lane % span / 4 * 4;
      for (int k = 0; k < depth; ++k)
        d[r].at[lane] =
            std::fma(a[span * k + first + row], b[span * k + lane % span], d[r].at[lane]);
    }
  }
  const u64 exec = wave.exec();
  wave.set_exec(all_lanes);
  for (int r = 0; r < elements; ++r)
    write(wave, in, element(in.op[0], r), d[r]);
  wave.set_exec(exec);
}

} // namespace

// Gathers the first source into the spare registers, from which the decoder made the opcode read.
void run_with_dpp(Wave &wave, Instruction &in) {
  const Dpp &dpp = *in.dpp;
  const u64 exec = wave.exec();
  u64 enabled = exec & dpp.enabled;
  for (int lane : Active{enabled}) {
    const int from = dpp.source[lane];
    const bool present = from >= 0 && exec >> from & 1;
    if (!present && !dpp.zero_if_missing)
      enabled &= ~(u64{1} << lane);
    for (int word = 0; word < dpp.moved.count; ++word)
      wave.v[spare_vgpr + word][lane] = present ? wave.v[dpp.moved.index + word][from] : 0;
  }
  wave.set_exec(enabled);
  dpp.run(wave, in);
  wave.set_exec(exec);
}

void define_cross_lane_ops() {
  define("v_readfirstlane_b32", [](Wave &wave, Instruction &in) {
    wave.put(in.op[0], wave.v[in.op[1].index][std::countr_zero(wave.exec()) % lanes]);
  });
  define("v_readlane_b32", [](Wave &wave, Instruction &in) {
    wave.put(in.op[0], wave.v[in.op[1].index][wave.get<u32>(in.op[2]) % lanes]);
  });
  define("v_writelane_b32", [](Wave &wave, Instruction &in) {
    wave.v[in.op[0].index][wave.get<u32>(in.op[2]) % lanes] = wave.get<u32>(in.op[1]);
  });
  define("v_mbcnt_lo_u32_b32", count_below<0>);
  define("v_mbcnt_hi_u32_b32", count_below<1>);
  define("ds_bpermute_b32", backward_permute);
  define("ds_permute_b32", forward_permute);
  define("ds_swizzle_b32", swizzle);
  for (const std::string gap : {"", "_"}) { // gfx90a's spelling and gfx942's
    define("v_mfma_f64_16x16x4" + gap + "f64", multiply_matrices<double, 16>);
    define("v_mfma_f32_16x16x4" + gap + "f32", multiply_matrices<float, 16>);
    define("v_mfma_f32_32x32x2" + gap + "f32", multiply_matrices<float, 32>);
  }
  for (const char *name : {"v_mfma_f32_4x4x1f32", "v_mfma_f32_4x4x1_16b_f32"})
    define(name, multiply_small_matrices<float>);
  for (const char *name : {"v_mfma_f64_4x4x4f64", "v_mfma_f64_4x4x4_4b_f64"})
    define(name, multiply_small_matrices<double>);
}

} // namespace sim
