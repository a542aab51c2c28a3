// SPDX-License-Identifier: GPL-3.0-or-later
// x = L \ b for one column, in one launch. Each block owns a tile of x, and takes it from a ticket
// as in chain.hpp. Most of the time goes into handing unknowns on, so they are relayed, and a block
// has its part of L in registers before they come.
#pragma once

#include "common/relay.hpp"
#include "dense/diagonal_tile.hpp"
#include "runtime/memory.hpp"

namespace gla {

constexpr int vector_solve_threads = 256;

// rest[r] is b - L * x so far in row group_size * r + thread, and becomes x. Each thread solves for
// four unknowns at a time by itself, which takes fewer shuffles than passing them on.
template <typename Wide, int Order, int Rounds>
GLA_DEVICE void substitute_in_group(Wide (&rest)[Rounds], Slab<Wide, Order, Order> slab) {
  constexpr int at_once = 4;
  const int thread = static_cast<int>(threadIdx.x);
#pragma unroll
  for (int r = 0; r < Rounds; ++r) {
    Wide x = {};
#pragma unroll 1
    for (int lane = 0; lane < group_size; lane += panel_order) {
      const auto columns = slab.shifted(0, group_size * r + lane);
      const auto panel = columns.shifted(group_size * r + lane, 0);
      const auto solve_four = [&](int first, auto divide) {
        Wide next[at_once];
#pragma unroll
        for (int k = 0; k < at_once; ++k)
          next[k] = shuffle(rest[r], lane + first + k);
        substitute_in_thread(next, panel, first, divide);
#pragma unroll
        for (int k = 0; k < at_once; ++k) {
#pragma unroll
          for (int later = r; later < Rounds; ++later)
            rest[later] = multiply_add(-columns.get(group_size * later + thread, first + k),
                                       next[k], rest[later]);
          x = thread == lane + first + k ? next[k] : x;
        }
      };
      if (Pivots<Wide, Order>::are_inverted(panel)) {
#pragma unroll
        for (int first = 0; first < panel_order; first += at_once)
          solve_four(first, [](Wide b, Wide reciprocal) { return b * reciprocal; });
      } else {
#pragma unroll 1
        for (int first = 0; first < panel_order; first += at_once)
          solve_four(first, [](Wide b, Wide pivot) { return b / pivot; });
      }
    }
    rest[r] = x;
  }
}

// `tickets` starts at -1, and `relayed` has an unset place for each unknown. Both are null if there
// is one tile.
template <typename T, typename Wide, int Order>
__global__ void __launch_bounds__(vector_solve_threads, 1)
    relay_solve_kernel(const Dense<T> l, const Dense<T> x, const Dense<T> b,
                       unsigned long long *tickets, T *relayed) {
  using Loader = SlabLoader<T, Wide, Order, Order, vector_solve_threads>;
  static_assert(Loader::patch_width == group_size);
  __shared__ Wide partial_sums[Loader::patch_depth][Order];
  __shared__ Wide received[2][Order]; // two, so that a step needs one barrier
  const Slab<Wide, Order, Order> slab(dynamic_shared<Real<Wide>>());
  const int64_t top = tickets ? (relay::take_ticket(tickets) + 1) * Order : 0;
  Loader loader(l, top);

  loader.fetch(top);
  const Pivots<Wide, Order> pivots(l, top);
  Wide rest[Loader::across];
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    rest[r] = convert<Wide>(loader.k() == 0 ? b(top + group_size * r + loader.i(), 0) : T{});
  loader.store(slab);
  __syncthreads();
  pivots.place(slab);

  for (int64_t first = 0; first < top; first += Order) {
    Wide *const solved = received[first / Order % 2];
    loader.fetch(first);
    if (threadIdx.x < Order)
      solved[threadIdx.x] = convert<Wide>(relay::receive(relayed + first + threadIdx.x));
    __syncthreads();
    loader.visit([&](Wide entry, int di, int dk) {
      rest[di / group_size] = multiply_add(-entry, solved[loader.k() + dk], rest[di / group_size]);
    });
  }
#pragma unroll
  for (int r = 0; r < Loader::across; ++r)
    partial_sums[loader.k()][group_size * r + loader.i()] = rest[r];
  __syncthreads();
  if (threadIdx.x >= group_size)
    return;

#pragma unroll
  for (int r = 0; r < Loader::across; ++r) {
    const auto two = [&](int k) {
      return partial_sums[k][group_size * r + threadIdx.x] +
             partial_sums[k + 1][group_size * r + threadIdx.x];
    };
    static_assert(Loader::patch_depth == 8);
    rest[r] = (two(0) + two(2)) + (two(4) + two(6));
  }
  substitute_in_group(rest, slab);
#pragma unroll
  for (int r = 0; r < Loader::across; ++r) {
    if (const int64_t row = top + group_size * r + threadIdx.x; row < l.rows) {
      if (relayed != nullptr)
        relay::send(relayed + row, convert<T>(rest[r]));
      x.at(row, 0) = convert<T>(rest[r]);
    }
  }
}

template <typename T, typename Wide, int Order>
gla_status launch_vector_solve(const gla_dense &l, const gla_dense &x, const gla_dense &b) {
  constexpr int64_t ticket_bytes = 128; // so that a tile's places begin on a line of the cache
  const int64_t bytes = ticket_bytes + l.rows * int64_t{sizeof(T)};
  Scratch<char> workspace;
  if (l.rows > Order) {
    GLA_TRY(workspace.allocate(bytes));
    GLA_TRY(relay::mark_unset(workspace.get(), bytes));
  }
  void *const tickets = workspace.get();
  void *const relayed = tickets ? workspace.get() + ticket_bytes : nullptr;
  return launch(relay_solve_kernel<T, Wide, Order>,
                {ceil_div(l.rows, Order), vector_solve_threads, Slab<Wide, Order, Order>::bytes}, l,
                x, b, tickets, relayed);
}

} // namespace gla
