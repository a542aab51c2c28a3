// SPDX-License-Identifier: GPL-3.0-or-later
// The Krylov methods, which are written in Octave code so that operators can use them too.
#include "oct/methods/arguments.hpp"

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

octave_value_list solve_iteratively(const char *name, Arguments args, int nargout) {
  return octave::feval(std::string("__gpu_") + name + "__", args, nargout);
}

octave_value_list some_eigenvalues(const char *name, Arguments args, int nargout) {
  const octave_value_list answer = octave::feval("__gpu_eigs__", ovl(nargout).append(args), 2);
  if (!answer(0).isempty())
    return answer(0).cell_value();
  return apply_on_host(name, args, nargout, answer(1).string_value().c_str());
}

// From NAME, REASON and a function without arguments: its outputs, with the call reported as a
// fallback. It serves work on the host for an operand that is no gpuArray, such as an operator.
octave_value_list call_as_fallback(const char *, Arguments args, int nargout) {
  const std::string name = args(0).string_value();
  const Fallback fallback(name.c_str(), {}, args(1).string_value().c_str());
  octave_value_list outputs = octave::feval(args(2), octave_value_list(), nargout);
  fallback.report();
  return outputs;
}

const Commands fallback_command("as_fallback", call_as_fallback);
const Commands iterative_solvers("bicgstab gmres pcg", solve_iteratively, Role::method);
const Commands iterative_eigensolver("eigs", some_eigenvalues, Role::method);

} // namespace
} // namespace gla::oct
