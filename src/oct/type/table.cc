// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/table.hpp"

#include <iterator>
#include <sstream>
#include <unordered_map>

#include <octave/cdef-manager.h>
#include <octave/interpreter.h>

#include "oct/type/backends.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/intercepts.hpp"
#include "oct/type/outputs.hpp"

namespace gla::oct {
namespace {

struct Entry {
  Row row;
  Role role = Role::method;
  Commands::Handler command = nullptr;
  Commands::Place place = Commands::Place::host; // of a row without a handler
};

struct Table {
  std::unordered_map<std::string, Entry> entries, fallbacks;
  std::string repeated; // no error can be raised while the oct-file is being loaded
};

// Filled by the constructors of constants in other files, so it is built on first use.
Table &table() {
  static Table instance;
  return instance;
}

void enter(std::unordered_map<std::string, Entry> &entries, const Entry &entry) {
  if (!entries.emplace(entry.row.name, entry).second)
    table().repeated = entry.row.name;
}

const Entry &entry_of(const char *name) {
  static const Entry none;
  const auto found = table().entries.find(name);
  return found == table().entries.end() ? none : found->second;
}

Answer attempt(const Row &row, const gla_backend *backend, const octave_value_list &args,
               int nargout) {
  Call call(row.name.c_str(), backend);
  if (has_gpu_array(args))
    call.keep_on_device();
  return run_handler(row.handler, call, args, nargout);
}

octave_value_list call_function(const Row &row, const octave_value_list &args, int nargout) {
  const char *name = row.name.c_str();
  const Answer on_device = attempt(row, working_backend(name), args, nargout);
  if (on_device)
    return *on_device;
  const Fallback fallback(name, args, on_device.reason());
  const Answer answer = attempt(row, host_backend(), gather_all(name, args), nargout);
  if (!answer)
    error_with_id("gpulinalg:invalid-argument", "%s: these operands are not supported", name);
  octave_value_list results = has_gpu_array(args) ? put_back(name, *answer) : *answer;
  fallback.report();
  return results;
}

octave_value_list call_method(octave::interpreter &interpreter, const octave_value_list &args,
                              int nargout) {
  return apply(interpreter.get_evaluator().current_function()->name().c_str(), args, nargout);
}

// Octave finds no help for a method that has no file.
const Intercepts method_help(
    "get_help_text",
    [](const std::string &, const octave_value_list &args, int) -> Intercepts::Reply {
      const std::string folder = "@gpuArray/";
      const std::string topic = args.length() == 1 && args(0).is_string() && args(0).rows() == 1
                                    ? args(0).string_value()
                                    : "";
      if (topic.compare(0, folder.size(), folder) != 0)
        return {};
      const Entry &entry = entry_of(topic.c_str() + folder.size());
      const Row &row = entry.row;
      const bool is_ours = entry.role == Role::function_and_method;
      if (row.name.empty() || (entry.role != Role::method && !is_ours))
        return {};
      return ovl((is_ours ? " " : " Octave's ") + row.name + " for gpuArrays" +
                     (row.handler || entry.place == Commands::Place::device
                          ? ""
                          : ", computed on the host") +
                     ".\n See \"help " + row.name + "\" for its arguments.\n " + row.help + "\n",
                 "plain text");
    });

} // namespace

Answer run_handler(const Handler &handler, Call &call, const octave_value_list &args, int nargout) {
  try {
    return handler(call, args, nargout);
  } catch (const Declined &declined) {
    return declined;
  }
}

void enter_row(Role role, const Row &row) {
  enter(table().entries, {row, role});
}

std::vector<std::string> names_in(const char *text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

Fallbacks::Fallbacks(const char *names, Results results) {
  for (const std::string &name : names_in(names))
    enter(table().fallbacks, {{name, nullptr, "", results}});
}

Commands::Commands(const char *names, Handler handler, Role role, Place place) {
  for (const std::string &name : names_in(names))
    enter(table().entries, {{name, nullptr}, role, handler, place});
}

// Octave looks for a type's methods in the class definition of its name, which serves only for
// that.
void install_methods(octave::interpreter &interpreter) {
  if (!table().repeated.empty())
    error("gpulinalg: %s is in the table of methods twice", table().repeated.c_str());
  table().entries.merge(table().fallbacks);
  octave::cdef_manager &classes = interpreter.get_cdef_manager();
  octave::cdef_class definition = classes.make_class("gpuArray");
  for (const auto &[name, entry] : table().entries) {
    if (entry.role == Role::method || entry.role == Role::function_and_method)
      definition.install_method(classes.make_method(definition, name, call_method));
  }
}

bool has_row(const char *name) {
  return table().entries.count(name) != 0;
}

bool has_handler(const char *name) {
  return entry_of(name).row.handler != nullptr;
}

Answer apply_on_device(const char *name, const octave_value_list &args, int nargout) {
  const Row &row = entry_of(name).row;
  return row.handler && has_gpu_array(args) ? attempt(row, working_backend(name), args, nargout)
                                            : decline(no_device_version);
}

octave_value_list apply(const char *name, const octave_value_list &args, int nargout) {
  const AllOutputsWanted all_outputs;
  const Entry &entry = entry_of(name);
  if (entry.command)
    return entry.command(name, args, nargout);
  if (entry.role == Role::function || entry.role == Role::function_and_method)
    return call_function(entry.row, args, nargout);
  const Answer answer = apply_on_device(name, args, nargout);
  return answer ? *answer : apply_on_host(name, args, nargout, answer.reason(), entry.row.results);
}

} // namespace gla::oct
