// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing between our own kernels and the vendor's BLAS for a product.
#include <cstdlib>
#include <strings.h>

#include "dense/blas.hpp"
#include "dense/entries.hpp"
#include "dense/own_product.hpp"
#include "platform/blas_library.hpp"

namespace gla {
namespace {

enum class Wish { none, own, vendor };

gla_status read_wish(Wish *wish) {
  const char *word = std::getenv("GPULINALG_GEMM");
  if (word == nullptr || *word == '\0')
    *wish = Wish::none;
  else if (strcasecmp(word, "own") == 0)
    *wish = Wish::own;
  else if (strcasecmp(word, "vendor") == 0)
    *wish = Wish::vendor;
  else
    return GLA_FAIL(GLA_INVALID_ARGUMENT, R"(GPULINALG_GEMM must be "own" or "vendor", not "%s")",
                    word);
  return GLA_OK;
}

// Without the library our kernels serve, unless it was asked for by name.
gla_status choose(bool *use_library, const gla_dense &c, const gla_dense &a, const gla_dense &b) {
  Wish wish = Wish::none;
  GLA_TRY(read_wish(&wish));
  *use_library =
      (wish == Wish::none ? blas::is_default() : wish == Wish::vendor) && blas::suits(c, a, b);
  const gla_status status = *use_library ? blas::open_library() : GLA_OK;
  if (status != GLA_UNSUPPORTED)
    return status;
  *use_library = false;
  const char *reason = gla_take_fallback_reason();
  return wish == Wish::none ? GLA_OK
                            : GLA_FAIL(GLA_DEVICE_ERROR,
                                       "GPULINALG_GEMM asks for the vendor's BLAS, but %s", reason);
}

} // namespace

gla_status multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b, gla_update update) {
  // The library needs contiguous columns in C, which C.' = B.' * A.' has otherwise.
  const bool turn = c->row_stride != 1;
  const gla_dense result = turn ? gla_dense_transposed(*c) : *c;
  const gla_dense left = turn ? gla_dense_transposed(*b) : *a;
  const gla_dense right = turn ? gla_dense_transposed(*a) : *b;
  bool use_library = false;
  GLA_TRY(choose(&use_library, result, left, right));
  if (!use_library)
    return own_multiply(c, a, b, update);
  return blas::multiply_in_blocks(
      result, left, right, update == GLA_ASSIGN ? blas::Update::assign : blas::Update::subtract);
}

} // namespace gla
