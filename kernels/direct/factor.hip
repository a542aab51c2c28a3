// SPDX-License-Identifier: GPL-3.0-or-later
// The multifrontal factorisation, with a launch for each level of the tree and a block for each
// tile of each side. Tile (i, j) of a front F is
//
//   F(i, j) + its children's updates - L(i, 0) * U(0, j) - L(i, 1) * U(1, j) - ...
//
// Among the pivots' columns it is then factored, or divided by tile (j, j). Beyond them it is part
// of the front's update. Blocks take their tiles from a ticket and wait as in dense/chain.hpp.
#include "common/relay.hpp"
#include "dense/matrix_cores.hpp"
#include "dense/tile.hpp"
#include "direct/entries.hpp"
#include "direct/panel.hpp"
#include "direct/strip.hpp"
#include "platform/counters.hpp"
#include "runtime/check.hpp"
#include "runtime/tuning.hpp"

namespace gla::direct {
namespace {

template <typename T>
constexpr int resident_tiles = is_complex<T> ? 3 : 6;

template <typename T>
struct Factorization {
  gla_fronts f;
  gla_pivots pivots;
  T *updates;
  unsigned *finished; // for each side and strip, the number of its tiles that can be read
};

template <typename Micro, typename T>
class FrontTile {
public:
  using Sums = Tile<Micro, T, GLA_STRIP, GLA_STRIP, GLA_STRIP, 1, 1, resident_tiles<T>>;
  using Square = typename Panel<T>::Square;
  using Board = typename Panel<T>::Board;
  static_assert(Sums::threads == panel_threads);
  static constexpr int shared_bytes = 2 * Square::bytes + sizeof(Board);

  GLA_DEVICE FrontTile(const Factorization<T> &job, gla_tile tile, int side)
      : job_(job), front_(job.f.tree.fronts[job.f.tree.strips[tile.strip].front]),
        i_(tile.strip - front_.first_strip), j_(tile.column), side_(side),
        own_(job.f, front_, i_, side), partner_(job.f, front_, j_, other_side()) {}

  GLA_DEVICE void compute() {
    if (i_ == j_ && side_ == upper_side) // one block has both sides of a diagonal tile
      return;
    const int pivot_strips = gla_strips_for(front_.pivots);
    if (j_ < pivot_strips)
      load();
    add_children();
    subtract_products(std::min(j_, pivot_strips));
    if (j_ >= pivot_strips)
      return write_update();
    int row = my_lane();
    if (i_ == j_)
      row = factor();
    else
      divide();
    write_factors(row);
    release_block_writes();
    if (threadIdx.x == 0)
      publish_count(counter(side_, i_), j_ + 1);
    if (threadIdx.x == 0 && i_ == j_ && has_two_sides())
      publish_count(counter(upper_side, i_), j_ + 1);
  }

private:
  GLA_DEVICE bool has_two_sides() const { return is_lu(job_.f); }
  GLA_DEVICE int other_side() const { return has_two_sides() ? 1 - side_ : side_; }
  GLA_DEVICE bool exists(int col) const { return my_lane() < own_.height && col < partner_.height; }

  static GLA_DEVICE Square square(int k) {
    return Square(dynamic_shared<double>() + k * Square::numbers);
  }
  static GLA_DEVICE Board &board() {
    return *reinterpret_cast<Board *>(dynamic_shared<double>() + 2 * Square::numbers);
  }

  GLA_DEVICE unsigned *counter(int side, int i) const {
    return job_.finished + side * job_.f.tree.strip_count + front_.first_strip + i;
  }

  // Returns when that many tiles of this strip and of its partner can be read.
  GLA_DEVICE void wait_for(unsigned own, unsigned partner) {
    if (const unsigned least = threadIdx.x == 0 ? own : partner; threadIdx.x < 2 && known_ < least)
      known_ =
          await_count(threadIdx.x == 0 ? counter(side_, i_) : counter(other_side(), j_), least);
    __syncthreads();
    acquire_after_barrier();
  }

  // An entry above the diagonal lies on the other side.
  GLA_DEVICE T &update_entry(gla_front front, int row, int col) const {
    const int64_t earlier = std::min(row, col), later = std::max(row, col);
    const int side = row < col ? other_side() : side_;
    return job_.updates[side * job_.f.tree.update_count + front.update + earlier * front.others -
                        earlier * (earlier + 1) / 2 + later];
  }

