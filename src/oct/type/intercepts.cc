// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/intercepts.hpp"

#include <map>

#include <octave/interpreter.h>
#include <octave/ov-builtin.h>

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

  // Adds no stack frame, since some functions look at their caller.
  octave_value_list call(octave::tree_evaluator &evaluator, int nargout,
                         const octave_value_list &args) override {
    if (const Answer answer = intercepting ? handler_(name_, args, nargout) : Answer())
      return *answer;
    const octave_value function =
        original_.is_defined()
            ? original_
            : evaluator.get_interpreter().get_symbol_table().find_function(name_);
    if (function.is_undefined())
      error_with_id("Octave:undefined-function", "'%s' undefined", name_.c_str());
    return function.function_value()->call(evaluator, nargout, args);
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

void make_method_of_built_in_classes(octave::interpreter &interpreter, const std::string &name) {
  for (const char *type : built_in_classes)
    interpreter.get_symbol_table().install_built_in_dispatch(name, type);
}

} // namespace gla::oct
