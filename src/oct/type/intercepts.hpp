// SPDX-License-Identifier: GPL-3.0-or-later
// For calls that no method can catch, since no argument is a gpuArray: zeros (n, "gpuArray").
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

void set_intercepting(octave::interpreter &interpreter, bool on);

// For a handler: calls the function that it stands in for.
octave_value_list call_original(const std::string &name, const octave_value_list &args,
                                int nargout);

// Adds a method to an old-style class, whose others are Octave code.
void install_compiled_method(octave::interpreter &interpreter, const char *type,
                             const std::string &name, Commands::Handler handler);

// Makes a built-in function the method of each of Octave's own classes that has none.
void make_method_of_built_in_classes(octave::interpreter &interpreter, const std::string &name);

} // namespace gla::oct
