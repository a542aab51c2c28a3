// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a vector instruction from a function of one lane. The function's parameter and result types
// say how operands are read and written.
#pragma once

#include <algorithm>
#include <tuple>
#include <utility>

#include "machine.hpp"

namespace sim {

// A lane's bit of a mask in scalar registers.
enum Bit : u32 {};

// The results of an instruction that writes both a register and a mask.
template <typename T>
struct Flagged {
  T value;
  Bit flag;
};

template <typename T>
struct alignas(64) Lanes {
  Lanes() {} // not zeroed
  T at[lanes];
};

// These apply the operand's modifiers, and return either `room` or the register itself.
const u32 *read_words(const Wave &wave, const Operand &from, u32 *room);
const u64 *read_pairs(const Wave &wave, const Operand &from, u64 uniform, u64 *room);
const u32 *read_bits(u64 mask, u32 *room);

// These change only the lanes in `mask`.
void write_words(Wave &wave, const Operand &to, const u32 *values, u64 mask,
                 bool keep_rest = false);
void write_pairs(Wave &wave, const Operand &to, const u64 *values, u64 mask);
u64 pack_bits(const u32 *bits);

template <typename T>
const T *read(const Wave &wave, const Operand &from, Lanes<T> &room) {
  if constexpr (std::is_same_v<T, Bit>)
    return (const T *)read_bits(wave.get<u64>(from), (u32 *)room.at);
  else if constexpr (sizeof(T) == 8)
    return (const T *)read_pairs(wave, from, std::bit_cast<u64>(wave.get<T>(from)), (u64 *)room.at);
  else if (from.kind == Operand::vector && !from.modified)
    return (const T *)wave.v[from.index];
  else
    return (const T *)read_words(wave, from, (u32 *)room.at);
}

template <typename R>
[[gnu::noinline]] void scale_and_clamp(const Instruction &in, R *values) {
  for (int lane = 0; lane < lanes; ++lane) {
    const R x = values[lane] * in.scale;
    values[lane] = !in.clamp ? x : x > 1 ? 1 : x > 0 ? x : 0;
  }
}

template <typename T>
void write(Wave &wave, const Instruction &in, const Operand &to, Lanes<T> &values) {
  if constexpr (std::is_floating_point_v<T>)
    if (in.clamp || in.scale != 1)
      scale_and_clamp(in, values.at);
  if constexpr (std::is_same_v<T, Bit>)
    wave.put(to, pack_bits((const u32 *)values.at) & wave.exec());
  else if constexpr (sizeof(T) == 8)
    write_pairs(wave, to, (const u64 *)values.at, wave.exec());
  else
    write_words(wave, to, (const u32 *)values.at, wave.exec(), in.keep_rest);
}

template <typename R>
struct Results {
  static constexpr int count = 1;
  Lanes<R> values;
  void set(int lane, R value) { values.at[lane] = value; }
  void store(Wave &wave, const Instruction &in) { write(wave, in, in.op[0], values); }
};

template <typename T>
struct Results<Flagged<T>> {
  static constexpr int count = 2;
  Lanes<T> values;
  Lanes<Bit> flags;
  void set(int lane, Flagged<T> both) { values.at[lane] = both.value, flags.at[lane] = both.flag; }
  void store(Wave &wave, const Instruction &in) {
    write(wave, in, in.op[0], values);
    write(wave, in, in.op[1], flags);
  }
};

template <typename F, typename Signature = decltype(&F::operator())>
struct Lanewise;

template <typename F, typename R, typename... A>
struct Lanewise<F, R (F::*)(A...) const> {
  static constexpr int traits = std::is_floating_point_v<R> ? real_result : 0;

  template <bool active_only, size_t... i>
  static void apply(Wave &wave, Instruction &in, std::index_sequence<i...>, Lanes<A> &&...room) {
    const std::tuple<const A *...> sources{read(wave, in.op[Results<R>::count + i], room)...};
    Results<R> results;
    if constexpr (active_only) {
      for (int lane : Active{wave.exec()})
        results.set(lane, F{}(std::get<i>(sources)[lane]...));
    } else {
#pragma GCC ivdep
      for (int lane = 0; lane < lanes; ++lane)
        results.set(lane, F{}(std::get<i>(sources)[lane]...));
    }
    results.store(wave, in);
  }

  template <bool active_only>
  static void run(Wave &wave, Instruction &in) {
    apply<active_only>(wave, in, std::index_sequence_for<A...>{}, Lanes<A>()...);
  }
};

// Computes all 64 lanes, which the host's vector units do quickly.
template <typename F>
void lanewise(const std::string &name, F, int traits = 0) {
  define(name, Lanewise<F>::template run<false>, traits | Lanewise<F>::traits);
}

// Computes only the active lanes, for functions that the host's compiler cannot vectorise.
template <typename F>
void each_active(const std::string &name, F, int traits = 0) {
  define(name, Lanewise<F>::template run<true>, traits | Lanewise<F>::traits);
}

// Defines v_cmp_NAME, and v_cmpx_NAME, which also writes EXEC.
template <typename F>
void comparison(const std::string &name, F f) {
  lanewise("v_cmp_" + name, f);
  define("v_cmpx_" + name, [](Wave &wave, Instruction &in) {
    Lanewise<F>::template run<false>(wave, in);
    wave.set_exec(wave.get<u64>(in.op[0]));
  });
}

} // namespace sim
