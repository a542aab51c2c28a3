// SPDX-License-Identifier: GPL-3.0-or-later
// The one place that makes classes and methods. Assumes that Octave looks for a type's methods in
// the classdef class of its name, which cdef_manager::make_class and make_method can build, and
// that install_built_in_dispatch makes a method of a built-in function. Tests:
// language/interpreter.tst, language/calling.tst ("Handles").
#pragma once

#include <octave/oct.h>

#include <octave/ov-builtin.h>

#include "oct/type/table.hpp"

namespace gla::oct {

// Gives a registered type these methods, which all call `method`.
void install_class(const char *type, const std::vector<std::string> &names,
                   octave_builtin::meth method);

// Adds a method to an old-style class, whose other methods are Octave code.
void install_compiled_method(const char *type, const std::string &name, Commands::Handler handler);

// Makes a built-in function the method of each of Octave's own classes that has none.
void make_method_of_built_in_classes(const std::string &name);

// Makes it such a method, and then removes the built-in function itself.
void leave_only_methods(const std::string &name);

} // namespace gla::oct
