// SPDX-License-Identifier: GPL-3.0-or-later
// The solver of Kronecker operators, for the class gpukronop. Each command takes the name that
// messages blame, and an operator that is not empty. It returns whether the operator has the
// structure for it, and if so a cell of results.
#include <octave/oct.h>

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include "oct/methods/kron_terms.hpp"
#include "oct/type/table.hpp"

namespace gla::oct {
namespace {

using Operation = bool (*)(Call &call, octave_value_list &results, gla_kronop k, Arguments rest);

template <Operation operation>
octave_value_list with_operator(const char *, Arguments args, int) {
  const auto handler = [](Call &call, Arguments given, int) -> Answer {
    const octave_map fields = given(1).map_value();
    const auto field = [&](const char *name) { return fields.contents(name)(0); };
    if (field("format").int_value() != 1)
      return ovl(false, Cell());
    if (field("on_device").is_true())
      call.keep_on_device();
    const KronTerms terms(call, field("scales"), field("factors"), field("host_cache"));
    const gla_kronop k = {terms.data(), terms.count(), cache_holder(call, field("method_cache"))};
    octave_value_list results;
    const bool is_structured = operation(call, results, k, given.slice(2, given.length() - 2));
    return ovl(is_structured, Cell(results));
  };
  return call_function({args(0).string_value(), handler}, args, 2);
}

// From B, and whether it stands on the left.
bool divide(Call &call, octave_value_list &results, gla_kronop k, Arguments rest) {
  bool is_structured = false;
  gla_matrix x;
  call.check(gla_kronop_divide(call.core(), &is_structured, &x, k, call.operand(rest(0), "B"),
                               rest(1).is_true()));
  if (is_structured)
    results = ovl(call.result(x));
  return is_structured;
}

// From whether the estimate is wanted, in the place of a warning.
bool invert(Call &call, octave_value_list &results, gla_kronop k, Arguments rest) {
  bool is_structured = false;
  gla_aligned_terms inverse;
  double rcond = 0;
  call.check(gla_kronop_inverse(call.core(), &is_structured, &inverse,
                                rest(0).is_true() ? &rcond : nullptr, k));
  if (is_structured) {
    call.issue_warning();
    results = cells_of(call, inverse).append(rcond);
  }
  return is_structured;
}

bool split_determinant(Call &call, octave_value_list &results, gla_kronop k, Arguments) {
  bool is_structured = false;
  gla_determinant_parts parts;
  call.check(gla_kronop_determinant(call.core(), &is_structured, &parts, k));
  if (is_structured)
    results =
        ovl(parts.log_modulus, Complex(parts.phase_re, parts.phase_im), call.result(parts.values),
            cells_of(call, parts.shared)(1).cell_value()(0), parts.drift, parts.norm);
  return is_structured;
}

// From whether the vectors are wanted.
bool find_eigenpairs(Call &call, octave_value_list &results, gla_kronop k, Arguments rest) {
  bool is_structured = false;
  gla_matrix values;
  gla_aligned_terms vectors{};
  call.check(gla_kronop_eigen(call.core(), &is_structured, &values,
                              rest(0).is_true() ? &vectors : nullptr, k));
  if (is_structured)
    results = ovl(call.result(values), cells_of(call, vectors)(1));
  return is_structured;
}

template <gla_alignment alignment>
bool align(Call &call, octave_value_list &results, gla_kronop k, Arguments) {
  gla_aligned_terms aligned;
  call.check(gla_align_terms(call.core(), &aligned, k, alignment));
  results = cells_of(call, aligned);
  return aligned.count > 0;
}

// K \ B with nothing for Octave code to check: a quick way for the many solves of an iteration.
const Commands divide_at_once("kron_left_divide", [](const char *name, Arguments args, int) {
  const octave_value &k = args(0), &b = args(1);
  if (!b.isfloat() || b.ndims() != 2 || k.class_name() != "gpukronop")
    return ovl(false, Cell());
  const NDArray dims = k.map_value().contents("dims")(0).array_value();
  return dims(0) == static_cast<double>(b.rows()) && dims(0) * dims(1) > 0
             ? with_operator<divide>(name, ovl("mldivide", k, b, false), 2)
             : ovl(false, Cell());
});

const Commands divide_by_operator("kron_divide", with_operator<divide>);
const Commands invert_operator("kron_inverse", with_operator<invert>);
const Commands determinant_of_operator("kron_determinant", with_operator<split_determinant>);
const Commands eigenpairs_of_operator("kron_eigen", with_operator<find_eigenpairs>);
const Commands as_one_product("kron_one_product", with_operator<align<GLA_ONE_FACTOR>>);
const Commands as_local_terms("kron_by_modes", with_operator<align<GLA_FACTOR_OR_IDENTITY>>);

} // namespace
} // namespace gla::oct
