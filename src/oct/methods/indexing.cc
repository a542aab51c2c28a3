// SPDX-License-Identifier: GPL-3.0-or-later
// G(...), G(...) = X and G(...) = [], and the functions of subscripts.
#include "oct/entrywise/entry.hpp"
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

gla_subscript subscript_argument(Call &call, const octave_value &value) {
  if (is_colon(value))
    return {GLA_COLON, 0, 0, 0, {}};
  if (!value.isnumeric() && !value.islogical())
    throw decline("a subscript is not numeric or logical; convert it with double");
  if (value.issparse() && value.dims() == dim_vector(1, 1)) // Octave shapes the result differently
    throw decline("a subscript is a sparse scalar; convert it with full");
  if (!is_gpu_array(value) && value.isnumeric() && value.numel() == 1)
    return {GLA_RANGE, integer_argument(value, 1) - 1, 1, 1, {}};
  if (!value.is_range() || value.isempty())
    return {GLA_LIST, 0, 0, 0, index_operand(call, value)};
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
  for (int i = 1; i < args.length(); ++i) {
    if (is_entry(args(i)))
      return ovl(indexed_by_entries(args(0), arguments_from(args, 1)));
  }
  const auto subscripts = subscript_arguments(call, args, 1);
  const gla_term x = {exact_operand(call, args(0)), nullptr};
  return answer(call, gla_defer_index, &x, subscripts.data(), static_cast<int>(subscripts.size()));
}

Answer assigned(Call &call, Arguments args, int) {
  const auto subscripts = subscript_arguments(call, args, 2);
  return answer(call, gla_assign_to, exact_operand(call, args(0)), exact_operand(call, args(1)),
                subscripts.data(), static_cast<int>(subscripts.size()));
}

Answer deleted(Call &call, Arguments args, int) {
  const auto subscripts = subscript_arguments(call, args, 1);
  return answer(call, gla_delete, exact_operand(call, args(0)), subscripts.data(),
                static_cast<int>(subscripts.size()));
}

Answer positions(Call &call, Arguments args, int) {
  if (args.length() < 2 || args(0).numel() < 2)
    return decline("the size has fewer than two entries");
  const std::vector<gla_array> subscripts =
      array_operands(call, arguments_from(args, 1), index_operand);
  return answer(call, gla_positions_of, size_arguments(args.slice(0, 1)), subscripts.data(),
                static_cast<int>(subscripts.size()));
}

Answer subscripts(Call &call, Arguments args, int nargout) {
  std::vector<gla_array> found(std::max(nargout, 1));
  if (args.length() != 2 || args(0).numel() < 2)
    return decline("the size has fewer than two entries");
  if (!call.is_done(gla_subscripts_of(call.core(), found.data(), static_cast<int>(found.size()),
                                      size_arguments(args.slice(0, 1)),
                                      index_operand(call, args(1)))))
    return call.declined();
  return outputs_of(call, found.data(), nargout);
}

Answer are_positions(Call &call, Arguments args, int) {
  if (!has_count(args, 1, 2))
    return decline(bad_call);
  return truth(call, gla_are_positions, index_operand(call, args(0)),
               args.length() == 2 ? static_cast<double>(integer_argument(args(1), 1)) : 0x1p62);
}

const Hooks indexing = {{"index", indexed}, {"assign", assigned}, {"delete", deleted}};

const Methods numbering = {
    {"ind2sub", subscripts},
    {"isindex", are_positions, "The answer is a host value.", Results::on_host},
    {"sub2ind", positions},
};

} // namespace
} // namespace gla::oct
