// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting the dimensions of an array.
//
// A tile spans as many dimensions as it takes to be long in the memory of both arrays. A block
// reads it in the source's order into shared memory, and writes it in the result's. Where a
// thread's entries lie in a tile is the same for all tiles, so it is worked out once.
#include <utility>

#include "array/array.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::array {
namespace {

constexpr int per_thread = 8;
constexpr int tile_bits = 11;
constexpr uint32_t tile_entries = 1U << tile_bits;
static_assert(tile_entries == block_size * per_thread && GLA_MAX_RANK <= group_size);

enum Side { source, result };

// A dimension, as it lies within a tile. At most two are cut by tiles; each has a bit in `edge`.
struct Axis {
  uint32_t extent, last_extent;
  uint32_t reciprocal; // 2^22 / extent, rounded up, which divides exactly within a tile
  uint32_t stride, slot_stride, edge;
};

struct Walk {
  int rank;
  Axis axes[tile_bits];
};

// Where a tile begins in both arrays, and along which cut dimensions it is the last.
struct Corner {
  uint32_t offset[2], edges;

  GLA_DEVICE Corner operator+(Corner other) const {
    return {{offset[0] + other.offset[0], offset[1] + other.offset[1]}, edges + other.edges};
  }
};

// A dimension, as it counts tiles.
struct Counter {
  uint32_t period = 1, tiles = 1;
  Corner step = {};

  // The threads of a group take one dimension each.
  GLA_DEVICE Corner corner(uint32_t tile) const {
    const uint32_t at = tile / period % tiles;
    return sum_in_group(
        Corner{{at * step.offset[0], at * step.offset[1]}, at + 1 == tiles ? step.edges : 0});
  }
};

struct Plan {
  Walk walks[2];
  Counter counters[group_size];
  uint32_t tiles;
};

// Spreads the powers of two over the banks of shared memory.
GLA_DEVICE uint32_t swizzled(uint32_t slot) {
  return slot ^ ((slot >> 4 ^ slot >> 8) & 15);
}

// A thread's entries of a tile, on one side.
struct Share {
  uint32_t offsets[per_thread] = {}, slots[per_thread] = {};
  uint32_t missing = 0; // a byte of bits for each of: any tile, and the last along either cut

  GLA_DEVICE explicit Share(const Walk &walk) {
    uint32_t rest[per_thread];
    for (int k = 0; k < per_thread; ++k)
      rest[k] = k * block_size + threadIdx.x;
#pragma unroll 1
    for (int d = 0; d < walk.rank; ++d) {
      const Axis axis = walk.axes[d];
      for (int k = 0; k < per_thread; ++k) {
        const uint32_t further = rest[k] * axis.reciprocal >> 2 * tile_bits;
        const uint32_t at = rest[k] - further * axis.extent;
        offsets[k] += at * axis.stride;
        slots[k] += at * axis.slot_stride;
        missing |= at < axis.last_extent ? 0 : 1U << (k + per_thread * axis.edge);
        rest[k] = further;
      }
    }
    for (int k = 0; k < per_thread; ++k) {
      slots[k] = swizzled(slots[k]);
      missing |= rest[k] == 0 ? 0 : 1U << k;
    }
  }

  GLA_DEVICE bool has(int k, Corner corner) const {
    const uint32_t absent = missing | (corner.edges & 1 ? missing >> per_thread : 0) |
                            (corner.edges & 2 ? missing >> 2 * per_thread : 0);
    return (absent >> k & 1) == 0;
  }
};

template <typename Word>
__global__ void __launch_bounds__(block_size)
    permute_kernel(Word *out, const Word *x, const Plan plan) {
  __shared__ Word tile[tile_entries];
  const Counter counter = plan.counters[threadIdx.x % group_size];
  const Share read(plan.walks[source]);
  Word words[per_thread] = {};
  const auto fetch_tile = [&](uint32_t number) {
    const Corner corner = counter.corner(number);
    for (int k = 0; k < per_thread; ++k)
      if (read.has(k, corner))
        words[k] = x[corner.offset[source] + read.offsets[k]];
    return corner;
  };
  Corner next = fetch_tile(blockIdx.x);
  const Share written(plan.walks[result]);
  for (uint32_t number = blockIdx.x; number < plan.tiles; number += gridDim.x) {
    const Corner corner = next;
    for (int k = 0; k < per_thread; ++k)
      tile[swizzled(k * block_size + threadIdx.x)] = words[k];
    __syncthreads();
    if (number + gridDim.x < plan.tiles)
      next = fetch_tile(number + gridDim.x);
    for (int k = 0; k < per_thread; ++k)
      if (written.has(k, corner))
        out[corner.offset[result] + written.offsets[k]] = tile[written.slots[k]];
    __syncthreads();
  }
}

class Planner {
public:
  Planner(const gla_dims &dims, const gla_strided &x) : rank_(dims.rank) {
    uint32_t span = 1;
    for (int d = 0; d < rank_; ++d) {
      dims_[d] = {
          static_cast<uint32_t>(dims.size[d]), 1, {static_cast<uint32_t>(x.stride[d]), span}, 0, 0};
      span *= dims_[d].size;
      orders_[source][d] = orders_[result][d] = &dims_[d];
    }
    std::sort(orders_[source], orders_[source] + rank_, [](const Dimension *a, const Dimension *b) {
      return a->stride[source] < b->stride[source];
    });
  }

