// SPDX-License-Identifier: GPL-3.0-or-later
// The table behind __gpulinalg__ (NAME, ...) and the gpuArray operators. Each source file enters
// its own handlers by defining constants of the classes below.
#pragma once

#include <optional>

#include "oct/call.hpp"

namespace gla::oct {

// A public function such as gpukron. It runs again on the CPU back end, with the fallback warning,
// if the GPU's lacks the operation or host operands do not fit on the card.
class Function {
public:
  using Handler = octave_value_list (*)(Call &call, const octave_value_list &args, int nargout);
  Function(const char *name, Handler handler);
};

// An entry that needs no back end, or finds its own.
class Command {
public:
  using Handler = octave_value_list (*)(const octave_value_list &args);
  Command(const char *name, Handler handler);
};

// Where the fallback leaves an operation's results.
enum class Results { on_device, on_host };

// No value means "not my case".
using Answer = std::optional<octave_value_list>;

// One case of an Octave function or operator applied to a gpuArray. Operators go by their function
// names ("plus", "mtimes", "uminus"); G(i, j) is "index" with arguments (G, i, j), and
// G(i, j) = X is "assign" with (G, X, i, j), which may write in place. The cases of one name must
// not overlap. If all decline, Octave's own function runs on the host: it also words the errors for
// bad arguments.
class Method {
public:
  using Handler = Answer (*)(Call &call, const octave_value_list &args, int nargout);
  Method(const char *name, Handler handler, Results results = Results::on_device);
};

// The answer of the first case that has one.
Answer apply_on_device(const char *name, const octave_value_list &args, int nargout = 1);

// The same, or else the fallback's.
octave_value_list apply(const char *name, const octave_value_list &args, int nargout = 1);

// What __gpulinalg__ (name, args{:}) returns.
octave_value_list dispatch(const char *name, const octave_value_list &args, int nargout);

} // namespace gla::oct
