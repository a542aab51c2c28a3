// SPDX-License-Identifier: GPL-3.0-or-later
// Lists of subscripts with repeats. A stable sort brings equal ones together.
#include "array/array.hpp"
#include "array/complex_functions.hpp"
#include "runtime/memory.hpp"
#include "vendor/primitives.hpp"

namespace gla::array {
namespace {

__global__ void pair_with_places(uint64_t *keys, uint64_t *places, const double *list,
                                 int64_t count) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
    keys[i] = static_cast<uint64_t>(list[i]);
    places[i] = i;
  }
}

__global__ void clear_all_but_last(double *list, const uint64_t *sorted, const uint64_t *places,
                                   int64_t count) {
  for (int64_t i = thread_in_grid(); i + 1 < count; i += threads_in_grid())
    if (sorted[i] == sorted[i + 1])
      list[places[i]] = 0;
}

struct SortedList {
  Scratch<uint64_t> space;
  uint64_t *keys = nullptr, *places = nullptr;

  gla_status sort(const double *list, int64_t count, int64_t largest) {
    GLA_TRY(space.allocate(4 * count));
    keys = space.get();
    places = keys + count;
    GLA_TRY(launch(pair_with_places, item_grid(count), keys, places, list, count));
    const int key_bits = 64 - __builtin_clzll(largest);
    return sort_pairs(keys, places, keys + 2 * count, keys + 3 * count, count, key_bits);
  }
};

// The sorted values are the first level of a tree, in which a node combines `fan` nodes below it.
// So a thread takes a run of any length in few steps. Short runs are taken entry by entry.
constexpr int fan_bits = 5;
constexpr int fan = 1 << fan_bits;
constexpr int64_t longest_in_order = 256;

template <typename T>
GLA_DEVICE T combined(gla_function function, T x, T y) {
  return function == GLA_PLUS ? x + y : chosen(function, x, y);
}

template <typename T>
__global__ void load_leaves(T *tree, const gla_accumulation job, const uint64_t *places) {
  for (int64_t i = thread_in_grid(); i < job.count; i += threads_in_grid())
    tree[i] = load_one<T>(job.x, static_cast<int64_t>(places[i]) * job.x.stride[0]);
}

template <typename T>
__global__ void combine_level(T *nodes, const T *below, int64_t count, gla_function function) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
    T node = below[i * fan];
#pragma unroll 1
    for (int k = 1; k < fan; ++k)
      node = combined(function, node, below[i * fan + k]);
    nodes[i] = node;
  }
}

GLA_DEVICE int64_t count_below(const uint64_t *keys, int64_t count, uint64_t key) {
  int64_t low = 0;
  while (low < count) {
    const int64_t middle = low + (count - low) / 2;
    if (keys[middle] < key)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

template <typename T>
__global__ void combine_runs(const gla_accumulation job, const uint64_t *keys, const T *tree) {
  for (int64_t s = thread_in_grid(); s < job.length; s += threads_in_grid()) {
    int64_t at = count_below(keys, job.count, s + 1);
    const int64_t end = count_below(keys, job.count, s + 2);
    const bool is_long = end - at > longest_in_order;
    T value = load_one<T>(job.out, s);
    while (at < end) {
      const T *level = tree;
      int bits = 0;
      for (int64_t span = fan; is_long && (at & (span - 1)) == 0 && at + span <= end; span *= fan) {
        level += job.count >> bits;
        bits += fan_bits;
      }
      value = combined(job.function, value, level[at >> bits]);
      at += int64_t{1} << bits;
    }
    store_one(job.out, s, value);
  }
}

template <typename T>
gla_status accumulate_sorted(const gla_accumulation &job, const SortedList &list) {
  Scratch<T> tree;
  GLA_TRY(tree.allocate(job.count + job.count / (fan - 1)));
  GLA_TRY(launch(load_leaves<T>, item_grid(job.count), tree.get(), job, list.places));
  T *level = tree.get();
  for (int64_t count = job.count; count >= fan; level += count, count /= fan)
    GLA_TRY(launch(combine_level<T>, item_grid(count / fan), level + count, level, count / fan,
                   job.function));
  return launch(combine_runs<T>, item_grid(job.length), job, list.keys, tree.get());
}

} // namespace

gla_status drop_repeats(double *list, int64_t count, int64_t largest) {
  SortedList sorted;
  GLA_TRY(sorted.sort(list, count, largest));
  return launch(clear_all_but_last, item_grid(count), list, sorted.keys, sorted.places, count);
}

gla_status accumulate(const gla_accumulation *accumulation) {
  SortedList sorted;
  GLA_TRY(sorted.sort(accumulation->subscripts, accumulation->count, accumulation->length));
  return with_double_type(accumulation->out.type, [&](auto zero) {
    return accumulate_sorted<decltype(zero)>(*accumulation, sorted);
  });
}

} // namespace gla::array
