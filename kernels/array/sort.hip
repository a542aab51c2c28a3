// SPDX-License-Identifier: GPL-3.0-or-later
// Sorting lines. Entries become integer keys that compare as they do, and the keys are sorted with
// their places: short lines by merging in shared memory, and long ones by the vendor's library.
#include <utility>

#include "array/array.hpp"
#include "array/complex_functions.hpp"
#include "runtime/memory.hpp"
#include "runtime/tuning.hpp"
#include "vendor/primitives.hpp"

namespace gla::array {
namespace {

using Key = uint64_t;
constexpr Key largest_key = UINT64_MAX;

enum class Order { value, modulus, angle, line };

template <typename R>
using WordOf = std::conditional_t<sizeof(R) == sizeof(Key), Key, uint32_t>;

template <typename R>
GLA_DEVICE WordOf<R> key_of(R x) {
  using Word = WordOf<R>;
  if (std::isnan(x))
    return ~Word{0};
  constexpr Word sign = Word{1} << (8 * sizeof(Word) - 1);
  Word bits = 0;
  memcpy(&bits, &x, sizeof bits);
  return x < 0 ? ~bits : bits | sign; // -0 ties with 0
}

template <typename R>
__global__ void make_digits(uint16_t *digits, const R *x, int64_t count, int shift,
                            bool descending) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid())
    digits[i] = static_cast<uint16_t>((descending ? ~key_of(x[i]) : key_of(x[i])) >> shift);
}

// With no positions to give, the entries themselves are moved, by 16 bits of their keys at a time.
// That takes 8 or 12 bytes of work space for each entry, instead of 32.
template <typename R>
gla_status sort_entries(const gla_sorting &job) {
  using Word = WordOf<R>;
  const int64_t count = job.length;
  Scratch<uint16_t> digit_space[2];
  Scratch<Word> spare;
  for (Scratch<uint16_t> &space : digit_space)
    GLA_TRY(space.allocate(count));
  GLA_TRY(spare.allocate(count));
  const auto copy = [&](Word *to, const Word *from) {
    return check(hipMemcpyAsync(to, from, count * sizeof(Word), hipMemcpyDeviceToDevice, stream()));
  };
  for (int64_t line = 0; line < job.lines; ++line) {
    Word *const result = static_cast<Word *>(job.out.data) + line * count;
    Word *entries = result;
    GLA_TRY(copy(entries, static_cast<const Word *>(job.x.data) + line * count));
    for (int shift = 0; shift < 8 * int{sizeof(Word)}; shift += 16) {
      uint16_t *digits = digit_space[0].get();
      GLA_TRY(launch(make_digits<R>, item_grid(ceil_div(count, batch_size)), digits,
                     static_cast<const void *>(entries), count, shift, job.descending));
      GLA_TRY(sort_pairs(digits, entries, digit_space[1].get(),
                         entries == result ? spare.get() : result, count, 16));
    }
    if (entries != result)
      GLA_TRY(copy(result, entries));
  }
  return GLA_OK;
}

// The keys of the entries at `places`, which the first sort sets to 0, 1, ...
template <typename T>
__global__ void make_keys(Key *keys, uint64_t *places, const gla_sorting job, Order order,
                          bool is_first_sort) {
  for (int64_t i = thread_in_grid(); i < job.length * job.lines; i += threads_in_grid()) {
    if (is_first_sort)
      places[i] = i;
    const auto place = is_first_sort ? i : static_cast<int64_t>(places[i]);
    if (order == Order::line) {
      keys[i] = place / job.length;
      continue;
    }
    const T x = load_one<T>(job.x, place);
    double measure = real_part(x);
    if constexpr (is_complex<T>)
      measure = is_nan(x)               ? NAN
                : job.by_parts          ? (order == Order::angle ? x.im : x.re)
                : order == Order::angle ? angle_in(job.x.type, false, x)
                                        : modulus_in(job.x.type, x);
    keys[i] = job.descending ? ~key_of(measure) : key_of(measure);
  }
}

