// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/tuning.hpp"

#include <cstdlib>
#include <strings.h>

#include "platform/host.hpp"

namespace gla {
namespace {

Tuning current;

// For cards whose FP64 units are 16 to 64 times as slow as their FP32 units. None has been
// measured: these figures come from counting operations, and the vendor has tuned its BLAS for
// them.
constexpr Tuning consumer = [] {
  Tuning record;
  record.has_fast_doubles = false;
  record.most_terms_per_launch = int64_t{1} << 33; // a fifth of a second at 0.1 TFLOP/s
  record.core.polar_svd_without_vectors = false;
  record.blas.is_default = true;
  record.blas.least_emulated_size = 256;
  record.solve.least_leaf_order = 512;
  record.solve.most_doubling_columns = 0;
  record.most_cholesky_tiles = 16;
  return record;
}();

} // namespace

gla_status choose_tuning(const hipDeviceProp_t &card) {
  const char *word = std::getenv("GPULINALG_TUNING");
  const bool is_set = word != nullptr && *word != '\0';
  if (is_set && strcasecmp(word, "consumer") != 0 && strcasecmp(word, "datacenter") != 0)
    return GLA_FAIL(GLA_INVALID_ARGUMENT,
                    R"(GPULINALG_TUNING must be "consumer" or "datacenter", not "%s")", word);
  current =
      (is_set ? strcasecmp(word, "consumer") == 0 : is_consumer_card(card)) ? consumer : Tuning{};
#if defined(GLA_HAVE_BLAS)
  current.blas.is_default |= is_amd_card(); // on which nothing has been measured either
#else
  current.blas.is_default = false;
#endif
  return GLA_OK;
}

const Tuning &tuning() {
  return current;
}

} // namespace gla
