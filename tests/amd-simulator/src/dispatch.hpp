// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a kernel to its end.
#pragma once

#include <array>

#include "code_object.hpp"

namespace sim {

struct Shape {
  std::array<u32, 3> blocks, threads;
  u32 dynamic_lds_bytes;
};

// A pointer to each of the kernel's own arguments, or else all of them already laid out.
struct Arguments {
  void **each = nullptr;
  const void *all = nullptr;
  size_t bytes = 0;
};

void dispatch(const Kernel &kernel, const Shape &shape, Arguments arguments);

} // namespace sim