template <typename T>
__global__ void write_sorted(const gla_sorting job, const uint64_t *places) {
  for (int64_t i = thread_in_grid(); i < job.length * job.lines; i += threads_in_grid()) {
    const auto place = static_cast<int64_t>(places[i]);
    static_cast<T *>(job.out.data)[i] =
        conjugate_if(job.x.conjugate, static_cast<const T *>(job.x.data)[place]);
    if (job.positions != nullptr)
      job.positions[i] = static_cast<double>(place % job.length + 1);
  }
}

// Odd, so that neighbouring threads meet different banks of shared memory.
constexpr int per_thread = 9;
constexpr int most_threads = 512;

// The sorted run that a thread holds, with the slot in which each key began.
struct SortedRun {
  Key keys[per_thread];
  uint16_t origins[per_thread];

  GLA_DEVICE SortedRun(const Key *all, int first) {
    for (int k = 0; k < per_thread; ++k) {
      keys[k] = all[first + k];
      origins[k] = first + k;
    }
#pragma unroll
    for (int round = 0; round < per_thread; ++round) {
#pragma unroll
      for (int k = round % 2; k + 1 < per_thread; k += 2) {
        const Key key = keys[k];
        const uint16_t origin = origins[k];
        if (keys[k + 1] < key) {
          keys[k] = keys[k + 1];
          origins[k] = origins[k + 1];
          keys[k + 1] = key;
          origins[k + 1] = origin;
        }
      }
    }
  }

  // Becomes the entries from number `skipped` of the merger of the two runs that begin at `base`.
  GLA_DEVICE void merge(const Key *all, const uint16_t *all_origins, int base, int length,
                        int skipped) {
    const int middle = base + length;
    const int end = middle + length;
    int low = skipped > length ? skipped - length : 0;
    for (int high = skipped < length ? skipped : length; low < high;) {
      const int taken = (low + high) / 2;
      if (all[base + taken] <= all[middle + skipped - 1 - taken])
        low = taken + 1;
      else
        high = taken;
    }
    int left = base + low;
    int right = middle + skipped - low;
    Key left_key = all[left];
    Key right_key = all[right];
#pragma unroll
    for (int k = 0; k < per_thread; ++k) {
      const bool from_left = right == end || (left < middle && left_key <= right_key);
      keys[k] = from_left ? left_key : right_key;
      origins[k] = all_origins[from_left ? left : right];
      const Key next = all[from_left ? ++left : ++right];
      left_key = from_left ? next : left_key;
      right_key = from_left ? right_key : next;
    }
  }
};

// A line has 2^team_bits threads, whose slots it fills up with the largest key.
__global__ void __launch_bounds__(most_threads,
                                  resident_blocks(registers_are_scarce ? 1 : 2, most_threads))
    merge_sort(const Key *keys, uint64_t *sorted, const uint64_t *places, int length, int64_t lines,
               int team_bits) {
  const int threads = static_cast<int>(blockDim.x);
  const int thread = static_cast<int>(threadIdx.x);
  Key *all = dynamic_shared<Key>(); // a merge looks one past its end
  auto *origins = reinterpret_cast<uint16_t *>(all + threads * per_thread + 1);
  const int span = per_thread << team_bits;
  const int lines_per_block = threads >> team_bits;
  for (int64_t first = int64_t{blockIdx.x} * lines_per_block; first < lines;
       first += int64_t{gridDim.x} * lines_per_block) {
    // The entry that a slot stands for, or -1.
    const auto entry_of = [&](int slot) {
      const int line = slot / per_thread >> team_bits;
      const int at = slot - line * span;
      return at < length && first + line < lines ? (first + line) * length + at : -1;
    };
#pragma unroll
    for (int k = 0; k < per_thread; ++k) {
      const int64_t entry = entry_of(k * threads + thread);
      all[k * threads + thread] = entry < 0 ? largest_key : keys[entry];
    }
    __syncthreads();
    SortedRun run(all, thread * per_thread);
    for (int team = 1;; team *= 2) {
      for (int k = 0; k < per_thread; ++k) {
        all[thread * per_thread + k] = run.keys[k];
        origins[thread * per_thread + k] = run.origins[k];
      }
      __syncthreads();
      if (team == 1 << team_bits)
        break;
      const int rank = thread & (2 * team - 1);
      run.merge(all, origins, (thread - rank) * per_thread, team * per_thread, rank * per_thread);
      __syncthreads();
    }
#pragma unroll
    for (int k = 0; k < per_thread; ++k) {
      const int slot = k * threads + thread;
      if (const int64_t entry = entry_of(slot); entry >= 0)
        sorted[entry] = places[entry + origins[slot] - slot];
    }
    __syncthreads();
  }
}

