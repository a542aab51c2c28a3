// SPDX-License-Identifier: GPL-3.0-or-later
// gpuperm and gpuinvperm.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

gla_matrix permutation_operand(Call &call, const octave_value &vector, const char *name) {
  if (!vector.isnumeric() && !vector.islogical()) // the core explains that a mask will not do
    error_with_id("gpulinalg:invalid-argument", "%s: %s must be real and numeric, not %s",
                  call.name(), name, vector.class_name().c_str());
  return call.operand(vector, name);
}

// Whether the last argument is an option, which must then be "inverse".
bool ends_in_inverse(Arguments args) {
  const octave_value &last = args(args.length() - 1);
  if (args.length() < 4 && (args.length() < 3 || !last.is_string() || is_colon(last)))
    return false;
  if (!last.is_string() || last.ndims() != 2 || last.rows() > 1)
    error_with_id("gpulinalg:invalid-argument",
                  R"(gpuperm: the option must be "inverse", not a %s %s)",
                  last.dims().str().c_str(), last.class_name().c_str());
  if (!is_word(last, "inverse"))
    error_with_id("gpulinalg:invalid-argument",
                  R"(gpuperm: unknown option "%s"; the only one is "inverse")",
                  last.string_value().c_str());
  return true;
}

Answer gpuperm(Call &call, Arguments args, int nargout) {
  if (!has_count(args, 2, 4) || nargout > 1)
    print_usage(call.name());
  const bool inverse = ends_in_inverse(args);
  if (!is_floating_or_logical(args(0)))
    error_with_id("gpulinalg:invalid-argument",
                  "gpuperm: A must be double, single or logical, not %s",
                  args(0).class_name().c_str());
  gla_matrix vectors[2];
  const auto vector = [&](int side, const char *name) {
    return is_colon(args(1 + side))
               ? nullptr
               : &(vectors[side] = permutation_operand(call, args(1 + side), name));
  };
  const gla_matrix *p = vector(0, "P");
  const gla_matrix *q = args.length() - (inverse ? 1 : 0) == 2 ? p : vector(1, "Q");
  return answer(call, gla_reorder_by_vectors, call.operand(args(0), "A"), p, q, inverse);
}

Answer gpuinvperm(Call &call, Arguments args, int) {
  gla_matrix inverse;
  call.check(gla_invert_vector(call.core(), &inverse, permutation_operand(call, args(0), "P")));
  return ovl(call.result(inverse, args(0).dims()));
}

const FunctionsAndMethods gpuperm_function = {{"gpuperm", gpuperm}};
const Functions gpuinvperm_function = {{"gpuinvperm", gpuinvperm}};

} // namespace
} // namespace gla::oct
