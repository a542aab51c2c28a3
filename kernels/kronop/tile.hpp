// SPDX-License-Identifier: GPL-3.0-or-later
// A pass's tiles: where they lie in the vector, and where their entries lie in shared memory.
#pragma once

#include "common/divisor.hpp"
#include "common/scalar.hpp"
#include "gla/kronop.h"
#include "runtime/launch.hpp"

namespace gla::kronop {

// The micro-kernel takes four neighbouring fibres at four neighbouring k. Where strides are powers
// of two these would have bank conflicts, so an entry's place is its number with bits 2 and 3
// flipped by a hash of the bits above. A fibre's start and a shift along it then have no bit in
// common, and their places combine by exclusive or. With other strides nothing is flipped, and they
// add up.
struct Shift {
  int added, flipped;

  GLA_DEVICE int from(int place) const { return (place + added) ^ flipped; }
};

// A tile is run x window x slices entries of inner x window x outer, and has more than one slice
// only if its run is all of inner.
class Tiling {
public:
  // The part of x or of y that one tile covers.
  struct Region {
    int64_t start;
    int entries, run;
  };

  explicit Tiling(const gla_pass &pass) : inner_(pass.window.inner), outer_(pass.window.outer) {
    bool has_powers_of_two = true;
    for (int i = 0; i < pass.steps; ++i)
      for (const int size : {pass.step[i].rows, pass.step[i].cols, pass.step[i].stride})
        has_powers_of_two &= is_power_of_two(size);
    const int room = gla_tile_entries(pass.vectors.type) / gla_widest_window(&pass);
    int run = static_cast<int>(std::min<int64_t>(inner_, room));
    if (run == inner_) {
      slices_ = static_cast<int>(std::min<int64_t>(room / run, outer_));
    } else {
      run -= run % 4; // whole sectors of memory
      if (run % 16 == 0 && !(has_powers_of_two && is_power_of_two(run)))
        run -= 4; // keeps the banks apart where no flips do
    }
    run_ = Divisor(run);
    runs_ = LongDivisor(ceil_div(inner_, run));
    flip_mask_ = has_powers_of_two && is_power_of_two(run) ? 12 : 0;
  }

  GLA_INLINE int64_t tiles() const { return runs_.value() * ceil_div(outer_, slices_); }
  GLA_INLINE bool has_flips() const { return flip_mask_ != 0; }
  int run() const { return run_.value(); }
  int slices() const { return slices_; }

  // Whether each even entry of a tile and the next are such a pair in the vector too.
  bool keeps_pairs(int64_t window) const {
    return (run() == inner_ ? inner_ * window : inner_) % 2 == 0;
  }

  GLA_DEVICE int place(int entry) const {
    const int folded = entry ^ entry >> 4;
    return entry ^ ((folded >> 2 ^ folded >> 4) & flip_mask_);
  }

  GLA_DEVICE Region region(int64_t tile, int window) const {
    const int64_t layer = runs_.quotient(tile);
    const int64_t first = (tile - layer * runs_.value()) * run_.value();
    const int64_t slice = layer * slices_;
    const auto at_most = [](int most, int64_t left) {
      return left < most ? static_cast<int>(left) : most;
    };
    return {first + slice * window * inner_,
            run_.value() * window * at_most(slices_, outer_ - slice),
            at_most(run_.value(), inner_ - first)};
  }

  // Whether an entry of the tile is one of the vector, and how far from the region's start.
  GLA_DEVICE bool locate(int64_t *distance, const Region &region, int entry) const {
    const int line = run_.quotient(entry);
    const int along = entry - line * run_.value();
    *distance = static_cast<unsigned>(line) * inner_ + static_cast<unsigned>(along);
    return entry < region.entries && along < region.run;
  }

private:
  static bool is_power_of_two(int size) { return (size & (size - 1)) == 0; }

  int64_t inner_, outer_;
  LongDivisor runs_;
  Divisor run_;
  int slices_ = 1;
  int flip_mask_;
};

} // namespace gla::kronop
