// SPDX-License-Identifier: GPL-3.0-or-later
// Scalar arithmetic and the flow of control.
#include <utility>

#include "bits.hpp"
#include "machine.hpp"

namespace sim {
namespace {

enum Form {
  plain,   // result = f (scc, sources), and f may set SCC
  nonzero, // and then SCC = result != 0
  test,    // SCC = f (scc, all operands)
  update,  // first operand = f (scc, all operands)
};

template <Form form, typename F, typename R, typename... A>
void run_scalar(Wave &wave, const Instruction &in, R (F::*)(u32 &, A...) const) {
  constexpr int first = form == test || form == update ? 0 : 1;
  const R result = [&]<size_t... i>(std::index_sequence<i...>) {
    return F{}(wave.scc(), wave.get<A>(in.op[first + i])...);
  }
  (std::index_sequence_for<A...>{});
  if constexpr (form != test) {
    static_assert(sizeof(R) >= 4);
    wave.put(in.op[0], result);
  }
  if constexpr (form == test || form == nonzero)
    wave.scc() = result != 0;
}

template <Form form, typename F>
void scalar(const std::string &name, F) {
  define(name, [](Wave &wave, Instruction &in) { run_scalar<form>(wave, in, &F::operator()); });
}

// Defines the 32-bit, 64-bit and EXEC-saving forms.
template <typename F>
void logic(const std::string &name, F) {
  scalar<nonzero>("s_" + name + "_b32", [](u32 &, u32 a, u32 b) { return F{}(a, b); });
  scalar<nonzero>("s_" + name + "_b64", [](u32 &, u64 a, u64 b) { return F{}(a, b); });
  define("s_" + name + "_saveexec_b64", [](Wave &wave, Instruction &in) {
    const u64 before = wave.exec(), after = F{}(wave.get<u64>(in.op[1]), before);
    wave.put(in.op[0], before);
    wave.set_exec(after);
    wave.scc() = after != 0;
  });
}

template <typename F>
void relation(const std::string &name, F) {
  scalar<test>("s_cmp_" + name + "_i32", [](u32 &, i32 a, i32 b) { return F{}(a, b); });
  scalar<test>("s_cmp_" + name + "_u32", [](u32 &, u32 a, u32 b) { return F{}(a, b); });
  scalar<test>("s_cmp_" + name + "_u64", [](u32 &, u64 a, u64 b) { return F{}(a, b); });
  scalar<test>("s_cmpk_" + name + "_i32", [](u32 &, i32 a, i32 k) { return F{}(a, i16(k)); });
  scalar<test>("s_cmpk_" + name + "_u32", [](u32 &, u32 a, u32 k) { return F{}(a, k & 0xffff); });
}

template <typename U>
void define_bit_ops() {
  using I = std::make_signed_t<U>;
  constexpr u32 last = width_of<U> - 1;
  const std::string n = std::to_string(width_of<U>);
  scalar<plain>("s_mov_b" + n, [](u32 &, U a) { return a; });
  scalar<plain>("s_cselect_b" + n, [](u32 &scc, U a, U b) { return scc ? a : b; });
  scalar<update>("s_cmov_b" + n, [](u32 &scc, U d, U a) { return scc ? a : d; });
  scalar<nonzero>("s_not_b" + n, [](u32 &, U a) { return ~a; });
  scalar<nonzero>("s_lshl_b" + n, [](u32 &, U a, u32 b) { return a << (b & last); });
  scalar<nonzero>("s_lshr_b" + n, [](u32 &, U a, u32 b) { return a >> (b & last); });
  scalar<nonzero>("s_ashr_i" + n, [](u32 &, I a, u32 b) { return a >> (b & last); });
  scalar<nonzero>("s_bfe_u" + n,
                  [](u32 &, U a, u32 b) { return bit_field(a, b & last, b >> 16 & 127); });
  scalar<nonzero>("s_bfe_i" + n,
                  [](u32 &, I a, u32 b) { return bit_field(a, b & last, b >> 16 & 127); });
  scalar<plain>("s_bfm_b" + n,
                [](u32 &, u32 a, u32 b) { return ((U{1} << (a & last)) - 1) << (b & last); });
  scalar<plain>("s_brev_b" + n, [](u32 &, U a) { return reversed(a); });
  scalar<nonzero>("s_bcnt0_i32_b" + n, [](u32 &, U a) { return std::popcount(~a); });
  scalar<nonzero>("s_bcnt1_i32_b" + n, [](u32 &, U a) { return std::popcount(a); });
  scalar<plain>("s_ff0_i32_b" + n, [](u32 &, U a) { return lowest_one(~a); });
  scalar<plain>("s_ff1_i32_b" + n, [](u32 &, U a) { return lowest_one(a); });
  scalar<plain>("s_flbit_i32_b" + n, [](u32 &, U a) { return zeros_above(a); });
  scalar<plain>(last == 31 ? "s_flbit_i32" : "s_flbit_i32_i64",
                [](u32 &, I a) { return sign_bits_above(a); });
  scalar<update>("s_bitset0_b" + n, [](u32 &, U d, u32 a) { return d & ~(U{1} << (a & last)); });
  scalar<update>("s_bitset1_b" + n, [](u32 &, U d, u32 a) { return d | U{1} << (a & last); });
  scalar<test>("s_bitcmp0_b" + n, [](u32 &, U a, u32 b) { return ~a >> (b & last) & 1; });
  scalar<test>("s_bitcmp1_b" + n, [](u32 &, U a, u32 b) { return a >> (b & last) & 1; });
  define("s_movrels_b" + n, [](Wave &wave, Instruction &in) {
    wave.put(in.op[0], peek<U>(wave.s + (in.op[1].index + wave.s[m0]) % scc_bit));
  });
  define("s_movreld_b" + n, [](Wave &wave, Instruction &in) {
    poke(wave.s + (in.op[0].index + wave.s[m0]) % scc_bit, wave.get<U>(in.op[1]));
  });
}

u32 with_carry(u32 &scc, u64 sum) {
  scc = sum >> 32 != 0;
  return sum;
}

i32 with_overflow(u32 &scc, i64 sum) {
  scc = sum != i32(sum);
  return sum;
}

void define_arithmetic() {
  scalar<plain>("s_add_u32", [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} + b); });
  scalar<plain>("s_sub_u32", [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} - b); });
  scalar<plain>("s_addc_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} + b + scc); });
  scalar<plain>("s_subb_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} - b - scc); });
  scalar<plain>("s_add_i32", [](u32 &scc, i32 a, i32 b) { return with_overflow(scc, i64{a} + b); });
  scalar<plain>("s_sub_i32", [](u32 &scc, i32 a, i32 b) { return with_overflow(scc, i64{a} - b); });
  scalar<plain>("s_lshl1_add_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} * 2 + b); });
  scalar<plain>("s_lshl2_add_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} * 4 + b); });
  scalar<plain>("s_lshl3_add_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} * 8 + b); });
  scalar<plain>("s_lshl4_add_u32",
                [](u32 &scc, u32 a, u32 b) { return with_carry(scc, u64{a} * 16 + b); });
  scalar<plain>("s_min_i32", [](u32 &scc, i32 a, i32 b) { return (scc = a < b) ? a : b; });
  scalar<plain>("s_min_u32", [](u32 &scc, u32 a, u32 b) { return (scc = a < b) ? a : b; });
  scalar<plain>("s_max_i32", [](u32 &scc, i32 a, i32 b) { return (scc = a > b) ? a : b; });
  scalar<plain>("s_max_u32", [](u32 &scc, u32 a, u32 b) { return (scc = a > b) ? a : b; });
  scalar<plain>("s_mul_i32", [](u32 &, u32 a, u32 b) { return a * b; });
  scalar<plain>("s_mul_hi_u32", [](u32 &, u32 a, u32 b) { return u32(u64{a} * b >> 32); });
  scalar<plain>("s_mul_hi_i32", [](u32 &, i32 a, i32 b) { return i32(i64{a} * b >> 32); });
  scalar<nonzero>("s_abs_i32", [](u32 &, i32 a) { return a < 0 ? -a : a; });
  scalar<nonzero>("s_absdiff_i32", [](u32 &, i32 a, i32 b) { return a - b < 0 ? b - a : a - b; });
  scalar<plain>("s_sext_i32_i8", [](u32 &, i32 a) { return i32{i8(a)}; });
  scalar<plain>("s_sext_i32_i16", [](u32 &, i32 a) { return i32{i16(a)}; });
  scalar<plain>("s_pack_ll_b32_b16", [](u32 &, u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  scalar<plain>("s_pack_lh_b32_b16",
                [](u32 &, u32 a, u32 b) { return (a & 0xffff) | (b & ~0xffff); });
  scalar<plain>("s_pack_hh_b32_b16", [](u32 &, u32 a, u32 b) { return a >> 16 | (b & ~0xffff); });
  scalar<plain>("s_movk_i32", [](u32 &, i32 k) { return i32{i16(k)}; });
  scalar<update>("s_cmovk_i32", [](u32 &scc, i32 d, i32 k) { return scc ? i16(k) : d; });
  scalar<update>("s_addk_i32",
                 [](u32 &scc, i32 d, i32 k) { return with_overflow(scc, i64{d} + i16(k)); });
  scalar<update>("s_mulk_i32", [](u32 &, i32 d, i32 k) { return d * i16(k); });
  scalar<plain>("s_getreg_b32", [](u32 &, u32 field) { return field; }); // known when decoding

  logic("and", [](auto a, auto b) { return a & b; });
  logic("or", [](auto a, auto b) { return a | b; });
  logic("xor", [](auto a, auto b) { return a ^ b; });
  logic("andn2", [](auto a, auto b) { return a & ~b; });
  logic("orn2", [](auto a, auto b) { return a | ~b; });
  logic("nand", [](auto a, auto b) { return ~(a & b); });
  logic("nor", [](auto a, auto b) { return ~(a | b); });
  logic("xnor", [](auto a, auto b) { return ~(a ^ b); });

  relation("eq", [](auto a, auto b) { return a == b; });
  relation("lg", [](auto a, auto b) { return a != b; });
  relation("lt", [](auto a, auto b) { return a < b; });
  relation("le", [](auto a, auto b) { return a <= b; });
  relation("gt", [](auto a, auto b) { return a > b; });
  relation("ge", [](auto a, auto b) { return a >= b; });
}

// A wave that loops lets the others run now and then, since it may be waiting for one of them.
template <typename F>
void branch(const std::string &name, F) {
  define(
      name,
      [](Wave &wave, Instruction &in) {
        if (!F{}(wave))
          return;
        wave.pc = in.target;
        if (--wave.branches_left == 0)
          wave.state = Wave::yielded;
      },
      branches);
}

// Runs the instructions up to s_set_gpr_idx_off, with the index added to the chosen registers.
void run_indexed(Wave &wave, Instruction &in) {
  const u32 index = wave.get<u32>(in.op[0]) & 255, chosen = in.op[1].word;
  wave.s[m0] = poison;
  while (!wave.pc->text.starts_with("s_set_gpr_idx_")) {
    Instruction &step = *wave.pc;
    const auto shift = [&](int by) {
      for (int i = 0; i < step.count; ++i)
        if (chosen >> i & 1 && step.op[i].kind == Operand::vector)
          step.op[i].index = (step.op[i].index + by) & 255;
    };
    const bool decoded = step.next != nullptr; // if not, running it only decodes it
    wave.pc = step.next;
    shift(decoded ? index : 0);
    step.run(wave, step);
    shift(decoded ? -index : 0);
  }
}

void define_control() {
  branch("s_branch", [](Wave &) { return true; });
  branch("s_cbranch_scc0", [](Wave &wave) { return wave.scc() == 0; });
  branch("s_cbranch_scc1", [](Wave &wave) { return wave.scc() != 0; });
  branch("s_cbranch_vccz", [](Wave &wave) { return peek<u64>(wave.s + vcc) == 0; });
  branch("s_cbranch_vccnz", [](Wave &wave) { return peek<u64>(wave.s + vcc) != 0; });
  branch("s_cbranch_execz", [](Wave &wave) { return wave.exec() == 0; });
  branch("s_cbranch_execnz", [](Wave &wave) { return wave.exec() != 0; });

  define("s_getpc_b64", [](Wave &wave, Instruction &in) { wave.put(in.op[0], in.next->address); });
  define("s_setpc_b64",
         [](Wave &wave, Instruction &in) { wave.pc = instruction_at(wave.get<u64>(in.op[0])); });
  define("s_swappc_b64", [](Wave &wave, Instruction &in) {
    wave.pc = instruction_at(wave.get<u64>(in.op[1]));
    wave.put(in.op[0], in.next->address);
  });
  define("s_set_gpr_idx_on", run_indexed);

  define(
      "s_endpgm", [](Wave &wave, Instruction &) { wave.state = Wave::ended; }, no_operands);
  define(
      "s_barrier", [](Wave &wave, Instruction &) { wave.state = Wave::at_barrier; }, no_operands);
  define(
      "s_sleep", [](Wave &wave, Instruction &) { wave.state = Wave::yielded; }, no_operands);
  define(
      "s_trap", [](Wave &wave, Instruction &in) { fault(wave, in, "the kernel aborted"); },
      no_operands);

  // Every access completes at once, and there are no caches.
  for (const char *name : {"s_nop", "v_nop", "s_waitcnt", "s_setprio", "s_set_gpr_idx_off",
                           "s_dcache_wb", "s_dcache_inv", "s_icache_inv", "buffer_wbinvl1",
                           "buffer_wbinvl1_vol", "buffer_wbl2", "buffer_invl2", "buffer_inv"})
    define(
        name, [](Wave &, Instruction &) {}, no_operands);
}

} // namespace

void define_scalar_ops() {
  define_bit_ops<u32>();
  define_bit_ops<u64>();
  define_arithmetic();
  define_control();
}

} // namespace sim
