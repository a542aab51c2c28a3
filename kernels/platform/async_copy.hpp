// SPDX-License-Identifier: GPL-3.0-or-later
// Copies from global to shared memory that pass through no register, where a card has them.
#pragma once

#include <type_traits>

#include "platform/device.hpp"

namespace gla {

#if defined(GLA_PLATFORM_NVIDIA) && !defined(GLA_PORTABLE) && __CUDA_ARCH__ >= 800

constexpr bool has_async_copy = true;

// Writes zero, and does not touch `global`, unless `read`. Only copies of 16 bytes can bypass the
// L1 cache.
template <typename R>
GLA_DEVICE void begin_async_copy(R *shared, const R *global, bool read) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  const int bytes = read ? static_cast<int>(sizeof(R)) : 0;
  if constexpr (sizeof(R) == 16)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(global),
                 "r"(bytes));
  else
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(address), "l"(global),
                 "n"(sizeof(R)), "r"(bytes));
}

GLA_DEVICE void end_async_copies() {
  asm volatile("cp.async.wait_all;" ::: "memory");
}

// A load that bypasses the L1 cache, and so leaves it to other data.
template <typename T>
GLA_DEVICE T load_once(const T *global) {
  using Bits =
      std::conditional_t<sizeof(T) == 4, int, std::conditional_t<sizeof(T) == 8, int2, int4>>;
  const Bits bits = __ldcg(reinterpret_cast<const Bits *>(global));
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// A hint to bring the line of 128 bytes into the L2 cache.
GLA_DEVICE void prefetch(const void *global) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(global));
}

#else

constexpr bool has_async_copy = false;

template <typename T>
GLA_DEVICE T load_once(const T *global) {
  return *global;
}

GLA_DEVICE void prefetch(const void * /*global*/) {}

template <typename R>
GLA_DEVICE void begin_async_copy(R *shared, const R *global, bool read) {
  *shared = read ? *global : R{};
}

GLA_DEVICE void end_async_copies() {}

#endif

} // namespace gla
