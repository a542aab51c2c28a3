// SPDX-License-Identifier: GPL-3.0-or-later
// The one way for work to move to the host: gather, call Octave's own code, warn, put back.
#pragma once

#include "oct/type/table.hpp"

namespace gla::oct {

bool has_gpu_array(const octave_value_list &values);

// In each of these `name` is the function that messages blame.

octave_value_list gather_all(const char *name, const octave_value_list &values);

// Uploads the values that a gpuArray can hold, and passes the others through.
octave_value_list put_back(const char *name, const octave_value_list &values);

// How often Octave has answered in the place of a back end, the CPU's included.
int64_t fallback_count();

// Once for each name, or every time if the warning is an error. Never on the CPU back end.
void warn_of_fallback(const char *name);

// Octave's own function `name`, or its indexing if that is "index".
octave_value_list apply_on_host(const char *name, const octave_value_list &args, int nargout,
                                Results results = Results::on_device);

} // namespace gla::oct
