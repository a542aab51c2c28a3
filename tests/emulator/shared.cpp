// SPDX-License-Identifier: GPL-3.0-or-later
#include "shared.hpp"

#include <algorithm>

namespace emulator {

struct Footprint::Line {
  // Volatile, or the loops would become calls that ASan checks against the variables' red zones.
  volatile uint64_t words[32];

  void poison() { std::fill(std::begin(words), std::end(words), UINT64_MAX); }
  bool written() const {
    return std::any_of(std::begin(words), std::end(words),
                       [](uint64_t word) { return word != UINT64_MAX; });
  }
};

extern "C" Footprint::Line emulated_shared_begin[], emulated_shared_end[]; // from shared.ld

Footprint::Footprint() {
  std::for_each(+emulated_shared_begin, +emulated_shared_end, [](Line &line) { line.poison(); });
}

void Footprint::poison() {
  for (Line *line : lines_)
    line->poison();
  ++blocks_;
  if ((blocks_ & (blocks_ - 1)) != 0) // look for more after blocks 1, 2, 4, ...
    return;
  for (Line *line = emulated_shared_begin; line != emulated_shared_end; ++line) {
    if (line->written()) {
      lines_.push_back(line);
      line->poison();
    }
  }
}

} // namespace emulator
