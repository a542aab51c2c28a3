// SPDX-License-Identifier: GPL-3.0-or-later
// What is installed once and stays until Octave exits. Assumes that a locked oct-file stays loaded,
// and that types, operators and locked methods outlast `clear`.
// Tests: runtime/process.tst ("Clearing, unloading and exit"), language/interpreter.tst.
#pragma once

namespace gla::oct {

// Touches no device, since it also runs while the package is being installed.
void install_gpu_array();

} // namespace gla::oct
