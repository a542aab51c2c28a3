// SPDX-License-Identifier: GPL-3.0-or-later
// For calls that no method can catch, since no argument is a gpuArray: zeros (n, "gpuArray").
// Assumes that a built-in function can be replaced in the symbol table while Octave runs, and that
// a method of Octave's own classes comes before a function file.
// Tests: language/interpreter.tst, language/calling.tst ("Handles").
#pragma once

#include "oct/type/table.hpp"

namespace gla::oct {

// While the package is loaded, the handler sees each call of these functions of Octave's, whose
// names are separated by spaces. Unless it replies, the call goes on as if nothing had happened.
struct Intercepts {
  using Reply = std::optional<octave_value_list>;
  using Handler = Reply (*)(const std::string &name, const octave_value_list &args, int nargout);
  Intercepts(const char *names, Handler handler);
};

void set_intercepting(bool on);

// For a handler: calls the function that it stands in for.
octave_value_list call_original(const std::string &name, const octave_value_list &args,
                                int nargout);

} // namespace gla::oct
