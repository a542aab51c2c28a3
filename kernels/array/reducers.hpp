// SPDX-License-Identifier: GPL-3.0-or-later
// The kinds of partial result behind every gla_reduction. Sums and products are taken in
// T, which is double or TwoFloats, real or complex.
//
// Each has: start, the result for no entries; take, which adds a batch of a line; merge, which adds
// another partial result of that line; and finish. Those that can take a program's results have
// `add`. Those that serve scans too have `of`, the result for one entry, and `value`.
#pragma once

#include "array/array.hpp"
#include "array/complex_functions.hpp"
#include "runtime/tuning.hpp"

namespace gla::array {

struct Line {
  int64_t number;
  int64_t first, step; // where its entries are

  GLA_DEVICE Run run(Run along) const {
    return {first + along.first * step, along.step * step, along.count};
  }
};

// Whether the lines are kept off the FP64 units.
inline bool sums_in_floats(const gla_lines &job) {
  const auto is_short = [](gla_type type) { return gla_is_single(type) || type == GLA_LOGICAL; };
  return !tuning().has_fast_doubles && is_short(job.x.type) &&
         (job.reduction != GLA_DOT || is_short(job.y.type));
}

// Calls `body` with a value of the type in which the lines are summed.
template <typename Body>
gla_status with_sum_type(const gla_lines &job, gla_type entries, Body body) {
  if (sums_in_floats(job))
    return gla_is_complex(entries) ? body(Complex<TwoFloats>{}) : body(TwoFloats{});
  return with_double_type(entries, body);
}

// In two floats, the only results that are double are counts.
GLA_DEVICE double as_count(TwoFloats x) {
  return static_cast<double>(static_cast<int64_t>(x.high) + static_cast<int64_t>(x.low));
}

template <typename T, int n>
GLA_DEVICE void store_results(const gla_strided &out, Run run, const T (&values)[n]) {
  if constexpr (std::is_same_v<Real<T>, TwoFloats>) {
    if (out.type == GLA_DOUBLE) {
      double counts[n];
      for (int k = 0; k < n; ++k)
        counts[k] = as_count(real_part(values[k]));
      return store_as<double>(out.data, run, counts);
    }
  }
  EntryOf<T> rounded[n];
  for (int k = 0; k < n; ++k)
    rounded[k] = convert<EntryOf<T>>(values[k]);
  store(out, run, rounded);
}

template <typename T>
GLA_DEVICE void write_result(const gla_lines &job, const Line &line, T value) {
  const T values[] = {value};
  store_results(job.out, {line.number, 0, 1}, values);
}

// The sum, or the largest, of one term for each entry.
template <typename T>
struct Total {
  T value;

  GLA_DEVICE static Total start() { return {}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    EntryOf<T> x[batch_size] = {};
    load(x, job.x, line.run(along));
    if (job.reduction != GLA_DOT)
      return add(job, line, x, along.count);
    EntryOf<T> y[batch_size] = {};
    load(y, job.y, line.run(along));
    for (int k = 0; k < batch_size; ++k)
      if (k < along.count)
        value = value + unfused_product(conjugate_if(true, convert<T>(x[k])), convert<T>(y[k]));
  }

  template <typename Entry, int n>
  GLA_DEVICE void add(const gla_lines &job, const Line &line, const Entry (&x)[n], int count) {
    if (job.reduction == GLA_SUM || job.reduction == GLA_MEAN) {
      for (int k = 0; k < n; ++k)
        value = k < count ? value + convert<T>(x[k]) : value;
      return;
    }
    for (int k = 0; k < n; ++k)
      if (k < count)
        merge(job, line, {convert<T>(real_term(job, convert<EntryOf<T>>(x[k])))});
  }

