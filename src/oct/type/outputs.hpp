// SPDX-License-Identifier: GPL-3.0-or-later
// Octave leaves the ~ of [~, D] = eigs (G) in force while a compiled function runs. Any Octave code
// that the function calls would take it for its own, and drop its first output.
#pragma once

#include <octave/oct.h>

#include <octave/interpreter.h>

namespace gla::oct {

// While one exists, functions called from C++ return every output that is asked of them.
class AllOutputsWanted {
public:
  AllOutputsWanted() { evaluator_.set_lvalue_list(nullptr); }
  ~AllOutputsWanted() { evaluator_.set_lvalue_list(targets_); }
  AllOutputsWanted(const AllOutputsWanted &) = delete;
  AllOutputsWanted &operator=(const AllOutputsWanted &) = delete;

private:
  octave::tree_evaluator &evaluator_ = octave::interpreter::the_interpreter()->get_evaluator();
  const std::list<octave::octave_lvalue> *targets_ = evaluator_.lvalue_list();
};

} // namespace gla::oct
