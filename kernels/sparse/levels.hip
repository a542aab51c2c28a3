// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the levels in one launch. cuSPARSE takes longer for this than for a factorisation.
#include "sparse/levels.hpp"

#include "common/relay.hpp"
#include "runtime/error_flag.hpp"
#include "sparse/entries.hpp"
#include "sparse/triangle.hpp"
#include "vendor/primitives.hpp"

namespace gla::sparse {
namespace {

constexpr int longest_row = 64;

// Rows also wait for others of their own block, so no thread may wait alone: the block goes in
// rounds, and in each a thread takes what has arrived.
__global__ void relay_levels_kernel(uint32_t *levels, uint32_t *rows, Triangle t,
                                    unsigned long long *tickets, ErrorFlag too_long) {
  for (int64_t first = 0; (first = relay::take_ticket(tickets) * blockDim.x) < t.order;) {
    const int64_t place = first + threadIdx.x;
    const int i = t.in_order(static_cast<int>(place));
    bool is_waiting = place < t.order;
    const Triangle::Row row = is_waiting ? t.row(i) : Triangle::Row{};
    int k = 0;
    if (row.count > longest_row) {
      too_long.raise();
      k = row.count;
    }
    uint32_t level = 0, earlier = 0;
    do {
      for (; k < row.count && relay::try_receive(&earlier, levels + t.indices[row.entry(k)]); ++k)
        level = earlier < level ? level : earlier + 1;
      if (is_waiting && k == row.count) {
        relay::send(levels + i, level);
        rows[i] = i;
        is_waiting = false;
      }
    } while (__syncthreads_or(is_waiting) != 0);
  }
}

gla_status copy(void *to, const uint32_t *from, int64_t count) {
  return check(hipMemcpyAsync(to, from, count * sizeof *from, hipMemcpyDeviceToDevice, stream()));
}

} // namespace

gla_status Levels::find(const gla_csr &t, gla_shape shape) {
  if (t.index_type != GLA_INDEX32)
    return GLA_OK;
  Scratch<uint32_t> work;
  Scratch<unsigned long long> tickets;
  ErrorFlag flag;
  GLA_TRY(work.allocate(4 * t.rows));
  GLA_TRY(tickets.allocate_zeros(1));
  GLA_TRY(flag.arm());
  uint32_t *keys = work.get(), *values = keys + t.rows;
  GLA_TRY(relay::mark_unset(keys, t.rows * static_cast<int64_t>(sizeof *keys)));
  const int threads = threads_for(t.rows, 256);
  GLA_TRY(launch(relay_levels_kernel, {ceil_div(t.rows, threads), threads}, keys, values,
                 Triangle(t, shape), tickets.get(), flag));
  bool too_long = false;
  GLA_TRY(flag.wait(&too_long));
  if (too_long)
    return GLA_OK;

  const int key_bits = 64 - __builtin_clzll(t.rows);
  GLA_TRY(sort_pairs(keys, values, keys + 2 * t.rows, keys + 3 * t.rows, t.rows, key_bits));
  GLA_TRY(levels.allocate(t.rows));
  GLA_TRY(rows.allocate(t.rows));
  GLA_TRY(copy(levels.get(), keys, t.rows));
  return copy(rows.get(), values, t.rows);
}

gla_status order_by_level(const gla_positions *order, const gla_csr *lower, bool *found) {
  Levels levels;
  GLA_TRY(check_pivots(lower));
  GLA_TRY(levels.find(*lower, GLA_LOWER));
  *found = levels.found();
  return *found ? copy(order->data, levels.rows.get(), lower->rows) : GLA_OK;
}

} // namespace gla::sparse
