// SPDX-License-Identifier: GPL-3.0-or-later
// Finding, rearranging and joining the entries of arrays.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Answer find_nonzeros(Call &call, Arguments args, int nargout) {
  return args.length() == 1 && nargout < 2 ? answer(call, gla_find, array_operand(call, args(0)))
                                           : Answer();
}

Answer reshaped(Call &call, Arguments args, int) {
  if (args.length() < 2 || (args.length() == 2 && args(1).numel() < 2))
    return {};
  return answer(call, gla_reshape_array, array_operand(call, args(0)),
                size_arguments(arguments_from(args, 1), true));
}

Answer repeated(Call &call, Arguments args, int) {
  if (args.length() < 2)
    return {};
  return answer(call, gla_repeat, array_operand(call, args(0)),
                size_arguments(arguments_from(args, 1)));
}

Answer diagonal(Call &call, Arguments args, int) {
  return has_count(args, 1, 2)
             ? answer(call, gla_diag, array_operand(call, args(0)), diagonal_argument(args))
             : Answer();
}

Handler joining(int dim) {
  return [dim](Call &call, Arguments args, int) {
    const std::vector<gla_array> parts = array_operands(call, args);
    return parts.empty()
               ? Answer()
               : answer(call, gla_concatenate, parts.data(), static_cast<int>(parts.size()), dim);
  };
}

Answer joined(Call &call, Arguments args, int nargout) {
  return joining(dim_argument(args, 0))(call, arguments_from(args, 1), nargout);
}

const Methods array_methods = {
    {"cat", joined},      {"diag", diagonal},    {"find", find_nonzeros}, {"horzcat", joining(1)},
    {"repmat", repeated}, {"reshape", reshaped}, {"vertcat", joining(0)},
};

} // namespace
} // namespace gla::oct
