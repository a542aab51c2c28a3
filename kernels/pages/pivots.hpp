// SPDX-License-Identifier: GPL-3.0-or-later
// The determinant and the condition of one page, from its pivots in shared or in global memory.
#pragma once

#include "common/scalar.hpp"
#include "gla/pages.h"
#include "runtime/error_flag.hpp"

namespace gla::pages {

template <typename T>
struct Pivots {
  // The exponent is summed apart, so that only a result that is out of range overflows.
  GLA_DEVICE T determinant(const int32_t *swaps) const {
    T product = convert<T>(1);
    int exponent = 0;
    const auto times_power = [](T x, int power) {
      return convert<T>(
          Complex<double>{ldexp(double{real_part(x)}, power), ldexp(double{imag_part(x)}, power)});
    };
    const auto normalised = [&](T x) {
      int power = 0;
      if (is_finite(x))
        (void)frexp(fmax(fabs(real_part(x)), fabs(imag_part(x))), &power);
      exponent += power;
      return times_power(x, -power);
    };
#pragma unroll 1
    for (int k = 0; k < order; ++k) {
      product = normalised(product * normalised(first[k * stride]));
      if (swaps != nullptr && swaps[k] != k + 1)
        product = -product;
    }
    return times_power(product, exponent) + T{}; // never -0
  }

  // The range of every `step`th pivot from `start` on. NaN is left out.
  GLA_DEVICE gla_diagonal_range range(int start = 0, int step = 1) const {
    gla_diagonal_range range = {INFINITY, 0};
#pragma unroll 4
    for (int k = start; k < order; k += step) {
      const double size = size_of(first[k * stride]);
      range.smallest = size < range.smallest ? size : range.smallest;
      range.largest = size > range.largest ? size : range.largest;
    }
    return range;
  }

  const T *first;
  int64_t stride;
  int order;
};

// A gla_pivot_report that also tells the host whether there is anything to warn of.
class Reporter {
public:
  explicit Reporter(gla_pivot_report report) : report_(report) {}

  gla_status arm() { return screens() ? flag_.arm() : GLA_OK; }
  gla_status wait(bool *any) const { return screens() ? flag_.wait(any) : GLA_OK; }
  GLA_INLINE bool screens() const { return report_.singular != nullptr; }

  template <typename T>
  GLA_DEVICE void report_determinant(int64_t page, const Pivots<T> &pivots,
                                     const int32_t *swaps) const {
    if (report_.determinants != nullptr)
      static_cast<T *>(report_.determinants)[page] = pivots.determinant(swaps);
  }

  template <typename R>
  GLA_DEVICE void report_condition(int64_t page, R norm, R probed_norm, R smallest_pivot) const {
    const gla_page_condition condition = gla_screen_page(
        norm, probed_norm, smallest_pivot, std::is_same_v<R, float> ? GLA_SINGLE : GLA_DOUBLE);
    gla_report_condition(report_, page, condition);
    if (condition != GLA_PAGE_REGULAR)
      flag_.raise();
  }

private:
  gla_pivot_report report_;
  ErrorFlag flag_;
};

} // namespace gla::pages
