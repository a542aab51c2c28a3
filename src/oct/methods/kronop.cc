// SPDX-License-Identifier: GPL-3.0-or-later
// What the class gpukronop, which is Octave code, needs from the core.
#include "oct/methods/arguments.hpp"

#include <optional>

#include <octave/Cell.h>

#include "oct/methods/kron_terms.hpp"
#include "oct/type/backends.hpp"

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

// The fields of K if it and the matrix X are on the device, and X's rows fit K's dimension `dim`.
std::optional<octave_map> fields_if_ready(const octave_value &k, const octave_value &x, int dim) {
  if (!is_gpu_array(x) || x.ndims() != 2)
    return {};
  const octave_map fields = k.map_value();
  if (!fields.contents("on_device")(0).is_true() ||
      fields.contents("dims")(0).array_value()(dim) != static_cast<double>(x.rows()))
    return {};
  return fields;
}

octave_value_list product_done(const octave_value &scales, const octave_value &factors,
                               const octave_value &x) {
  return ovl(apply("gpukronop", ovl(scales, factors, Cell(1, 1), x, false))(0), true);
}

// The fast path of K * X, for operands that are on the device. Also returns whether it applied.
const Commands times_command("kron_times", [](const char *, Arguments args, int) {
  const auto k = fields_if_ready(args(0), args(1), 1);
  return k ? product_done(k->contents("scales")(0), k->contents("factors")(0), args(1))
           : ovl(Matrix(), false);
});

// A host matrix is examined on the host, without an upload.
std::string form_of(const octave_value &factor) {
  constexpr const char *name = "gpukronop";
  Call call(name, is_gpu_array(factor) ? working_backend(name) : host_backend());
  const char *form = nullptr;
  call.check(gla_find_form(call.core(), &form, call.operand(factor, "a factor")));
  return form;
}

const Commands form_command("factor_form", [](const char *, Arguments args, int) {
  return ovl(form_of(args(0)));
});

// For a cell: which are general floating-point matrices, and whether any of those is single. Like
// factor_sizes, it is compiled because an interpreted loop over the factors takes as
// long as a product.
const Commands general_command("are_general", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  boolNDArray general(factors.dims(), false);
  bool is_single = false;
  for (octave_idx_type k = 0; k < factors.numel(); ++k) {
    general(k) =
        factors(k).isfloat() && factors(k).ndims() == 2 && form_of(factors(k)) == "general";
    is_single |= general(k) && factors(k).is_single_type();
  }
  return ovl(general, is_single);
});

// The rows, above the columns, of each factor in a cell.
const Commands sizes_command("factor_sizes", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  Matrix sizes(2, factors.numel());
  for (octave_idx_type k = 0; k < factors.numel(); ++k)
    for (int dim = 0; dim < 2; ++dim)
      sizes(dim, k) = factors(k).isinteger() ? factors(k).double_value()
                                             : static_cast<double>(factors(k).dims()(dim));
  return ovl(sizes);
});

} // namespace
} // namespace gla::oct
