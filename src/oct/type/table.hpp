// SPDX-License-Identifier: GPL-3.0-or-later
// The one table of all that the package does, by name. Each file in oct/methods enters its rows by
// defining a constant of a class below.
#pragma once

#include <functional>
#include <optional>

#include "oct/type/call.hpp"
#include "oct/type/words.hpp"

namespace gla::oct {

// A handler's outputs, or why it has left the work to the host.
class Answer : public std::optional<octave_value_list> {
public:
  Answer(octave_value_list outputs) : optional(std::move(outputs)) {}
  Answer(Declined declined) : reason_(declined.reason) {}
  const char *reason() const { return reason_; }

private:
  const char *reason_ = nullptr;
};

using Handler = std::function<Answer(Call &call, const octave_value_list &args, int nargout)>;

// The handler's answer, whether it returns or throws a Declined.
Answer run_handler(const Handler &handler, Call &call, const octave_value_list &args, int nargout);

// Where the fallback leaves an operation's results.
enum class Results { on_device, on_host };

enum class Role {
  // One of Octave's functions, applied to a gpuArray. Its fallback is Octave's own, which also
  // words the errors for bad arguments. A row without a handler always falls back.
  method,
  // An operator on a gpuArray, under its function's name, with the fallback of a method. Subscripts
  // are "index" (G, i, j), "delete" (G, i, j) for G(i, j) = [], and "assign" (G, X, i, j).
  hook,
  // A function of the package, such as gpuinvperm. Its fallback is the CPU back end.
  function,
  // A function of the package that is also a method: Octave may have one of that name, and a call
  // with a gpuArray then skips the function file, which takes longer than a small product.
  function_and_method,
};

struct Row {
  std::string name;
  Handler handler;
  const char *help = ""; // what `help @gpuArray/NAME` says beyond Octave's own text
  Results results = Results::on_device;
};

void enter_row(Role role, const Row &row);

template <Role role>
struct Rows {
  Rows(std::initializer_list<Row> rows) {
    for (const Row &row : rows)
      enter_row(role, row);
  }
};

using Methods = Rows<Role::method>;
using Hooks = Rows<Role::hook>;
using FunctionsAndMethods = Rows<Role::function_and_method>;
using Functions = Rows<Role::function>;

// Methods that always fall back. A row of the same name takes precedence.
struct Fallbacks {
  Fallbacks(const char *names, Results results);
};

// Functions of the package, or methods, that need no back end or find their own.
struct Commands {
  using Handler = octave_value_list (*)(const char *name, const octave_value_list &args,
                                        int nargout);
  // Where the work is done, as the help of a method tells.
  enum class Place { device, host };
  Commands(const char *names, Handler handler, Role role = Role::function,
           Place place = Place::device);
};

// Returns the names of the methods, or fails if a name was entered twice.
std::vector<std::string> finish_table();
// Empty unless the name is a method's.
std::string method_help(const char *name);

bool has_row(const char *name);
bool has_handler(const char *name);

// The answer of a method's or hook's handler.
Answer apply_on_device(const char *name, const octave_value_list &args, int nargout = 1);

// The handler's answer as a function of the package: on the working back end, or else on the CPU's.
octave_value_list call_function(const Row &row, const octave_value_list &args, int nargout);

// What __gpulinalg__ (name, args{:}) returns: the handler's answer, or else the fallback's.
octave_value_list apply(const char *name, const octave_value_list &args, int nargout = 1);

} // namespace gla::oct
