// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing between our own kernels and the vendor's BLAS for a product.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <strings.h>

#include "dense/blas.hpp"
#include "dense/entries.hpp"
#include "dense/own_product.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

enum class GemmSetting { none, own, vendor };

gla_status read_gemm_setting(GemmSetting *setting) {
  const char *word = std::getenv("GPULINALG_GEMM");
  if (word == nullptr || *word == '\0')
    *setting = GemmSetting::none;
  else if (strcasecmp(word, "own") == 0)
    *setting = GemmSetting::own;
  else if (strcasecmp(word, "vendor") == 0)
    *setting = GemmSetting::vendor;
  else
    return GLA_FAIL(GLA_INVALID_ARGUMENT, R"(GPULINALG_GEMM must be "own" or "vendor", not "%s")",
                    word);
  return GLA_OK;
}

// If the library cannot be used our kernels do the work, unless GPULINALG_GEMM asks for it.
gla_status do_without_library(GemmSetting setting) {
  const char *reason = gla_take_fallback_reason();
  if (setting == GemmSetting::vendor)
    return GLA_FAIL(GLA_DEVICE_ERROR, "GPULINALG_GEMM asks for the vendor's BLAS, but %s", reason);
  static char warning[640] = ""; // given once
  if (*warning == '\0' && tuning().blas.is_default) {
    (void)std::snprintf(warning, sizeof warning, "multiplying with the package's own kernels: %s",
                        reason);
    gla_leave_warning("gpulinalg:no-vendor-blas", warning);
  }
  return GLA_OK;
}

bool has_aligned_lines(const gla_dense &a) {
  const int64_t line_bytes = std::max(a.row_stride, a.col_stride) * gla_type_size(a.type);
  return (reinterpret_cast<uintptr_t>(a.data) | static_cast<uintptr_t>(line_bytes)) % 16 == 0;
}

// Where cuBLAS is ahead of our kernels. Cutting a triangle into blocks would lose that lead, and
// its fastest kernel needs aligned operands.
bool library_is_faster(const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  const auto &limits = tuning().blas;
  const int64_t size = std::min({c.rows, c.cols, a.cols});
  const bool is_large = size >= limits.least_large_size &&
                        (a.cols >= limits.least_large_depth ||
                         c.rows * c.cols * c.pages.count > limits.least_large_terms / a.cols);
  const bool is_narrow = size < limits.least_wide_size && a.cols >= limits.least_narrow_depth;
  return (c.shape | a.shape | b.shape) == GLA_FULL && size >= limits.least_faster_size &&
         (!(is_large || is_narrow) || (has_aligned_lines(a) && has_aligned_lines(b))) &&
         c.rows * c.cols * c.pages.count > limits.least_faster_terms / a.cols;
}

gla_status decide_on_library(bool *use_library, const gla_dense &c, const gla_dense &a,
                             const gla_dense &b) {
  *use_library = false;
  GemmSetting setting = GemmSetting::none;
  GLA_TRY(read_gemm_setting(&setting));
  const bool is_wanted =
      setting == GemmSetting::vendor || tuning().blas.is_default || library_is_faster(c, a, b);
  if (setting == GemmSetting::own || !is_wanted || !blas::suits(c, a, b))
    return GLA_OK;
  bool ours_are_more_accurate = false;
  GLA_TRY(is_summed_in_double(&ours_are_more_accurate, c.type));
  if (ours_are_more_accurate)
    return GLA_OK;
  const gla_status status = blas::open_library();
  *use_library = status == GLA_OK;
  return status == GLA_UNSUPPORTED ? do_without_library(setting) : status;
}

} // namespace

gla_status multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b, gla_update update) {
  // The library needs contiguous columns in C, which C.' = B.' * A.' has otherwise.
  const bool transposes = c->row_stride != 1;
  const gla_dense result = transposes ? gla_dense_transposed(*c) : *c;
  const gla_dense left = transposes ? gla_dense_transposed(*b) : *a;
  const gla_dense right = transposes ? gla_dense_transposed(*a) : *b;
  bool use_library = false;
  GLA_TRY(decide_on_library(&use_library, result, left, right));
  if (!use_library)
    return own_multiply(c, a, b, update);
  return blas::multiply_in_blocks(
      result, left, right, update == GLA_ASSIGN ? blas::Update::assign : blas::Update::subtract);
}

} // namespace gla
