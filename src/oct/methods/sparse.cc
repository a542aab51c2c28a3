// SPDX-License-Identifier: GPL-3.0-or-later
// Building sparse gpuArrays.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Answer from_diagonals(Call &call, Arguments args, int nargout) {
  if (args.length() != 4 || nargout > 1 || args(0).ndims() > 2 || !args(1).isnumeric())
    return {};
  return answer(call, gla_sparse_from_diagonals, matrix_operand(call, args(0)),
                matrix_operand(call, gather(args(1)).as_double()), integer_argument(args(2), 0),
                integer_argument(args(3), 0));
}

const Methods sparse_methods = {
    {"spdiags", from_diagonals, "The form with four arguments stays on the device."}};

} // namespace
} // namespace gla::oct
