// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/dispatch.hpp"

#include <string_view>
#include <unordered_map>
#include <vector>

#include "oct/backends.hpp"
#include "oct/fallback.hpp"

namespace gla::oct {
namespace {

struct Handlers {
  Command::Handler command = nullptr;
  Function::Handler function = nullptr;
  std::vector<Method::Handler> cases;
  Results results = Results::on_device;
};

// Filled by the constructors of constants in other files, so it is built on first use.
std::unordered_map<std::string_view, Handlers> &handler_table() {
  static std::unordered_map<std::string_view, Handlers> table;
  return table;
}

const Handlers &handlers_of(const char *name) {
  static const Handlers none;
  const auto found = handler_table().find(name);
  return found == handler_table().end() ? none : found->second;
}

octave_value_list call_function(const char *name, Function::Handler handler,
                                const octave_value_list &args, int nargout) {
  const bool on_device = has_gpu_array(args);
  try {
    Call call(name, working_backend(name));
    if (on_device)
      call.keep_on_device();
    return handler(call, args, nargout);
  } catch (const Unsupported &) {
  }
  try {
    Call call(name, host_backend());
    const octave_value_list results = handler(call, gather_all(name, args), nargout);
    warn_of_fallback(name);
    return on_device ? put_back(name, results) : results;
  } catch (const Unsupported &) {
    error_with_id("gpulinalg:invalid-argument", "%s: these operands are not supported", name);
  }
}

} // namespace

Command::Command(const char *name, Handler handler) {
  handler_table()[name].command = handler;
}

Function::Function(const char *name, Handler handler) {
  handler_table()[name].function = handler;
}

Method::Method(const char *name, Handler handler, Results results) {
  Handlers &handlers = handler_table()[name];
  handlers.cases.push_back(handler);
  if (results == Results::on_host)
    handlers.results = results;
}

Answer apply_on_device(const char *name, const octave_value_list &args, int nargout) {
  if (!has_gpu_array(args))
    return {};
  try {
    for (const Method::Handler handler : handlers_of(name).cases) {
      Call call(name, working_backend(name));
      call.keep_on_device();
      if (Answer answer = handler(call, args, nargout))
        return answer;
    }
  } catch (const Unsupported &) {
  }
  return {};
}

octave_value_list apply(const char *name, const octave_value_list &args, int nargout) {
  if (Answer answer = apply_on_device(name, args, nargout))
    return *answer;
  return apply_on_host(name, args, nargout, handlers_of(name).results);
}

octave_value_list dispatch(const char *name, const octave_value_list &args, int nargout) {
  const Handlers &handlers = handlers_of(name);
  if (handlers.command)
    return handlers.command(args);
  if (handlers.function)
    return call_function(name, handlers.function, args, nargout);
  return apply(name, args, nargout);
}

} // namespace gla::oct
