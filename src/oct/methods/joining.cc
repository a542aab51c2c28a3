// SPDX-License-Identifier: GPL-3.0-or-later
// blkdiag, cat, horzcat and vertcat, and through the last two the brackets.
#include "oct/methods/arguments.hpp"

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/interpreter/brackets.hpp"

namespace gla::oct {
namespace {

// Beside a cell array a gpuArray becomes a cell, and stays on the device.
std::optional<octave_value_list> join_cells(Call &call, Arguments args) {
  octave_value_list cells = args;
  bool has_cell = false;
  for (int i = 0; i < args.length(); ++i) {
    has_cell |= args(i).iscell();
    if (is_gpu_array(args(i)))
      cells(i) = args(i).isempty() ? Cell() : Cell(args(i));
  }
  return has_cell ? std::optional(octave::feval(call.name(), cells, 1)) : std::nullopt;
}

Answer join(Call &call, Arguments args, int first, int dim) {
  if (const auto cells = join_cells(call, args))
    return *cells;
  const std::vector<gla_array> parts =
      array_operands(call, arguments_from(args, first), exact_operand);
  if (parts.size() == 1 && !parts[0].matrix.narrowable) // Octave returns a lone part as it is
    call.keep_complex();
  return parts.empty() ? decline(bad_call)
                       : answer(call, gla_join, parts.data(), static_cast<int>(parts.size()), dim,
                                first == 0);
}

template <int dim>
Answer join_all(Call &call, Arguments args, int) {
  return join(call, args, 0, dim);
}

Answer joined_along(Call &call, Arguments args, int) {
  const int dim = dim_argument(args, 0);
  octave_value_list with_host_dim = args;
  with_host_dim(0) = dim + 1;
  return join(call, with_host_dim, 1, dim);
}

Answer joined_diagonally(Call &call, Arguments args, int) {
  bool has_sparse = false, has_integers = false;
  for (int i = 0; i < args.length(); ++i) {
    has_sparse |= args(i).issparse();
    has_integers |= args(i).isinteger();
  }
  if (has_sparse && has_integers)
    return decline("a sparse matrix cannot hold integers");
  const std::vector<gla_array> parts = array_operands(call, args, index_operand);
  return answer(call, gla_block_diagonal, parts.data(), static_cast<int>(parts.size()));
}

const Methods joining = {
    {"blkdiag", joined_diagonally},
    {"cat", joined_along},
    {"horzcat", also_for_brackets(join_all<1>, 1)},
    {"vertcat", also_for_brackets(join_all<0>, 0)},
};

} // namespace
} // namespace gla::oct
