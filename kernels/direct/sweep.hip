// SPDX-License-Identifier: GPL-3.0-or-later
// A solve with one triangle of the fronts, in one launch. A block is one group, and takes a strip
// from a ticket, with a thread for each row. Unknowns, and the updates of the right-hand side, are
// relayed, and each is added in a fixed order.
#include "common/relay.hpp"
#include "direct/entries.hpp"
#include "direct/strip.hpp"
#include "runtime/tuning.hpp"

namespace gla::direct {
namespace {

// The columns are solved in panels of Columns. Each panel has a run of that many places in
// `relayed` for every unknown, and then for every row of an update.
template <typename T>
struct Sweep {
  gla_fronts f;
  T *x;
  const T *b;
  int64_t columns, panels;
  T *relayed;
};

template <typename T, bool Backward, int Columns>
class StripSolve {
public:
  struct Shared {
    T diagonal[GLA_STRIP][GLA_STRIP + 1]; // [column][row] of the strip's own tile
    T solved[GLA_STRIP][Columns];
  };

  GLA_DEVICE StripSolve(const Sweep<T> &job, Shared &shared, int number, int64_t panel)
      : job_(job), tree_(job.f.tree), shared_(shared),
        front_(tree_.fronts[tree_.strips[number].front]), i_(number - front_.first_strip),
        own_(job.f, front_, i_, side()), first_column_(panel * Columns),
        relayed_(job.relayed + first_column_ * (tree_.order + tree_.other_count)) {}

  GLA_DEVICE void solve() {
    const int pivot_strips = gla_strips_for(front_.pivots);
    const bool has_pivots = i_ < pivot_strips;
    if (Backward && !has_pivots)
      return;
    if (has_pivots)
      load();
    if constexpr (Backward) {
      for (int k = gla_front_strips(front_) - 1; k > i_; --k) {
        const Strip<T> below(job_.f, front_, k, side());
        subtract(&below.at(0, own_.top + my_lane()), 1, below.top, below.height);
      }
    } else {
      add_children();
      for (int k = 0; k < i_ && k < pivot_strips; ++k)
        subtract(&own_.at(my_lane(), k * GLA_STRIP), own_.height, k * GLA_STRIP,
                 gla_strip_height(front_, k));
    }
    if (has_pivots)
      substitute();
    if (has_row())
      send(has_pivots);
  }

private:
  GLA_DEVICE int side() const { return Backward && is_lu(job_.f) ? upper_side : lower_side; }
  GLA_DEVICE T stored(T entry) const { return conjugate_if(Backward && !is_lu(job_.f), entry); }
  GLA_DEVICE bool has_row() const { return my_lane() < own_.height; }
  GLA_DEVICE int place() const { return front_.first_pivot + own_.top + my_lane(); }
  GLA_DEVICE T *update_places(gla_front front, int row) const {
    return relayed_ + (tree_.order + front.first_other + row) * Columns;
  }

  // All loads of one attempt are under way together.
  static GLA_DEVICE void receive(T (&values)[Columns], const T *places) {
    for (bool complete = false; !complete;) {
      complete = true;
#pragma unroll
      for (int c = 0; c < Columns; ++c)
        complete &= relay::try_receive(&values[c], places + c);
    }
  }

  GLA_DEVICE void load() {
    if (has_row()) {
      unknown_ = tree_.unknowns != nullptr ? tree_.unknowns[place()] : place();
      const bool exchanges = !Backward && is_lu(job_.f);
      const double scale = exchanges ? job_.f.row_scales[unknown_] : 1;
      pivot_row_ = exchanges ? job_.f.pivot_rows[place()] : pivot_row_;
#pragma unroll
      for (int c = 0; c < Columns; ++c)
        if (first_column_ + c < job_.columns)
          rest_[c] = scaled(job_.b[(first_column_ + c) * tree_.order + unknown_], scale);
#pragma unroll 8
      for (int col = 0; col < own_.height; ++col)
        shared_.diagonal[col][my_lane()] = stored(own_.at(my_lane(), own_.top + col));
      reciprocal_ = convert<T>(1) / shared_.diagonal[my_lane()][my_lane()];
    }
    __syncthreads();
  }

  GLA_DEVICE void add_children() {
    const gla_strip *const strip = tree_.strips + front_.first_strip + i_;
    for (int k = strip[0].first_contribution; k < strip[1].first_contribution; ++k) {
      const gla_contribution from = tree_.contributions[k];
      T terms[Columns] = {};
      if ((from.rows >> my_lane() & 1) != 0)
        receive(terms, update_places(tree_.fronts[from.child],
                                     from.first + rank_in(from.rows, my_lane())));
#pragma unroll
      for (int c = 0; c < Columns; ++c)
        rest_[c] = rest_[c] + terms[c];
    }
  }

