// SPDX-License-Identifier: GPL-3.0-or-later
// How the blocks of one launch finish the tiles of each strip one after another.
//
// A block takes its tile from an atomic ticket: first tile 0 of every strip, then tile 1. It waits
// only for tiles with lower tickets. Those belong to blocks that are already running, and no block
// leaves a tile unfinished, so no order of scheduling can deadlock.
#pragma once

#include "platform/counters.hpp"
#include "runtime/launch.hpp"
#include "runtime/memory.hpp"
#include "runtime/tuning.hpp"

namespace gla {

class Chain {
public:
  using Counter = unsigned;

  struct Plan {
    // The ticket, then each strip's count of finished tiles, or else each tile's mark. Null if
    // strips have one tile, and so nothing to wait for; then the blocks' numbers, from
    // `first_ticket`, serve as tickets.
    Counter *counters;
    Counter strips, first_ticket;
  };

  // Starts kernel (plan, arguments...) with a block for each tile of each strip.
  template <typename... Parameters, typename... Arguments>
  static gla_status start(void (*kernel)(Plan, Parameters...), int64_t tiles, Grid strips,
                          Arguments... arguments) {
    const int64_t tickets = tiles * strips.blocks;
    if (tickets > UINT32_MAX)
      return GLA_FALL_BACK("there are more than 2^32 tiles to solve");
    Scratch<Counter> counters;
    if (tiles > 1)
      GLA_TRY(counters.allocate_zeros(1 + tickets));
    constexpr int64_t tile_terms = int64_t{GLA_TILE_ORDER} * GLA_TILE_ORDER * GLA_TILE_ORDER;
    const int64_t most = std::min(max_blocks, blocks_per_launch(tiles * tile_terms));
    for (int64_t first = 0; first < tickets; first += most)
      GLA_TRY(launch(
          kernel, {std::min(most, tickets - first), strips.threads, strips.shared_bytes},
          Plan{counters.get(), static_cast<Counter>(strips.blocks), static_cast<Counter>(first)},
          arguments...));
    return GLA_OK;
  }

  GLA_DEVICE explicit Chain(const Plan &plan) : counters_(plan.counters), strips_(plan.strips) {
    Counter ticket = plan.first_ticket + blockIdx.x;
    if (counters_ != nullptr) {
      Counter *const mailbox = dynamic_shared<Counter>();
      if (threadIdx.x == 0)
        *mailbox = atomicAdd(counters_, 1U);
      __syncthreads();
      ticket = *mailbox;
      __syncthreads();
    }
    tile_ = ticket / plan.strips;
    strip_ = ticket % plan.strips;
  }

  GLA_DEVICE Counter tile() const { return tile_; }
  GLA_DEVICE Counter strip() const { return strip_; }

  // Returns when this strip's tiles before the `own`th can be read, and those of strip `partner`
  // before the `other`th. One thread watches each. The partner must be the same in every call.
  GLA_DEVICE void wait_for(Counter own, Counter partner = 0, Counter other = 0) {
    if (const Counter least = threadIdx.x == 0 ? own : other; threadIdx.x < 2 && known_ < least)
      known_ = await_count(counters_ + 1 + (threadIdx.x == 0 ? strip_ : partner), least);
    __syncthreads();
    acquire_after_barrier();
  }

  GLA_DEVICE void wait_in_thread(Counter strip, Counter tiles) const {
    await_count(counters_ + 1 + strip, tiles);
  }

  // Publishes what the block has written.
  GLA_DEVICE void finish() const {
    release_block_writes();
    if (counters_ != nullptr && threadIdx.x == 0)
      publish_count(counters_ + 1 + strip_, tile_ + 1);
  }

  // For blocks that relay through their own output, in place of wait_for and finish. announce
  // publishes what the block has written, and await_announcements returns when all of the strip's
  // earlier blocks have announced.
  GLA_DEVICE void announce() const {
    release_block_writes();
    if (counters_ != nullptr && threadIdx.x == 0)
      publish_count(mark_of(tile_), 1);
  }
  GLA_DEVICE void await_announcements() const {
    for (Counter earlier = threadIdx.x; earlier < tile_; earlier += blockDim.x)
      await_count(mark_of(earlier), 1);
    __syncthreads();
  }

private:
  GLA_DEVICE Counter *mark_of(Counter tile) const {
    return counters_ + 1 + tile * strips_ + strip_;
  }

  Counter *counters_;
  Counter strips_, tile_, strip_;
  Counter known_ = 0;
};

} // namespace gla
