// SPDX-License-Identifier: GPL-3.0-or-later
// Building sparse gpuArrays, and their incomplete factors.
#include "oct/methods/arguments.hpp"

#include <cmath>

#include <octave/oct-map.h>

namespace gla::oct {
namespace {

// sparse (A) and sparse (i, j, v, m, n, nzmax), or with "unique" or "sum" for the last
Answer make_sparse(Call &call, Arguments args, int) {
  if (args.length() == 1)
    return answer(call, gla_convert_to, GLA_TO_SPARSE, array_operand(call, args(0)));
  if (args.length() == 2)
    return decline("its size is a gpuArray; gather that");
  const octave_value last = args(args.length() - 1);
  const bool has_word = last.is_string() && last.rows() == 1;
  const std::string word = has_word ? last.string_value() : "sum";
  const int count = args.length() - has_word;
  if (!(count == 3 || count == 5 || (count == 6 && !has_word)) ||
      !(word == "sum" || word == "summation" || word == "unique"))
    return decline(bad_call);
  if (count == 6)
    integer_argument(last, 0);
  const auto size = [&](int at) { return count > 3 ? integer_argument(args(at), 0) : -1; };
  return answer(call, gla_sparse_from_triplets,
                gla_triplets{index_operand(call, args(0)), index_operand(call, args(1)),
                             two_dimensional(call, args(2)), size(3), size(4),
                             word == "unique" ? GLA_MERGE_LAST : GLA_MERGE_PLUS});
}

Answer sparse_ones(Call &call, Arguments args, int) {
  return args.length() == 1
             ? answer(call, gla_sparse_ones, two_dimensional(call, args(0)), GLA_DOUBLE)
             : decline(bad_call);
}

Answer sparse_diagonals(Call &call, Arguments args, int nargout) {
  if (args.length() > 4 || nargout > 2 || (args.length() > 1 && !args(1).isnumeric()))
    return decline(bad_call);
  const gla_matrix first = two_dimensional(call, args(0));
  gla_matrix offsets, out;
  if (args.length() == 1)
    call.check(gla_occupied_diagonals(call.core(), &offsets, first));
  else
    offsets = two_dimensional(call, gather(args(1)).as_double());
  if (args.length() < 3)
    call.check(gla_diagonals_of(call.core(), &out, first, offsets));
  else if (args.length() == 3)
    call.check(
        gla_replace_diagonals(call.core(), &out, first, offsets, two_dimensional(call, args(2))));
  else if (!call.is_done(gla_sparse_from_diagonals(call.core(), &out, first, offsets,
                                                   integer_argument(args(2), 0),
                                                   integer_argument(args(3), 0))))
    return call.declined();
  return nargout < 2 ? ovl(call.result(out)) : ovl(call.result(out), call.result(offsets));
}

// The options of ichol and ilu. Those that ask for fill or compensation are left to Octave.
class FactorOptions {
public:
  explicit FactorOptions(Arguments args) {
    if (args.length() > 2 || (args.length() == 2 && !(args(1).isstruct() && args(1).numel() == 1)))
      throw decline(bad_call);
    if (args.length() == 2)
      fields_ = args(1).scalar_map_value();
    require("type", "nofill", R"(factors with fill are in no GPU library; use the type "nofill")");
    number("droptol", HUGE_VAL);
  }

  bool says(const char *name, const char *word) const {
    return is_word(fields_.contents(name), word);
  }

  void require(const char *name, const char *word, const char *reason) const {
    if (fields_.isfield(name) && !says(name, word))
      throw decline(reason);
  }

  // From 0, which is the default, to `largest`.
  double number(const char *name, double largest) const {
    const octave_value given = fields_.isfield(name) ? gather(fields_.contents(name)) : 0.0;
    const double value =
        given.is_real_scalar() && given.is_double_type() ? given.double_value() : -1;
    return value >= 0 && value <= largest
               ? value
               : throw decline("udiag is set, or an option is not a double");
  }

private:
  octave_scalar_map fields_;
};

Answer incomplete_cholesky(Call &call, Arguments args, int nargout) {
  const FactorOptions options(args);
  const bool upper = options.says("shape", "upper");
  options.require("shape", upper ? "upper" : "lower", bad_call);
  options.require("michol", "off", "modified factors are in no GPU library; omit michol");
  return nargout > 1 ? decline(bad_call)
                     : answer(call, gla_incomplete_cholesky, matrix_operand(call, args(0)),
                              upper ? GLA_UPPER : GLA_LOWER, options.number("diagcomp", HUGE_VAL));
}

Answer incomplete_lu(Call &call, Arguments args, int nargout) {
  const FactorOptions options(args);
  options.require("milu", "off", "modified factors are in no GPU library; omit milu");
  options.number("thresh", 1);
  options.number("udiag", 0);
  gla_matrix factors[3];
  if (nargout > 3)
    return decline(bad_call);
  if (!call.is_done(
          gla_incomplete_lu(call.core(), factors, nargout, matrix_operand(call, args(0)))))
    return call.declined();
  return outputs_of(call, factors, nargout);
}

const Methods sparse_methods = {
    {"ichol", incomplete_cholesky, "Type \"nofill\" without michol stays on the device."},
    {"ilu", incomplete_lu, "Type \"nofill\" without milu stays on the device."},
    {"sparse", make_sparse},
    {"spdiags", sparse_diagonals},
    {"spones", sparse_ones},
};

} // namespace
} // namespace gla::oct
