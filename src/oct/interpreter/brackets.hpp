// SPDX-License-Identifier: GPL-3.0-or-later
// Brackets, which Octave hands to horzcat and vertcat when they hold an object. Assumes that only a
// call by name passes on the text of its arguments, and that brackets reword a method's error.
// Tests: language/brackets.tst, and language/classes.tst for builtin ("cat", ...).
#pragma once

#include "oct/type/table.hpp"

namespace gla::oct {

// A handler that joins along `dim`, extended to follow the rules of brackets when they call it.
Handler also_for_brackets(Handler join, int dim);

} // namespace gla::oct
