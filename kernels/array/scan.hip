// SPDX-License-Identifier: GPL-3.0-or-later
// Cumulative sums, products and extremes along a dimension.
//
// A block walks along several lines, a step at a time. Where that leaves too few blocks, lines are
// split, and a first launch finds the total of each piece. One long sum in double needs no such
// launch.
//
// At every level an entry's result is the last result before its part, joined with its own within
// that part. So the bits depend on the sizes alone, and rounding never makes a sum of positive
// entries decrease.
#include "array/reducers.hpp"
#include "common/relay.hpp"
#include "runtime/memory.hpp"

namespace gla::array {
namespace {

constexpr int most_threads = 512;
// Lines are split to reach this many threads. It is not read from the card, so that all cards of a
// class give the same bits.
constexpr int64_t threads_wanted = 256 * most_threads;

// Starts from -0, the one number that changes no other.
template <typename T>
struct RunningSum {
  T sum;

  GLA_DEVICE static RunningSum start() { return {-T{}}; }
  GLA_DEVICE static RunningSum of(const gla_lines & /*job*/, EntryOf<T> x, int64_t /*at*/) {
    return {convert<T>(x)};
  }
  GLA_DEVICE void merge(const gla_lines & /*job*/, const Line & /*line*/, RunningSum other) {
    sum = sum + other.sum;
  }
  GLA_DEVICE T value(const gla_lines & /*job*/, const Line & /*line*/) const { return sum; }
};

// From its lowest bits, a thread's number gives: one of the lines that are neighbours in memory, a
// lane along that line, a group along it, and further lines. All counts are powers of two.
struct Plan {
  int adjacent_lines, lanes, groups, threads, lines_per_block;
  int64_t lines, line_blocks, step, pieces, piece_length;

  Plan(const gla_lines &job, int per_thread) : lines(job.inner * job.outer) {
    adjacent_lines = power_of_two_for(job.inner, group_size / 2);
    // Lines side by side need a larger block, since there are fewer blocks of them.
    const int most = job.inner > 1 ? most_threads : most_threads / 2;
    const int along = power_of_two_for(ceil_div(job.length, per_thread), most / adjacent_lines);
    lanes = std::min(along, group_size / adjacent_lines);
    groups = along / lanes;
    threads = std::max(group_size,
                       power_of_two_for(std::max<int64_t>(lines, adjacent_lines) * along, most));
    lines_per_block = threads / along;
    line_blocks = ceil_div(lines, lines_per_block);
    step = int64_t{along} * per_thread;
    const int64_t blocks_wanted = threads_wanted / most;
    const int64_t split = line_blocks > blocks_wanted / 3 ? 1 : blocks_wanted / line_blocks;
    piece_length = step * ceil_div(job.length, step * split);
    pieces = ceil_div(job.length, piece_length);
  }

  Grid grid() const { return {line_blocks * pieces, threads}; }
};

// A thread's part in the scan of one line.
template <typename Partial, typename T, int per_thread>
class Scanner {
public:
  // Not a member: where nvcc left it in memory, it would put a copy of the whole job there too.
  using Partials = Partial[per_thread];

  GLA_DEVICE Scanner(const gla_lines &job, const Plan &plan, int64_t line_block)
      : job_(job), plan_(plan),
        lane_(static_cast<int>(threadIdx.x) / plan.adjacent_lines % plan.lanes),
        group_(static_cast<int>(threadIdx.x) / group_size % plan.groups) {
    const int thread = static_cast<int>(threadIdx.x);
    const int64_t number =
        line_block * plan.lines_per_block + thread % plan.adjacent_lines +
        thread / (plan.adjacent_lines * plan.lanes * plan.groups) * plan.adjacent_lines;
    line_ = {number, number % job.inner + number / job.inner * job.inner * job.length, job.inner};
  }

  GLA_DEVICE int64_t line() const { return line_.number; }
  GLA_DEVICE bool has_line() const { return line_.number < plan_.lines; }
  GLA_DEVICE bool leads() const { return has_line() && lane_ == 0 && group_ == 0; }

  GLA_DEVICE Partial joined(Partial before, Partial after) const {
    before.merge(job_, line_, after);
    return before;
  }

  // Joins total_of (0), ..., total_of (count - 1). The threads along a line fetch them for its
  // leader.
  template <typename TotalOf>
  GLA_DEVICE Partial total_before(int64_t count, TotalOf total_of, Partial *shared) const {
    const int along = plan_.lanes * plan_.groups;
    const int place = group_ * plan_.lanes + lane_;
    Partial *ours = shared + (static_cast<int>(threadIdx.x) - place * plan_.adjacent_lines);
    Partial total = Partial::start();
    for (int64_t first = 0; first < count; first += along) {
      if (has_line() && first + place < count)
        shared[threadIdx.x] = total_of(first + place);
      __syncthreads();
      const int fetched =
          leads() ? static_cast<int>(count - first < along ? count - first : along) : 0;
      for (int k = 0; k < fetched; ++k)
        total = joined(total, ours[k * plan_.adjacent_lines]);
      __syncthreads();
    }
    shared[threadIdx.x] = total;
    __syncthreads();
    total = *ours;
    __syncthreads();
    return total;
  }

