// SPDX-License-Identifier: GPL-3.0-or-later
// A wavefront's state, a decoded instruction, and the table that gives opcodes their meaning.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <type_traits>

#include "base.hpp"
#include "memory.hpp"

namespace sim {

constexpr int lanes = 64;
constexpr u64 all_lanes = ~u64{0};

// Places in Wave::s and Wave::v.
constexpr int flat_scratch = 102, vcc = 106, m0 = 124, exec_lo = 126, scc_bit = 128;
constexpr int first_agpr = 256, spare_vgpr = 512;

// Flat addresses that mean LDS and scratch. No host address is this high.
constexpr u64 shared_aperture = u64{1} << 48, private_aperture = u64{2} << 48;

// The last word of the buffer descriptor for scratch.
constexpr u32 scratch_descriptor_flags = 0x00ea4fac;

struct Operand {
  enum Kind : u8 { off, vector, scalar, constant, literal };
  Kind kind = off;
  bool modified = false; // by any of the next five
  bool neg = false, abs = false, sext = false;
  u8 shift = 0, bits = 32; // the part that SDWA selects
  u16 index = 0, count = 0;
  u32 word = 0; // a constant as a 32-bit operand sees it
  u64 wide = 0; // and as a 64-bit one does
};

struct Wave;
struct Instruction;
using Handler = void (*)(Wave &, Instruction &);

// Which lane each lane reads under DPP (negative for none), and the instruction that then runs.
struct Dpp {
  std::array<i8, lanes> source;
  u64 enabled = all_lanes;
  bool zero_if_missing = false;
  Operand moved;
  Handler run = nullptr;
};

struct Instruction {
  Handler run = nullptr;
  Instruction *next = nullptr, *target = nullptr;
  Operand op[5]; // in the order of the assembly text
  u8 count = 0;
  u8 op_sel = 0, op_sel_hi = 7, neg_lo = 0, neg_hi = 0; // one bit for each source
  bool clamp = false, keep_rest = false;                // the latter is SDWA's UNUSED_PRESERVE
  float scale = 1;
  i32 offset = 0, offset1 = 0;
  std::unique_ptr<Dpp> dpp;
  Allocation touched; // by the last global access, when release_count was `touched_at`
  u64 touched_at = 0;
  u64 address = 0;
  std::string text;
};

struct Wave {
  enum State { running, yielded, at_barrier, ended };

  alignas(64) u32 v[spare_vgpr + 2][lanes];
  u32 s[scc_bit + 2];
  Instruction *pc;
  State state;
  int branches_left; // before the other waves of the block get a turn
  char *lds, *scratch;
  u32 lds_bytes, scratch_bytes; // the latter for each lane
  const std::string *kernel;
  u32 block[3], number;

  u32 &scc() { return s[scc_bit]; }
  u64 exec() const { return peek<u64>(s + exec_lo); }
  void set_exec(u64 mask) { poke(s + exec_lo, mask); }

  // The value of a scalar register or a constant.
  template <typename T>
  T get(const Operand &from) const {
    if (from.kind == Operand::scalar)
      return peek<T>(s + from.index);
    if constexpr (sizeof(T) == 4)
      return std::bit_cast<T>(from.word);
    else if (from.kind == Operand::literal && std::is_same_v<T, double>)
      return std::bit_cast<T>(u64{from.word} << 32);
    else if (from.kind == Operand::literal && std::is_same_v<T, i64>)
      return T(i32(from.word));
    else
      return std::bit_cast<T>(from.wide);
  }

  template <typename T>
  void put(const Operand &to, T value) {
    poke(s + to.index, value);
  }
};

// for (int lane : Active{mask})
struct Active {
  u64 mask;
  Active begin() const { return *this; }
  Active end() const { return {0}; }
  int operator*() const { return std::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const Active &) const = default;
};

// Stops, naming the kernel, the block and the instruction.
[[noreturn]] void fault(const Wave &wave, const Instruction &in, const std::string &what);

// The instruction at an address. It is decoded when it first runs.
Instruction *instruction_at(u64 address);

enum Trait {
  accumulates = 1, // the result register is also the last source
  real_result = 2, // clamp, mul and div apply; otherwise clamp selects the opcode "NAME clamp"
  packed = 4,      // op_sel and its relatives apply
  branches = 8,
  no_operands = 16, // the operands' text is ignored
};

// `name` is LLVM's, without _e32, _e64, _sdwa or _dpp.
void define(const std::string &name, Handler run, int traits = 0);

void define_scalar_ops();
void define_integer_ops();
void define_float_ops();
void define_cross_lane_ops();
void define_memory_ops();

void run_with_dpp(Wave &wave, Instruction &in);

} // namespace sim
