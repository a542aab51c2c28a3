// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind kron_ops share.
#pragma once

#include "common/scalar.hpp"
#include "gla/kron.h"

namespace gla::kron {

// With the roundings of a processor that has no fused multiply-add, so that z * conj (z) is real.
template <typename T>
GLA_DEVICE T product(T a, T b) {
  if constexpr (is_complex<T>)
    return {rounded_product(a.re, b.re) - rounded_product(a.im, b.im),
            rounded_product(a.re, b.im) + rounded_product(a.im, b.re)};
  else
    return a * b;
}

gla_status dense(const gla_dense *to, const gla_factor *a, const gla_factor *b);

} // namespace gla::kron
