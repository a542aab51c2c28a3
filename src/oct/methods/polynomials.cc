// SPDX-License-Identifier: GPL-3.0-or-later
// Convolutions and fitting and evaluating polynomials.
#include <octave/parse.h>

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

// Octave's file pivots its QR factorisation, which no GPU library does. That changes the
// coefficients only by rounding, unless the points leave some undetermined.
Answer fitted_polynomial(Call &call, Arguments args, int nargout) {
  if (args.length() != 3 || nargout > 1 || !args(0).isfloat() || !args(1).isfloat() ||
      !is_full(args(0)) || !is_full(args(1)) || call.core()->backend->array == nullptr)
    return decline("only its first output, for full floating-point data, has a device version");
  const int64_t degree = integer_argument(args(2), 0);
  const dim_vector x = args(0).dims(), y = args(1).dims();
  if (x.numel() <= degree || (x.isvector() && y.isvector() ? x.numel() != y.numel() : x != y))
    return decline("there are fewer points than coefficients");
  const auto column = [&](int i) {
    return to_device(args(i), call.name()).reshape(dim_vector(x.numel(), 1));
  };
  const octave_value powers = octave::feval("colon", ovl(static_cast<double>(degree), -1, 0), 1)(0);
  const octave_value_list qr = apply("qr", apply("power", ovl(column(0), powers)).append(0), 2);
  const octave_value projected =
      apply("mtimes", apply("ctranspose", ovl(qr(0))).append(column(1)))(0);
  return apply("transpose", apply("mldivide", ovl(qr(1), projected)));
}

const Methods polynomials = {
    {"polyfit", fitted_polynomial},
    {"conv2", convolution},
    {"convn", convolution},
    {"polyval", or_octaves_file(polynomial_values)},
};

const OctaveFiles convolving_files("conv fftconv fftfilt filter2");

} // namespace
} // namespace gla::oct
