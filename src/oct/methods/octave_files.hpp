// SPDX-License-Identifier: GPL-3.0-or-later
// Running Octave's own function files on gpuArrays, where all that they do is done on the device.
#pragma once

#include "oct/methods/arguments.hpp"

namespace gla::oct {

// For what only the file does, in a handler that or_octaves_file wraps.
constexpr const char *left_to_file = "only Octave's function file does this";
constexpr const char *faster_in_octave = "Octave is faster than the CPU back end";

// The handler that does so. On the CPU back end it declines, since Octave is faster on its own
// arrays.
Answer run_octaves_file(Call &call, Arguments args, int nargout);

// The same, after uploading the first arguments and gathering the rest, since a file would index or
// assign to a host array with a gpuArray.
Handler run_with_uploaded(int count);

// The file answers what the handler declines.
Handler or_octaves_file(Handler handler);

// Methods that are only that.
struct OctaveFiles {
  explicit OctaveFiles(const char *names, Results results = Results::on_device);
};

} // namespace gla::oct