  // A sum of real numbers is common enough for a loop with no switches and more loads in flight.
  // This takes as much of the run as it can, in the order that `take` would.
  GLA_DEVICE void take_long_batches(const gla_lines &job, const Line &line, Run &along) {
    if ((job.reduction != GLA_SUM && job.reduction != GLA_MEAN) || job.x.data == nullptr)
      return;
    if (std::is_same_v<T, double> && job.x.type == GLA_DOUBLE)
      add_long_batches(static_cast<const double *>(job.x.data), line, along);
    else if (job.x.type == GLA_SINGLE)
      add_long_batches(static_cast<const float *>(job.x.data), line, along);
  }

  GLA_DEVICE void merge(const gla_lines &job, const Line & /*line*/, Total other) {
    const auto rounded = [](T x) { return convert<Real<EntryOf<T>>>(x); };
    if (job.reduction != GLA_LARGEST_MODULUS)
      value = value + other.value;
    else if (rounded(other.value) > rounded(value) || is_nan(rounded(other.value)))
      value = other.value;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    const auto length = static_cast<Real<T>>(job.length);
    if constexpr (std::is_same_v<T, TwoFloats>)
      if (job.reduction == GLA_MEAN && job.out.type == GLA_DOUBLE)
        return write_result(job, line, as_count(value) / as_count(length));
    Complex<Real<T>> result = {real_part(value), imag_part(value)};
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

  GLA_DEVICE static Real<T> real_term(const gla_lines &job, EntryOf<T> x) {
    const Real<T> re = real_part(x), im = imag_part(x);
    switch (job.reduction) {
      case GLA_SUM_OF_SQUARES:
        return is_complex<T> ? fma(re, re, rounded_product(im, im)) : rounded_product(re, re);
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
    using Words = DoubleWord<double>;
    const Words first = Words::exact_sum(parts.re, other.parts.re);
    const Words sum = Words::exact_sum(first.high, first.low + (parts.im + other.parts.im));
    parts = {sum.high, sum.low};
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
};

// A product as significand * 2^exponent. Threads take every nth entry, so their plain products
// could reach Inf and 0 where the product in order stays near 1.
template <typename T>
struct ScaledProduct {
  T significand;
  int64_t exponent;

  GLA_DEVICE static ScaledProduct start() { return {convert<T>(1), 0}; }
  GLA_DEVICE static ScaledProduct of(const gla_lines & /*job*/, EntryOf<T> x, int64_t /*at*/) {
    return normalised(convert<T>(x), 0);
  }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    EntryOf<T> x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (int k = 0; k < batch_size; ++k)
      if (k < along.count)
        merge(job, line, of(job, x[k], 0));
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
    return convert<T>(
        Complex<Real<T>>{ldexp(real_part(x), bits), is_complex<T> ? ldexp(imag_part(x), bits) : 0});
  }

  GLA_DEVICE static ScaledProduct normalised(T x, int64_t exponent) {
    using R = Real<EntryOf<T>>;
    constexpr R far = by_precision<R>(0x1p30F, 0x1p200);
    const auto rounded = convert<EntryOf<T>>(x);
    const R size = fmax(fabs(real_part(rounded)), fabs(imag_part(rounded)));
    if (!is_finite(rounded) || size == 0 || (size > 1 / far && size < far))
      return {x, exponent};
    const int bits = ilogb(size);
    return {shifted(x, -bits), exponent + bits};
  }
};

// Blue's method: squares are summed in three ranges, each scaled to stay representable.
template <typename T>
struct Euclidean {
  Real<T> small, medium, large;

  GLA_DEVICE static Euclidean start() { return {}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    EntryOf<T> x[batch_size] = {};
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
    const Real<T> norm = convert<R>(large) > 0 ? sqrt(large + medium * down * down) * up
                         : medium == 0         ? sqrt(small) * down
                                               : sqrt(medium + small * down * down);
    write_result(job, line, norm);
  }

private:
  using R = Real<EntryOf<T>>;
  static constexpr R far = by_precision<R>(0x1p45F, 0x1p450);
  static constexpr R up = by_precision<R>(0x1p90F, 0x1p600), down = 1 / up;

  GLA_DEVICE static void add_square(Real<T> &sum, Real<T> x) { sum = fma(x, x, sum); }

  GLA_DEVICE void add(R x) {
    if (fabs(x) > far)
      add_square(large, x * down);
    else if (fabs(x) < 1 / far)
      add_square(small, x * up);
    else
      add_square(medium, x);
  }
};

// The mean and the sum of squared distances from it, merged by the formula of Chan, Golub and
// LeVeque. Entries are measured from the line's first, so that a large offset costs no digits.
template <typename T>
struct Moments {
  T mean;
  Real<T> squares, count;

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
    const Real<T> share = other.count / (count + other.count);
    const T gap = other.mean - mean;
    squares += other.squares + (count == 0 ? 0 : square(gap) * (count * share));
    mean = mean + scaled(gap, share);
    count += other.count;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    const bool biased =
        job.reduction == GLA_BIASED_VARIANCE || job.reduction == GLA_BIASED_DEVIATION;
    const bool root = job.reduction == GLA_DEVIATION || job.reduction == GLA_BIASED_DEVIATION;
    const Real<T> variance = squares / (biased ? count : count - 1);
    write_result(job, line, root ? sqrt(variance) : variance);
  }

private:
  GLA_DEVICE static Real<T> square(T x) {
    const Real<T> re = real_part(x), im = imag_part(x);
    return is_complex<T> ? re * re + im * im : re * re;
  }

  template <int n>
  GLA_DEVICE void take_batch(const gla_lines &job, const Line &line, Run along) {
    EntryOf<T> x[n] = {};
    load(x, job.x, line.run(along));
    const T origin = convert<T>(load_one<EntryOf<T>>(job.x, line.first));
    Moments batch{{}, 0, static_cast<Real<T>>(along.count < n ? along.count : n)};
    for (int k = 0; k < n; ++k)
      if (k < along.count)
        batch.mean = batch.mean + (convert<T>(x[k]) - origin);
    batch.mean = scaled(batch.mean, 1 / batch.count);
    for (int k = 0; k < n; ++k)
      if (k < along.count)
        batch.squares += square(convert<T>(x[k]) - origin - batch.mean);
    merge(job, line, batch);
  }
};

// The best entry so far. Its key is negated for a minimum, so that larger is always better. T is
// the entries' type.
template <typename T>
struct Extreme {
  Real<T> key;
  int64_t position;

