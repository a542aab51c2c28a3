// SPDX-License-Identifier: GPL-3.0-or-later
// Filters and interpolation.
#include <octave/lo-ieee.h>
#include <octave/parse.h>

#include "oct/methods/octave_files.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

// filter (b, a, x, si, dim), where the last two are optional.
Answer filtered(Call &call, Arguments args, int nargout) {
  if (!has_count(args, 3, 5) || call.core()->backend->array == nullptr)
    return decline(has_count(args, 3, 5) ? faster_in_octave : bad_call);
  const octave_value b = gather(args(0)), a = gather(args(1));
  if (!b.isfloat() || !a.isfloat() || b.isempty() || a.isempty() || !b.dims().isvector() ||
      !a.dims().isvector() || a.complex_array_value()(0) == 0.0)
    return decline("B or A is not a floating-point vector, or A(1) is 0");
  // Both are padded to one length, scaled by a(1), and given one type.
  const dim_vector length(std::max(b.numel(), a.numel()), 1);
  bool is_single = false;
  for (int i = 0; i < std::min<int>(args.length(), 4); ++i)
    is_single |= args(i).is_single_type();
  const auto column = [&](const octave_value &given) {
    const octave_value full = given.full_value();
    return (is_single ? full.as_single() : full)
        .reshape(dim_vector(given.numel(), 1))
        .resize(length, true);
  };
  const auto scaled = [&](const octave_value &given) {
    return octave::binary_op(octave_value::op_el_div, column(given), column(a).index_op(ovl(1)));
  };
  gla_filter_design design = {array_operand(call, scaled(b)), array_operand(call, scaled(a)),
                              a.numel() > 1};
  if (gla_is_complex(design.a.matrix.type))
    call.check(gla_convert_to(call.core(), &design.b, GLA_TO_COMPLEX, design.b));
  const bool has_state = args.length() > 3 && !args(3).isempty();
  const gla_array initial = has_state ? index_operand(call, args(3)) : gla_array{};
  return answers(call, nargout, gla_filter, design, index_operand(call, args(2)),
                 has_state ? &initial : nullptr, dim_argument(args, 4));
}

// interp1 (x, y, xi, "linear", extrap), where the last two are optional.
Answer interpolated_linearly(Call &call, Arguments args, int) {
  if (args.length() < 3 || call.core()->backend->array == nullptr || !args(0).isfloat() ||
      !args(1).isfloat() || !args(2).isfloat())
    return decline(left_to_file);
  bool extrapolates = false;
  double outside[2] = {lo_ieee_na_value(), args(1).iscomplex() ? lo_ieee_na_value() : 0};
  for (int i = 3; i < args.length(); ++i) {
    if (args(i).isnumeric() && args(i).numel() == 1 && args(i).isreal()) {
      outside[0] = gather(args(i)).double_value();
      outside[1] = 0;
      extrapolates = false;
    } else if (is_word(args(i), "extrap")) {
      extrapolates = true;
    } else if (!is_word(args(i), "linear")) {
      return decline(left_to_file);
    }
  }
  return answer(call, gla_interpolate, array_operand(call, args(0)), array_operand(call, args(1)),
                array_operand(call, args(2)), extrapolates ? nullptr : outside);
}

// Octave's file, once its grids are on the device.
Answer on_device_grids(Call &call, Arguments args, int nargout) {
  if (call.core()->backend->array == nullptr)
    return decline(faster_in_octave);
  const octave_value prepared = octave::feval("__gpu_grids__", ovl(call.name()).append(args), 1)(0);
  return prepared.iscell() ? run_octaves_file(call, prepared.cell_value(), nargout)
                           : decline("only nearest and linear interpolation have a device version");
}

Answer interpolated(Call &call, Arguments args, int nargout) {
  const Answer answer = args.length() > 6 ? decline(bad_call)
                                          : run_handler(interpolated_linearly, call, args, nargout);
  return answer ? answer : on_device_grids(call, args, nargout);
}

Answer multilinear(Call &call, Arguments args, int) {
  for (int d = 0; d < args.length() / 2; ++d) {
    if (args(d).numel() < 2)
      return decline("a grid has one point");
  }
  return call.core()->backend->array == nullptr
             ? decline(faster_in_octave)
             : Answer(octave::feval("__gpu_multilinear__", args, 1));
}

const Methods signals = {
    {"__lin_interpn__", multilinear}, {"filter", filtered},         {"interp1", interpolated},
    {"interp2", on_device_grids},     {"interp3", on_device_grids}, {"interpn", on_device_grids},
    {"ppval", on_device_grids},
};

} // namespace
} // namespace gla::oct
