// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/classes.hpp"

#include <octave/cdef-manager.h>

#include "oct/interpreter/evaluator.hpp"

namespace gla::oct {
namespace {

constexpr const char *built_in_classes[] = {"double", "single", "logical", "char",  "cell",
                                            "struct", "int8",   "int16",   "int32", "int64",
                                            "uint8",  "uint16", "uint32",  "uint64"};

class CompiledMethod : public octave_builtin {
public:
  CompiledMethod(const std::string &name, Commands::Handler handler)
      : octave_builtin(fcn{}, name, "", ""), name_(name), handler_(handler) {}

  // A handle to a function file calls that file, unless a method of its name is found.
  bool is_legacy_method(const std::string & /*type*/) const override { return true; }

  octave_value_list execute(octave::tree_evaluator & /*evaluator*/, int nargout,
                            const octave_value_list &args) override {
    return handler_(name_.c_str(), args, nargout);
  }

private:
  std::string name_;
  Commands::Handler handler_;
};

} // namespace

void install_class(const char *type, const std::vector<std::string> &names,
                   octave_builtin::meth method) {
  octave::cdef_manager &classes = octave::interpreter::the_interpreter()->get_cdef_manager();
  octave::cdef_class definition = classes.make_class(type);
  for (const std::string &name : names)
    definition.install_method(classes.make_method(definition, name, method));
}

// Octave makes a method only of what is the built-in function of that name, so the method takes
// that place for a moment. Its lock keeps it in the table of methods.
void install_compiled_method(const char *type, const std::string &name, Commands::Handler handler) {
  const octave_value original = symbols().find_built_in_function(name);
  const octave_value method(new CompiledMethod(name, handler));
  method.function_value()->lock();
  symbols().install_built_in_function(name, method);
  symbols().install_built_in_dispatch(name, type);
  symbols().find_method(name, type);
  symbols().install_built_in_function(name, original);
}

void make_method_of_built_in_classes(const std::string &name) {
  for (const char *type : built_in_classes)
    symbols().install_built_in_dispatch(name, type);
}

// Whenever the path is set, Octave warns of each file that shadows a built-in function. It does not
// warn for a method, whose lock keeps it in the table of methods.
void leave_only_methods(const std::string &name) {
  make_method_of_built_in_classes(name);
  symbols().find_built_in_function(name).function_value()->lock();
  for (const char *type : built_in_classes)
    symbols().find_method(name, type);
  symbols().install_built_in_function(name, octave_value());
}

} // namespace gla::oct
