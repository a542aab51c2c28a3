// SPDX-License-Identifier: GPL-3.0-or-later
// The library's plans. One takes far longer to make than to run, so the latest are kept.
#pragma once

#include "gla/fft.h"
#include "vendor/fft.hpp"

#if defined(GLA_HAVE_FFT)
namespace gla::fft {

struct Plan {
  hipfftHandle handle;
  int64_t work_bytes; // which the caller must lend it for each run
};

// Valid until the next is asked for. GLA_UNSUPPORTED if the library refuses the problem.
gla_status find_plan(Plan *plan, gla_type input, const gla_fft_layout &layout);

gla_status check(hipfftResult result);

} // namespace gla::fft
#endif
