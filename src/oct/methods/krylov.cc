// SPDX-License-Identifier: GPL-3.0-or-later
// The Krylov methods, which are written in Octave code so that operators can use them too.
#include "oct/methods/arguments.hpp"

#include <octave/oct-map.h>
#include <octave/parse.h>

#include "oct/interpreter/intercepts.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

octave_value_list iterate(const char *name, Arguments args, int nargout) {
  return octave::feval(std::string("__gpu_") + name + "__", args, nargout);
}

octave_value_list eigenpairs(const char *, Arguments args, int nargout) {
  return octave::feval("__gpu_eigs__", ovl(nargout).append(args), 1)(0).cell_value();
}

// With a function or a host matrix, the call may have its only gpuArray inside OPTS. A call with
// a handle finds no method, and is caught when eigs.m passes its arguments to __eigs__.
Intercepts::Reply from_device_vector(const std::string &name, Arguments args, int nargout) {
  const octave_value options = args.empty() ? octave_value() : args(args.length() - 1);
  if (!options.isstruct() || options.numel() != 1 ||
      !has_gpu_array(ovl(options.scalar_map_value().getfield("v0"))))
    return std::nullopt;
  return (name == "svds" ? iterate : eigenpairs)(name.c_str(), args, nargout);
}

// From NAME, REASON and a function without arguments: its outputs, with the call reported as a
// fallback. It serves Octave code that prepares the host's arguments itself.
octave_value_list call_as_fallback(const char *, Arguments args, int nargout) {
  const std::string name = args(0).string_value();
  const Fallback fallback(name.c_str(), {}, args(1).string_value().c_str());
  octave_value_list outputs = octave::feval(args(2), octave_value_list(), nargout);
  fallback.report();
  return outputs;
}

const Commands fallback_command("as_fallback", call_as_fallback);
const Commands iterative_methods("bicgstab gmres pcg svds", iterate, Role::method);
const Commands eigs_method("eigs", eigenpairs, Role::method);
const Intercepts starting_vector("eigs __eigs__ svds", from_device_vector);

} // namespace
} // namespace gla::oct
