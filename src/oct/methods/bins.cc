// SPDX-License-Identifier: GPL-3.0-or-later
// histc and accumarray.
#include <octave/Cell.h>
#include <octave/ov-fcn-handle.h>

#include "oct/methods/octave_files.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/host_values.hpp"

namespace gla::oct {
namespace {

Answer histogram(Call &call, Arguments args, int nargout) {
  gla_array bins;
  Answer counts = has_count(args, 2, 3) && nargout <= 2
                      ? answer(call, gla_histogram, &bins, exact_operand(call, args(0)),
                               exact_operand(call, args(1)), dim_argument(args, 2))
                      : decline(bad_call);
  return counts && nargout == 2 ? counts->append(call.result(bins)) : counts;
}

// The arguments are subscripts, values, the fill value (for max and min only) and a length.
Handler accumulating(gla_function function) {
  return [function](Call &call, Arguments args, int) -> Answer {
    const int length_at = function == GLA_PLUS ? 2 : 3;
    if (!has_count(args, length_at, length_at + 1))
      return decline(bad_call);
    return answer(call, gla_accumulate, function, index_operand(call, args(0)),
                  array_operand(call, args(1)), function == GLA_PLUS ? 0 : args(2).double_value(),
                  args.length() > length_at ? integer_argument(args(length_at), 0) : 0);
  };
}

// Puts `fill` wherever no subscript points.
Answer with_fill(Call &call, octave_value found, Arguments args, const octave_value &fill) {
  Answer counts = run_octaves_file(call, ovl(args(0), to_device(1.0, call.name()), args(2)), 1);
  if (!counts)
    return counts;
  return ovl(found.assign(octave_value::op_asn_eq, "(", {apply("not", *counts)}, fill));
}

Answer accumulated(Call &call, Arguments given, int nargout);

// Sums of integers are double, and their extremes keep the class.
Answer accumulated_integers(Call &call, Arguments given, int nargout) {
  const bool sums = given.length() < 4 || !given(3).is_function_handle() ||
                    given(3).fcn_handle_value()->fcn_name() == "sum";
  const gla_type type = type_of(given(1));
  if (call.core()->backend->array == nullptr || (!sums && gla_is_wide(type)))
    return decline("the extremes of 64-bit integers have no device version");
  octave_value_list args = given;
  args(1) = apply("double", ovl(given(1)))(0);
  const Answer found = accumulated(call, args, nargout);
  return found && !sums ? apply(gla_class_name(type), *found) : found;
}

// Octave's file calls the three __accumarray_*__ methods. But it would split the subscripts on the
// host, fill a sum there, and leave NaN in place of the FILLVAL of max and min.
Answer accumulated(Call &call, Arguments given, int nargout) {
  if (has_count(given, 2, 6) && given(1).isinteger())
    return accumulated_integers(call, given, nargout);
  if (!has_count(given, 2, 6) || !fits_gpu_array(given(1)))
    return decline(has_count(given, 2, 6) ? other_class : bad_call);
  octave_value_list args =
      given.slice(0, 2).append(gather_all(call.name(), arguments_from(given, 2)));
  const auto is_given = [&](int i) { return i < args.length() && !args(i).isempty(); };
  const std::string function = !is_given(3) ? "sum"
                               : args(3).is_function_handle()
                                   ? args(3).fcn_handle_value()->fcn_name()
                                   : "";
  const bool is_sparse = is_given(5) && args(5).is_true();
  if (function != "sum" && (is_sparse || (function != "max" && function != "min")))
    return decline("only @sum, and @max or @min with a full result, have a device version");
  if (is_gpu_array(args(0)) && args(0).ndims() == 2 && args(0).columns() > 1) {
    Cell columns(1, args(0).columns());
    for (octave_idx_type j = 0; j < columns.numel(); ++j)
      columns(j) = args(0).index_op(ovl(":", j + 1));
    args(0) = columns;
  }
  if (is_sparse)
    return run_octaves_file(call, args, nargout);
  const octave_value fill = is_given(4) ? args(4) : 0.0;
  if (!fits_gpu_array(fill) || fill.numel() != 1)
    return decline("FILLVAL is not a numeric or logical scalar");
  args.resize(std::max<octave_idx_type>(args.length(), 3), Matrix());
  args(1) = to_device(args(1), call.name());
  if (args(1).islogical()) // their extremes are double
    args(1) = apply("double", ovl(args(1)))(0);
  const bool sums = function == "sum";
  Answer found = run_octaves_file(call, sums ? args.slice(0, 3) : args, nargout);
  if (!found)
    return found;
  const bool lacks_fill =
      sums ? octave::binary_op(octave_value::op_ne, fill, 0).is_true()
           : !fill.isnan().is_true() && apply("nnz", apply("isnan", *found))(0).is_true();
  return lacks_fill ? with_fill(call, (*found)(0), args, fill) : found;
}

const Methods binning = {
    {"__accumarray_max__", accumulating(GLA_LARGER)},
    {"__accumarray_min__", accumulating(GLA_SMALLER)},
    {"__accumarray_sum__", accumulating(GLA_PLUS)},
    {"accumarray", accumulated,
     "Sums, maxima and minima stay on the device, with the same bits on every run."},
    {"histc", histogram},
};

} // namespace
} // namespace gla::oct
