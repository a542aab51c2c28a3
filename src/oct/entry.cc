// SPDX-License-Identifier: GPL-3.0-or-later
// The package's one compiled function.
#include <octave/oct.h>

#include <octave/interpreter.h>

#include "oct/methods/kronop.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/intercepts.hpp"
#include "oct/type/operators.hpp"
#include "oct/type/table.hpp"

namespace {

// Touches no device: it also runs while the package is being installed.
void install_gpu_array(octave::interpreter &interpreter) {
  octave::type_info &types = interpreter.get_type_info();
  // Octave aborts if an operator is installed twice.
  if (types.lookup_type(gla::oct::GpuArray::static_type_name()).is_defined())
    error("gpulinalg: another copy of the package has been loaded; restart Octave to use this one");
  gla::oct::install_methods(interpreter);
  interpreter.mlock(); // Octave keeps pointers into this file from here on
  gla::oct::GpuArray::register_type(types);
  gla::oct::install_operators(types);
  // With an object in them, brackets call these for each row, and so for the 1, 2 of [1, 2; G].
  gla::oct::make_method_of_built_in_classes(interpreter, "horzcat");
  gla::oct::make_method_of_built_in_classes(interpreter, "vertcat");
  gla::oct::install_kronop_refusals(interpreter);
  // A method in Octave code would take longer than a small product, whose timing it ends.
  gla::oct::install_compiled_method(interpreter, "__gpu_device__", "wait", gla::oct::apply);
}

} // namespace

DEFMETHOD_DLD(__gpulinalg__, interpreter, args, nargout,
              "-*- texinfo -*-\n"
              "@deftypefn {} {[@dots{}] =} __gpulinalg__ (@var{name}, @dots{})\n"
              "Undocumented internal function.\n"
              "@end deftypefn") {
  if (gla::oct::GpuArray::static_type_id() < 0)
    install_gpu_array(interpreter);
  const std::string name =
      args.empty() ? "load" : args(0).xstring_value("__gpulinalg__: NAME must be a string");
  if (name == "load" || name == "unload") {
    gla::oct::set_intercepting(interpreter, name == "load");
    return {};
  }
  return gla::oct::apply(name.c_str(), args.slice(1, args.length() - 1), nargout);
}