  GLA_DEVICE void load() {
    panel_.for_each([&](T &entry, int col) {
      if (exists(col))
        entry = i_ > j_ || my_lane() >= col ? own_.at(my_lane(), partner_.top + col)
                                            : partner_.at(col, own_.top + my_lane());
    });
  }

  // A child reaches this tile if it contributes to both strips.
  GLA_DEVICE void add_children() {
    const gla_tree &tree = job_.f.tree;
    const gla_strip *const strips = tree.strips + front_.first_strip;
    int a = strips[i_].first_contribution, b = strips[j_].first_contribution;
    const int a_end = strips[i_ + 1].first_contribution, b_end = strips[j_ + 1].first_contribution;
    while (a < a_end && b < b_end) {
      const gla_contribution rows = tree.contributions[a], cols = tree.contributions[b];
      a += rows.child <= cols.child;
      b += cols.child <= rows.child;
      if (rows.child != cols.child || (rows.rows >> my_lane() & 1) == 0)
        continue;
      const gla_front child = tree.fronts[rows.child];
      const int row = rows.first + rank_in(rows.rows, my_lane());
      panel_.for_each([&](T &entry, int col) {
        if ((cols.rows >> col & 1) != 0)
          entry = entry + update_entry(child, row, cols.first + rank_in(cols.rows, col));
      });
    }
  }

  // The columns of tile k, with zeros beyond its edges.
  GLA_DEVICE Panel<T> fetch(const Strip<T> &strip, int k) const {
    Panel<T> tile;
    const T *const corner = &strip.at(my_lane(), k * GLA_STRIP);
    const int columns = my_lane() < strip.height ? front_.pivots - k * GLA_STRIP : 0;
    tile.for_each(
        [&](T &entry, int col) { entry = col < columns ? corner[col * strip.height] : T{}; });
    return tile;
  }

  static GLA_DEVICE void put(Square to, Panel<T> tile, bool conjugate = false) {
    tile.for_each(
        [&](T &entry, int col) { to.set(my_lane(), col, conjugate_if(conjugate, entry)); });
  }

  GLA_DEVICE void subtract_products(int count) {
    if (count == 0)
      return;
    constexpr int steps = 8 / Micro::depth; // after which the slabs' pattern repeats
    Sums sums;
    for (int k = 0; k < count; ++k) {
      wait_for(k + 1, k + 1);
      const Panel<T> left = fetch(own_, k), right = fetch(partner_, k);
      put(square(0), left);
      put(square(1), right, !has_two_sides());
      __syncthreads();
      const int depth = std::min<int>(GLA_STRIP, front_.pivots - k * GLA_STRIP);
#pragma unroll 1
      for (int first = 0; first < depth; first += 8)
#pragma unroll
        for (int step = 0; step < steps; ++step)
          sums.add_product(
              sums.read(square(0).shifted(0, first), square(1).shifted(0, first), step));
    }
    __syncthreads();
    for (int first = 0; first < GLA_STRIP; first += Sums::fragment_cols)
      sums.put_fragment_columns(square(0).shifted(0, first), first);
    __syncthreads();
    panel_.for_each([&](T &entry, int col) { entry = entry - square(0).get(my_lane(), col); });
  }

  GLA_DEVICE void write_update() {
    const int row = own_.top - front_.pivots + my_lane(), left = partner_.top - front_.pivots;
    panel_.for_each([&](T &entry, int col) {
      if (exists(col) && (row >= left + col || has_two_sides()))
        update_entry(front_, row, left + col) = entry;
    });
    await_own_stores();
  }

  GLA_DEVICE int place() const {
    return front_.first_pivot + own_.top + my_lane();
  }

  // Returns the row to which pivoting has moved this lane's.
  GLA_DEVICE int factor() {
    unknown_ = my_lane() < own_.height ? job_.f.tree.unknowns[place()] : 0;
    if (has_two_sides())
      return panel_.factor_with_pivoting(board(), own_.height, job_.pivots.sizes[unknown_],
                                         job_.pivots.tolerance);
    panel_.factor_hermitian(board(), own_.height);
    return my_lane();
  }

