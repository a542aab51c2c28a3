// SPDX-License-Identifier: GPL-3.0-or-later
// How the blocks of one launch solve the row tiles of a system one after another.
//
// A block takes its tile from an atomic ticket, and waits only for tiles with lower tickets. Those
// belong to blocks that are already running, so no order of scheduling can deadlock.
#pragma once

#include "platform/fences.hpp"

namespace gla {

class Chain {
public:
  using Counter = unsigned;

  // `counters` is zeroed and holds the ticket, then the count of finished tiles for each strip of
  // columns. It is null if there is one row tile, and so nothing to wait for; then the
  // number of the `block` serves as its ticket.
  GLA_DEVICE Chain(Counter *counters, unsigned block, unsigned strips, void *shared_word)
      : mailbox_(static_cast<Counter *>(shared_word)) {
    const Counter ticket =
        counters ? broadcast([&] { return atomicAdd(counters, 1U); }) : block;
    tile_ = ticket / strips;
    strip_ = ticket % strips;
    finished_ = counters ? counters + 1 + strip_ : nullptr;
  }

  GLA_DEVICE int64_t tile() const { return tile_; }
  GLA_DEVICE int64_t strip() const { return strip_; }

  // Returns when this strip's solution in an earlier tile can be read.
  GLA_DEVICE void wait_for(int64_t tile) {
    if (tile < known_finished_)
      return;
    known_finished_ = broadcast([&] {
      Counter finished = 0;
      while ((finished = *finished_) <= tile) {
      }
      __threadfence();
      return finished;
    });
    acquire_after_barrier();
  }

  // Publishes what the block has written.
  GLA_DEVICE void finish() const {
    release_block_writes();
    if (finished_ != nullptr && threadIdx.x == 0) {
      __threadfence();
      *finished_ = tile_ + 1;
    }
  }

private:
  template <typename Compute>
  GLA_DEVICE Counter broadcast(Compute compute) const {
    if (threadIdx.x == 0)
      *mailbox_ = compute();
    __syncthreads();
    const Counter value = *mailbox_;
    __syncthreads();
    return value;
  }

  Counter *mailbox_;
  volatile Counter *finished_;
  Counter tile_, strip_;
  Counter known_finished_ = 0;
};

} // namespace gla