  // Scans the step that begins at `begin`, and returns its total. All of the block must call it.
  GLA_DEVICE Partial scan_step(Partials &partials, int64_t begin, int64_t end, Partial *shared,
                               bool total_only) {
    const int64_t first = begin + int64_t{group_} * plan_.lanes * per_thread + lane_;
    const int64_t left = !has_line() ? 0 : end - first < plan_.step ? end - first : plan_.step;
    along_ = {first, plan_.lanes, (static_cast<int>(left) + plan_.lanes - 1) / plan_.lanes};
    EntryOf<T> x[per_thread] = {};
    load(x, job_.x, line_.run(along_));
    for (int k = 0; k < per_thread; ++k)
      partials[k] =
          k < along_.count ? Partial::of(job_, x[k], first + k * along_.step) : Partial::start();
    constexpr bool is_sum =
        std::is_same_v<Partial, RunningSum<T>>; // the others are not worth the code
    const Partial ours = is_sum && total_only && plan_.lanes == group_size
                             ? total_of_group(partials)
                             : scan_group(partials);
    return plan_.groups == 1 ? ours : scan_block(partials, ours, shared);
  }

  // `earlier` is the total of the line's earlier pieces, and `carry` that of this one's steps.
  GLA_DEVICE void write_step(const Partials &partials, Partial earlier, Partial carry) {
    T values[per_thread] = {};
    const Run run = line_.run(along_);
    for (int k = 0; k < per_thread; ++k) {
      if (k >= along_.count)
        continue;
      const Partial partial = joined(earlier, joined(carry, partials[k]));
      values[k] = partial.value(job_, line_);
      if constexpr (std::is_same_v<Partial, Extreme<T>>) {
        if (job_.positions != nullptr)
          job_.positions[run.first + k * run.step] = static_cast<double>(partial.place() + 1);
      }
    }
    store_results(job_.out, run, values);
  }

private:
  GLA_DEVICE Partial from_lane(Partial mine, int lane) const {
    return shuffle(mine, static_cast<int>(threadIdx.x) % group_size +
                             (lane - lane_) * plan_.adjacent_lines);
  }

  GLA_DEVICE Partial scan_group(Partials &partials) const {
#pragma unroll 1
    for (int half = 1; half < plan_.lanes; half *= 2) {
      for (Partial &partial : partials) {
        const Partial before = from_lane(partial, (lane_ & ~half) | (half - 1));
        if ((lane_ & half) != 0)
          partial = joined(before, partial);
      }
    }
    Partial total = Partial::start();
    for (Partial &partial : partials) {
      const Partial last = from_lane(partial, plan_.lanes - 1);
      partial = joined(total, partial);
      total = joined(total, last);
    }
    return total;
  }

  // The total that scan_group finds, in a third of the exchanges. While a lane has several partial
  // results, it trades half of them with its partner, so that lane k ends up with number k.
  template <int count>
  GLA_DEVICE Partial total_of_group(const Partial (&mine)[count]) const {
    if constexpr (count > 1) {
      constexpr int half = per_thread / count;
      Partial kept[count / 2];
      for (int k = 0; k < count / 2; ++k)
        kept[k] = traded(mine[2 * k], mine[2 * k + 1], half);
      return total_of_group(kept);
    } else {
      Partial ours = mine[0];
      for (int half = per_thread; half < group_size; half *= 2)
        ours = traded(ours, ours, half);
      Partial total = Partial::start();
      for (int k = 0; k < per_thread; ++k)
        total = joined(total, shuffle(ours, k));
      return total;
    }
  }

  // The earlier of two partners gets the join of their first results, and the later of their
  // second.
  GLA_DEVICE Partial traded(Partial first, Partial second, int half) const {
    const bool is_later = (lane_ & half) != 0;
    const Partial theirs = shuffle_xor(is_later ? first : second, half);
    return joined(is_later ? theirs : first, is_later ? second : theirs);
  }

  GLA_DEVICE Partial scan_block(Partials &partials, Partial ours, Partial *shared) const {
    shared[threadIdx.x] = ours;
    __syncthreads();
    Partial before = Partial::start();
    Partial total = Partial::start();
#pragma unroll 1
    for (int group = 0; group < plan_.groups; ++group) {
      if (group == group_)
        before = total;
      total = joined(total, shared[static_cast<int>(threadIdx.x) + (group - group_) * group_size -
                                   lane_ * plan_.adjacent_lines]);
    }
    __syncthreads();
    for (Partial &partial : partials)
      partial = joined(before, partial);
    return total;
  }