  // The columns of U.' are rows of the front, and follow the exchanges in tile (j, j).
  GLA_DEVICE void divide() {
    if (side_ == upper_side)
      put(square(0), panel_);
    wait_for(0, j_ + 1);
    put(square(1), fetch(partner_, j_), !has_two_sides());
    if (side_ == upper_side) {
      const uint8_t *const exchanged = job_.f.pivot_rows + front_.first_pivot + partner_.top;
      panel_.for_each([&](T &entry, int col) {
        entry = square(0).get(my_lane(), col < partner_.height ? exchanged[col] : col);
      });
    }
    __syncthreads();
    panel_.substitute(board(), square(1), partner_.height);
  }

  GLA_DEVICE void write_factors(int row) {
    const int left = partner_.top;
    const bool is_diagonal = i_ == j_, has_both = is_diagonal && has_two_sides();
    panel_.for_each([&](T &entry, int col) {
      if (exists(col) && has_both && col >= row)
        partner_.at(col, left + row) = entry;
      if (exists(col) && (col <= row || !is_diagonal))
        own_.at(row, left + col) = has_both && col == row ? convert<T>(1) : entry;
    });
    if (is_diagonal && static_cast<int>(threadIdx.x) < own_.height) {
      static_cast<T *>(job_.pivots.values)[unknown_] = board().pivots[my_lane()];
      if (has_both)
        job_.f.pivot_rows[place()] = static_cast<uint8_t>(board().pivot_rows[my_lane()]);
    }
  }

  const Factorization<T> &job_;
  gla_front front_;
  int i_, j_, side_;
  Strip<T> own_, partner_; // strip i of this side, and strip j of the other
  unsigned known_ = 0;
  int unknown_ = 0; // of this lane's row, in a diagonal tile
  Panel<T> panel_;
};

template <typename Micro, typename T>
__global__ void __launch_bounds__(panel_threads, resident_blocks(resident_tiles<T>, panel_threads))
    front_kernel(const Factorization<T> job, const gla_tile *tiles, unsigned long long *tickets) {
  if constexpr (Micro::is_compiled) {
    const int64_t ticket = relay::take_ticket(tickets);
    const int shift = is_lu(job.f) ? 1 : 0;
    FrontTile<Micro, T>(job, tiles[ticket >> shift], static_cast<int>(ticket & shift)).compute();
  }
}

// Ctrl-C is noticed only on the host, so that must not get far ahead of the device.
template <typename Micro, typename T>
gla_status factor_levels(const Factorization<T> &job, const int64_t *levels, int64_t level_count) {
  constexpr int64_t tiles_between_waits = 1 << 19;
  constexpr int64_t terms_in_large_front = 1 << 21; // for each tile
  const int64_t most = std::min(tiles_between_waits, blocks_per_launch(terms_in_large_front));
  const int sides = is_lu(job.f) ? 2 : 1;
  Scratch<unsigned long long> tickets;
  GLA_TRY(tickets.allocate_zeros(1));
  int64_t unawaited = 0;
  for (int64_t level = 0, first = 0; level < level_count; level += first == levels[level + 1]) {
    const int64_t count = std::min(levels[level + 1] - first, most);
    if (unawaited += count; unawaited >= tiles_between_waits) {
      GLA_TRY(wait_for_stream());
      unawaited = 0;
    }
    GLA_TRY(gla_poll());
    GLA_TRY(launch(front_kernel<Micro, T>,
                   {count * sides, panel_threads, FrontTile<Micro, T>::shared_bytes}, job,
                   job.f.tree.tiles, tickets.get()));
    first += count;
  }
  return GLA_OK;
}

} // namespace

gla_status factor_fronts(const gla_fronts *f, const gla_pivots *pivots, const gla_csr *a,
                         gla_shape part, const int64_t *levels, int64_t level_count,
                         void *updates) {
  Scratch<unsigned> finished;
  GLA_TRY(finished.allocate_zeros(2 * f->tree.strip_count));
  GLA_TRY(fill_fronts(*f, *a, part));
  return with_double_type(f->type, [&](auto zero) {
    using T = decltype(zero);
    const Factorization<T> job = {*f, *pivots, static_cast<T *>(updates), finished.get()};
    return with_micro_kernel<T>(
        [&](auto micro) { return factor_levels<decltype(micro)>(job, levels, level_count); });
  });
}

} // namespace gla::direct
