// SPDX-License-Identifier: GPL-3.0-or-later
// Convolutions and the values of polynomials.
#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

// conv2 (A, B, shape) and conv2 (column, row, A, shape), where the shape is optional.
Answer convolution(Call &call, Arguments args, int) {
  const octave_value &last = args(args.length() - 1);
  const gla_convolution_part part = is_exactly(last, "same")    ? GLA_CENTRE
                                    : is_exactly(last, "valid") ? GLA_UNPADDED
                                                                : GLA_WHOLE;
  const bool has_shape = part != GLA_WHOLE || is_exactly(last, "full");
  const std::vector<gla_array> x =
      array_operands(call, args.slice(0, args.length() - (has_shape ? 1 : 0)));
  const bool is_planar = std::string(call.name()) == "conv2";
  for (const gla_array &operand : x)
    call.check(is_planar ? gla_require_2d(operand) : GLA_OK);
  if (x.size() == 3 && is_planar)
    return answer(call, gla_convolve_separably, x[0], x[1], x[2], part);
  return x.size() == 2 ? answer(call, gla_convolve, x[0], x[1], part) : decline(bad_call);
}

Answer polynomial_values(Call &call, Arguments args, int nargout) {
  if (!has_count(args, 2, 3) || nargout > 1)
    return decline(left_to_file);
  return answer(call, gla_polynomial_values, array_operand(call, args(0)),
                array_operand(call, args(1)));
}

const Methods polynomials = {
    {"conv2", convolution},
    {"convn", convolution},
    {"polyval", or_octaves_file(polynomial_values)},
};

const OctaveFiles convolving_files("conv fftconv fftfilt filter2 polyfit");

} // namespace
} // namespace gla::oct
