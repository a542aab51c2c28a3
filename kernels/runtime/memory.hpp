// SPDX-License-Identifier: GPL-3.0-or-later
// Device memory as the launchers use it.
#pragma once

#include <cstdint>

#include "gla/backend.h"

namespace gla {

extern gla_memory_ops memory_ops;

// Work space from the pool. It may go out of scope while queued kernels still use it, because
// whoever gets the block next is on the same stream.
template <typename T>
class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch() {
    if (data_ != nullptr)
      memory_ops.release(data_, bytes_, alignof(T));
  }

  gla_status allocate(int64_t count) {
    bytes_ = count * static_cast<int64_t>(sizeof(T));
    return memory_ops.allocate(&data_, bytes_, alignof(T));
  }

  gla_status allocate_zeros(int64_t count) {
    GLA_TRY(allocate(count));
    return memory_ops.clear(data_, bytes_);
  }

  T *get() const { return static_cast<T *>(data_); }
  int64_t bytes() const { return data_ != nullptr ? bytes_ : 0; }

private:
  void *data_ = nullptr;
  int64_t bytes_ = 0;
};

// Waits for one value and brings it to the host.
template <typename T>
gla_status fetch(T *host, const T *device) {
  return memory_ops.download(host, device, sizeof(T));
}

} // namespace gla
