// SPDX-License-Identifier: GPL-3.0-or-later
// G(...) and G(...) = X.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

gla_subscript subscript_argument(Call &call, const octave_value &value) {
  if (is_colon(value))
    return {GLA_COLON, 0, 0, 0, {}};
  if (!value.isnumeric() && !value.islogical())
    throw Unsupported();
  if (value.issparse() && value.dims() == dim_vector(1, 1)) // Octave shapes the result differently
    throw Unsupported();
  if (!is_gpu_array(value) && value.isnumeric() && value.numel() == 1)
    return {GLA_RANGE, integer_argument(value, 1) - 1, 1, 1, {}};
  if (!value.is_range() || value.isempty())
    return {GLA_LIST, 0, 0, 0, array_operand(call, value.isinteger() ? value.as_double() : value)};
  const auto range = value.range_value();
  const int64_t first = integer_argument(range.base(), 1);
  const int64_t second = integer_argument(range.base() + range.increment(), 1);
  integer_argument(range.final_value(), 1);
  return {GLA_RANGE, first - 1, second - first, range.numel(), {}};
}

std::vector<gla_subscript> subscript_arguments(Call &call, Arguments args, int first) {
  std::vector<gla_subscript> subscripts;
  for (int i = first; i < args.length(); ++i)
    subscripts.push_back(subscript_argument(call, args(i)));
  return subscripts;
}

Answer indexed(Call &call, Arguments args, int) {
  const auto subscripts = subscript_arguments(call, args, 1);
  return answer(call, gla_index, array_operand(call, args(0)), subscripts.data(),
                static_cast<int>(subscripts.size()));
}

Answer assigned(Call &call, Arguments args, int) {
  const auto subscripts = subscript_arguments(call, args, 2);
  return answer(call, gla_assign, array_operand(call, args(0)), array_operand(call, args(1)),
                subscripts.data(), static_cast<int>(subscripts.size()));
}

const Hooks indexing = {{"index", indexed}, {"assign", assigned}};

} // namespace
} // namespace gla::oct
