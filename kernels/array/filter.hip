// SPDX-License-Identifier: GPL-3.0-or-later
// Digital filters in the transposed direct form II, with a thread for each line.
//
// Few long lines are cut into pieces. Each piece is first filtered from a state of zero. Since the
// filter is linear, one matrix then carries the true state from piece to piece, and a second pass
// starts from that. The matrix multiplies rounding errors too, so pieces grow until it is small.
#include "array/array.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::array {
namespace {

constexpr int threads = 32;
constexpr int most_shared_bytes = 32 * 1024;
constexpr int64_t lines_wanted = 2048;
constexpr double largest_gain = 16;

// A state for each line of piece 0, then for each of piece 1, and so on, is advanced in place.
template <typename T>
__global__ void __launch_bounds__(threads)
    filter_kernel(const gla_filtering job, int64_t piece_length, int64_t items, T *states,
                  bool in_shared) {
  constexpr int batch = 128 / sizeof(T);
  const T *__restrict__ const b = static_cast<const T *>(job.b);
  const T *__restrict__ const a = static_cast<const T *>(job.a);
  const int64_t lines = job.inner * job.outer, order = job.order;
  for (int64_t item = thread_in_grid(); item < items; item += threads_in_grid()) {
    T *const kept = states + item * order;
    T *const z = in_shared ? dynamic_shared<T>() + threadIdx.x : kept;
    const int step = in_shared ? threads : 1;
    for (int64_t k = 1; in_shared && k < order; ++k)
      z[k * step] = kept[k];
    T first = order > 0 ? kept[0] : T{};
    const int64_t line = item % lines, begin = item / lines * piece_length;
    const int64_t end = begin + piece_length < job.length ? begin + piece_length : job.length;
    const auto run_from = [&](int64_t at) {
      return Run{line % job.inner + (line / job.inner * job.length + at) * job.inner, job.inner,
                 static_cast<int>(end - at < batch ? end - at : batch)};
    };
    T next[batch];
    load(next, job.x, run_from(begin));
    for (int64_t at = begin; at < end; at += batch) {
      T values[batch];
      for (int i = 0; i < batch; ++i)
        values[i] = next[i];
      load(next, job.x, run_from(at + batch));
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        if (at + i >= end)
          continue;
        const T x = values[i];
        const T y = values[i] = order > 0 ? multiply_add(b[0], x, first) : b[0] * x;
        const auto advanced = [&](int64_t k) {
          const T fed = k < order ? multiply_add(b[k], x, z[k * step]) : b[k] * x;
          return a == nullptr ? fed : multiply_add(-a[k], y, fed);
        };
        if (order > 0)
          first = advanced(1);
#pragma unroll 1
        for (int64_t k = 1; k < order; ++k)
          z[k * step] = advanced(k + 1);
      }
      if (job.out.data != nullptr)
        store(job.out, run_from(at), values);
    }
    for (int64_t k = 0; k < order; ++k)
      kept[k] = k == 0 ? first : z[k * step];
  }
}

// A block takes a line, and adds to each piece's state what becomes of the one before.
template <typename T>
__global__ void carry_states(T *states, const T *transition, int64_t order, int64_t lines,
                             int64_t pieces) {
  for (int64_t line = blockIdx.x; line < lines; line += gridDim.x) {
    for (int64_t piece = 1; piece < pieces; ++piece) {
      T *const state = states + (piece * lines + line) * order;
      const T *const before = state - lines * order;
      for (int64_t row = threadIdx.x; row < order; row += blockDim.x) {
        T sum = state[row];
        for (int64_t col = 0; col < order; ++col)
          sum = multiply_add(transition[row + col * order], before[col], sum);
        state[row] = sum;
      }
      __syncthreads();
    }
  }
}

// Copies `from`, or if that is null writes the identity matrix of that order.
template <typename T>
__global__ void set_states(T *to, const T *from, int64_t count, int64_t order) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid())
    to[i] = from != nullptr ? from[i] : convert<T>(i % (order + 1) == 0);
}

