// SPDX-License-Identifier: GPL-3.0-or-later
// The methods by which a Kronecker operator refuses what it has no structure for. Assumes that the
// interpreter asks the result of brackets whether it is defined, or for its type, outside their
// handler of errors, and that only cellfun and arrayfun store a function's result unseen.
// Test: kronop/refusals.tst.
#pragma once

#include <string>
#include <vector>

namespace gla::oct {

// For gpuArray's methods and a few other functions, unless the class has a file of that name.
void install_refusals(const std::vector<std::string> &methods);

} // namespace gla::oct
