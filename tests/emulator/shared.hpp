// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps __shared__ variables, which are statics here, from carrying values between blocks.
#pragma once

#include <cstdint>
#include <vector>

namespace emulator {

// The part of all kernels' shared variables that one kernel writes. Poisoning them all for every
// block would take longer than running it.
class Footprint {
public:
  struct Line;

  Footprint();
  // Called after each block.
  void poison();

private:
  std::vector<Line *> lines_;
  uint64_t blocks_ = 0;
};

} // namespace emulator
