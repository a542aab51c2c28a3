// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/installation.hpp"

#include <set>

#include <octave/load-path.h>

#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/operators.hpp"

namespace gla::oct {
namespace {

octave_value_list call_method(octave::interpreter &interpreter, Arguments args, int nargout) {
  return apply(interpreter.get_evaluator().current_function()->name().c_str(), args, nargout);
}

// A Kronecker operator refuses gpuArray's methods, and these other functions and operators, unless
// its class has a file of that name.
constexpr const char *also_unstructured =
    "and dawson deg2rad eq erfcx erfi flip fliplr flipud ge gt isna le lt meansq ne nonzeros not "
    "nzmax or pcr power qzhess rad2deg signbit spfun squeeze statistics subsasgn subsindex vec";

// The methods of gpuArray that take an operator as they take any object.
constexpr const char *for_any_object =
    "MException class error isa ismethod isobject methods warning";

[[noreturn]] void refuse(const std::string &name) {
  error_with_id("gpulinalg:not-structured",
                "%s: a Kronecker operator has no structure for this; use full (K) or sparse (K)",
                name.c_str());
}

// Brackets reword the error of a method, and drop its identifier. So horzcat and vertcat return
// this, which raises the error when the interpreter first looks at it. Assumes that it asks every
// result whether it is defined, or for its type, and does neither inside the brackets' handler.
class LateRefusal : public octave_base_value {
public:
  explicit LateRefusal(const char *name) : name_(name) {}
  bool is_defined() const override { refuse(name_); }
  void print(std::ostream &, bool) override { refuse(name_); }
  builtin_type_t builtin_type() const override { refuse(name_); }
  using octave_base_value::subsref;
  octave_value_list subsref(const std::string &, const std::list<octave_value_list> &,
                            int) override {
    refuse(name_);
  }

private:
  std::string name_;
};

octave_value_list refuse_unstructured(const char *name, Arguments, int) {
  if (name == std::string("horzcat") || name == std::string("vertcat"))
    return ovl(octave_value(new LateRefusal(name)));
  refuse(name);
}

void install_refusals(octave::load_path &path, const std::vector<std::string> &methods) {
  std::set<std::string> names(methods.begin(), methods.end());
  for (const std::string &name : names_in(also_unstructured))
    names.insert(name);
  for (const std::string &name : names_in(for_any_object))
    names.erase(name);
  for (const std::string &name : names) {
    if (path.find_method("gpukronop", name).empty())
      install_compiled_method("gpukronop", name, refuse_unstructured);
  }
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
  // With an object in them, brackets call these for each row, and so for the 1, 2 of [1, 2; G].
  make_method_of_built_in_classes("horzcat");
  make_method_of_built_in_classes("vertcat");
  install_refusals(interpreter.get_load_path(), methods);
  // A method in Octave code would take longer than a small product, whose timing it ends.
  install_compiled_method("__gpu_device__", "wait", apply);
}

} // namespace gla::oct
