// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/intercepts.hpp"

#include <map>

#include <octave/parse.h>

#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"

namespace gla::oct {
namespace {

bool intercepting = false;

std::map<std::string, Intercepts::Handler> &intercepts() {
  static std::map<std::string, Intercepts::Handler> handlers;
  return handlers;
}

// Replaces a built-in function. A function file comes before any built-in one, so to intercept a
// file this becomes a method of Octave's own classes, and has no original.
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

  octave_value_list execute(octave::tree_evaluator &running, int nargout,
                            const octave_value_list &args) override {
    return call(running, nargout, args);
  }

private:
  std::string name_;
  Intercepts::Handler handler_;
  octave_value original_;
};

} // namespace

Intercepts::Intercepts(const char *names, Handler handler) {
  for (const std::string &name : names_in(names))
    intercepts()[name] = handler;
}

void set_intercepting(bool on) {
  for (const auto &[name, handler] : intercepts()) {
    const octave_value current = symbols().find_built_in_function(name);
    const auto *ours = dynamic_cast<const Interceptor *>(current.internal_rep());
    if (on && ours == nullptr)
      symbols().install_built_in_function(name,
                                          octave_value(new Interceptor(name, handler, current)));
    if (on && current.is_undefined())
      leave_only_methods(name);
    if (!on && ours != nullptr)
      symbols().install_built_in_function(name, ours->original());
  }
  intercepting = on;
}

octave_value_list call_original(const std::string &name, const octave_value_list &args,
                                int nargout) {
  const octave_value built_in = symbols().find_built_in_function(name);
  const auto *ours = dynamic_cast<const Interceptor *>(built_in.internal_rep());
  const octave_value function = ours ? ours->original() : symbols().find_function(name);
  if (function.is_undefined())
    error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
  return octave::feval(function, args, nargout);
}

} // namespace gla::oct