class Sorter {
public:
  explicit Sorter(const gla_sorting &job) : job_(job), count_(job.length * job.lines) {}

  gla_status sort() {
    const bool is_short = job_.length <= int64_t{per_thread} * most_threads;
    GLA_TRY(space_.allocate((is_short ? 3 : 4) * count_));
    keys_ = space_.get();
    places_ = keys_ + count_;
    const auto sort_by = is_short ? &Sorter::sort_lines : &Sorter::sort_all;
    if (gla_is_complex(job_.x.type))
      GLA_TRY((this->*sort_by)(Order::angle));
    GLA_TRY((this->*sort_by)(gla_is_complex(job_.x.type) ? Order::modulus : Order::value));
    if (!is_short && job_.lines > 1)
      GLA_TRY(sort_all(Order::line));
    return with_type(job_.x.type, [&](auto zero) {
      return launch(write_sorted<decltype(zero)>, grid(), job_, places_);
    });
  }

private:
  Grid grid() const { return item_grid(ceil_div(count_, batch_size)); }

  // Of two arrays that take turns, the one that is not `in_use`.
  uint64_t *spare(const uint64_t *in_use, int first, int second) const {
    return space_.get() + count_ * (in_use == space_.get() + count_ * first ? second : first);
  }

  gla_status prepare(Order order) {
    return with_double_type(job_.x.type, [&](auto zero) {
      return launch(make_keys<decltype(zero)>, grid(), keys_, places_, job_, order,
                    std::exchange(is_first_sort_, false));
    });
  }

  gla_status sort_lines(Order order) {
    GLA_TRY(prepare(order));
    const int team = power_of_two_for(ceil_div(job_.length, per_thread), most_threads);
    const int threads = std::max(team, power_of_two_for(job_.lines * team, block_size / 2));
    const int shared_bytes =
        threads * per_thread * static_cast<int>(sizeof(Key) + sizeof(uint16_t)) +
        static_cast<int>(sizeof(Key));
    const uint64_t *unsorted = std::exchange(places_, spare(places_, 1, 2));
    return launch(merge_sort, {ceil_div(job_.lines, threads / team), threads, shared_bytes}, keys_,
                  places_, unsorted, job_.length, job_.lines, __builtin_ctz(team));
  }

  gla_status sort_all(Order order) {
    GLA_TRY(prepare(order));
    const int bits = order == Order::line ? 64 - __builtin_clzll(job_.lines - 1) : 64;
    return sort_pairs(keys_, places_, spare(keys_, 0, 3), spare(places_, 1, 2), count_, bits);
  }

  const gla_sorting &job_;
  int64_t count_;
  Scratch<uint64_t> space_;
  Key *keys_ = nullptr;
  uint64_t *places_ = nullptr;
  bool is_first_sort_ = true;
};

} // namespace

gla_status sort(const gla_sorting *sorting) {
  const bool is_long =
      sorting->length > int64_t{per_thread} * most_threads &&
      (sorting->lines == 1 || sorting->length >= tuning().array.least_length_sorted_alone);
  if (is_long && sorting->positions == nullptr && sorting->x.type == GLA_SINGLE)
    return sort_entries<float>(*sorting);
  if (is_long && sorting->positions == nullptr && sorting->x.type == GLA_DOUBLE)
    return sort_entries<double>(*sorting);
  return Sorter(*sorting).sort();
}

} // namespace gla::array
