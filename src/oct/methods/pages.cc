// SPDX-License-Identifier: GPL-3.0-or-later
// The page functions. pagefun finds its function in `in_one_pass`, or else loops on the host.
#include <map>

#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include "oct/methods/arguments.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

[[noreturn]] void refuse(const Call &call, const char *reason) {
  error_with_id("gpulinalg:invalid-argument", "%s: %s", call.name(), reason);
}

void require_call(const Call &call, bool is_valid) {
  if (!is_valid)
    error_with_id("Octave:invalid-fun-call", "Invalid call to %s", call.name());
}

gla_array pages_operand(Call &call, const octave_value &value, const char *role) {
  const dim_vector dims = value.dims();
  if (dims.ndims() > GLA_MAX_RANK)
    error_with_id("gpulinalg:too-large", "%s: %s has more than %d dimensions", call.name(), role,
                  GLA_MAX_RANK);
  gla_array array = {call.operand(value, role), {static_cast<int>(dims.ndims()), {}}};
  for (int d = 0; d < array.dims.rank; ++d)
    array.dims.size[d] = dims(d);
  return array;
}

gla_transposition transposition(const Call &call, const octave_value &value) {
  if (is_word(value, "none"))
    return GLA_AS_IT_IS;
  if (is_word(value, "transpose"))
    return GLA_TRANSPOSE;
  if (!is_word(value, "ctranspose"))
    refuse(call, R"(TA and TB must be "none", "transpose" or "ctranspose")");
  return GLA_ADJOINT;
}

Answer page_product(Call &call, Arguments args, int nargout) {
  const bool has_words = args.length() == 4;
  require_call(call, (args.length() == 2 || has_words) && nargout <= 1);
  return answer(call, gla_page_product, pages_operand(call, args(0), "A"),
                has_words ? transposition(call, args(1)) : GLA_AS_IT_IS,
                pages_operand(call, args(has_words ? 2 : 1), "B"),
                has_words ? transposition(call, args(3)) : GLA_AS_IT_IS);
}

Answer loop_on_host(const Call &call, Arguments args, int nargout, const char *reason) {
  const Fallback fallback(call.name(), args, reason);
  octave_value_list results =
      octave::feval("__gpu_pagefun__", gather_all(call.name(), args), std::max(nargout, 1));
  if (!has_gpu_array(args))
    return results;
  results = put_back(call.name(), results);
  fallback.report();
  return results;
}

Handler page_division(bool right) {
  return [right](Call &call, Arguments args, int nargout) {
    require_call(call, args.length() == 2 && nargout <= 1);
    const dim_vector dims = args(right ? 1 : 0).dims();
    if (dims(0) != dims(1) && fits_gpu_array(args(0)) && fits_gpu_array(args(1)))
      return loop_on_host(call, ovl(right ? "mrdivide" : "mldivide").append(args), nargout,
                          "the pages of A are not square");
    return answer(call, gla_page_divide, pages_operand(call, args(right ? 1 : 0), "A"),
                  pages_operand(call, args(right ? 0 : 1), "B"), right);
  };
}

template <typename... Options>
Handler of_one_array(gla_status (*operation)(gla_call *, gla_array *, gla_array, Options...),
                     Options... options) {
  return [=](Call &call, Arguments args, int nargout) {
    require_call(call, args.length() == 1 && nargout <= 1);
    return answer(call, operation, pages_operand(call, args(0), "A"), options...);
  };
}

Answer page_cholesky(Call &call, Arguments args, int nargout) {
  require_call(call, has_count(args, 1, 2) && nargout <= 2);
  const bool lower = args.length() == 2 && is_word(args(1), "lower");
  if (args.length() == 2 && !lower && !is_word(args(1), "upper"))
    refuse(call, R"(the option of chol must be "lower" or "upper")");
  return answers(call, nargout, gla_page_cholesky, pages_operand(call, args(0), "A"),
                 lower ? GLA_LOWER : GLA_UPPER);
}

Handler page_triangle(gla_shape side) {
  return [side](Call &call, Arguments args, int nargout) {
    require_call(call, has_count(args, 1, 2) && nargout <= 1);
    return answer(call, gla_page_triangle, pages_operand(call, args(0), "A"), side,
                  diagonal_argument(args));
  };
}

const std::map<std::string, Handler> in_one_pass = {
    {"mtimes", page_product},
    {"mldivide", page_division(false)},
    {"mrdivide", page_division(true)},
    {"inv", of_one_array(gla_page_inverse)},
    {"inverse", of_one_array(gla_page_inverse)},
    {"det", of_one_array(gla_page_determinant)},
    {"chol", page_cholesky},
    {"tril", page_triangle(GLA_LOWER)},
    {"triu", page_triangle(GLA_UPPER)},
    {"transpose", of_one_array(gla_page_transpose, GLA_TRANSPOSE)},
    {"ctranspose", of_one_array(gla_page_transpose, GLA_ADJOINT)},
};

Answer page_function(Call &call, Arguments args, int nargout) {
  require_call(call, args.length() >= 2);
  const bool is_name = args(0).is_string() && args(0).rows() == 1;
  if (!is_name && !args(0).is_function_handle())
    refuse(call, "F must be a function handle or name");
  const std::string name =
      is_name ? args(0).string_value() : args(0).fcn_handle_value()->fcn_name();
  const auto found = in_one_pass.find(name);
  // Only Octave's own functions give a condition number, or keep such a class as int8 or cell.
  const bool wants_rcond = nargout == 2 && name != "chol";
  const bool only_moves =
      name == "tril" || name == "triu" || name == "transpose" || name == "ctranspose";
  const bool keeps_class = only_moves && !is_floating_or_logical(args(1));
  if (found == in_one_pass.end() || (name == "mtimes" && args.length() > 3))
    return loop_on_host(call, args, nargout, "it has no device version of this function");
  if (wants_rcond || keeps_class)
    return loop_on_host(call, args, nargout,
                        keeps_class ? other_class : "only the first output has a device version");
  return found->second(call, arguments_from(args, 1), nargout);
}

Answer block_product(Call &call, Arguments args, int) {
  return args.length() == 2 ? answer(call, gla_block_product, array_operand(call, args(0)),
                                     array_operand(call, args(1)))
                            : decline(bad_call);
}

const FunctionsAndMethods page_functions = {
    {"pagefun", page_function},
    {"pagemtimes", page_product},
    {"pagemldivide", in_one_pass.at("mldivide")},
    {"pagemrdivide", in_one_pass.at("mrdivide")},
    {"pageinv", in_one_pass.at("inv")},
    {"pagetranspose", in_one_pass.at("transpose")},
    {"pagectranspose", in_one_pass.at("ctranspose")},
};

const Methods block_method = {{"blkmm", block_product, "It is pagemtimes without broadcasting."}};

} // namespace
} // namespace gla::oct
