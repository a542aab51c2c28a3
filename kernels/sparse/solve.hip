// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse triangular solves in one launch: the choice of method and tile, by the width of the
// levels.
#include "runtime/tuning.hpp"
#include "sparse/by_levels.hpp"
#include "sparse/entries.hpp"
#include "sparse/in_order.hpp"
#include "sparse/library.hpp"

namespace gla::sparse {
namespace {

constexpr int small_tile = 256, large_tile = 1024;

enum class Method { by_levels, chain, simple_chain };

template <typename T, Method method>
__global__ void __launch_bounds__(method == Method::chain ? small_tile : large_tile)
    relay_solve_kernel(const System<T> system, unsigned long long *tickets) {
  __shared__ T unknowns[large_tile];
  for (;;) {
    const int64_t ticket = relay::take_ticket(tickets);
    const int64_t first = ticket / system.columns * blockDim.x;
    if (first >= system.t.order)
      return;
    if constexpr (method != Method::by_levels)
      solve_in_order<T, method == Method::simple_chain>(system, first, ticket % system.columns,
                                                        unknowns);
    else
      solve_by_levels(system, first, ticket % system.columns, unknowns);
  }
}

// Whether the levels are so narrow that the rows are solved faster in their own order.
bool is_chain(int64_t rows, int64_t levels) {
  return levels > small_tile && rows < tuning().sparse.rows_for_a_level * levels;
}

// Narrow levels gain by a tile that holds many of them.
int tile_for(int64_t rows, int64_t levels) {
  return threads_for(rows, rows / levels < small_tile && !is_chain(rows, levels) ? large_tile
                                                                                 : small_tile);
}

gla_status find_slots(Schedule &schedule, const gla_csr &t, gla_shape shape) {
  Scratch<int> places;
  GLA_TRY(places.allocate(t.rows));
  GLA_TRY(schedule.slots.allocate(t.nnz));
  GLA_TRY(launch(place_kernel, item_grid(t.rows), places.get(), schedule.rows.get(), t.rows));
  return launch(slot_kernel, item_grid(t.rows), schedule.slots.get(), Triangle(t, shape),
                places.get(), tile_for(t.rows, schedule.level_count));
}

gla_status examine_links(Schedule &schedule, const gla_csr &t, gla_shape shape) {
  unsigned has_hard_link = 0;
  GLA_TRY(with_double_type(t.type, [&](auto entry) {
    return launch_and_read(&has_hard_link, find_hard_links<decltype(entry)>,
                           capped_grid(item_grid(t.rows)), Triangle(t, shape), t.values);
  }));
  schedule.is_simple_chain = has_hard_link == 0;
  return GLA_OK;
}

gla_status make_schedule(Plan &plan, const gla_csr &t, gla_shape shape) {
  std::unique_ptr<Schedule> fresh;
  GLA_TRY(check_pivots(&t));
  GLA_TRY(make(fresh));
  GLA_TRY(fresh->find(t, shape));
  if (fresh->found()) {
    uint32_t highest = 0;
    GLA_TRY(fetch(&highest, fresh->levels.get() + t.rows - 1));
    fresh->level_count = int64_t{highest} + 1;
    GLA_TRY((is_chain(t.rows, fresh->level_count) ? examine_links : find_slots)(*fresh, t, shape));
  } else if (t.index_type == GLA_INDEX32) {
    GLA_TRY(fresh->bundles.find(t, shape));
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
  GLA_TRY(relay::mark_unset(x.data, x.rows * x.cols * gla_type_size(x.type)));
  // Blocks beyond a few levels would only wait, and their polling slows the others.
  const int tile = schedule.is_simple_chain ? threads_for(t.rows, large_tile)
                                            : tile_for(t.rows, schedule.level_count);
  const bool in_order = is_chain(t.rows, schedule.level_count);
  const int64_t useful =
      in_order ? 8 * b.cols
               : std::max<int64_t>(multiprocessor_count(),
                                   (8 + 2 * t.rows / schedule.level_count / tile) * b.cols);
  return launch(schedule.is_simple_chain ? relay_solve_kernel<T, Method::simple_chain>
                : in_order               ? relay_solve_kernel<T, Method::chain>
                                         : relay_solve_kernel<T, Method::by_levels>,
                {std::min(useful, ceil_div(t.rows, tile) * b.cols), tile}, system, tickets.get());
}

} // namespace

gla_status substitute(const gla_dense *x, const gla_csr *t, gla_shape shape, const gla_dense *b,
                      gla_plan *kept) {
  Plan *plan = nullptr;
  GLA_TRY(open_plan(&plan, kept));
  if (!plan->schedule)
    GLA_TRY(make_schedule(*plan, *t, shape));
  const Schedule &schedule = *plan->schedule;
  if (t->index_type != GLA_INDEX32 || b->cols > b->rows)
    return substitute_by_library(*x, *t, shape, *b, *plan);
  if (!schedule.found())
    return schedule.bundles.solve(*x, *t, shape, *b);
  return with_double_type(
      t->type, [&](auto entry) { return solve<decltype(entry)>(*x, *t, shape, *b, schedule); });
}

} // namespace gla::sparse
