// SPDX-License-Identifier: GPL-3.0-or-later
#include "lanes.hpp"

#include <algorithm>

namespace sim {
namespace {

// Eight lanes, in the compiler's vector extension.
using Eight = u32 __attribute__((vector_size(32), aligned(4)));
constexpr Eight lane_bits = {1, 2, 4, 8, 16, 32, 64, 128};

Eight &eight(const void *words, int group) {
  return static_cast<Eight *>(const_cast<void *>(words))[group];
}

Eight chosen(u64 mask, int group) {
  return Eight((lane_bits & u32(mask >> 8 * group)) != 0);
}

void merge(u32 *to, int group, Eight values, u64 mask) {
  eight(to, group) = mask == all_lanes ? values : chosen(mask, group) ? values : eight(to, group);
}

template <typename T>
void apply_signs(const Operand &op, T *values) {
  constexpr T sign = T{1} << (8 * sizeof(T) - 1);
  const T keep = op.abs ? ~sign : ~T{0}, flip = op.neg ? sign : 0;
  for (int lane = 0; lane < lanes; ++lane)
    values[lane] = (values[lane] & keep) ^ flip;
}

} // namespace

const u32 *read_words(const Wave &wave, const Operand &from, u32 *room) {
  if (from.kind == Operand::vector)
    std::copy_n(wave.v[from.index], lanes, room);
  else
    std::fill_n(room, lanes, wave.get<u32>(from));
  if (!from.modified)
    return room;
  const int up = 32 - from.bits - from.shift, down = 32 - from.bits;
  const bool sext = from.sext;
  for (int lane = 0; lane < lanes; ++lane)
    room[lane] = sext ? i32(room[lane] << up) >> down : room[lane] << up >> down;
  apply_signs(from, room);
  return room;
}

const u64 *read_pairs(const Wave &wave, const Operand &from, u64 uniform, u64 *room) {
  if (from.kind == Operand::vector) {
    const u32 *lows = wave.v[from.index], *highs = lows + lanes;
    for (int group = 0; group < lanes / 8; ++group) {
      const Eight low = eight(lows, group), high = eight(highs, group);
      eight(room, 2 * group) = __builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
      eight(room, 2 * group + 1) = __builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15);
    }
  } else {
    std::fill_n(room, lanes, uniform);
  }
  if (from.modified)
    apply_signs(from, room);
  return room;
}

const u32 *read_bits(u64 mask, u32 *room) {
  for (int group = 0; group < lanes / 8; ++group)
    eight(room, group) = chosen(mask, group) & 1;
  return room;
}

void write_words(Wave &wave, const Operand &to, const u32 *values, u64 mask, bool keep_rest) {
  u32 *const target = wave.v[to.index];
  if (!to.modified) {
    for (int group = 0; group < lanes / 8; ++group)
      merge(target, group, eight(values, group), mask);
    return;
  }
  const int unused = 32 - to.bits;
  const u32 field = ~u32{0} >> unused << to.shift;
  for (int lane : Active{mask}) {
    const u32 part = u32(i32(values[lane] << unused) >> unused) << to.shift;
    target[lane] = to.sext ? part : (part & field) | (keep_rest ? target[lane] & ~field : 0);
  }
}

void write_pairs(Wave &wave, const Operand &to, const u64 *values, u64 mask) {
  u32 *const lows = wave.v[to.index], *const highs = lows + lanes;
  for (int group = 0; group < lanes / 8; ++group) {
    const Eight a = eight(values, 2 * group), b = eight(values, 2 * group + 1);
    merge(lows, group, __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14), mask);
    merge(highs, group, __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15), mask);
  }
}

u64 pack_bits(const u32 *bits) {
  u32 low = 0, high = 0;
  for (u32 lane = 0; lane < 32; ++lane) {
    low |= (bits[lane] & 1) << lane;
    high |= (bits[lane + 32] & 1) << lane;
  }
  return u64{high} << 32 | low;
}

} // namespace sim
