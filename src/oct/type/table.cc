// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/table.hpp"

#include <unordered_map>

#include "oct/interpreter/evaluator.hpp"
#include "oct/type/backends.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

struct TableEntry {
  Row row;
  Role role = Role::method;
  Commands::Handler command = nullptr;
  Commands::Place place = Commands::Place::host; // of a row without a handler
};

struct Table {
  std::unordered_map<std::string, TableEntry> entries, fallbacks;
  std::string repeated; // no error can be raised while the oct-file is being loaded
};

// Filled by the constructors of constants in other files, so it is built on first use.
Table &table() {
  static Table instance;
  return instance;
}

void enter(std::unordered_map<std::string, TableEntry> &entries, const TableEntry &entry) {
  if (!entries.emplace(entry.row.name, entry).second)
    table().repeated = entry.row.name;
}

const TableEntry &entry_of(const char *name) {
  static const TableEntry none;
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

} // namespace

octave_value_list call_function(const Row &row, const octave_value_list &args, int nargout) {
  const char *name = row.name.c_str();
  const Answer on_device = attempt(row, working_backend(name), args, nargout);
  if (on_device)
    return *on_device;
  const Fallback fallback(name, args, on_device.reason());
  const Answer answer = attempt(row, host_backend(), gather_all(name, args), nargout);
  if (!answer)
    error_with_id("gpulinalg:invalid-argument", "%s: these operands are not supported, because %s",
                  name, answer.reason());
  octave_value_list results = has_gpu_array(args) ? put_back(name, *answer) : *answer;
  fallback.report();
  return results;
}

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

Fallbacks::Fallbacks(const char *names, Results results) {
  for (const std::string &name : names_in(names))
    enter(table().fallbacks, {{name, nullptr, "", results}});
}

Commands::Commands(const char *names, Handler handler, Role role, Place place) {
  for (const std::string &name : names_in(names))
    enter(table().entries, {{name, nullptr}, role, handler, place});
}

std::vector<std::string> finish_table() {
  if (!table().repeated.empty())
    error("gpulinalg: %s is in the table of methods twice", table().repeated.c_str());
  table().entries.merge(table().fallbacks);
  std::vector<std::string> methods;
  for (const auto &[name, entry] : table().entries) {
    if (entry.role == Role::method || entry.role == Role::function_and_method)
      methods.push_back(name);
  }
  return methods;
}

std::string method_help(const char *name) {
  const TableEntry &entry = entry_of(name);
  const Row &row = entry.row;
  const bool is_ours = entry.role == Role::function_and_method;
  if (row.name.empty() || (entry.role != Role::method && !is_ours))
    return "";
  return (is_ours ? " " : " Octave's ") + row.name + " for gpuArrays" +
         (row.handler || entry.place == Commands::Place::device ? "" : ", computed on the host") +
         ".\n See \"help " + row.name + "\" for its arguments.\n " + row.help + "\n";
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
  const TableEntry &entry = entry_of(name);
  if (entry.command)
    return entry.command(name, args, nargout);
  if (entry.role == Role::function || entry.role == Role::function_and_method)
    return call_function(entry.row, args, nargout);
  const Answer answer = apply_on_device(name, args, nargout);
  return answer ? *answer : apply_on_host(name, args, nargout, answer.reason(), entry.row.results);
}

} // namespace gla::oct
