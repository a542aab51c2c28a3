// SPDX-License-Identifier: GPL-3.0-or-later
// Finding and rearranging the entries of arrays.
#include <cmath>

#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Answer find_nonzeros(Call &call, Arguments args, int nargout) {
  const bool last = args.length() == 3 && is_exactly(args(2), "last");
  const bool first = args.length() < 3 || (is_exactly(args(2), "first"));
  const bool is_limited =
      args.length() > 1 && !(args(1).is_real_scalar() && args(1).double_value() == HUGE_VAL);
  const int lists = std::clamp(nargout, 1, 3);
  gla_array found[3];
  if (args.length() > 3 || !(first || last) || nargout > (args(0).issparse() ? 5 : 3))
    return decline(bad_call);
  if (!call.is_done(gla_find_nonzeros(call.core(), found, lists, exact_operand(call, args(0)),
                                      is_limited ? integer_argument(args(1), 1) : INT64_MAX, last)))
    return call.declined();
  octave_value_list outputs = outputs_of(call, found, lists);
  for (int i = lists; i < nargout; ++i) // the size of a sparse matrix
    outputs.append(to_device(static_cast<double>(args(0).dims()(i - lists)), call.name()));
  return outputs;
}

Answer reshaped(Call &call, Arguments args, int) {
  if (args.length() < 2 || (args.length() == 2 && args(1).numel() < 2))
    return decline(bad_call);
  return answer(call, gla_reshape_to, exact_operand(call, args(0)),
                size_arguments(arguments_from(args, 1), true));
}

Answer repeated(Call &call, Arguments args, int) {
  if (args.length() < 2)
    return decline(bad_call);
  return answer(call, gla_tile, exact_operand(call, args(0)),
                size_arguments(arguments_from(args, 1)));
}

Answer diagonal(Call &call, Arguments args, int) {
  return has_count(args, 1, 2)
             ? answer(call, gla_diag, exact_operand(call, args(0)), diagonal_argument(args))
             : decline("diag (V, M, N) has no device version; use diag (V)");
}

const Methods array_methods = {
    {"diag", diagonal},
    {"find", find_nonzeros},
    {"repmat", repeated},
    {"reshape", reshaped},
};

} // namespace
} // namespace gla::oct
