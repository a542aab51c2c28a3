// SPDX-License-Identifier: GPL-3.0-or-later
// Binary search in a sorted table, and interpolation between its entries.
#include "array/array.hpp"
#include "runtime/error_flag.hpp"

namespace gla::array {
namespace {

template <typename T>
GLA_DEVICE bool is_less(T x, T y) {
  return real_part(x) < real_part(y) ||
         (real_part(x) == real_part(y) && imag_part(x) < imag_part(y));
}

template <typename T>
__global__ void search_kernel(const gla_search job) {
  const T *const table = static_cast<const T *>(job.table);
  const T last = table[job.length - 1];
  const bool descending = is_less(last, table[0]);
  for (int64_t i = thread_in_grid(); i < job.count; i += threads_in_grid()) {
    const auto y = load_one<T>(job.y, i);
    const auto is_y = [&](T x) {
      return real_part(x) == real_part(y) && imag_part(x) == imag_part(y);
    };
    int64_t found = 0;
    for (int64_t left = job.length; left > 0;) {
      const int64_t half = left / 2;
      const T entry = table[found + half];
      const bool comes_after = descending ? is_less(entry, y) : is_less(y, entry);
      found += comes_after ? 0 : half + 1;
      left = comes_after ? half : left - half - 1;
    }
    if ((job.kind == GLA_MATCH && found > 0 && !is_y(table[found - 1])) ||
        (job.kind == GLA_BIN && !is_less(y, last) && !is_y(last)))
      found = 0;
    found = found < job.most ? found : job.most;
    store_one(job.out, i, static_cast<double>(found > job.least ? found : job.least));
  }
}

// Every query takes the same number of steps, so that a thread's several overlap their loads.
template <typename T>
__global__ void interpolate_kernel(const gla_interpolation job, const ErrorFlag disorder) {
  const double *const knots = job.knots;
  for (int64_t k = thread_in_grid(); k + 1 < job.length; k += threads_in_grid())
    if (!(knots[k] < knots[k + 1]) || !is_finite(knots[k + 1] - knots[k]))
      disorder.raise();
  const int64_t step = threads_in_grid();
  for (int64_t first = thread_in_grid(); first < job.count; first += batch_size * step) {
    const int64_t left = ceil_div(job.count - first, step);
    const int count = left < batch_size ? static_cast<int>(left) : batch_size;
    double x[batch_size];
    const double *at[batch_size];
    load(x, job.queries, {first, step, count});
    for (const double *&knot : at)
      knot = knots;
    for (int64_t intervals = job.length - 1; intervals > 1; intervals -= intervals / 2)
      for (int i = 0; i < batch_size; ++i)
        at[i] += x[i] < at[i][intervals / 2] ? 0 : intervals / 2;
    for (int64_t line = 0; line < job.lines; ++line) {
      T y[batch_size];
      for (int i = 0; i < batch_size; ++i) {
        const T *const ends =
            static_cast<const T *>(job.values) + line * job.length + (at[i] - knots);
        const double width = at[i][1] - at[i][0], offset = x[i] - at[i][0];
        const auto between = [&](double from, double to) {
          return rounded_product((to - from) / width, offset) + from;
        };
        const bool is_inside = x[i] >= knots[0] && x[i] <= knots[job.length - 1];
        y[i] = convert<T>(
            is_inside || job.extrapolates
                ? Complex<double>{between(real_part(ends[0]), real_part(ends[1])),
                                  is_complex<T> ? between(imag_part(ends[0]), imag_part(ends[1]))
                                                : 0}
                : Complex<double>{job.outside[0], job.outside[1]});
      }
      store(job.out, {first + line * job.count, step, count}, y);
    }
  }
}

} // namespace

gla_status interpolate(const gla_interpolation *interpolation, bool *ascends) {
  const int64_t threads =
      std::max(ceil_div(interpolation->count, batch_size), interpolation->length);
  ErrorFlag disorder;
  bool is_raised = false;
  GLA_TRY(disorder.arm());
  GLA_TRY(with_double_type(interpolation->out.type, [&](auto zero) {
    return launch(interpolate_kernel<decltype(zero)>, item_grid(threads), *interpolation, disorder);
  }));
  GLA_TRY(disorder.wait(&is_raised));
  *ascends = !is_raised;
  return GLA_OK;
}

gla_status search(const gla_search *search) {
  return with_double_type(search->y.type, [&](auto zero) {
    return launch(search_kernel<decltype(zero)>, item_grid(search->count), *search);
  });
}

} // namespace gla::array
