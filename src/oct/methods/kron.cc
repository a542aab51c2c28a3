// SPDX-License-Identifier: GPL-3.0-or-later
// gpukron, and kron on gpuArrays.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Answer kronecker_product(Call &call, Arguments args, int) {
  if (args.length() < 2)
    return decline(bad_call);
  std::vector<gla_matrix> factors;
  for (int i = 0; i < args.length(); ++i) {
    const std::string role = i == 0 ? "A" : i == 1 ? "B" : "argument " + std::to_string(i + 1);
    factors.push_back(call.operand(args(i), role.c_str()));
  }
  return answer(call, gla_kron, factors.data(), static_cast<int>(factors.size()));
}

Answer gpukron(Call &call, Arguments args, int nargout) {
  if (args.length() < 2 || nargout > 1)
    print_usage(call.name());
  return kronecker_product(call, args, nargout);
}

const FunctionsAndMethods kron_function = {{"gpukron", gpukron}};
const Methods kron_method = {{"kron", kronecker_product, "It is the same as gpukron."}};

} // namespace
} // namespace gla::oct
