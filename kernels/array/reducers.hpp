// SPDX-License-Identifier: GPL-3.0-or-later
// The kinds of partial result behind every gla_reduction. All compute in double precision.
//
// Each has: start, the result for no entries; take, which adds a batch of a line; merge, which adds
// another partial result of that line; and finish. Those that can take a program's results have
// `add`. Those that serve scans too have `of`, the result for one entry, and `value`.
#pragma once

#include "array/array.hpp"
#include "array/complex_functions.hpp"

namespace gla::array {

struct Line {
  int64_t number;
  int64_t first, step; // where its entries are

  GLA_DEVICE Run run(Run along) const {
    return {first + along.first * step, along.step * step, along.count};
  }
};

template <typename T>
GLA_DEVICE void write_result(const gla_lines &job, const Line &line, T value) {
  store_one(job.out, line.number, value);
}

// The sum, or the largest, of one term for each entry.
template <typename T>
struct Total {
  T value;

  GLA_DEVICE static Total start() { return {}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    T x[batch_size] = {};
    load(x, job.x, line.run(along));
    if (job.reduction == GLA_DOT) {
      T y[batch_size] = {};
      load(y, job.y, line.run(along));
      for (int k = 0; k < batch_size; ++k)
        x[k] = unfused_product(conjugate_if(true, x[k]), y[k]);
    }
    add(job, line, x, along.count);
  }

  template <typename Entry, int n>
  GLA_DEVICE void add(const gla_lines &job, const Line &line, const Entry (&x)[n], int count) {
    if (job.reduction == GLA_SUM || job.reduction == GLA_MEAN || job.reduction == GLA_DOT) {
      for (int k = 0; k < n; ++k)
        value = k < count ? value + convert<T>(x[k]) : value;
      return;
    }
    for (int k = 0; k < n; ++k)
      if (k < count)
        merge(job, line, {convert<T>(real_term(job, convert<T>(x[k])))});
  }

  // A sum of real numbers is common enough for a loop with no switches and more loads in flight.
  // This takes as much of the run as it can, in the order that `take` would.
  GLA_DEVICE void take_long_batches(const gla_lines &job, const Line &line, Run &along) {
    if ((job.reduction != GLA_SUM && job.reduction != GLA_MEAN) || job.x.data == nullptr)
      return;
    if (job.x.type == GLA_DOUBLE)
      add_long_batches(static_cast<const double *>(job.x.data), line, along);
    else if (job.x.type == GLA_SINGLE)
      add_long_batches(static_cast<const float *>(job.x.data), line, along);
  }

  GLA_DEVICE void merge(const gla_lines &job, const Line & /*line*/, Total other) {
    if (job.reduction != GLA_LARGEST_MODULUS)
      value = value + other.value;
    else if (real_part(other.value) > real_part(value) || is_nan(other.value))
      value = other.value;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    Z result = convert<Z>(value);
    const auto length = static_cast<double>(job.length);
    if (job.reduction == GLA_MEAN)
      result = {result.re / length, result.im / length};
    else if (job.reduction == GLA_ALL || job.reduction == GLA_ALL_NUMBERS)
      result.re = result.re == length;
    write_result(job, line, result);
  }

private:
  template <typename Stored>
  GLA_DEVICE void add_long_batches(const Stored *data, const Line &line, Run &along) {
    constexpr int length = 16;
    for (; along.count >= length; along.count -= length, along.first += length * along.step) {
      const Run run = line.run(along);
      Stored terms[length];
      for (int k = 0; k < length; ++k)
        terms[k] = data[run.first + k * run.step];
      for (const Stored term : terms)
        value += term;
    }
  }

  GLA_DEVICE static double real_term(const gla_lines &job, T x) {
    switch (job.reduction) {
      case GLA_SUM_OF_SQUARES:
        return fma(real_part(x), real_part(x), rounded_product(imag_part(x), imag_part(x)));
      case GLA_SUM_OF_MODULI: return modulus_in(job.x.type, x);
      case GLA_LARGEST_MODULUS: return is_nan(x) ? NAN : modulus_in(job.x.type, x);
      case GLA_ANY:
      case GLA_ALL_NUMBERS: return !is_zero(x) && !is_nan(x);
      default: return !is_zero(x);
    }
  }
};

// A sum of integers as the nearest double and the rest, which is exact up to 2^104.
struct WholeSum {
  Z parts;

  GLA_DEVICE static WholeSum start() { return {}; }
  GLA_DEVICE static WholeSum of(const gla_lines & /*job*/, Z x, int64_t /*at*/) { return {x}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    Z x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (const Z term : x)
      merge(job, line, {term});
  }

