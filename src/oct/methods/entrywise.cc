// SPDX-License-Identifier: GPL-3.0-or-later
// arrayfun and bsxfun.
#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>
#include <octave/utils.h>

#include "oct/entrywise/tracing.hpp"
#include "oct/entrywise/wholes.hpp"
#include "oct/methods/arguments.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

Answer on_whole_arrays(const octave_value &f, Arguments arrays, int outputs, bool as_scalars) {
  dim_vector dims(1, 1);
  for (int i = 0; i < arrays.length(); ++i) {
    if (!fits_gpu_array(arrays(i)) || arrays(i).issparse() || arrays(i).isempty())
      return decline("an argument is sparse, empty, or neither numeric nor logical");
    if (!broadcast_into(dims, arrays(i).dims()))
      return decline(bad_call);
  }
  if (f.is_string() && f.rows() == 1 && octave::valid_identifier(f.string_value()))
    return traced(octave::feval("str2func", ovl(f), 1)(0), arrays, dims, outputs, as_scalars);
  return f.is_function_handle() ? traced(f, arrays, dims, outputs, as_scalars)
                                : decline("its function is neither a handle nor a name");
}

// Unlike Octave's own arrayfun, even the loop on the host expands dimensions of 1.
Answer for_each_entry(Call &call, Arguments args, int nargout) {
  octave_idx_type end = args.length();
  bool has_options = false;
  for (; end > 3 && args(end - 2).is_string(); end -= 2)
    has_options |= !is_word(args(end - 2), "UniformOutput") || !args(end - 1).is_true();
  if (end < 2)
    return decline(bad_call);
  Answer answer =
      has_options    ? decline("UniformOutput and ErrorHandler have no device version")
      : nargout == 0 ? decline("it is called with no outputs")
                     : run_handler(
                           [&](Call &, Arguments, int) {
                             return on_whole_arrays(args(0), args.slice(1, end - 1), nargout, true);
                           },
                           call, args, nargout);
  dim_vector dims(1, 1);
  bool expands = !answer;
  for (int i = 1; i < end && expands; ++i)
    expands = broadcast_into(dims, args(i).dims());
  if (!expands)
    return answer;
  const std::string reason = answer.reason(); // the function may call arrayfun itself
  octave_value_list spread = args;
  for (int i = 1; i < end; ++i)
    spread(i) = expanded(args(i), dims);
  return apply_on_host(call.name(), spread, nargout, reason.c_str());
}

// Octave gives its function whole columns, unless that is one of its own element-wise ones.
Answer broadcast(Call &call, Arguments args, int) {
  if (args.length() != 3 || call.core()->backend->array == nullptr)
    return decline(args.length() != 3 ? bad_call : "Octave is faster than the CPU back end");
  return on_whole_arrays(args(0), arguments_from(args, 1), 1, false);
}

const Methods entrywise = {
    {"arrayfun", for_each_entry,
     "It expands dimensions of 1, and runs a function of scalars on the device."},
    {"bsxfun", broadcast, "F stays on the device if it is made of element-wise operations."},
};

} // namespace
} // namespace gla::oct
