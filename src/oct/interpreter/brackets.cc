// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/brackets.hpp"

#include "oct/interpreter/intercepts.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

// The error of brackets gives the sizes that do not match, unlike that of horzcat and vertcat.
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

// Brackets skip empty rows, and convert nothing if the result is empty. So they accept an empty
// sparse part beside a single or integer one, which horzcat and vertcat take only if it is full.
octave_value_list with_empty_parts_full(Arguments args, int dim) {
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

// Reached through `builtin`, Octave's cat would call the method without the dimension.
const Intercepts built_in_cat("cat", [](const std::string &, Arguments args, int nargout) {
  return has_gpu_array(args) ? Intercepts::Reply(apply("cat", args, nargout)) : std::nullopt;
});

} // namespace

Handler also_for_brackets(Handler join, int dim) {
  return [join = std::move(join), dim](Call &call, Arguments args, int) -> Answer {
    if (!args.name_tags().empty())
      return join(call, args, 1);
    try {
      check_as_brackets_do(args, dim);
      const octave_value_list parts = with_empty_parts_full(args, dim);
      const Answer answer = run_handler(join, call, parts, 1);
      return answer ? *answer : apply_on_host(call.name(), parts, 1, answer.reason());
    } catch (const octave::execution_exception &failure) {
      // Brackets reword any error as "gpuArray/vertcat method failed", which hides its cause.
      warning_with_id("gpulinalg:brackets", "%s", failure.message().c_str());
      throw;
    }
  };
}

} // namespace gla::oct