  GLA_DEVICE static Extreme start() { return {-infinity<Real<T>>, none}; }

  GLA_DEVICE static Extreme of(const gla_lines &job, T x, int64_t at) {
    const Real<T> size = is_complex<T> && !job.by_parts ? modulus_in(job.x.type, x) : real_part(x);
    return is_nan(x) ? start() : Extreme{sense(job) * size, at};
  }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    EntryOf<T> x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (int k = 0; k < batch_size; ++k) {
      const int64_t at = along.first + k * along.step;
      if (k < along.count && !is_nan(x[k]))
        merge(job, line, of(job, x[k], at));
      else if (at == 0 && job.reduction == GLA_RUNNING_MAXIMUM)
        *this = {infinity<Real<T>>, 0};
    }
  }

  GLA_DEVICE void merge(const gla_lines &job, const Line &line, Extreme other) {
    Real<T> lead = other.key > key ? 1 : other.key < key ? -1 : 0;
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

  GLA_DEVICE static Real<T> sense(const gla_lines &job) {
    return job.reduction == GLA_MINIMUM ? -1 : 1;
  }

  GLA_DEVICE static T entry(const gla_lines &job, const Line &line, int64_t at) {
    return load_one<T>(job.x, line.first + at * line.step);
  }

  // The difference in angle. Ties in modulus are rare, so this stays out of line.
  GLA_CALLED static Real<T> angle_between(gla_type type, bool minus_pi_is_least, T from, T to) {
    return angle_in(type, minus_pi_is_least, to) - angle_in(type, minus_pi_is_least, from);
  }
};

} // namespace gla::array
