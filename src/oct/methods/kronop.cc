// SPDX-License-Identifier: GPL-3.0-or-later
// Products with Kronecker operators, for the class gpukronop.
#include "oct/methods/arguments.hpp"

#include <optional>

#include <octave/Cell.h>

#include "oct/methods/kron_terms.hpp"
#include "oct/type/host_values.hpp"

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

// The fields of K if it has no chain, it and the matrix X are on the device, and X's rows fit K's
// dimension `dim`.
std::optional<octave_map> fields_if_ready(const octave_value &k, const octave_value &x, int dim) {
  if (!is_gpu_array(x) || x.ndims() != 2)
    return {};
  const octave_map fields = k.map_value();
  if (!fields.contents("on_device")(0).is_true() || fields.contents("format")(0).int_value() != 1 ||
      fields.contents("dims")(0).array_value()(dim) != static_cast<double>(x.rows()))
    return {};
  return fields;
}

octave_value_list product_done(const octave_value &scales, const octave_value &factors,
                               const octave_value &x) {
  return ovl(apply("gpukronop", ovl(scales, factors, Cell(1, 1), x, false))(0), true);
}

// The fast path of K * X, for full operands that are on the device. Also returns whether it
// applied.
const Commands times_command("kron_times", [](const char *, Arguments args, int) {
  const auto k = fields_if_ready(args(0), args(1), 1);
  const bool is_full = storage_name(args(1)) == "full";
  return k && is_full ? product_done(k->contents("scales")(0), k->contents("factors")(0), args(1))
                      : ovl(Matrix(), false);
});

} // namespace
} // namespace gla::oct
