// SPDX-License-Identifier: GPL-3.0-or-later
#include "sparse/bundles.hpp"

#include "common/relay.hpp"
#include "runtime/launch_and_read.hpp"
#include "sparse/triangle.hpp"
#include "vendor/primitives.hpp"

namespace gla::sparse {
namespace {

constexpr int bundle_threads = 256;

// A block's share of one bundle. All its rows advance together, each with several threads.
struct Bundle {
  GLA_DEVICE Bundle(const Triangle &triangle, int first_step, int rows)
      : t(triangle), first(first_step), height(rows), lanes(rows > 16  ? 8
                                                            : rows > 8 ? 16
                                                                       : 32),
        my_row(static_cast<int>(threadIdx.x) / lanes) {}

  // Calls outside (entry's value, its unknown) for this thread's entries in earlier bundles, as
  // those arrive in `relayed`, and inside (value, row of the bundle) for the others. The rows are
  // aligned at their ends, where the waiting is.
  template <typename T, typename Value, typename Outside, typename Inside>
  GLA_DEVICE void walk(const T *relayed, Value value_of, Outside outside, Inside inside) const {
    constexpr int batch = is_complex<T> ? 2 : 4;
    const Triangle::Row row = my_row < height ? t.row(t.in_order(first + my_row)) : Triangle::Row{};
    const int longest = combine_in_group(row.count, [](int a, int b) { return a > b ? a : b; });
    const int stride = batch * lanes;
    for (int left = (longest + stride - 1) / stride * stride; left > 0; left -= stride) {
      const int start = row.count - left + static_cast<int>(threadIdx.x) % lanes;
      int columns[batch];
      T values[batch], unknowns[batch] = {};
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        const bool exists = start + k * lanes >= 0;
        columns[k] = exists ? t.indices[row.entry(start + k * lanes)] : -1;
        values[k] = exists ? value_of(row.entry(start + k * lanes)) : T{};
      }
      for (bool complete = false; !complete;) {
        complete = true;
#pragma unroll
        for (int k = 0; k < batch; ++k)
          if (columns[k] >= 0 && t.in_order(columns[k]) < first)
            complete &= relay::try_receive(&unknowns[k], relayed + columns[k]);
      }
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        if (columns[k] >= 0 && t.in_order(columns[k]) < first)
          outside(values[k], unknowns[k]);
        else if (columns[k] >= 0)
          inside(values[k], t.in_order(columns[k]) - first);
      }
    }
  }

  const Triangle &t;
  int first, height, lanes, my_row;
};

// Bundles do not cross multiples of the group's size, so each group finds its own.
__global__ void heights_kernel(Tally *count, uint8_t *heights, const Triangle t) {
  const int lane = static_cast<int>(threadIdx.x % group_size);
  Tally mine = 0;
  for (int64_t step = thread_in_grid(); step - lane < t.order; step += threads_in_grid()) {
    bool follows = false;
    if (lane > 0 && step < t.order) {
      const Triangle::Row row = t.row(t.in_order(static_cast<int>(step)));
      follows = row.count > 0 && t.in_order(t.indices[row.entry(row.count - 1)]) == step - 1;
    }
    const unsigned followers = sum_in_group(follows ? 1U << lane : 0) >> lane >> 1;
    if (step < t.order)
      heights[step] = static_cast<uint8_t>(follows ? 0 : __popc(followers ^ (followers + 1)));
    mine += step < t.order && !follows;
  }
  add_to(count, mine);
}

// A step that begins no bundle gets the last key.
__global__ void __launch_bounds__(bundle_threads)
    relay_bundle_levels_kernel(uint32_t *keys, uint32_t *steps, uint32_t *levels,
                               const uint8_t *heights, const Triangle t,
                               unsigned long long *tickets) {
  __shared__ uint32_t group_levels[bundle_threads / group_size];
  for (int64_t step = 0; (step = relay::take_ticket(tickets)) < t.order;) {
    const Bundle bundle(t, static_cast<int>(step), heights[step]);
    if (bundle.height == 0)
      continue;
    uint32_t level = 0;
    bundle.walk(
        levels, [](int /*entry*/) { return 0U; },
        [&](uint32_t, uint32_t earlier) { level = earlier < level ? level : earlier + 1; },
        [](uint32_t, int) {});
    level = combine_in_group(level, [](uint32_t a, uint32_t b) { return a > b ? a : b; });
    if (threadIdx.x % group_size == 0)
      group_levels[threadIdx.x / group_size] = level;
    __syncthreads();
    if (const int k = static_cast<int>(threadIdx.x); k < bundle.height) {
      for (const uint32_t other : group_levels)
        level = other > level ? other : level;
      relay::send(levels + t.in_order(bundle.first + k), level);
      keys[step + k] = k == 0 ? level : t.order;
      steps[step + k] = bundle.first + k;
    }
  }
}

