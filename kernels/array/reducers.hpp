// SPDX-License-Identifier: GPL-3.0-or-later
// The kinds of partial result behind every gla_reduction. All work in double precision.
//
// Each has: start, the result for no entries; take, which adds a batch of a line; merge, which adds
// another partial result of that line; and finish.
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
  const T values[batch_size] = {value};
  store(job.out, {line.number, 0, 1}, values);
}

// In the operand's own precision, which decides what ties.
template <typename T>
GLA_DEVICE double modulus_in(gla_type type, T x) {
  if constexpr (is_complex<T>)
    return type == GLA_COMPLEX_SINGLE ? exact_modulus(convert<Complex<float>>(x))
                                      : exact_modulus(x);
  else
    return fabs(x);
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
    } else if (job.reduction != GLA_SUM && job.reduction != GLA_MEAN) {
      for (int k = 0; k < batch_size; ++k)
        x[k] = convert<T>(k < along.count ? real_term(job, x[k]) : 0);
    }
    for (const T term : x)
      merge(job, line, {term});
  }

  // A sum of real numbers is common enough for a loop with no switches and more loads in flight.
  // It takes as much of the run as it can, in the order that `take` would.
  GLA_DEVICE void take_plain_sum(const gla_lines &job, const Line &line, Run &along) {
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
      case GLA_SUM_OF_SQUARES: return real_part(x) * real_part(x) + imag_part(x) * imag_part(x);
      case GLA_SUM_OF_MODULI: return modulus_in(job.x.type, x);
      case GLA_LARGEST_MODULUS: return is_nan(x) ? NAN : modulus_in(job.x.type, x);
      case GLA_ANY:
      case GLA_ALL_NUMBERS: return !is_zero(x) && !is_nan(x);
      default: return !is_zero(x);
    }
  }
};

// A product as significand * 2^exponent. Threads take every nth entry, so their plain products
// could reach Inf and 0 where the product in order stays near 1.
template <typename T>
struct ScaledProduct {
  T significand;
  int64_t exponent;

  GLA_DEVICE static ScaledProduct start() { return {convert<T>(1), 0}; }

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

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    constexpr int far = 4096; // past every double
    write_result(job, line,
                 shifted(significand, exponent < -far  ? -far
                                      : exponent > far ? far
                                                       : static_cast<int>(exponent)));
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
    for (const T entry : x) {
      add(real_part(entry));
      if constexpr (is_complex<T>)
        add(entry.im);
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
      large += (x * down) * (x * down);
    else if (fabs(x) < 0x1p-450)
      small += (x * up) * (x * up);
    else
      medium += x * x;
  }
};

// The best entry so far. Its key is negated for a minimum, so that larger is always better.
template <typename T>
struct Extreme {
  double key;
  int64_t position;

  GLA_DEVICE static Extreme start() { return {-HUGE_VAL, none}; }

  GLA_DEVICE void take(const gla_lines &job, const Line &line, Run along) {
    T x[batch_size] = {};
    load(x, job.x, line.run(along));
    for (int k = 0; k < batch_size; ++k) {
      const int64_t at = along.first + k * along.step;
      const double size = is_complex<T> ? modulus_in(job.x.type, x[k]) : real_part(x[k]);
      if (k < along.count && !is_nan(x[k]))
        merge(job, line, {sense(job) * size, at});
      else if (at == 0 && job.reduction == GLA_RUNNING_MAXIMUM)
        *this = {HUGE_VAL, 0};
    }
  }

  GLA_DEVICE void merge(const gla_lines &job, const Line &line, Extreme other) {
    double lead = other.key > key ? 1 : other.key < key ? -1 : 0;
    if constexpr (is_complex<T>) {
      if (lead == 0 && position != none && other.position != none)
        lead = sense(job) * turn(job.x.type, job.minus_pi_is_least, entry(job, line, position),
                                 entry(job, line, other.position));
    }
    if (lead > 0 || (lead == 0 && other.position < position))
      *this = other;
  }

  GLA_DEVICE void finish(const gla_lines &job, const Line &line) const {
    const int64_t at = position == none ? 0 : position;
    write_result(job, line, entry(job, line, at));
    if (job.positions != nullptr)
      job.positions[line.number] = static_cast<double>(at + 1);
  }

private:
  static constexpr int64_t none = INT64_MAX;

  GLA_DEVICE static double sense(const gla_lines &job) {
    return job.reduction == GLA_MINIMUM ? -1 : 1;
  }

  GLA_DEVICE static T entry(const gla_lines &job, const Line &line, int64_t at) {
    T x[batch_size] = {};
    load(x, job.x, line.run({at, 0, 1}));
    return x[0];
  }

  // The difference in angle. Ties in modulus are rare, so this stays out of line.
  __device__ __attribute__((noinline)) static double turn(gla_type type, bool minus_pi_is_least,
                                                          Z from, Z to) {
    const auto angle = [&](auto z) -> double {
      return minus_pi_is_least ? angle_of(z) : ordering_angle(z);
    };
    if (type == GLA_COMPLEX_DOUBLE)
      return angle(to) - angle(from);
    return angle(convert<Complex<float>>(to)) - angle(convert<Complex<float>>(from));
  }
};

} // namespace gla::array
