// SPDX-License-Identifier: GPL-3.0-or-later
// A store that asks the cache not to keep what it writes, which leaves it to data that is reused.
#pragma once

#include "platform/device.hpp"

namespace gla {

template <typename T>
GLA_DEVICE void store_streaming(T *to, T value) {
  static_assert(sizeof(T) == 16, "one vector store, to an address aligned for it");
#if defined(GLA_PLATFORM_EMULATOR)
  *to = value;
#elif defined(GLA_PLATFORM_NVIDIA)
  int4 words;
  memcpy(&words, &value, sizeof words);
  __stcs(reinterpret_cast<int4 *>(to), words);
#else
  using Words = int __attribute__((ext_vector_type(4)));
  __builtin_nontemporal_store(__builtin_bit_cast(Words, value), reinterpret_cast<Words *>(to));
#endif
}

} // namespace gla
