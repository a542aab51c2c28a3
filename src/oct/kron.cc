// SPDX-License-Identifier: GPL-3.0-or-later
// gpukron, and kron on gpuArrays.

#include <string>
#include <vector>

#include "oct/dispatch.hpp"

namespace gla::oct {
namespace {

octave_value_list kronecker_product(Call &call, const octave_value_list &args, int) {
  if (args.length() < 2)
    error_with_id("Octave:invalid-fun-call", "Invalid call to %s", call.name());
  std::vector<gla_matrix> factors;
  for (int i = 0; i < args.length(); ++i) {
    const std::string role = i == 0 ? "A" : i == 1 ? "B" : "argument " + std::to_string(i + 1);
    factors.push_back(call.operand(args(i), role.c_str()));
  }
  gla_matrix product;
  call.check(gla_kron(call.core(), &product, factors.data(), static_cast<int>(factors.size())));
  return call.result(product);
}

const Function gpukron_function("gpukron", kronecker_product);

const Method kron_method("kron", [](Call &call, const octave_value_list &args, int nargout) {
  return Answer(kronecker_product(call, args, nargout));
});

} // namespace
} // namespace gla::oct
