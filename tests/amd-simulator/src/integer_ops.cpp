// SPDX-License-Identifier: GPL-3.0-or-later
// Vector opcodes on integers and bits.
#include <limits>

#include "bits.hpp"
#include "lanes.hpp"

namespace sim {
namespace {

using std::max;
using std::min;

u32 u24(u32 x) {
  return x & 0xffffff;
}
i32 i24(i32 x) {
  return x << 8 >> 8;
}
u32 low16(u32 x) {
  return x & 0xffff;
}

template <typename T>
T saturated(i64 x) {
  return std::clamp<i64>(x, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
}

Flagged<u32> add(u32 a, u32 b, u32 carry) {
  return {a + b + carry, Bit((a + b < a) | (a + b + carry < carry))};
}

Flagged<u32> subtract(u32 a, u32 b, u32 borrow) {
  return {a - b - borrow, Bit((a < b) | (a - b < borrow))};
}

u32 permute_bytes(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (int i = 0; i < 32; i += 8) {
    const u8 s = selectors >> i;
    const u8 byte = s < 8    ? bytes >> 8 * s
                    : s < 12 ? -(bytes >> (16 * (s - 8) + 15) & 1)
                             : -(s > 12);
    result |= u32{byte} << i;
  }
  return result;
}

// T is what is compared, and R the register that holds it.
template <typename T, typename R>
void define_comparisons(const std::string &type) {
  comparison("eq_" + type, [](R a, R b) { return Bit(T(a) == T(b)); });
  comparison("ne_" + type, [](R a, R b) { return Bit(T(a) != T(b)); });
  comparison("lt_" + type, [](R a, R b) { return Bit(T(a) < T(b)); });
  comparison("le_" + type, [](R a, R b) { return Bit(T(a) <= T(b)); });
  comparison("gt_" + type, [](R a, R b) { return Bit(T(a) > T(b)); });
  comparison("ge_" + type, [](R a, R b) { return Bit(T(a) >= T(b)); });
}

template <typename T>
void define_extremes(const std::string &type) {
  lanewise("v_min_" + type, [](T a, T b) { return min(a, b); });
  lanewise("v_max_" + type, [](T a, T b) { return max(a, b); });
  lanewise("v_min3_" + type, [](T a, T b, T c) { return min(min(a, b), c); });
  lanewise("v_max3_" + type, [](T a, T b, T c) { return max(max(a, b), c); });
  lanewise("v_med3_" + type, [](T a, T b, T c) { return max(min(a, b), min(max(a, b), c)); });
}

void define_moves_and_bits() {
  for (const char *name :
       {"v_mov_b32", "v_accvgpr_read_b32", "v_accvgpr_write_b32", "v_accvgpr_mov_b32"})
    lanewise(name, [](u32 a) { return a; });
  lanewise("v_mov_b64", [](u64 a) { return a; });
  lanewise("v_cndmask_b32", [](u32 a, u32 b, Bit c) { return c ? b : a; });
  define("v_swap_b32", [](Wave &wave, Instruction &in) {
    for (int lane : Active{wave.exec()})
      std::swap(wave.v[in.op[0].index][lane], wave.v[in.op[1].index][lane]);
  });

  lanewise("v_not_b32", [](u32 a) { return ~a; });
  lanewise("v_and_b32", [](u32 a, u32 b) { return a & b; });
  lanewise("v_or_b32", [](u32 a, u32 b) { return a | b; });
  lanewise("v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
  lanewise("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  lanewise("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  lanewise("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  lanewise("v_bfi_b32", [](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); });
  lanewise("v_bfm_b32", [](u32 a, u32 b) { return ((1u << (a & 31)) - 1) << (b & 31); });
  lanewise("v_bfe_u32", [](u32 a, u32 b, u32 c) { return bit_field(a, b & 31, c & 31); });
  lanewise("v_bfe_i32", [](i32 a, u32 b, u32 c) { return bit_field(a, b & 31, c & 31); });
  lanewise("v_bfrev_b32", [](u32 a) { return reversed(a); });
  lanewise("v_alignbit_b32",
           [](u32 a, u32 b, u32 c) { return u32((u64{a} << 32 | b) >> (c & 31)); });
  lanewise("v_alignbyte_b32",
           [](u32 a, u32 b, u32 c) { return u32((u64{a} << 32 | b) >> 8 * (c & 3)); });
  each_active("v_perm_b32", [](u32 a, u32 b, u32 c) { return permute_bytes(a, b, c); });
  each_active("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  each_active("v_ffbl_b32", [](u32 a) { return lowest_one(a); });
  each_active("v_ffbh_u32", [](u32 a) { return zeros_above(a); });
  each_active("v_ffbh_i32", [](i32 a) { return sign_bits_above(a); });

  lanewise("v_lshlrev_b32", [](u32 n, u32 a) { return a << (n & 31); });
  lanewise("v_lshrrev_b32", [](u32 n, u32 a) { return a >> (n & 31); });
  lanewise("v_ashrrev_i32", [](u32 n, i32 a) { return a >> (n & 31); });
  lanewise("v_lshlrev_b64", [](u32 n, u64 a) { return a << u64{n & 63}; });
  lanewise("v_lshrrev_b64", [](u32 n, u64 a) { return a >> u64{n & 63}; });
  lanewise("v_ashrrev_i64", [](u32 n, i64 a) { return a >> i64{n & 63}; });
  lanewise("v_lshl_or_b32", [](u32 a, u32 n, u32 c) { return a << (n & 31) | c; });
}

void define_sums() {
  lanewise("v_add_u32", [](u32 a, u32 b) { return a + b; });
  lanewise("v_sub_u32", [](u32 a, u32 b) { return a - b; });
  lanewise("v_subrev_u32", [](u32 a, u32 b) { return b - a; });
  lanewise("v_add_i32", [](u32 a, u32 b) { return a + b; });
  lanewise("v_sub_i32", [](u32 a, u32 b) { return a - b; });
  lanewise("v_add_u32 clamp", [](u32 a, u32 b) { return saturated<u32>(i64{a} + b); });
  lanewise("v_sub_u32 clamp", [](u32 a, u32 b) { return saturated<u32>(i64{a} - b); });
  lanewise("v_subrev_u32 clamp", [](u32 a, u32 b) { return saturated<u32>(i64{b} - a); });
  lanewise("v_add_i32 clamp", [](i32 a, i32 b) { return saturated<i32>(i64{a} + b); });
  lanewise("v_sub_i32 clamp", [](i32 a, i32 b) { return saturated<i32>(i64{a} - b); });
  lanewise("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  lanewise("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  lanewise("v_sad_u32", [](u32 a, u32 b, u32 c) { return max(a, b) - min(a, b) + c; });
  lanewise("v_add_lshl_u32", [](u32 a, u32 b, u32 n) { return (a + b) << (n & 31); });
  lanewise("v_lshl_add_u32", [](u32 a, u32 n, u32 c) { return (a << (n & 31)) + c; });
  lanewise("v_lshl_add_u64", [](u64 a, u32 n, u64 c) { return (a << u64{n & 7}) + c; });
  lanewise("v_add_co_u32", [](u32 a, u32 b) { return add(a, b, 0); });
  lanewise("v_sub_co_u32", [](u32 a, u32 b) { return subtract(a, b, 0); });
  lanewise("v_subrev_co_u32", [](u32 a, u32 b) { return subtract(b, a, 0); });
  lanewise("v_addc_co_u32", [](u32 a, u32 b, Bit c) { return add(a, b, c); });
  lanewise("v_subb_co_u32", [](u32 a, u32 b, Bit c) { return subtract(a, b, c); });
  lanewise("v_subbrev_co_u32", [](u32 a, u32 b, Bit c) { return subtract(b, a, c); });
}

void define_products() {
  lanewise("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  lanewise("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64{a} * b >> 32); });
  lanewise("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64{a} * b >> 32); });
  lanewise("v_mul_u32_u24", [](u32 a, u32 b) { return u24(a) * u24(b); });
  lanewise("v_mul_i32_i24", [](i32 a, i32 b) { return i24(a) * i24(b); });
  lanewise("v_mul_hi_u32_u24", [](u32 a, u32 b) { return u32(u64{u24(a)} * u24(b) >> 32); });
  lanewise("v_mul_hi_i32_i24", [](i32 a, i32 b) { return i32(i64{i24(a)} * i24(b) >> 32); });
  lanewise("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return u24(a) * u24(b) + c; });
  lanewise("v_mad_i32_i24", [](i32 a, i32 b, i32 c) { return i24(a) * i24(b) + c; });
  lanewise("v_mad_u64_u32", [](u32 a, u32 b, u64 c) {
    const u64 sum = u64{a} * b + c;
    return Flagged<u64>{sum, Bit(sum < c)};
  });
  lanewise("v_mad_i64_i32", [](i32 a, i32 b, i64 c) { // the flag is bit 64 of the exact sum
    const i64 product = i64{a} * b, sum = product + c;
    return Flagged<i64>{sum, Bit(((product & c) | ((product | c) & sum)) < 0)};
  });
}

// All but v_mad_u16 clear the upper half of their result.
void define_16_bit_ops() {
  lanewise("v_add_u16", [](u32 a, u32 b) { return low16(a + b); });
  lanewise("v_sub_u16", [](u32 a, u32 b) { return low16(a - b); });
  lanewise("v_subrev_u16", [](u32 a, u32 b) { return low16(b - a); });
  lanewise("v_add_u16 clamp", [](u32 a, u32 b) { return min(low16(a) + low16(b), 0xffffu); });
  lanewise("v_sub_u16 clamp", [](u32 a, u32 b) { return max(low16(a), low16(b)) - low16(b); });
  lanewise("v_mul_lo_u16", [](u32 a, u32 b) { return low16(a * b); });
  lanewise("v_mad_legacy_u16", [](u32 a, u32 b, u32 c) { return low16(a * b + c); });
  lanewise(
      "v_mad_u16", [](u32 a, u32 b, u32 c, u32 d) { return low16(a * b + c) | (d & ~0xffff); },
      accumulates);
  lanewise("v_mad_u32_u16", [](u32 a, u32 b, u32 c) { return low16(a) * low16(b) + c; });
  lanewise("v_mad_i32_i16", [](i32 a, i32 b, i32 c) { return i16(a) * i16(b) + c; });
  lanewise("v_lshlrev_b16", [](u32 n, u32 a) { return low16(a << (n & 15)); });
  lanewise("v_lshrrev_b16", [](u32 n, u32 a) { return low16(a) >> (n & 15); });
  lanewise("v_ashrrev_i16", [](u32 n, u32 a) { return low16(i16(a) >> (n & 15)); });
  lanewise("v_min_u16", [](u32 a, u32 b) { return min(low16(a), low16(b)); });
  lanewise("v_max_u16", [](u32 a, u32 b) { return max(low16(a), low16(b)); });
  lanewise("v_min_i16", [](u32 a, u32 b) { return low16(min(i16(a), i16(b))); });
  lanewise("v_max_i16", [](u32 a, u32 b) { return low16(max(i16(a), i16(b))); });
}

// Works on both halves of each register. F takes three sources, and ignores any that the opcode
// lacks.
template <typename F>
void packed_halves(const std::string &name, F) {
  define(
      name,
      [](Wave &wave, Instruction &in) {
        Lanes<u32> room[3], result;
        const u32 *x[3];
        for (int i = 0; i < 3; ++i)
          x[i] = read(wave, in.op[i + 1], room[i]);
        const auto half = [&](u32 upper, int lane) {
          const auto source = [&](int i) { return low16(x[i][lane] >> 16 * (upper >> i & 1)); };
          return low16(F{}(source(0), source(1), source(2)));
        };
        for (int lane = 0; lane < lanes; ++lane)
          result.at[lane] = half(in.op_sel, lane) | half(in.op_sel_hi, lane) << 16;
        write(wave, in, in.op[0], result);
      },
      packed);
}

void define_packed_ops() {
  for (const std::string type : {"u16", "i16"}) {
    packed_halves("v_pk_add_" + type, [](u32 a, u32 b, u32) { return a + b; });
    packed_halves("v_pk_sub_" + type, [](u32 a, u32 b, u32) { return a - b; });
    packed_halves("v_pk_mad_" + type, [](u32 a, u32 b, u32 c) { return a * b + c; });
  }
  packed_halves("v_pk_mul_lo_u16", [](u32 a, u32 b, u32) { return a * b; });
  packed_halves("v_pk_min_u16", [](u32 a, u32 b, u32) { return min(a, b); });
  packed_halves("v_pk_max_u16", [](u32 a, u32 b, u32) { return max(a, b); });
  packed_halves("v_pk_lshlrev_b16", [](u32 n, u32 a, u32) { return a << (n & 15); });
  packed_halves("v_pk_lshrrev_b16", [](u32 n, u32 a, u32) { return a >> (n & 15); });
  packed_halves("v_pk_ashrrev_i16", [](u32 n, u32 a, u32) { return i16(a) >> (n & 15); });
}

} // namespace

void define_integer_ops() {
  define_moves_and_bits();
  define_sums();
  define_products();
  define_16_bit_ops();
  define_packed_ops();
  define_extremes<u32>("u32");
  define_extremes<i32>("i32");
  define_comparisons<u16, u32>("u16");
  define_comparisons<i16, u32>("i16");
  define_comparisons<u32, u32>("u32");
  define_comparisons<i32, i32>("i32");
  define_comparisons<u64, u64>("u64");
  define_comparisons<i64, i64>("i64");
}

} // namespace sim
