// SPDX-License-Identifier: GPL-3.0-or-later
// Loads, stores and atomics. An address space finds each lane's bytes and checks that they exist.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "machine.hpp"

namespace sim {
namespace {

[[noreturn]] void stray(const Wave &wave, const Instruction &in, const char *space, u64 offset,
                        u64 size) {
  char text[160];
  std::snprintf(text, sizeof text, "an access at byte %lu of %s, which has %lu", offset, space,
                size);
  fault(wave, in, text);
}

[[gnu::noinline]] void find_allocation(const Wave &wave, Instruction &in, u64 address, u32 bytes) {
  in.touched = allocation_near(address);
  if (in.touched.begin == 0)
    stray(wave, in, "the null pointer", address, 0);
  if (!in.touched.holds(address, bytes))
    stray(wave, in, "the nearest allocation", address - in.touched.begin,
          in.touched.end - in.touched.begin);
}

void forget_stale_allocation(Instruction &in) {
  if (in.touched_at != release_count)
    in.touched = {}, in.touched_at = release_count;
}

char *in_global(const Wave &wave, Instruction &in, u64 address, u32 bytes) {
  if (!in.touched.holds(address, bytes)) [[unlikely]]
    find_allocation(wave, in, address, bytes);
  return reinterpret_cast<char *>(address);
}

// Reads beyond a block's LDS pass, as compilers expect, and see poison. Beyond all LDS they see
// zero, which is how rocBLAS clears registers.
char *in_lds(const Wave &wave, const Instruction &in, u32 offset, u32 bytes, bool writing) {
  static u32 poisons[4] = {poison, poison, poison, poison}, zeros[4] = {};
  if (u64{offset} + bytes <= wave.lds_bytes) [[likely]]
    return wave.lds + offset;
  if (writing)
    stray(wave, in, "LDS", offset, wave.lds_bytes);
  return reinterpret_cast<char *>(offset < max_lds_bytes ? poisons : zeros);
}

char *in_scratch(const Wave &wave, const Instruction &in, int lane, u32 offset, u32 bytes) {
  if (u64{offset} + bytes > wave.scratch_bytes) [[unlikely]]
    stray(wave, in, "scratch", offset, wave.scratch_bytes);
  return wave.scratch + size_t{wave.scratch_bytes} * lane + offset;
}

// What the address spaces share: the register that holds each lane's address or offset.
struct Access {
  Wave &wave;
  Instruction &in;
  const Operand &address;
  const u32 *low = wave.v[address.index];