  GLA_DEVICE void merge(const gla_lines & /*job*/, const Line & /*line*/, WholeSum other) {
    const Z first = two_sum(parts.re, other.parts.re);
    parts = two_sum(first.re, first.im + (parts.im + other.parts.im));
  }

  // Beyond every integer type, the rest no longer counts.
  GLA_DEVICE Z value(const gla_lines & /*job*/, const Line & /*line*/) const {
    const bool is_beyond =
        fabs(parts.re) > 0x1p64 || (fabs(parts.re) == 0x1p64 && parts.re * parts.im > 0);
    return {parts.re, is_beyond ? 0 : parts.im};
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    write_result(job, line, value(job, line));
  }

private:
  // Knuth's sum with its rounding error.
  GLA_DEVICE static Z two_sum(double a, double b) {
    const double sum = a + b, taken = sum - a;
    return {sum, (a - (sum - taken)) + (b - taken)};
  }
};

// A product as significand * 2^exponent. Threads take every nth entry, so their plain products
// could reach Inf and 0 where the product in order stays near 1.
template <typename T>
struct ScaledProduct {
  T significand;
  int64_t exponent;

  GLA_DEVICE static ScaledProduct start() { return {convert<T>(1), 0}; }
  GLA_DEVICE static ScaledProduct of(const gla_lines & /*job*/, T x, int64_t /*at*/) {
    return normalised(x, 0);
  }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    T x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (int k = 0; k < batch_size; ++k)
      if (k < along.count)
        merge(job, line, normalised(x[k], 0));
  }

  GLA_DEVICE void merge(const gla_lines & /*job*/, const Line & /*line*/, ScaledProduct other) {
    *this = normalised(times(significand, other.significand), exponent + other.exponent);
  }

  GLA_DEVICE T value(const gla_lines & /*job*/, const Line & /*line*/) const {
    constexpr int far = 4096; // past every double
    return shifted(significand, exponent < -far  ? -far
                                : exponent > far ? far
                                                 : static_cast<int>(exponent));
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    write_result(job, line, value(job, line));
  }

private:
  // An imaginary part of 0 does not turn Inf into NaN.
  GLA_DEVICE static T times(T a, T b) {
    if (imag_part(a) == 0 && imag_part(b) == 0)
      return convert<T>(real_part(a) * real_part(b));
    return unfused_product(a, b);
  }

  GLA_DEVICE static T shifted(T x, int bits) {
    return convert<T>(Z{ldexp(real_part(x), bits), is_complex<T> ? ldexp(imag_part(x), bits) : 0});
  }

  GLA_DEVICE static ScaledProduct normalised(T x, int64_t exponent) {
    const double size = fmax(fabs(real_part(x)), fabs(imag_part(x)));
    if (!is_finite(x) || size == 0 || (size > 0x1p-200 && size < 0x1p200))
      return {x, exponent};
    const int bits = ilogb(size);
    return {shifted(x, -bits), exponent + bits};
  }
};

// Blue's method: squares are summed in three ranges, each scaled to stay representable.
template <typename T>
struct Euclidean {
  double small, medium, large;

  GLA_DEVICE static Euclidean start() { return {}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    T x[batch_size] = {};
    load(x, job.x, line.run(along));
    add(job, line, x, batch_size);
  }

  template <typename Entry, int n>
  GLA_DEVICE void add(const gla_lines & /*job*/, const Line & /*line*/, const Entry (&x)[n],
                      int count) {
    for (int k = 0; k < n; ++k) {
      if (k < count)
        add(real_part(x[k]));
      if (k < count && is_complex<T>)
        add(imag_part(x[k]));
    }
  }

  GLA_DEVICE void merge(const gla_lines & /*job*/, const Line & /*line*/, Euclidean other) {
    small += other.small;
    medium += other.medium;
    large += other.large;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    const double norm = large > 0     ? sqrt(large + medium * down * down) * up
                        : medium == 0 ? sqrt(small) * down
                                      : sqrt(medium + small * down * down);
    write_result(job, line, norm);
  }

private:
  static constexpr double up = 0x1p600;
  static constexpr double down = 0x1p-600;

  GLA_DEVICE void add(double x) {
    if (fabs(x) > 0x1p450)
      large = fma(x * down, x * down, large);
    else if (fabs(x) < 0x1p-450)
      small = fma(x * up, x * up, small);
    else
      medium = fma(x, x, medium);
  }
};

// The mean and the sum of squared distances from it, merged by the formula of Chan, Golub and
// LeVeque. Entries are measured from the line's first, so that a large offset costs no digits.
template <typename T>
struct Moments {
  T mean;
  double squares, count;

