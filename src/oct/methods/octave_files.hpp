// SPDX-License-Identifier: GPL-3.0-or-later
// Running Octave's own function files on gpuArrays, where all that they do is done on the device.
#pragma once

#include "oct/methods/arguments.hpp"

namespace gla::oct {

// For what only the file does, in a handler that or_octaves_file wraps.
constexpr const char *left_to_file = "only Octave's function file does this";
constexpr const char *faster_in_octave = "Octave is faster than the CPU back end";

// Runs Octave's file of the call's name. Declines on the CPU back end, where Octave is faster.
Answer run_octaves_file(Call &call, Arguments args, int nargout);

// Runs Octave's file after uploading the first `count` arguments and gathering the rest, so that it
// neither indexes nor assigns to a host array with a gpuArray.
Handler run_with_uploaded(int count);

// The file answers what the handler declines.
Handler or_octaves_file(Handler handler);

// Methods that only run Octave's file.
struct OctaveFiles {
  explicit OctaveFiles(const char *names, Results results = Results::on_device);
};

} // namespace gla::oct
