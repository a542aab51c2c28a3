// SPDX-License-Identifier: GPL-3.0-or-later
// Number types, settings, and the one way to stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace sim {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;

constexpr u32 max_threads = 1024, max_lds_bytes = 64 * 1024; // of a block

// Fills whatever has not been written: a NaN in both precisions, and a negative index.
constexpr u32 poison = 0xfffbadad;

struct Settings {
  std::string arch;
  size_t memory_bytes;
  int compute_units;
  bool trace;
  std::string broken_mfma; // "f32" or "f64": the type in which matrix products come out wrong
};
const Settings &settings();

// Prints the message and ends the process with status 70.
[[noreturn]] void stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

std::string demangled(const std::string &name);

template <typename T>
T peek(const void *from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void poke(void *to, T value) {
  std::memcpy(to, &value, sizeof value);
}

} // namespace sim