  const Operand &last() const { return in.op[in.count - 1]; }
  u64 pointer(int lane) const { return u64{low[lanes + lane]} << 32 | low[lane]; }
  u32 offset(int lane) const { return address.kind == Operand::off ? 0 : low[lane]; }
};

// `operands` counts those of a store.
struct Global : Access {
  static constexpr int operands = 3;
  const bool based = last().kind == Operand::scalar;
  const u64 base = (based ? wave.get<u64>(last()) : 0) + in.offset;
  char *find(int lane, u32 bytes, bool) const {
    return in_global(wave, in, base + (based ? low[lane] : pointer(lane)), bytes);
  }
};

struct Flat : Access {
  static constexpr int operands = 2;
  char *find(int lane, u32 bytes, bool writing) const {
    const u64 at = pointer(lane) + in.offset;
    if (pointer(lane) >> 32 == shared_aperture >> 32)
      return in_lds(wave, in, at, bytes, writing);
    if (pointer(lane) >> 32 == private_aperture >> 32)
      return in_scratch(wave, in, lane, at, bytes);
    return in_global(wave, in, at, bytes);
  }
};

struct Scratch : Access {
  static constexpr int operands = 3;
  const u32 base = wave.get<u32>(last()) + in.offset;
  char *find(int lane, u32 bytes, bool) const {
    return in_scratch(wave, in, lane, base + offset(lane), bytes);
  }
};

// Either gfx90a's scratch, whose base and scalar offset count the bytes of a whole wave, or a plain
// range of global memory, beyond which reads give zero and writes are dropped.
struct Buffer : Access {
  static constexpr int operands = 4;
  const u32 *descriptor = wave.s + in.op[2].index;
  const u32 scalar_offset = wave.get<u32>(last());
  char *find(int lane, u32 bytes, bool, u32 skip = 0) const {
    static u32 nowhere;
    const u64 at = u64{offset(lane) + in.offset} + skip;
    if (descriptor[3] == scratch_descriptor_flags)
      return in_scratch(wave, in, lane, (descriptor[0] + scalar_offset) / lanes + at, bytes);
    if (descriptor[1] >> 16 != 0 || descriptor[3] >> 23 & 1)
      fault(wave, in, "a strided or swizzled buffer");
    if (at + scalar_offset + bytes > descriptor[2])
      return reinterpret_cast<char *>(&(nowhere = 0));
    return in_global(wave, in, peek<u64>(descriptor) + scalar_offset + at, bytes);
  }
};

struct Lds : Access {
  static constexpr int operands = 2;
  const u32 base = in.offset;
  char *find(int lane, u32 bytes, bool writing) const {
    return in_lds(wave, in, low[lane] + base, bytes, writing);
  }
};

template <typename Space>
Space open(Wave &wave, Instruction &in, int address) {
  forget_stale_allocation(in);
  return Space{{wave, in, in.op[address]}};
}

// Moves `count` values of type T, one for each register.
template <typename Space, typename T, int count>
void load(Wave &wave, Instruction &in) {
  const Space space = open<Space>(wave, in, 1);
  auto *const to = wave.v + in.op[0].index;
  for (int lane : Active{wave.exec()}) {
    T values[count];
    if constexpr (std::is_same_v<Space, Buffer>) // each word is in range or not by itself
      for (int i = 0; i < count; ++i)
        values[i] = peek<T>(space.find(lane, sizeof(T), false, 4 * i));
    else
      std::memcpy(values, space.find(lane, sizeof values, false), sizeof values);
    for (int i = 0; i < count; ++i)
      to[i][lane] = values[i];
  }
}

template <typename Space, typename T, int count, int shift = 0>
void store(Wave &wave, Instruction &in) {
  constexpr int data = std::is_same_v<Space, Buffer> ? 0 : 1;
  const Space space = open<Space>(wave, in, 1 - data);
  const auto *const from = wave.v + in.op[data].index;
  for (int lane : Active{wave.exec()}) {
    if constexpr (std::is_same_v<Space, Buffer>) {
      for (int i = 0; i < count; ++i)
        poke(space.find(lane, sizeof(T), true, 4 * i), T(from[i][lane] >> shift));
    } else {
      char *to = space.find(lane, count * sizeof(T), true);
      for (int i = 0; i < count; ++i)
        poke(to + i * sizeof(T), T(from[i][lane] >> shift));
    }
  }
}

// Two elements of `words` words, whose offsets count `stride` elements.
template <int words, int stride>
void read_two(Wave &wave, Instruction &in) {
  const u32 offsets[2] = {u32(in.offset) * 4 * words * stride,
                          u32(in.offset1) * 4 * words * stride};
  const u32 *addresses = wave.v[in.op[1].index];
  auto *const to = wave.v + in.op[0].index;
  for (int lane : Active{wave.exec()}) {
    const u32 address = addresses[lane];
    for (int element = 0; element < 2; ++element) {
      const char *from = in_lds(wave, in, address + offsets[element], 4 * words, false);
      for (int i = 0; i < words; ++i)
        to[element * words + i][lane] = peek<u32>(from + 4 * i);
    }
  }
}

template <int words, int stride>
void write_two(Wave &wave, Instruction &in) {
  for (int element = 0; element < 2; ++element) {
    const u32 offset = (element == 0 ? in.offset : in.offset1) * 4 * words * stride;
    const auto *const from = wave.v + in.op[1 + element].index;
    for (int lane : Active{wave.exec()}) {
      char *to = in_lds(wave, in, wave.v[in.op[0].index][lane] + offset, 4 * words, true);
      for (int i = 0; i < words; ++i)
        poke(to + 4 * i, from[i][lane]);
    }
  }
}

template <typename T>
T lane_value(const Wave &wave, int index, int lane) {
  const u32 words[2] = {wave.v[index][lane], wave.v[index + 1][lane]};
  return peek<T>(words);
}

// memory = F (memory, data), or F (memory, expected, desired). An extra first operand gets the old
// value.
template <typename Space, typename T, typename F>
void atomic(Wave &wave, Instruction &in) {
  constexpr bool compares = std::is_invocable_v<F, T, T, T>, is_lds = std::is_same_v<Space, Lds>;
  constexpr int words = sizeof(T) / 4;
  const int returns = in.count - Space::operands - (compares && is_lds);
  const Space space = open<Space>(wave, in, returns);
  const int data = in.op[returns + 1].index;
  for (int lane : Active{wave.exec()}) {
    char *at = space.find(lane, sizeof(T), true);
    if (u64(at) % sizeof(T) != 0)
      fault(wave, in, "a misaligned atomic");
    const T old = peek<T>(at), first = lane_value<T>(wave, data, lane);
    if constexpr (!compares)
      poke<T>(at, F{}(old, first));
    else if constexpr (is_lds)
      poke<T>(at, F{}(old, first, lane_value<T>(wave, in.op[returns + 2].index, lane)));
    else
      poke<T>(at, F{}(old, lane_value<T>(wave, data + words, lane), first));
    for (int i = 0; i < words * returns; ++i)
      wave.v[in.op[0].index + i][lane] = peek<u32>(reinterpret_cast<const char *>(&old) + 4 * i);
  }
}

// The names are those of global_atomic_NAME and ds_LDSNAME_TYPE.
template <typename T, typename F>
void define_atomic(const std::string &name, const std::string &lds_name, const std::string &type,
                   F) {
  define("global_atomic_" + name, atomic<Global, T, F>);
  define("flat_atomic_" + name, atomic<Flat, T, F>);
  define("ds_" + lds_name + "_" + type, atomic<Lds, T, F>);
  define("ds_" + lds_name + "_rtn_" + type, atomic<Lds, T, F>);
}

template <typename U, typename R>
void define_atomics(const std::string &x2, const std::string &n) {
  using I = std::make_signed_t<U>;
  define_atomic<U>("swap" + x2, "wrxchg", "b" + n, [](U, U a) { return a; });
  define_atomic<U>("cmpswap" + x2, "cmpst", "b" + n,
                   [](U old, U a, U b) { return old == a ? b : old; });
  define_atomic<U>("add" + x2, "add", "u" + n, [](U old, U a) { return old + a; });
  define_atomic<U>("sub" + x2, "sub", "u" + n, [](U old, U a) { return old - a; });
  define_atomic<U>("inc" + x2, "inc", "u" + n, [](U old, U a) { return old >= a ? 0 : old + 1; });
  define_atomic<U>("dec" + x2, "dec", "u" + n,
                   [](U old, U a) { return old == 0 || old > a ? a : old - 1; });
  define_atomic<U>("and" + x2, "and", "b" + n, [](U old, U a) { return old & a; });
  define_atomic<U>("or" + x2, "or", "b" + n, [](U old, U a) { return old | a; });
  define_atomic<U>("xor" + x2, "xor", "b" + n, [](U old, U a) { return old ^ a; });
  define_atomic<U>("umin" + x2, "min", "u" + n, [](U old, U a) { return std::min(old, a); });
  define_atomic<U>("umax" + x2, "max", "u" + n, [](U old, U a) { return std::max(old, a); });
  define_atomic<I>("smin" + x2, "min", "i" + n, [](I old, I a) { return std::min(old, a); });
  define_atomic<I>("smax" + x2, "max", "i" + n, [](I old, I a) { return std::max(old, a); });
  define_atomic<R>("add_f" + n, "add", "f" + n, [](R old, R a) { return old + a; });
  define_atomic<R>("min_f" + n, "min", "f" + n, [](R old, R a) { return std::fmin(old, a); });
  define_atomic<R>("max_f" + n, "max", "f" + n, [](R old, R a) { return std::fmax(old, a); });
}

template <typename Space>
void define_transfers(const std::string &space) {
  define(space + "_load_ubyte", load<Space, u8, 1>);
  define(space + "_load_sbyte", load<Space, i8, 1>);
  define(space + "_load_ushort", load<Space, u16, 1>);
  define(space + "_load_sshort", load<Space, i16, 1>);
  define(space + "_load_dword", load<Space, u32, 1>);
  define(space + "_load_dwordx2", load<Space, u32, 2>);
  define(space + "_load_dwordx3", load<Space, u32, 3>);
  define(space + "_load_dwordx4", load<Space, u32, 4>);
  define(space + "_store_byte", store<Space, u8, 1>);
  define(space + "_store_byte_d16_hi", store<Space, u8, 1, 16>);
  define(space + "_store_short", store<Space, u16, 1>);
  define(space + "_store_short_d16_hi", store<Space, u16, 1, 16>);
  define(space + "_store_dword", store<Space, u32, 1>);
  define(space + "_store_dwordx2", store<Space, u32, 2>);
  define(space + "_store_dwordx3", store<Space, u32, 3>);
  define(space + "_store_dwordx4", store<Space, u32, 4>);
}

void define_lds_transfers() {
  define("ds_read_u8", load<Lds, u8, 1>);
  define("ds_read_i8", load<Lds, i8, 1>);
  define("ds_read_u16", load<Lds, u16, 1>);
  define("ds_read_i16", load<Lds, i16, 1>);
  define("ds_read_b32", load<Lds, u32, 1>);
  define("ds_read_b64", load<Lds, u32, 2>);
  define("ds_read_b96", load<Lds, u32, 3>);
  define("ds_read_b128", load<Lds, u32, 4>);
  define("ds_read2_b32", read_two<1, 1>);
  define("ds_read2_b64", read_two<2, 1>);
  define("ds_read2st64_b32", read_two<1, 64>);
  define("ds_read2st64_b64", read_two<2, 64>);
  define("ds_write_b8", store<Lds, u8, 1>);
  define("ds_write_b8_d16_hi", store<Lds, u8, 1, 16>);
  define("ds_write_b16", store<Lds, u16, 1>);
  define("ds_write_b16_d16_hi", store<Lds, u16, 1, 16>);
  define("ds_write_b32", store<Lds, u32, 1>);
  define("ds_write_b64", store<Lds, u32, 2>);
  define("ds_write_b96", store<Lds, u32, 3>);
  define("ds_write_b128", store<Lds, u32, 4>);
  define("ds_write2_b32", write_two<1, 1>);
  define("ds_write2_b64", write_two<2, 1>);
  define("ds_write2st64_b32", write_two<1, 64>);
  define("ds_write2st64_b64", write_two<2, 64>);
}

// Compilers widen these past the end of their data, so only the first byte is checked.
void scalar_load(Wave &wave, Instruction &in) {
  forget_stale_allocation(in);
  const i64 offset =
      in.op[2].kind == Operand::scalar ? i64{wave.get<u32>(in.op[2])} : wave.get<i64>(in.op[2]);
  const u64 address = (wave.get<u64>(in.op[1]) + offset + in.offset) & ~u64{3};
  std::memcpy(wave.s + in.op[0].index, in_global(wave, in, address, 1), 4 * in.op[0].count);
}

} // namespace

void define_memory_ops() {
  define_transfers<Global>("global");
  define_transfers<Flat>("flat");
  define_transfers<Scratch>("scratch");
  define_transfers<Buffer>("buffer");
  define_lds_transfers();
  define_atomics<u32, float>("", "32");
  define_atomics<u64, double>("_x2", "64");
  for (const char *width : {"", "x2", "x4", "x8", "x16"})
    define(std::string("s_load_dword") + width, scalar_load);
}

} // namespace sim
