// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/tuning.hpp"

#include "platform/host.hpp"

namespace gla {
namespace {

constexpr Tuning data_centre_nvidia;

// Nothing has been measured on AMD's cards, for which only the vendor's BLAS has been tuned.
constexpr Tuning amd = [] {
  Tuning record;
#if defined(GLA_HAVE_BLAS)
  record.blas.is_default = true;
#endif
  return record;
}();

} // namespace

const Tuning &tuning() {
  return is_amd_card() ? amd : data_centre_nvidia;
}

} // namespace gla