// `near` has the entries within the bundle, as [column][row], and zeros where there are none.
template <typename T>
GLA_DEVICE T substitute_in_bundle(T rest, T reciprocal, const T (&near)[group_size][group_size + 1],
                                  int height) {
  const int lane = static_cast<int>(threadIdx.x);
  for (int k = 0; k + 1 < height; ++k) {
    const T entry = k < lane && lane < height ? near[k][lane] : T{};
    const T unknown = shuffle(rest * reciprocal, k);
    rest = is_zero(entry) ? rest : multiply_add(-entry, unknown, rest);
  }
  return rest * reciprocal;
}

template <typename T>
__global__ void __launch_bounds__(bundle_threads)
    relay_bundle_solve_kernel(const System<T> system, const uint8_t *heights, int64_t count,
                              unsigned long long *tickets) {
  __shared__ T near[group_size][group_size + 1], sums[group_size];
  const Triangle &t = system.t;
  const int thread = static_cast<int>(threadIdx.x);
  for (int64_t ticket = 0; (ticket = relay::take_ticket(tickets)) < count * system.columns;) {
    const int first = static_cast<int>(system.rows[ticket / system.columns]);
    const int64_t start = ticket % system.columns * t.order;
    const Bundle bundle(t, first, heights[first]);
    const int i = t.in_order(first + (thread < bundle.height ? thread : 0));
    T given = {}, pivot = convert<T>(1), sum = {};
    if (thread < bundle.height) {
      given = system.b[start + i];
      pivot = system.values[t.row(i).pivot];
    }
    for (int k = thread; k < bundle.height * group_size; k += bundle_threads)
      near[k / group_size][k % group_size] = T{};
    __syncthreads();
    bundle.walk(
        system.x + start, [&](int entry) { return system.values[entry]; },
        [&](T value, T unknown) { sum = multiply_add(value, unknown, sum); },
        [&](T value, int k) { near[k][bundle.my_row] = value; });
    for (int mask = 1; mask < bundle.lanes; mask *= 2)
      sum = sum + shuffle_xor(sum, mask);
    if (thread % bundle.lanes == 0)
      sums[bundle.my_row] = sum;
    __syncthreads();
    if (thread >= group_size)
      continue;
    const T unknown = substitute_in_bundle(thread < bundle.height ? given - sums[thread] : T{},
                                           convert<T>(1) / pivot, near, bundle.height);
    if (thread < bundle.height)
      relay::send(system.x + start + i, unknown);
  }
}

} // namespace

gla_status Bundles::find(const gla_csr &t, gla_shape shape) {
  const Triangle triangle(t, shape);
  Scratch<uint32_t> work;
  Scratch<unsigned long long> tickets;
  Tally count = 0;
  GLA_TRY(heights_.allocate(t.rows));
  GLA_TRY(work.allocate(4 * t.rows));
  GLA_TRY(tickets.allocate_zeros(1));
  GLA_TRY(launch_and_read(&count, heights_kernel, capped_grid(item_grid(t.rows)), heights_.get(),
                          triangle));
  uint32_t *keys = work.get(), *steps = keys + t.rows;
  uint32_t *const spare = keys + 2 * t.rows;
  GLA_TRY(relay::mark_unset(spare, t.rows * int64_t{sizeof *spare}));
  GLA_TRY(launch(relay_bundle_levels_kernel, capped_grid({t.rows, bundle_threads}), keys, steps,
                 spare, heights_.get(), triangle, tickets.get()));
  GLA_TRY(sort_pairs(keys, steps, spare, spare + t.rows, t.rows, 64 - __builtin_clzll(t.rows)));
  GLA_TRY(firsts_.allocate(static_cast<int64_t>(count)));
  GLA_TRY(check(hipMemcpyAsync(firsts_.get(), steps, count * sizeof *steps, hipMemcpyDeviceToDevice,
                               stream())));
  count_ = static_cast<int64_t>(count);
  return GLA_OK;
}

gla_status Bundles::solve(const gla_dense &x, const gla_csr &t, gla_shape shape,
                          const gla_dense &b) const {
  Scratch<unsigned long long> tickets;
  GLA_TRY(tickets.allocate_zeros(1));
  GLA_TRY(relay::mark_unset(x.data, x.rows * x.cols * gla_type_size(x.type)));
  return with_double_type(t.type, [&](auto zero) {
    using T = decltype(zero);
    const System<T> system = {Triangle(t, shape),
                              static_cast<const T *>(t.values),
                              static_cast<const T *>(b.data),
                              static_cast<T *>(x.data),
                              b.cols,
                              firsts_.get(),
                              nullptr,
                              nullptr};
    return launch(relay_bundle_solve_kernel<T>, capped_grid({count_ * b.cols, bundle_threads}),
                  system, heights_.get(), count_, tickets.get());
  });
}

} // namespace gla::sparse
