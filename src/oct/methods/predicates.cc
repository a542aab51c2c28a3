// SPDX-License-Identifier: GPL-3.0-or-later
// Questions about whole arrays, whose answers are host values.
#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

Answer are_equal(Call &call, Arguments args, int) {
  const std::vector<gla_array> arrays = array_operands(call, args, exact_operand);
  return arrays.size() < 2
             ? decline(bad_call)
             : truth(call, gla_are_equal, arrays.data(), static_cast<int>(arrays.size()));
}

Handler having_shape(gla_shape shape) {
  return [shape](Call &call, Arguments args, int) {
    return args.length() == 1 ? truth(call, gla_has_shape, array_operand(call, args(0)), shape)
                              : decline(bad_call);
  };
}

// Octave's file would make a column of all the entries, which a large sparse matrix cannot afford.
Handler equal_to_its_transpose(bool conjugate) {
  return or_octaves_file([conjugate](Call &call, Arguments args, int) -> Answer {
    if (args.length() != 1 || args(0).ndims() > 2)
      return decline(left_to_file);
    const gla_matrix a = matrix_operand(call, args(0));
    const gla_array both[] = {gla_array_of(a), gla_array_of(gla_transpose(a, conjugate))};
    return truth(call, gla_are_equal, both, 2);
  });
}

constexpr const char *on_the_host = "The answer is a host value.";

const Methods predicates = {
    {"isdiag", having_shape(GLA_DIAGONAL), on_the_host, Results::on_host},
    {"isequal", are_equal, on_the_host, Results::on_host},
    {"ishermitian", equal_to_its_transpose(true), on_the_host, Results::on_host},
    {"issymmetric", equal_to_its_transpose(false), on_the_host, Results::on_host},
    {"istril", having_shape(GLA_LOWER), on_the_host, Results::on_host},
    {"istriu", having_shape(GLA_UPPER), on_the_host, Results::on_host},
};

} // namespace
} // namespace gla::oct
