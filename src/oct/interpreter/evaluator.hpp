// SPDX-License-Identifier: GPL-3.0-or-later
// What the glue asks of the running interpreter. Assumes that the evaluator tells which function
// runs, which value is being indexed, and which outputs the caller ignores.
// Tests: language/calling.tst ("Ignored outputs", "Static calls"), language/interpreter.tst.
#pragma once

#include <octave/oct.h>

#include <octave/defaults.h>
#include <octave/file-ops.h>
#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>

namespace gla::oct {

inline octave::tree_evaluator &evaluator() {
  return octave::interpreter::the_interpreter()->get_evaluator();
}

inline octave::symbol_table &symbols() {
  return octave::interpreter::the_interpreter()->get_symbol_table();
}

// Octave does not tell a value which compiled function is reading it.
inline std::string running_function() {
  const octave_function *running = evaluator().current_function();
  return running ? running->name() : "gpuArray";
}

inline bool is_octaves_own(const octave_user_code &code) {
  static const std::string folder =
      octave::sys::canonicalize_file_name(octave::config::fcn_file_dir()) + "/";
  return code.dir_name().compare(0, folder.size(), folder) == 0;
}

// Whether Octave is evaluating an `end` among this value's subscripts.
inline bool is_resolving_end(const octave_base_value &value) {
  return evaluator().indexed_object().internal_rep() == &value;
}

// Octave leaves the ~ of [~, D] = eigs (G) in force while a compiled function runs, so any Octave
// code that the function calls would drop its first output. This suspends it.
class AllOutputsWanted {
public:
  AllOutputsWanted() { evaluator_.set_lvalue_list(nullptr); }
  ~AllOutputsWanted() { evaluator_.set_lvalue_list(targets_); }
  AllOutputsWanted(const AllOutputsWanted &) = delete;
  AllOutputsWanted &operator=(const AllOutputsWanted &) = delete;

private:
  octave::tree_evaluator &evaluator_ = evaluator();
  const std::list<octave::octave_lvalue> *targets_ = evaluator_.lvalue_list();
};

// The variables that an anonymous function has captured, which Octave may wrap in a cell.
inline octave_map captured_by(octave_fcn_handle &handle) {
  const octave_value workspace = handle.workspace();
  return (workspace.iscell() ? workspace.cell_value()(0) : workspace).map_value();
}

} // namespace gla::oct