  GLA_DEVICE static Moments start() { return {}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    take_batch<batch_size>(job, line, along);
  }

  GLA_DEVICE void take_long_batches(const gla_lines &job, const Line &line, Run &along) {
    constexpr int length = 16;
    for (; along.count >= length; along.count -= length, along.first += length * along.step)
      take_batch<length>(job, line, {along.first, along.step, length});
  }

  GLA_DEVICE void merge(const gla_lines & /*job*/, const Line & /*line*/, Moments other) {
    if (other.count == 0)
      return;
    const double share = other.count / (count + other.count);
    const T gap = other.mean - mean;
    squares += other.squares + (count == 0 ? 0 : square(gap) * (count * share));
    mean = mean + scaled(gap, share);
    count += other.count;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    const bool biased =
        job.reduction == GLA_BIASED_VARIANCE || job.reduction == GLA_BIASED_DEVIATION;
    const bool root = job.reduction == GLA_DEVIATION || job.reduction == GLA_BIASED_DEVIATION;
    const double variance = squares / (biased ? count : count - 1);
    write_result(job, line, root ? sqrt(variance) : variance);
  }

private:
  GLA_DEVICE static double square(T x) {
    return real_part(x) * real_part(x) + imag_part(x) * imag_part(x);
  }

  template <int n>
  GLA_DEVICE void take_batch(const gla_lines &job, const Line &line, Run along) {
    T x[n] = {};
    load(x, job.x, line.run(along));
    const T origin = load_one<T>(job.x, line.first);
    Moments batch{{}, 0, static_cast<double>(along.count < n ? along.count : n)};
    for (int k = 0; k < n; ++k)
      if (k < along.count)
        batch.mean = batch.mean + (x[k] - origin);
    batch.mean = scaled(batch.mean, 1 / batch.count);
    for (int k = 0; k < n; ++k)
      if (k < along.count)
        batch.squares += square(x[k] - origin - batch.mean);
    merge(job, line, batch);
  }
};

// The best entry so far. Its key is negated for a minimum, so that larger is always better.
template <typename T>
struct Extreme {
  double key;
  int64_t position;

  GLA_DEVICE static Extreme start() { return {-HUGE_VAL, none}; }

  GLA_DEVICE static Extreme of(const gla_lines &job, T x, int64_t at) {
    const double size = is_complex<T> && !job.by_parts ? modulus_in(job.x.type, x) : real_part(x);
    return is_nan(x) ? start() : Extreme{sense(job) * size, at};
  }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    T x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (int k = 0; k < batch_size; ++k) {
      const int64_t at = along.first + k * along.step;
      if (k < along.count && !is_nan(x[k]))
        merge(job, line, of(job, x[k], at));
      else if (at == 0 && job.reduction == GLA_RUNNING_MAXIMUM)
        *this = {HUGE_VAL, 0};
    }
  }

  GLA_DEVICE void merge(const gla_lines &job, const Line &line, Extreme other) {
    double lead = other.key > key ? 1 : other.key < key ? -1 : 0;
    if constexpr (is_complex<T>) {
      if (lead == 0 && position != none && other.position != none) {
        const T from = entry(job, line, position), to = entry(job, line, other.position);
        lead = sense(job) * (job.by_parts
                                 ? to.im - from.im
                                 : angle_between(job.x.type, job.minus_pi_is_least, from, to));
      }
    }
    if (lead > 0 || (lead == 0 && other.position < position))
      *this = other;
  }

  GLA_DEVICE int64_t place() const { return position == none ? 0 : position; }
  GLA_DEVICE T value(const gla_lines &job, const Line &line) const {
    return entry(job, line, place());
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    write_result(job, line, value(job, line));
    if (job.positions != nullptr)
      job.positions[line.number] = static_cast<double>(place() + 1);
  }

private:
  static constexpr int64_t none = INT64_MAX;

  GLA_DEVICE static double sense(const gla_lines &job) {
    return job.reduction == GLA_MINIMUM ? -1 : 1;
  }

  GLA_DEVICE static T entry(const gla_lines &job, const Line &line, int64_t at) {
    return load_one<T>(job.x, line.first + at * line.step);
  }

  // The difference in angle. Ties in modulus are rare, so this stays out of line.
  __device__ __attribute__((noinline)) static double
  angle_between(gla_type type, bool minus_pi_is_least, Z from, Z to) {
    return angle_in(type, minus_pi_is_least, to) - angle_in(type, minus_pi_is_least, from);
  }
};

} // namespace gla::array