  const gla_lines &job_;
  const Plan &plan_;
  int lane_, group_;
  Line line_;
  Run along_ = {};
};

// Writes the totals of the pieces, as lines x pieces, or if `finishing` reads them.
template <typename Partial, typename T, int per_thread>
__global__ void
__launch_bounds__(most_threads, resident_blocks(std::is_same_v<Partial, RunningSum<double>> ? 2 : 1,
                                                most_threads))
    scan_kernel(const gla_lines job, const Plan plan, Partial *totals, bool finishing) {
  __shared__ Partial shared[most_threads];
  for (int64_t block = blockIdx.x; block < plan.line_blocks * plan.pieces; block += gridDim.x) {
    const int64_t piece = block / plan.line_blocks;
    Scanner<Partial, T, per_thread> scanner(job, plan, block % plan.line_blocks);
    Partial earlier = Partial::start();
    if (finishing && plan.pieces > 1)
      earlier = scanner.total_before(
          piece, [&](int64_t k) { return totals[scanner.line() + k * plan.lines]; }, shared);
    const int64_t limit = (piece + 1) * plan.piece_length;
    const int64_t end = limit < job.length ? limit : job.length;
    Partial carry = Partial::start();
    for (int64_t begin = piece * plan.piece_length; begin < end; begin += plan.step) {
      Partial partials[per_thread];
      const Partial total = scanner.scan_step(partials, begin, end, shared, !finishing);
      if (finishing)
        scanner.write_step(partials, earlier, carry);
      carry = scanner.joined(carry, total);
    }
    if (!finishing && scanner.leads())
      totals[scanner.line() + piece * plan.lines] = carry;
  }
}

// A block has one step of the line, and relays its total. The last of a piece relays the piece's,
// which needs no other piece's, so no block waits for a chain of others. `totals` has those of the
// steps, and then of the pieces.
template <int per_thread>
__global__ void __launch_bounds__(most_threads, resident_blocks(2, most_threads))
    relay_sum_kernel(const gla_lines job, const Plan plan, int64_t steps_per_piece, double *totals,
                     unsigned long long *tickets) {
  using Partial = RunningSum<double>;
  __shared__ Partial shared[most_threads];
  const auto step = static_cast<unsigned>(relay::take_ticket(tickets));
  const unsigned piece = step / static_cast<unsigned>(steps_per_piece);
  const int64_t first_step = piece * steps_per_piece;
  double *const of_pieces = totals + gridDim.x;
  Scanner<Partial, double, per_thread> scanner(job, plan, 0);
  Partial partials[per_thread];
  const Partial total = scanner.scan_step(partials, step * plan.step, job.length, shared, false);
  if (scanner.leads())
    relay::send(totals + step, total.sum);
  const auto relayed_from = [](const double *places) {
    return [places](int64_t k) { return Partial{relay::receive(places + k)}; };
  };
  const Partial carry =
      scanner.total_before(step - first_step, relayed_from(totals + first_step), shared);
  if (scanner.leads() && step + 1 == first_step + steps_per_piece)
    relay::send(of_pieces + piece, scanner.joined(carry, total).sum);
  scanner.write_step(partials, scanner.total_before(piece, relayed_from(of_pieces), shared), carry);
}

template <int per_thread>
gla_status sum_in_one_pass(const gla_lines &job, const Plan &plan) {
  const int64_t steps = ceil_div(job.length, plan.step);
  const auto steps_per_piece = static_cast<int64_t>(std::sqrt(static_cast<double>(steps)));
  const int64_t count = steps + steps / steps_per_piece;
  Scratch<double> totals;
  Scratch<unsigned long long> tickets;
  GLA_TRY(totals.allocate(count));
  GLA_TRY(tickets.allocate_zeros(1));
  GLA_TRY(relay::mark_unset(totals.get(), count * int64_t{sizeof(double)}));
  return launch(relay_sum_kernel<per_thread>, {steps, plan.threads}, job, plan, steps_per_piece,
                totals.get(), tickets.get());
}

template <typename Partial, typename T, int per_thread>
gla_status scan_with(const gla_lines &job) {
  const auto kernel = scan_kernel<Partial, T, per_thread>;
  const Plan plan(job, per_thread);
  if constexpr (std::is_same_v<Partial, RunningSum<double>>) {
    if (plan.lines == 1 && plan.pieces > 1 && job.length <= max_blocks * plan.step)
      return sum_in_one_pass<per_thread>(job, plan);
  }
  Scratch<Partial> totals;
  if (plan.pieces > 1) {
    GLA_TRY(totals.allocate(plan.lines * plan.pieces));
    GLA_TRY(launch(kernel, plan.grid(), job, plan, totals.get(), false));
  }
  return launch(kernel, plan.grid(), job, plan, totals.get(), true);
}

} // namespace

gla_status scan(const gla_lines *lines) {
  if (lines->reduction == GLA_WHOLE_SUM)
    return scan_with<WholeSum, Z, 2>(*lines);
  return with_sum_type(*lines, lines->x.type, [&](auto zero) {
    using T = decltype(zero);
    constexpr int width = is_complex<T> ? 2 : 1;
    switch (lines->reduction) {
      case GLA_SUM: return scan_with<RunningSum<T>, T, 8 / width>(*lines);
      case GLA_PRODUCT: return scan_with<ScaledProduct<T>, T, 4 / width>(*lines);
      default: return scan_with<Extreme<EntryOf<T>>, EntryOf<T>, 4 / width>(*lines);
    }
  });
}

} // namespace gla::array
