// SPDX-License-Identifier: GPL-3.0-or-later
// Vector opcodes on floating-point numbers. Where the hardware approximates, these round correctly.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "lanes.hpp"

namespace sim {
namespace {

template <typename R>
using Bits = std::conditional_t<sizeof(R) == 4, u32, u64>;

// The single-precision approximations and v_mad_f32 know no subnormal numbers.
template <typename R>
R flushed(R x) {
  return sizeof(R) == 4 && std::abs(x) < std::numeric_limits<R>::min() ? std::copysign(R{0}, x) : x;
}

float unfused(float a, float b, float c) {
  return flushed(flushed(flushed(a) * flushed(b)) + flushed(c));
}

template <typename R>
bool is_signalling(R x) {
  return std::isnan(x) & !(std::bit_cast<Bits<R>>(x) >> (std::numeric_limits<R>::digits - 2) & 1);
}

// A quiet NaN loses to a number, a signalling one wins, and -0 is less than 0.
template <bool largest, typename R>
R extreme(R a, R b) {
  const auto x = std::bit_cast<Bits<R>>(a), y = std::bit_cast<Bits<R>>(b);
  const R tie = std::bit_cast<R>(largest ? x & y : x | y);
  const R winner = a == b ? tie : (largest ? a > b : a < b) | std::isnan(b) ? a : b;
  return is_signalling(a) | is_signalling(b) ? a + b : winner;
}

float median(float a, float b, float c) {
  const float low = extreme<false>(a, b);
  if (std::isnan(a) || std::isnan(b) || std::isnan(c))
    return extreme<false>(low, c);
  return extreme<true>(low, extreme<false>(extreme<true>(a, b), c));
}

// The bit that v_cmp_class tests.
template <typename R>
u32 class_of(R x) {
  const R size = std::abs(x);
  const u32 rank =
      (size > 0) + (size >= std::numeric_limits<R>::min()) + (size > std::numeric_limits<R>::max());
  return std::isnan(x)                                      ? !is_signalling(x)
         : std::bit_cast<Bits<R>>(x) >> (8 * sizeof(R) - 1) ? 5 - rank
                                                            : 6 + rank;
}

template <typename T>
T to_integer(double x) {
  return std::isnan(x) ? 0
                       : T(std::clamp<double>(x, std::numeric_limits<T>::min(),
                                              std::numeric_limits<T>::max()));
}

// 53 bits of 2 / pi, for reducing the argument `x` of a sine.
double two_over_pi_segment(double x, u32 segment) {
  static constexpr u64 fraction[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  const int exponent = std::bit_cast<u64>(x) >> 52 & 2047;
  const int skip = 53 * (segment & 31) + std::max(exponent - 1077, 0);
  u64 digits = 0;
  for (int bit = skip; bit < skip + 53; ++bit)
    digits = 2 * digits + (bit <= 1200 ? fraction[bit / 64] >> (63 - bit % 64) & 1 : 0);
  return std::ldexp(double(digits), -53 - skip + (exponent >= 1968 ? 128 : 0));
}

double radians(float turns) {
  return 2 * std::numbers::pi * std::remainder(double{turns}, 1.0);
}

template <typename R>
void define_arithmetic(const std::string &type) {
  lanewise("v_add_" + type, [](R a, R b) { return a + b; });
  lanewise("v_mul_" + type, [](R a, R b) { return a * b; });
  lanewise("v_fma_" + type, [](R a, R b, R c) { return std::fma(a, b, c); });
  lanewise(
      "v_fmac_" + type, [](R a, R b, R c) { return std::fma(a, b, c); }, accumulates);
  lanewise("v_min_" + type, [](R a, R b) { return extreme<false>(a, b); });
  lanewise("v_max_" + type, [](R a, R b) { return extreme<true>(a, b); });
  lanewise("v_floor_" + type, [](R a) { return std::floor(a); });
  lanewise("v_ceil_" + type, [](R a) { return std::ceil(a); });
  lanewise("v_trunc_" + type, [](R a) { return std::trunc(a); });
  lanewise("v_rndne_" + type, [](R a) { return std::nearbyint(a); });
  lanewise("v_fract_" + type, [](R a) {
    return std::min(a - std::floor(a), 1 - std::numeric_limits<R>::epsilon() / 2);
  });
  lanewise("v_rcp_" + type, [](R a) { return flushed(1 / flushed(a)); });
  lanewise("v_sqrt_" + type, [](R a) { return std::sqrt(flushed(a)); });
  lanewise("v_rsq_" + type, [](R a) { return R(1 / std::sqrt(double{flushed(a)})); });
  each_active("v_ldexp_" + type, [](R a, i32 n) { return std::ldexp(a, n); });
  each_active("v_frexp_mant_" + type, [](R a) {
    int n;
    return std::frexp(a, &n);
  });
  each_active("v_frexp_exp_i32_" + type,
              [](R a) { return std::isfinite(a) && a != 0 ? std::ilogb(a) + 1 : 0; });
  lanewise("v_cvt_" + type + "_i32", [](i32 a) { return R(a); });
  lanewise("v_cvt_" + type + "_u32", [](u32 a) { return R(a); });
  each_active("v_cvt_i32_" + type, [](R a) { return to_integer<i32>(a); });
  each_active("v_cvt_u32_" + type, [](R a) { return to_integer<u32>(a); });

  // These three occur only together and yield a correctly rounded quotient, so the last one
  // divides.
  lanewise("v_div_scale_" + type, [](R a, R, R) { return Flagged<R>{a, Bit(0)}; });
  lanewise("v_div_fmas_" + type, [](R a, R b, R c) { return std::fma(a, b, c); });
  lanewise("v_div_fixup_" + type, [](R, R divisor, R dividend) { return dividend / divisor; });
}

template <typename R>
void define_comparisons(const std::string &type) {
  comparison("eq_" + type, [](R a, R b) { return Bit(a == b); });
  comparison("lt_" + type, [](R a, R b) { return Bit(a < b); });
  comparison("le_" + type, [](R a, R b) { return Bit(a <= b); });
  comparison("gt_" + type, [](R a, R b) { return Bit(a > b); });
  comparison("ge_" + type, [](R a, R b) { return Bit(a >= b); });
  comparison("lg_" + type, [](R a, R b) { return Bit((a < b) | (a > b)); });
  comparison("o_" + type, [](R a, R b) { return Bit(!std::isunordered(a, b)); });
  comparison("neq_" + type, [](R a, R b) { return Bit(!(a == b)); });
  comparison("nlt_" + type, [](R a, R b) { return Bit(!(a < b)); });
  comparison("nle_" + type, [](R a, R b) { return Bit(!(a <= b)); });
  comparison("ngt_" + type, [](R a, R b) { return Bit(!(a > b)); });
  comparison("nge_" + type, [](R a, R b) { return Bit(!(a >= b)); });
  comparison("nlg_" + type, [](R a, R b) { return Bit(!(a < b) & !(a > b)); });
  comparison("u_" + type, [](R a, R b) { return Bit(std::isunordered(a, b)); });
  comparison("class_" + type, [](R a, u32 classes) { return Bit(classes >> class_of(a) & 1); });
}

void define_one_precision_ops() {
  lanewise("v_sub_f32", [](float a, float b) { return a - b; });
  lanewise("v_subrev_f32", [](float a, float b) { return b - a; });
  for (const char *name : {"v_fmaak_f32", "v_fmamk_f32"})
    lanewise(name, [](float a, float b, float c) { return std::fma(a, b, c); });
  for (const char *name : {"v_mad_f32", "v_madak_f32", "v_madmk_f32"})
    lanewise(name, [](float a, float b, float c) { return unfused(a, b, c); });
  lanewise(
      "v_mac_f32", [](float a, float b, float c) { return unfused(a, b, c); }, accumulates);
  lanewise("v_min3_f32",
           [](float a, float b, float c) { return extreme<false>(extreme<false>(a, b), c); });
  lanewise("v_max3_f32",
           [](float a, float b, float c) { return extreme<true>(extreme<true>(a, b), c); });
  each_active("v_med3_f32", [](float a, float b, float c) { return median(a, b, c); });
  lanewise("v_rcp_iflag_f32", [](float a) { return flushed(1 / flushed(a)); });
  each_active("v_exp_f32", [](float a) { return flushed(std::exp2(a)); });
  each_active("v_log_f32", [](float a) { return std::log2(flushed(a)); });
  each_active("v_sin_f32", [](float a) { return float(std::sin(radians(a))); });
  each_active("v_cos_f32", [](float a) { return float(std::cos(radians(a))); });
  each_active("v_trig_preop_f64", [](double a, u32 b) { return two_over_pi_segment(a, b); });
  lanewise("v_cvt_f32_f64", [](double a) { return float(a); });
  lanewise("v_cvt_f64_f32", [](float a) { return double{a}; });
  lanewise("v_cvt_f32_ubyte0", [](u32 a) { return float(a & 255); });
  lanewise("v_cvt_f32_ubyte1", [](u32 a) { return float(a >> 8 & 255); });
  lanewise("v_cvt_f32_ubyte2", [](u32 a) { return float(a >> 16 & 255); });
  lanewise("v_cvt_f32_ubyte3", [](u32 a) { return float(a >> 24); });
}

// One word of a packed source. A constant fills only the lower one, unless it is a negative
// integer.
const float *read_half(const Wave &wave, Operand from, bool upper, bool negate,
                       Lanes<float> &room) {
  from.index += upper;
  if (upper)
    from.word = i32(from.word) == i64(from.wide) ? from.wide >> 32 : 0;
  from.modified = from.neg = negate;
  return read(wave, from, room);
}

void write_halves(Wave &wave, const Instruction &in, Lanes<float> (&halves)[2]) {
  Operand to = in.op[0];
  for (Lanes<float> &half : halves) {
    write(wave, in, to, half);
    ++to.index;
  }
}

// F takes three sources, and ignores any that the opcode lacks.
template <typename F>
void packed_pair(const std::string &name, F) {
  define(
      name,
      [](Wave &wave, Instruction &in) {
        Lanes<float> results[2], room[3];
        for (int half = 0; half < 2; ++half) {
          const u32 upper = half ? in.op_sel_hi : in.op_sel, negate = half ? in.neg_hi : in.neg_lo;
          const float *x[3] = {room[0].at, room[1].at, room[2].at};
          for (int i = 0; i < in.count - 1; ++i)
            x[i] = read_half(wave, in.op[i + 1], upper >> i & 1, negate >> i & 1, room[i]);
#pragma GCC ivdep
          for (int lane = 0; lane < lanes; ++lane)
            results[half].at[lane] = F{}(x[0][lane], x[1][lane], x[2][lane]);
        }
        write_halves(wave, in, results);
      },
      packed | real_result);
}

void define_packed_ops() {
  packed_pair("v_pk_add_f32", [](float a, float b, float) { return a + b; });
  packed_pair("v_pk_mul_f32", [](float a, float b, float) { return a * b; });
  packed_pair("v_pk_fma_f32", [](float a, float b, float c) { return std::fma(a, b, c); });
  define(
      "v_pk_mov_b32",
      [](Wave &wave, Instruction &in) {
        Lanes<float> results[2], room;
        for (int half = 0; half < 2; ++half)
          std::memcpy(results[half].at,
                      read_half(wave, in.op[half + 1], in.op_sel >> half & 1, false, room),
                      sizeof room);
        write_halves(wave, in, results);
      },
      packed);
}

} // namespace

void define_float_ops() {
  define_arithmetic<float>("f32");
  define_arithmetic<double>("f64");
  define_comparisons<float>("f32");
  define_comparisons<double>("f64");
  define_one_precision_ops();
  define_packed_ops();
}

} // namespace sim
