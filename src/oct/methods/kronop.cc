// SPDX-License-Identifier: GPL-3.0-or-later
// Products with Kronecker operators, for the class gpukronop.
#include "oct/methods/arguments.hpp"

#include <octave/Cell.h>

#include "oct/methods/kron_terms.hpp"

namespace gla::oct {
namespace {

// From the scales, a cell with a cell of factors for each, the operator's host cache, X, and
// whether X is on the left. The cache is in a cell, so that it does not count as a device operand.
Answer apply_terms(Call &call, Arguments args, int) {
  const bool transposed = args(4).is_true();
  const KronTerms terms(call, args(0), args(1), args(2).cell_value().checkelem(0), transposed);
  const gla_matrix x = gla_transposed_if(transposed, call.operand(args(3), "X"));
  gla_matrix y;
  call.check(gla_apply_kron_terms(call.core(), &y, terms.data(), terms.count(), x));
  return ovl(call.result(gla_transposed_if(transposed, y)));
}

const Functions apply_function = {{"gpukronop", apply_terms}};

// The fast path of K * X, for a full matrix X that fits K, if both are on the device and K has no
// chain. Also returns whether it applied.
const Commands times_command("kron_times", [](const char *, Arguments args, int) {
  const octave_value &x = args(1);
  if (!is_gpu_array(x) || x.ndims() != 2 || !is_full(x))
    return ovl(Matrix(), false);
  const octave_map fields = args(0).map_value();
  const auto field = [&](const char *name) { return fields.contents(name)(0); };
  if (!field("on_device").is_true() || field("format").int_value() != 1 ||
      field("dims").array_value()(1) != static_cast<double>(x.rows()))
    return ovl(Matrix(), false);
  return ovl(apply("gpukronop", ovl(field("scales"), field("factors"), Cell(1, 1), x, false))(0),
             true);
});

} // namespace
} // namespace gla::oct