  Plan plan() {
    while (run(result) <= run(source) ? lengthen(result) || lengthen(source)
                                      : lengthen(source) || lengthen(result)) {
    }
    Plan plan = {};
    plan.tiles = 1;
    uint32_t cuts = 0;
    for (int d = 0; d < rank_; ++d) {
      Dimension &dim = dims_[d];
      const auto tiles = static_cast<uint32_t>(ceil_div(dim.size, dim.extent));
      if (tiles <= few_tiles)
        dim.extent = ceil_div(dim.size, tiles);
      dim.edge = dim.size % dim.extent == 0 ? 0 : ++cuts;
      plan.counters[d] = {
          plan.tiles,
          tiles,
          {{dim.extent * dim.stride[source], dim.extent * dim.stride[result]}, dim.edge}};
      plan.tiles *= tiles;
    }
    uint32_t slots = 1;
    for (int d = 0; d < rank_; ++d) {
      orders_[source][d]->slot_stride = slots;
      slots *= orders_[source][d]->extent;
    }
    plan.walks[source] = walk(source);
    plan.walks[result] = walk(result);
    return plan;
  }

private:
  // Up to this many, a short last tile would waste more than misaligned ones do.
  static constexpr uint32_t few_tiles = 4;

  struct Dimension {
    uint32_t size, extent, stride[2], slot_stride, edge;
  };

  // The first dimension that the tile does not cover, or the last.
  Dimension &frontier(Side side) const {
    return **std::find_if(orders_[side], orders_[side] + rank_ - 1,
                          [](const Dimension *dim) { return dim->extent < dim->size; });
  }

  // How many entries of the tile are neighbours in memory.
  uint32_t run(Side side) const { return frontier(side).stride[side] * frontier(side).extent; }

  bool lengthen(Side side) {
    Dimension &dim = frontier(side);
    const uint32_t others = volume_ / dim.extent;
    const uint32_t extent = std::min({2 * dim.extent, dim.size, tile_entries / others});
    volume_ = others * extent;
    return std::exchange(dim.extent, extent) < extent;
  }

  Walk walk(Side side) const {
    Walk walk = {};
    for (int d = 0; d < rank_; ++d) {
      const Dimension &dim = *orders_[side][d];
      if (dim.extent > 1)
        walk.axes[walk.rank++] = {dim.extent,
                                  (dim.size - 1) % dim.extent + 1,
                                  static_cast<uint32_t>(ceil_div(1 << 2 * tile_bits, dim.extent)),
                                  dim.stride[side],
                                  dim.slot_stride,
                                  dim.edge};
    }
    return walk;
  }

  int rank_;
  Dimension dims_[GLA_MAX_RANK] = {};
  Dimension *orders_[2][GLA_MAX_RANK] = {};
  uint32_t volume_ = 1;
};

template <typename Word>
gla_status permute_words(void *out, const void *x, const Plan &plan) {
  // Enough to keep 32 KiB of loads in flight. More would only spread the accesses further.
  constexpr int per_multiprocessor = sizeof(Word) >= 8 ? 2 : sizeof(Word) == 4 ? 4 : 8;
  const int64_t blocks =
      std::min<int64_t>(plan.tiles, int64_t{per_multiprocessor} * multiprocessor_count());
  return launch(permute_kernel<Word>, {blocks, block_size}, out, x, plan);
}

} // namespace

gla_status permute(void *out, const gla_dims *dims, const gla_strided *x) {
  gla_strided to = {};
  int64_t count = 1;
  for (int d = 0; d < dims->rank; ++d)
    to.stride[d] = std::exchange(count, count * dims->size[d]);
  if (count > UINT32_MAX) { // past the kernel's offsets
    gla_program copy;
    bool has_failed = false;
    to.data = out;
    to.type = x->type;
    gla_begin_program(&copy, dims);
    gla_append_load(&copy, x)->working = gla_holder(x->type);
    return evaluate(&to, &copy, &has_failed);
  }
  const Plan plan = Planner(*dims, *x).plan();
  switch (gla_type_size(x->type)) {
    case 1: return permute_words<uint8_t>(out, x->data, plan);
    case 2: return permute_words<uint16_t>(out, x->data, plan);
    case 4: return permute_words<uint32_t>(out, x->data, plan);
    case 8: return permute_words<uint64_t>(out, x->data, plan);
    default: return permute_words<Complex<double>>(out, x->data, plan);
  }
}

} // namespace gla::array
