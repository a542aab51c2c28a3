// SPDX-License-Identifier: GPL-3.0-or-later
// Whether a function may be called any number of times without anyone noticing, found from its
// code before it is called at all.
//
// Assumes that tree_walker visits every identifier, and that a name is a variable from its first
// assignment on. Test: entrywise/arrayfun.tst.
#pragma once

#include <set>
#include <string>

#include <octave/oct.h>

namespace gla::oct {

struct Purity {
  std::string fault;          // completes "its function ..."; empty if it is pure
  bool has_open_loop = false; // one with while or until
  bool asks_class = false;
};

// The function may call `harmless` ones, and any of Octave code that is pure itself.
Purity examine_purity(const octave_value &handle, const std::set<std::string> &harmless);

} // namespace gla::oct
