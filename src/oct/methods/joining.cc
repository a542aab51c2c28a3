// SPDX-License-Identifier: GPL-3.0-or-later
// blkdiag, cat, horzcat and vertcat, and through the last two the brackets.
#include "oct/methods/arguments.hpp"

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/type/fallback.hpp"
#include "oct/type/intercepts.hpp"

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
  const std::vector<gla_array> parts = array_operands(call, arguments_from(args, first));
  return parts.empty() ? decline(bad_call)
                       : answer(call, gla_join, parts.data(), static_cast<int>(parts.size()), dim,
                                first == 0);
}

// Brackets tell the sizes that do not fit, which horzcat and vertcat do not.
void check_as_brackets_do(Arguments args, int dim) {
  for (int i = 0; i < args.length(); ++i) {
    if (args(i).iscell())
      return;
  }
  dim_vector joined;
  for (int i = 0; i < args.length(); ++i) {
    if (!joined.hvcat(args(i).dims(), dim))
      error("%s dimensions mismatch (%s vs %s)", dim == 0 ? "vertical" : "horizontal",
            joined.str().c_str(), args(i).dims().str().c_str());
  }
}

// Brackets convert no empty row, and nothing for an empty result. There a sparse part goes with a
// class that cannot be sparse.
octave_value_list as_brackets_take(Arguments args, int dim) {
  bool cannot_be_sparse = false;
  for (int i = 0; i < args.length(); ++i) {
    if (dim == 1 && !args(i).isempty())
      return args;
    cannot_be_sparse |= args(i).is_single_type() || args(i).isinteger();
  }
  octave_value_list parts = args;
  for (int i = 0; i < args.length(); ++i) {
    if (cannot_be_sparse && args(i).issparse() && args(i).isempty())
      parts(i) = apply("full", ovl(args(i)), 1)(0);
  }
  return parts;
}

template <int dim>
Answer join_all(Call &call, Arguments args, int) {
  return join(call, args, 0, dim);
}

// Only a call by name passes on the text of its arguments.
template <int dim>
Answer joined(Call &call, Arguments args, int) {
  if (!args.name_tags().empty())
    return join(call, args, 0, dim);
  try {
    check_as_brackets_do(args, dim);
    const octave_value_list parts = as_brackets_take(args, dim);
    const Answer answer = run_handler(join_all<dim>, call, parts, 1);
    return answer ? *answer : apply_on_host(call.name(), parts, 1, answer.reason());
  } catch (const octave::execution_exception &failure) {
    // Brackets reword any error as "gpuArray/vertcat method failed", which hides its cause.
    warning_with_id("gpulinalg:brackets", "%s", failure.message().c_str());
    throw;
  }
}

Answer joined_along(Call &call, Arguments args, int) {
  const int dim = dim_argument(args, 0);
  octave_value_list with_host_dim = args;
  with_host_dim(0) = dim + 1;
  return join(call, with_host_dim, 1, dim);
}

Answer joined_diagonally(Call &call, Arguments args, int) {
  const std::vector<gla_array> parts = array_operands(call, args);
  return answer(call, gla_block_diagonal, parts.data(), static_cast<int>(parts.size()));
}

const Methods joining = {
    {"blkdiag", joined_diagonally},
    {"cat", joined_along},
    {"horzcat", joined<1>},
    {"vertcat", joined<0>},
};

// Reached through `builtin`, Octave's cat would call the method without the dimension.
const Intercepts built_in_cat("cat", [](const std::string &, Arguments args, int nargout) {
  return has_gpu_array(args) ? Intercepts::Reply(apply("cat", args, nargout)) : std::nullopt;
});

} // namespace
} // namespace gla::oct
