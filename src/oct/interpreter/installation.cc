// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/installation.hpp"

#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/interpreter/host_targets.hpp"
#include "oct/interpreter/refusals.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/operators.hpp"

namespace gla::oct {
namespace {

octave_value_list call_method(octave::interpreter &interpreter, Arguments args, int nargout) {
  return as_returned(
      apply(interpreter.get_evaluator().current_function()->name().c_str(), args, nargout));
}

} // namespace

void install_gpu_array() {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  octave::type_info &types = interpreter.get_type_info();
  // Octave aborts if an operator is installed twice.
  if (types.lookup_type(GpuArray::static_type_name()).is_defined())
    error("gpulinalg: another copy of the package has been loaded; restart Octave to use this one");
  const std::vector<std::string> methods = finish_table();
  install_class("gpuArray", methods, call_method);
  interpreter.mlock(); // Octave keeps pointers into this file from here on
  GpuArray::register_type(types);
  install_operators(types);
  install_host_targets(types);
  // With an object in them, brackets call these for each row, and so for the 1, 2 of [1, 2; G].
  make_method_of_built_in_classes("horzcat");
  make_method_of_built_in_classes("vertcat");
  install_refusals(methods);
  // A method in Octave code would take longer than a small product, whose timing it ends.
  install_compiled_method("__gpu_device__", "wait", apply);
}

} // namespace gla::oct
