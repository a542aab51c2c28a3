// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse triangular solves with a thread for each row, and the rows in order of level.
//
// A mesh has hundreds of narrow levels, so the time is that of the hand-overs between them. A block
// takes a tile of consecutive places. It first waits for the unknowns of earlier tiles, and then
// passes through its own levels in shared memory, at the cost of a barrier each.
#include "common/relay.hpp"
#include "runtime/pool.hpp"
#include "sparse/entries.hpp"
#include "sparse/library.hpp"

namespace gla::sparse {
namespace {

constexpr int most_threads = 1024;
constexpr int held = 4;           // of a row's nearest entries wait in registers for its turn
constexpr int16_t elsewhere = -1; // the slot of an unknown of an earlier tile

__global__ void place_kernel(int *places, const uint32_t *rows, int order) {
  for (int64_t place = thread_in_grid(); place < order; place += threads_in_grid())
    places[rows[place]] = static_cast<int>(place);
}

__global__ void slot_kernel(int16_t *slots, Triangle t, const int *places, int tile) {
  for (int64_t i = thread_in_grid(); i < t.order; i += threads_in_grid()) {
    const Triangle::Row row = t.row(static_cast<int>(i));
    const int first = places[i] / tile * tile;
    for (int k = 0; k < row.count; ++k) {
      const int slot = places[t.indices[row.entry(k)]] - first;
      slots[row.entry(k)] = slot < 0 ? elsewhere : static_cast<int16_t>(slot);
    }
  }
}

template <typename T>
struct System {
  Triangle t;
  const T *values, *b;
  T *x;
  int64_t columns;
  const uint32_t *rows, *levels;
  const int16_t *slots;
};

template <typename T>
GLA_DEVICE void solve_tile(const System<T> &system, int64_t first, int64_t column, T *unknowns) {
  const Triangle &t = system.t;
  const int64_t last = (first + blockDim.x < t.order ? first + blockDim.x : t.order) - 1;
  const uint32_t lowest = system.levels[first], highest = system.levels[last];
  T *x = system.x + column * t.order;

  Triangle::Row row = {};
  uint32_t i = 0, turn = highest + 1;
  T rest = {}, pivot = {};
  if (const int64_t place = first + threadIdx.x; place <= last) {
    i = system.rows[place];
    turn = system.levels[place];
    row = t.row(static_cast<int>(i));
    rest = system.b[i + column * t.order];
    pivot = system.values[row.pivot];
  }
  const int far_count = row.count - held;
  T near_values[held] = {};
  int near_slots[held] = {};
  for (int k = 0; k < held; ++k) {
    near_slots[k] = far_count + k < 0 ? elsewhere : system.slots[row.entry(far_count + k)];
    if (near_slots[k] != elsewhere)
      near_values[k] = system.values[row.entry(far_count + k)];
  }

  for (int k = 0; k < row.count; ++k)
    if (const int entry = row.entry(k); system.slots[entry] == elsewhere) {
      const T value = system.values[entry];
      rest = multiply_add(-value, relay::receive(x + t.indices[entry]), rest);
    }

  for (uint32_t level = lowest; level <= highest; ++level) {
    if (level == turn) {
      for (int k = 0; k < far_count; ++k)
        if (const int entry = row.entry(k); system.slots[entry] != elsewhere)
          rest = multiply_add(-system.values[entry], unknowns[system.slots[entry]], rest);
      for (int k = 0; k < held; ++k)
        if (near_slots[k] != elsewhere)
          rest = multiply_add(-near_values[k], unknowns[near_slots[k]], rest);
      rest = rest / pivot;
      unknowns[threadIdx.x] = rest;
      relay::send(x + i, rest);
    }
    __syncthreads();
  }
}

template <typename T>
__global__ void __launch_bounds__(most_threads)
    relay_solve_kernel(const System<T> system, unsigned long long *tickets) {
  __shared__ T unknowns[most_threads];
  for (;;) {
    const int64_t ticket = relay::take_ticket(tickets);
    const int64_t first = ticket / system.columns * blockDim.x;
    if (first >= system.t.order)
      return;
    solve_tile(system, first, ticket % system.columns, unknowns);
  }
}

int tile_for(const gla_csr &t) {
  return threads_for(t.rows, getenv("T_TILE") ? atoi(getenv("T_TILE")) : 512); // TUNE
}

gla_status make_schedule(Plan &plan, const gla_csr &t, gla_shape shape) {
  std::unique_ptr<Schedule> fresh;
  GLA_TRY(check_pivots(&t));
  GLA_TRY(make(fresh));
  GLA_TRY(fresh->find(t, shape));
  if (fresh->found()) {
    Scratch<int> places;
    GLA_TRY(places.allocate(t.rows));
    GLA_TRY(fresh->slots.allocate(t.nnz));
    GLA_TRY(launch(place_kernel, item_grid(t.rows), places.get(), fresh->rows.get(), t.rows));
    GLA_TRY(launch(slot_kernel, item_grid(t.rows), fresh->slots.get(), Triangle(t, shape),
                   places.get(), tile_for(t)));
  }
  plan.schedule = std::move(fresh);
  return GLA_OK;
}

template <typename T>
gla_status solve(const gla_dense &x, const gla_csr &t, gla_shape shape, const gla_dense &b,
                 const Schedule &schedule) {
  const System<T> system = {Triangle(t, shape),
                            static_cast<const T *>(t.values),
                            static_cast<const T *>(b.data),
                            static_cast<T *>(x.data),
                            b.cols,
                            schedule.rows.get(),
                            schedule.levels.get(),
                            schedule.slots.get()};
  Scratch<unsigned long long> tickets;
  GLA_TRY(tickets.allocate_zeros(1));
  GLA_TRY(relay::vacate(x.data, x.rows * x.cols * gla_type_size(x.type)));
  // More blocks would only wait, and their looking slows the others.
  const int64_t blocks =
      int64_t{getenv("T_RES") ? atoi(getenv("T_RES")) : 4} * multiprocessor_count() / 2; // TUNE
  const int tile = tile_for(t);
  return launch(relay_solve_kernel<T>, {std::min(blocks, ceil_div(t.rows, tile) * b.cols), tile},
                system, tickets.get());
}

} // namespace

gla_status substitute(const gla_dense *x, const gla_csr *t, gla_shape shape, const gla_dense *b,
                      gla_plan *kept) {
  Plan *plan = nullptr;
  GLA_TRY(open_plan(&plan, kept));
  if (!plan->schedule)
    GLA_TRY(make_schedule(*plan, *t, shape));
  if (!plan->schedule->found() || b->cols > b->rows || getenv("T_LIB")) // TUNE
    return substitute_by_library(*x, *t, shape, *b, *plan);
  return gla_is_complex(t->type) ? solve<Complex<double>>(*x, *t, shape, *b, *plan->schedule)
                                 : solve<double>(*x, *t, shape, *b, *plan->schedule);
}

} // namespace gla::sparse
