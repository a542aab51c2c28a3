// SPDX-License-Identifier: GPL-3.0-or-later
// Pinned buffers, and the threads that work through them.
//
// The bus is several times faster than one thread can copy, and tens of times faster than one can
// fault in the pages of a new result. So a transfer is cut into pieces, and each thread takes one
// piece at a time through a buffer of its own. Uploads go on the one stream, behind the kernels.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/card.hpp"

namespace gla {

// A huge page, so that no two threads fault on the same one.
constexpr int64_t piece_bytes = 2 << 20;

// One thread's pinned memory. It has two halves: one is filled while the GPU reads the other.
class Stage {
public:
  // Makes the stage ready for the current device.
  gla_status open();

  // Room for up to piece_bytes, which no queued copy still reads. Small uploads share a half, so
  // they wait only once thousands are queued.
  hipError_t reserve(void **buffer, int64_t bytes);

  // Brings up to piece_bytes from the device and waits for them.
  hipError_t receive(const void **buffer, const void *from, int64_t bytes, hipStream_t by);

private:
  char *memory_ = nullptr;
  hipEvent_t drained_[2] = {};
  uint64_t generation_ = 0;
  int half_ = 0;
  int64_t used_ = 0;
};

// Calls move(stage, 0), ..., move(stage, pieces - 1), on several threads if that pays.
gla_status move_pieces(int64_t pieces, const std::function<hipError_t(Stage &, int64_t)> &move);

} // namespace gla
