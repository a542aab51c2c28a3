// SPDX-License-Identifier: GPL-3.0-or-later
// H(i) = G makes the host array H a gpuArray, unless G is a scalar.
//
// Assumes that Octave, finding no operator for that assignment, widens H to its preferred type and
// calls subsasgn on what it gets, and that H is not shared by then. Test:
// language/host_targets.tst.
#pragma once

#include <octave/oct.h>

#include <octave/ov-typeinfo.h>

namespace gla::oct {

void install_host_targets(octave::type_info &types);

} // namespace gla::oct