  // Subtracts this row's coefficients times the unknowns of the front's `count` rows from `top`.
  // The coefficients are in registers before the unknowns come.
  GLA_DEVICE void subtract(const T *coefficients, int stride, int top, int count) {
    T held[GLA_STRIP];
#pragma unroll
    for (int k = 0; k < GLA_STRIP; ++k)
      held[k] = has_row() && k < count ? coefficients[k * stride] : T{};
    T unknowns[Columns] = {};
    if (my_lane() < count)
      receive(unknowns, relayed_ + int64_t{place_of_row(tree_, front_, top + my_lane())} * Columns);
#pragma unroll
    for (int c = 0; c < Columns; ++c)
      shared_.solved[my_lane()][c] = unknowns[c];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < GLA_STRIP; ++k)
#pragma unroll
      for (int c = 0; c < Columns; ++c) {
        rest_[c] = multiply_add(-stored(held[k]), shared_.solved[k][c], rest_[c]);
        compute_now(rest_[c]);
      }
    __syncthreads();
  }

  GLA_DEVICE void substitute() {
#pragma unroll
    for (int c = 0; c < Columns; ++c)
      rest_[c] = shuffle(rest_[c], pivot_row_) * reciprocal_;
    for (int step = 0; step + 1 < own_.height; ++step) {
      const int k = Backward ? own_.height - 1 - step : step;
      const bool follows = has_row() && (Backward ? my_lane() < k : my_lane() > k);
      const T ratio = !follows ? T{}
                               : reciprocal_ * (Backward ? shared_.diagonal[my_lane()][k]
                                                         : shared_.diagonal[k][my_lane()]);
#pragma unroll
      for (int c = 0; c < Columns; ++c)
        rest_[c] = multiply_add(-ratio, shuffle(rest_[c], k), rest_[c]);
    }
  }

  GLA_DEVICE void send(bool has_pivots) const {
    T *const places = has_pivots ? relayed_ + int64_t{place()} * Columns
                                 : update_places(front_, own_.top - front_.pivots + my_lane());
#pragma unroll
    for (int c = 0; c < Columns; ++c) {
      relay::send(places + c, rest_[c]);
      if (has_pivots && first_column_ + c < job_.columns)
        job_.x[(first_column_ + c) * tree_.order + unknown_] = rest_[c];
    }
  }

  const Sweep<T> &job_;
  const gla_tree &tree_;
  Shared &shared_;
  gla_front front_;
  int i_;
  Strip<T> own_;
  int64_t first_column_;
  T *relayed_;
  int unknown_ = 0, pivot_row_ = my_lane();
  T rest_[Columns] = {}, reciprocal_ = {};
};

template <typename T, bool Backward, int Columns>
__global__ void __launch_bounds__(group_size,
                                  resident_blocks(sizeof(T) * Columns > 8 ? 8 : 16, group_size))
    relay_sweep_kernel(const Sweep<T> job, unsigned long long *tickets) {
  using Solve = StripSolve<T, Backward, Columns>;
  __shared__ typename Solve::Shared shared;
  const int64_t strips = job.f.tree.strip_count;
  for (int64_t ticket = 0; (ticket = relay::take_ticket(tickets)) < strips * job.panels;) {
    const int64_t step = ticket / job.panels;
    Solve(job, shared, static_cast<int>(Backward ? strips - 1 - step : step), ticket % job.panels)
        .solve();
  }
}

template <typename T, int Columns>
gla_status sweep_in_panels(const gla_dense &x, const gla_fronts &f, gla_shape triangle,
                           const gla_dense &b) {
  constexpr int64_t most_relayed_bytes = int64_t{1} << 28;
  const int64_t panel_places = (f.tree.order + f.tree.other_count) * Columns;
  const int64_t panel_bytes = panel_places * int64_t{sizeof(T)};
  const int64_t at_once =
      std::clamp<int64_t>(most_relayed_bytes / panel_bytes, 1, ceil_div(x.cols, Columns));
  Scratch<T> relayed;
  GLA_TRY(relayed.allocate(at_once * panel_places));
  for (int64_t first = 0; first < x.cols; first += at_once * Columns) {
    const int64_t columns = std::min(x.cols - first, at_once * Columns);
    const Sweep<T> job = {f,
                          static_cast<T *>(x.data) + first * x.rows,
                          static_cast<const T *>(b.data) + first * x.rows,
                          columns,
                          ceil_div(columns, Columns),
                          relayed.get()};
    Scratch<unsigned long long> tickets;
    GLA_TRY(gla_poll());
    GLA_TRY(tickets.allocate_zeros(1));
    GLA_TRY(relay::mark_unset(relayed.get(), job.panels * panel_bytes));
    const int64_t resident = tuning().sparse.sweep_blocks * multiprocessor_count();
    GLA_TRY(launch(triangle == GLA_UPPER ? relay_sweep_kernel<T, true, Columns>
                                         : relay_sweep_kernel<T, false, Columns>,
                   {std::min(f.tree.strip_count * job.panels, resident), group_size}, job,
                   tickets.get()));
  }
  return GLA_OK;
}

} // namespace

gla_status sweep(const gla_dense *x, const gla_fronts *f, gla_shape triangle, const gla_dense *b) {
  return with_double_type(f->type, [&](auto zero) {
    using T = decltype(zero);
    return x->cols == 1 ? sweep_in_panels<T, 1>(*x, *f, triangle, *b)
                        : sweep_in_panels<T, 64 / sizeof(T)>(*x, *f, triangle, *b);
  });
}

} // namespace gla::direct
