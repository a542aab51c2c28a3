// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/intercepts.hpp"

#include <map>

#include <octave/interpreter.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>

#include "oct/type/outputs.hpp"

namespace gla::oct {
namespace {

constexpr const char *built_in_classes[] = {"double", "single", "logical", "char",  "cell",
                                            "struct", "int8",   "int16",   "int32", "int64",
                                            "uint8",  "uint16", "uint32",  "uint64"};

bool intercepting = false;

std::map<std::string, Intercepts::Handler> &intercepts() {
  static std::map<std::string, Intercepts::Handler> handlers;
  return handlers;
}

// Takes the place of a built-in function. For a function file, which a built-in one cannot hide,
// there is no original, and this is a method of Octave's own classes.
class Interceptor : public octave_builtin {
public:
  Interceptor(const std::string &name, Intercepts::Handler handler, const octave_value &original)
      : octave_builtin(fcn{}, name,
                       original.is_defined() ? original.function_value()->src_file_name() : "",
                       original.is_defined() ? original.function_value()->doc_string() : ""),
        name_(name), handler_(handler), original_(original) {}

  const octave_value &original() const { return original_; }

  // A handle to a function file calls that file, unless a method of its name is found.
  bool is_legacy_method(const std::string & /*type*/) const override {
    return original_.is_undefined();
  }

  // Adds no stack frame, since some functions look at their caller.
  octave_value_list call(octave::tree_evaluator & /*evaluator*/, int nargout,
                         const octave_value_list &args) override {
    if (intercepting) {
      const AllOutputsWanted all_outputs;
      if (const Intercepts::Reply reply = handler_(name_, args, nargout))
        return *reply;
    }
    return original_.is_defined() ? octave::feval(original_, args, nargout)
                                  : call_original(name_, args, nargout);
  }

  octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                            const octave_value_list &args) override {
    return call(evaluator, nargout, args);
  }

private:
  std::string name_;
  Intercepts::Handler handler_;
  octave_value original_;
};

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

// Octave warns of a file that has a built-in function's name whenever the path is set. So the
// function stays only in the table of methods, where its lock keeps it.
void leave_only_methods(octave::interpreter &interpreter, const std::string &name) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  make_method_of_built_in_classes(interpreter, name);
  symbols.find_built_in_function(name).function_value()->lock();
  for (const char *type : built_in_classes)
    symbols.find_method(name, type);
  symbols.install_built_in_function(name, octave_value());
}

} // namespace

Intercepts::Intercepts(const char *names, Handler handler) {
  for (const std::string &name : names_in(names))
    intercepts()[name] = handler;
}

void set_intercepting(octave::interpreter &interpreter, bool on) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  for (const auto &[name, handler] : intercepts()) {
    const octave_value current = symbols.find_built_in_function(name);
    const auto *ours = dynamic_cast<const Interceptor *>(current.internal_rep());
    if (on && ours == nullptr)
      symbols.install_built_in_function(name,
                                        octave_value(new Interceptor(name, handler, current)));
    if (on && current.is_undefined())
      leave_only_methods(interpreter, name);
    if (!on && ours != nullptr)
      symbols.install_built_in_function(name, ours->original());
  }
  intercepting = on;
}

octave_value_list call_original(const std::string &name, const octave_value_list &args,
                                int nargout) {
  octave::symbol_table &symbols = octave::interpreter::the_interpreter()->get_symbol_table();
  const octave_value built_in = symbols.find_built_in_function(name);
  const auto *ours = dynamic_cast<const Interceptor *>(built_in.internal_rep());
  const octave_value function = ours ? ours->original() : symbols.find_function(name);
  if (function.is_undefined())
    error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
  return octave::feval(function, args, nargout);
}

// Octave makes a method only of what is the built-in function of that name, so the method takes
// that place for a moment. Its lock keeps it in the table of methods.
void install_compiled_method(octave::interpreter &interpreter, const char *type,
                             const std::string &name, Commands::Handler handler) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  const octave_value original = symbols.find_built_in_function(name);
  const octave_value method(new CompiledMethod(name, handler));
  method.function_value()->lock();
  symbols.install_built_in_function(name, method);
  symbols.install_built_in_dispatch(name, type);
  symbols.find_method(name, type);
  symbols.install_built_in_function(name, original);
}

void make_method_of_built_in_classes(octave::interpreter &interpreter, const std::string &name) {
  for (const char *type : built_in_classes)
    interpreter.get_symbol_table().install_built_in_dispatch(name, type);
}

} // namespace gla::oct
