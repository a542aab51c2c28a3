// SPDX-License-Identifier: GPL-3.0-or-later
// The package's one compiled function.
#include <octave/oct.h>

#include <octave/interpreter.h>

#include "oct/entrywise/entry.hpp"
#include "oct/interpreter/installation.hpp"
#include "oct/interpreter/intercepts.hpp"
#include "oct/type/gpu_array.hpp"

DEFUN_DLD(__gpulinalg__, args, nargout,
          "-*- texinfo -*-\n"
          "@deftypefn {} {[@dots{}] =} __gpulinalg__ (@var{name}, @dots{})\n"
          "Undocumented internal function.\n"
          "@end deftypefn") {
  if (gla::oct::GpuArray::static_type_id() < 0) {
    gla::oct::install_gpu_array();
    gla::oct::install_entries(octave::interpreter::the_interpreter()->get_type_info());
  }
  const std::string name =
      args.empty() ? "load" : args(0).xstring_value("__gpulinalg__: NAME must be a string");
  if (name == "load" || name == "unload") {
    gla::oct::set_intercepting(name == "load");
    return {};
  }
  return gla::oct::apply(name.c_str(), args.slice(1, args.length() - 1), nargout);
}
