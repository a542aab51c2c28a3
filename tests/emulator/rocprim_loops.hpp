// SPDX-License-Identifier: GPL-3.0-or-later
// rocPRIM's scan and sort as plain loops.
#pragma once

#include <algorithm>
#include <hip/hip_runtime.h>
#include <numeric>
#include <vector>

namespace rocprim {

using std::plus;

template <typename T>
struct double_buffer {
  double_buffer(T *in_use, T *other) : front(in_use), back(other) {}
  T *current() const { return front; }
  T *front, *back;
};

template <typename T>
hipError_t exclusive_scan(void *scratch, size_t &scratch_bytes, const T *in, T *out, T sum,
                          size_t count, plus<T> add, hipStream_t /*stream*/) {
  scratch_bytes = 1;
  for (size_t i = 0; scratch != nullptr && i < count; ++i)
    out[i] = emulator::replace(&sum, add(sum, in[i]));
  return hipSuccess;
}

// The result always lands in the spare arrays, which callers are likeliest to overlook.
template <typename Key, typename T>
hipError_t radix_sort_pairs(void *scratch, size_t &scratch_bytes, double_buffer<Key> &keys,
                            double_buffer<T> &values, size_t count, unsigned first_bit,
                            unsigned end_bit, hipStream_t /*stream*/) {
  scratch_bytes = 1;
  if (scratch == nullptr)
    return hipSuccess;
  const uint64_t mask = UINT64_MAX >> (64 - (end_bit - first_bit)) << first_bit;
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return (keys.front[a] & mask) < (keys.front[b] & mask);
  });
  const auto reorder = [&](auto *pair) {
    for (size_t i = 0; i < count; ++i)
      pair->back[i] = pair->front[order[i]];
    std::swap(pair->front, pair->back);
  };
  reorder(&keys);
  reorder(&values);
  return hipSuccess;
}

} // namespace rocprim
