// SPDX-License-Identifier: GPL-3.0-or-later
// Moving a tile between a vector and shared memory.
#pragma once

#include "kronop/step.hpp"
#include "kronop/vectors.hpp"
#include "platform/async_copy.hpp"

namespace gla::kronop {

template <typename T>
constexpr int tile_entries = is_complex<T> ? 2048 : 4096;

// Each thread moves items of `Count` neighbouring entries, in one access each. The vectors are
// whole blocks of the pool, and so aligned for that.
template <typename T, int Count>
class Mover {
public:
  GLA_DEVICE Mover(const Tiling &tiling, const Tiling::Region &region)
      : tiling_(tiling), region_(region), my_place_(tiling.place(first_entry(0))) {}

  // The tile is whole after end_async_copies and a barrier.
  template <typename Wide>
  GLA_DEVICE void begin_load(Wide *tile, const Vectors &vectors) const {
    const T *x = static_cast<const T *>(vectors.x) + region_.start;
    if constexpr (has_async_copy && std::is_same_v<T, Wide> && sizeof(Item<T>) == 16) {
      for_each_item([&](int item, int64_t distance, bool exists) {
        begin_async_copy(item_at(tile + place_of(item)), item_at(x + distance), exists);
      });
    } else {
      Item<T> values[items] = {};
      for_each_item([&](int item, int64_t distance, bool exists) {
        if (exists)
          values[item] = load_once(item_at(x + distance));
      });
#pragma unroll
      for (int item = 0; item < items; ++item) {
        Item<Wide> widened;
        for (int i = 0; i < Count; ++i)
          widened.entry[i] = convert<Wide>(values[item].entry[i]);
        *item_at(tile + place_of(item)) = widened;
      }
    }
  }

  // Each thread multiplies by the weights the entries that it is going to store.
  template <typename Wide>
  GLA_DEVICE void apply_weights(Wide *tile, const Vectors &vectors) const {
#pragma unroll 1
    for (int number = 0; number < vectors.weights; ++number)
#pragma unroll 4
      for (int turn = 0; turn < items * Count; ++turn) {
        const int item = turn / Count, i = turn % Count;
        int64_t distance = 0;
        tiling_.locate(&distance, region_, first_entry(item));
        Wide &entry = tile[place_of(item) + i];
        const Weight &weight = vectors.weight[number];
        entry = entry * convert<Wide>(weight.of_entry<T>(region_.start + distance + i));
      }
  }

  template <typename Wide>
  GLA_DEVICE void store(const Wide *tile, const Vectors &vectors) const {
    T *y = static_cast<T *>(vectors.y) + region_.start;
    const Wide scale = convert<Wide>(vectors.scale);
    Item<T> values[items] = {};
    if (vectors.accumulate)
      for_each_item([&](int item, int64_t distance, bool exists) {
        if (exists)
          values[item] = *item_at(y + distance);
      });
    for_each_item([&](int item, int64_t distance, bool exists) {
      const Item<Wide> made = *item_at(tile + place_of(item));
      Item<T> sum = values[item];
      for (int i = 0; i < Count; ++i)
        sum.entry[i] = convert<T>(multiply_add(scale, made.entry[i], convert<Wide>(sum.entry[i])));
      if (exists)
        *item_at(y + distance) = sum;
    });
  }

private:
  static constexpr int items = tile_entries<T> / pass_threads / Count;

  template <typename Entry>
  struct alignas(std::min<size_t>(16, Count * sizeof(Entry))) Item {
    Entry entry[Count];
  };

  template <typename Entry>
  static GLA_DEVICE Item<Entry> *item_at(Entry *first) {
    return reinterpret_cast<Item<Entry> *>(first);
  }
  template <typename Entry>
  static GLA_DEVICE const Item<Entry> *item_at(const Entry *first) {
    return reinterpret_cast<const Item<Entry> *>(first);
  }

  static GLA_DEVICE int first_entry(int item) {
    return Count * (item * pass_threads + static_cast<int>(threadIdx.x));
  }

  GLA_DEVICE int place_of(int item) const {
    return my_place_ ^ tiling_.place(Count * item * pass_threads);
  }

  // Calls visit (item, its distance from the region's start, whether the vector has it).
  template <typename Visit>
  GLA_DEVICE void for_each_item(Visit visit) const {
#pragma unroll
    for (int item = 0; item < items; ++item) {
      int64_t distance = 0;
      const bool exists = tiling_.locate(&distance, region_, first_entry(item));
      visit(item, distance, exists);
    }
  }

  const Tiling &tiling_;
  const Tiling::Region &region_;
  int my_place_;
};

// Pairs of real entries halve the accesses, and the arithmetic of their addresses.
template <typename T, typename Body>
GLA_DEVICE void with_mover(bool in_pairs, const Tiling &tiling, const Tiling::Region &region,
                           Body body) {
  if constexpr (!is_complex<T>) {
    if (in_pairs) {
      body(Mover<T, 2>(tiling, region));
      return;
    }
  }
  body(Mover<T, 1>(tiling, region));
}

} // namespace gla::kronop