template <typename T>
__global__ void find_norm(Tally *norm, const T *matrix, int64_t order) {
  Tally largest = 0;
  for (int64_t row = thread_in_grid(); row < order; row += threads_in_grid()) {
    double sum = 0;
    for (int64_t col = 0; col < order; ++col)
      sum += modulus(matrix[row + col * order]);
    largest = largest > bits_of(sum) ? largest : bits_of(sum);
  }
  raise_to(norm, largest);
}

template <typename T>
gla_status run_pieces(const gla_filtering &job, int64_t piece_length, int64_t pieces, T *states) {
  const int64_t items = job.inner * job.outer * pieces;
  const int64_t bytes = job.order * threads * int64_t{sizeof(T)};
  const bool in_shared = bytes <= most_shared_bytes;
  return launch(filter_kernel<T>,
                {ceil_div(items, threads), threads, in_shared ? static_cast<int>(bytes) : 0}, job,
                piece_length, items, states, in_shared);
}

// Column k of the matrix is what the unit state k becomes over a piece with no input.
template <typename T>
gla_status lengthen_until_tame(int64_t *piece_length, T *transition, const gla_filtering &job) {
  gla_filtering unforced = job;
  unforced.inner = 1;
  unforced.outer = job.order;
  unforced.x = unforced.out = {};
  const int64_t count = job.order * job.order;
  for (; *piece_length * 4 <= job.length; *piece_length *= 4) {
    Tally bits = 0;
    double norm = 0;
    unforced.length = *piece_length;
    GLA_TRY(launch(set_states<T>, item_grid(count), transition, nullptr, count, job.order));
    GLA_TRY(run_pieces(unforced, *piece_length, 1, transition));
    GLA_TRY(launch_and_read(&bits, find_norm<T>, item_grid(job.order), transition, job.order));
    memcpy(&norm, &bits, sizeof norm);
    if (norm <= largest_gain)
      break;
  }
  return GLA_OK;
}

template <typename T>
gla_status filter_as(const gla_filtering &job) {
  T *const given = static_cast<T *>(job.states);
  const int64_t lines = job.inner * job.outer, count = lines * job.order;
  const auto root = static_cast<int64_t>(std::sqrt(static_cast<double>(job.length)));
  int64_t piece_length = std::max({int64_t{256}, job.a != nullptr ? root : 0, 2 * job.order});
  Scratch<T> transition, states;
  if (lines < lines_wanted && job.a != nullptr && piece_length * 4 <= job.length) {
    GLA_TRY(transition.allocate(job.order * job.order));
    GLA_TRY(lengthen_until_tame(&piece_length, transition.get(), job));
  }
  if ((lines >= lines_wanted && job.a != nullptr) || piece_length * 4 > job.length)
    return run_pieces(job, job.length, 1, given);

  const int64_t pieces = ceil_div(job.length, piece_length);
  const auto copy = [&](T *to, const T *from) {
    return count == 0 ? GLA_OK : launch(set_states<T>, item_grid(count), to, from, count, 0);
  };
  GLA_TRY(states.allocate_zeros(std::max<int64_t>(count * pieces, 1)));
  T *const ends = states.get() + count; // of each piece but the last, and so the next one's start
  gla_filtering unwritten = job;
  unwritten.out = {};
  GLA_TRY(copy(states.get(), given));
  GLA_TRY(copy(ends, given));
  GLA_TRY(run_pieces(unwritten, piece_length, pieces - 1, ends));
  if (job.a != nullptr)
    GLA_TRY(launch(carry_states<T>, {lines, power_of_two_for(job.order, block_size)}, ends,
                   transition.get(), job.order, lines, pieces - 1));
  GLA_TRY(run_pieces(job, piece_length, pieces, states.get()));
  return copy(given, states.get() + count * (pieces - 1));
}

} // namespace

gla_status filter(const gla_filtering *filtering) {
  return with_double_type(filtering->out.type,
                          [&](auto zero) { return filter_as<decltype(zero)>(*filtering); });
}

} // namespace gla::array
