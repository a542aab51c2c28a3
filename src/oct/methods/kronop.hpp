// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <octave/oct.h>

#include <octave/interpreter.h>

namespace gla::oct {

// Gives the class gpukronop a method for each common function that has no structured answer.
void install_kronop_refusals(octave::interpreter &interpreter);

} // namespace gla::oct
