// SPDX-License-Identifier: GPL-3.0-or-later
// Sorting, searching and sets.
#include <octave/parse.h>

#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

// sort (x, dim, mode), where dim and mode are optional.
Answer sorted(Call &call, Arguments given, int nargout) {
  const octave_value &last = given(given.length() - 1);
  const bool descending = is_exactly(last, "descend");
  const octave_value_list args =
      given.slice(0, given.length() - (descending || is_exactly(last, "ascend") ? 1 : 0));
  if (!has_count(args, 1, 2))
    return decline("its MODE is not last, or not in lower case");
  return answers(call, nargout, gla_sort, exact_operand(call, args(0)), dim_argument(args, 1),
                 descending);
}

Answer nth_smallest(Call &call, Arguments args, int) {
  if (!has_count(args, 2, 3) || !args(1).isnumeric() || args(1).iscomplex() || args(1).isempty())
    return decline("N is empty or not real");
  const NDArray n = gather(args(1)).array_value();
  const int64_t step = n.numel() > 1 && n(1) < n(0) ? -1 : 1;
  for (octave_idx_type k = 0; k < n.numel(); ++k) {
    if (n(k) < 1 || n(k) != n(0) + static_cast<double>(k * step))
      return decline("N does not count up or down by 1");
  }
  const gla_subscript places = {GLA_RANGE, integer_argument(n(0), 1) - 1, step, n.numel(), {}};
  return answer(call, gla_nth_element, exact_operand(call, args(0)), places, dim_argument(args, 2));
}

Answer order_of_rows(Call &call, Arguments args, int) {
  const bool descending = args.length() == 2 && is_exactly(args(1), "descend");
  if (args.length() > 1 && !descending && !(args.length() == 2 && is_exactly(args(1), "ascend")))
    return decline(bad_call);
  return answer(call, gla_order_rows, exact_operand(call, args(0)), descending);
}

// With a list of columns, Octave's file would keep the order on the host.
Answer sorted_rows(Call &call, Arguments args, int nargout) {
  return args.length() == 2 ? answers(call, nargout, gla_sort_rows, exact_operand(call, args(0)),
                                      integer_list(args(1)))
                            : decline(left_to_file);
}

// issorted (x, "rows", mode), where "rows" and mode are optional.
Answer is_sorted(Call &call, Arguments args, int) {
  const bool by_rows = args.length() > 1 && is_word(args(1), "rows");
  const int mode_at = by_rows ? 2 : 1;
  const octave_value mode = mode_at < args.length() ? args(mode_at) : "ascend";
  const bool either = is_word(mode, "either");
  const bool descending = is_word(mode, "descend");
  if (args.length() > mode_at + 1 || (either && by_rows) ||
      !(either || descending || is_word(mode, "ascend")))
    return decline(
        R"(only "ascend", "descend", and "either" without "rows" have a device version)");
  const gla_array x = exact_operand(call, args(0));
  const Answer in_order = truth(call, gla_is_sorted, x, by_rows, descending);
  return either && in_order && !(*in_order)(0).is_true()
             ? truth(call, gla_is_sorted, x, by_rows, true)
             : in_order;
}

// Octave's file would replace an empty P by a host array.
Answer quantiles(Call &call, Arguments given, int nargout) {
  octave_value_list args = given;
  if (args.length() < 2 || args(1).isempty())
    args(1) = octave::binary_op(octave_value::op_div, octave::feval("colon", ovl(0, 4), 1)(0), 4);
  return run_with_uploaded(2)(call, args, nargout);
}

Answer looked_up(Call &call, Arguments args, int) {
  if (!has_count(args, 2, 3) ||
      (args.length() == 3 && !(args(2).is_string() && args(2).rows() == 1)))
    return decline(bad_call);
  const std::string letters = args.length() == 3 ? args(2).string_value() : "";
  const bool matches = letters == "m" || letters == "b";
  if (!matches && letters.find_first_not_of("lr") != std::string::npos)
    return decline(R"(only "m", "b" and a mix of "l" and "r" have a device version)");
  const gla_lookup_options options = {matches ? GLA_MATCH : GLA_INTERVAL, letters == "b",
                                      letters.find('l') != std::string::npos,
                                      letters.find('r') != std::string::npos};
  return answer(call, gla_lookup, exact_operand(call, args(0)), exact_operand(call, args(1)),
                options);
}

const Methods ordering = {
    {"__sort_rows_idx__", order_of_rows},
    {"intersect", run_with_uploaded(2)},
    {"ismember", run_with_uploaded(2)},
    {"issorted", is_sorted, "The answer is a host value.", Results::on_host},
    {"lookup", looked_up},
    {"nth_element", nth_smallest},
    {"quantile", quantiles},
    {"setdiff", run_with_uploaded(2)},
    {"sort", sorted},
    {"sortrows", or_octaves_file(sorted_rows)},
    {"union", run_with_uploaded(2)},
};

const OctaveFiles ordering_files("prctile unique");

} // namespace
} // namespace gla::oct
