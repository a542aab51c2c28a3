// SPDX-License-Identifier: GPL-3.0-or-later
// The operators *, \, /, ^, ' and .', and gputrmm and gputrsm.
#include "oct/methods/arguments.hpp"

#include <octave/parse.h>
#include <octave/utils.h>

#include "oct/methods/declared.hpp"

namespace gla::oct {
namespace {

std::string word_argument(const Call &call, const octave_value &value, const char *role) {
  if (!value.is_string() || value.ndims() != 2 || value.rows() > 1)
    error_with_id("gpulinalg:invalid-argument", "%s: %s must be a string, not a %s %s", call.name(),
                  role, value.dims().str().c_str(), value.class_name().c_str());
  return octave::undo_string_escapes(value.string_value()); // a NUL must not cut the word short
}

gla_part part_argument(const Call &call, const octave_value &value, const char *role) {
  gla_part part;
  call.check(gla_parse_part(&part, word_argument(call, value, role).c_str(), role));
  return part;
}

gla_solve_options solve_options(const Call &call, Arguments args, int first) {
  std::vector<std::string> words;
  std::vector<const char *> texts;
  words.reserve(args.length());
  for (int i = first; i < args.length(); ++i)
    texts.push_back(words.emplace_back(word_argument(call, args(i), "each option")).c_str());
  gla_solve_options options;
  call.check(gla_parse_solve_options(&options, texts.data(), static_cast<int>(texts.size())));
  return options;
}

// The core sees N-d arrays folded, as Octave's operators do, except that a scalar leaves them N-d.
dim_vector unfolded(const gla_matrix &result, const octave_value &a, const octave_value &b,
                    bool scaled) {
  const octave_value &array = a.ndims() > 2 ? a : b;
  return scaled && array.ndims() > 2 ? array.dims() : dim_vector(result.rows, result.cols);
}

dim_vector product_dims(const gla_matrix &result, Arguments args) {
  return unfolded(result, args(0), args(1), args(0).is_scalar_type() || args(1).is_scalar_type());
}

// Whether a product or quotient is element-wise, and so may be put off.
bool only_scales(Call &call, const octave_value &scalar, const octave_value &other) {
  return call.core()->backend->array != nullptr && scalar.is_scalar_type() && is_full(other) &&
         other.ndims() <= GLA_MAX_RANK;
}

Answer product(Call &call, Arguments args, int) {
  for (const int scalar : {0, 1})
    if (only_scales(call, args(scalar), args(1 - scalar)))
      return mapped(call, GLA_TIMES, args(1 - scalar), &args(scalar));
  const gla_matrix a = matrix_operand(call, args(0));
  const gla_matrix b = matrix_operand(call, args(1));
  gla_matrix out;
  const gla_status status = gla_multiply(call.core(), &out, a, b);
  if (status == GLA_NONCONFORMANT)
    octave::err_nonconformant("operator *", a.rows, a.cols, b.rows, b.cols);
  return call.is_done(status) ? Answer(call.result(out, product_dims(out, args))) : call.declined();
}

template <bool right>
Answer quotient(Call &call, Arguments args, int) {
  constexpr int divisor = right ? 1 : 0;
  if (only_scales(call, args(divisor), args(1 - divisor)))
    return mapped(call, GLA_DIVIDE, args(1 - divisor), &args(divisor));
  const gla_matrix a = matrix_operand(call, args(divisor));
  const gla_shape declared = declared_shape(args(divisor));
  gla_matrix x;
  if (!call.is_done(
          gla_divide(call.core(), &x, a, declared, matrix_operand(call, args(1 - divisor)), right)))
    return on_host_with_triangle(call, call.declined(), args, divisor, declared, 1);
  return ovl(call.result(x, unfolded(x, args(0), args(1), gla_is_scalar(a))));
}

Answer matrix_power(Call &call, Arguments args, int) {
  return answer(call, gla_power, matrix_operand(call, args(0)), matrix_operand(call, args(1)));
}

template <bool conjugate>
Answer transposition(Call &call, Arguments args, int) {
  if (args(0).ndims() > 2)
    return decline(bad_call);
  const gla_term x = term_operand(call, args(0));
  return answer(call, gla_defer_transpose, &x, conjugate);
}

// Octave's own operator, for what the CPU back end has declined. What a GPU has declined goes to
// the CPU back end first.
octave_value by_octave(Call &call, const char *name, const gla_matrix &left,
                       const dim_vector &left_dims, const gla_matrix &right,
                       const dim_vector &right_dims) {
  if (call.core()->backend != call.core()->host)
    throw call.declined();
  const octave_value result = octave::feval(
      name, ovl(call.host_result(left, left_dims), call.host_result(right, right_dims)), 1)(0);
  return call.result(call.operand(result, "the result"), result.dims());
}

Answer gputrmm(Call &call, Arguments args, int nargout) {
  if ((args.length() != 2 && args.length() != 4) || nargout > 1)
    print_usage(call.name());
  gla_matrix a = call.operand(args(0), "A");
  gla_matrix b = call.operand(args(1), "B");
  const bool named = args.length() == 4;
  const gla_part a_part = named ? part_argument(call, args(2), "SHAPEA") : gla_any_triangle;
  const gla_part b_part = named ? part_argument(call, args(3), "SHAPEB") : gla_any_triangle;
  call.core()->wants_host_result = !has_gpu_array(args);
  gla_matrix out;
  if (call.is_done(gla_multiply_parts(call.core(), &out, &a, a_part, &b, b_part)))
    return ovl(call.result(out, product_dims(out, args)));
  return ovl(by_octave(call, "mtimes", a, args(0).dims(), b, args(1).dims()));
}

Answer gputrsm(Call &call, Arguments args, int nargout) {
  if (args.length() < 2 || nargout > 2)
    print_usage(call.name());
  gla_matrix a = call.operand(args(0), "A");
  const gla_matrix b = call.operand(args(1), "B");
  gla_solve_options options = solve_options(call, args, 2);
  if (options.part.automatic && declared_shape(args(0)) != GLA_FULL)
    options.part = {declared_shape(args(0)), false, false};
  const dim_vector order(a.rows, a.rows);
  call.core()->wants_host_result = !has_gpu_array(args);
  gla_matrix x, rcond;
  octave_value solution;
  if (call.is_done(
          gla_divide_by_part(call.core(), &x, nargout > 1 ? &rcond : nullptr, &a, b, options)))
    solution = call.result(x, unfolded(x, args(0), args(1), gla_is_scalar(a)));
  else
    solution = options.right ? by_octave(call, "mrdivide", b, args(1).dims(), a, order)
                             : by_octave(call, "mldivide", a, order, b, args(1).dims());
  return nargout > 1 ? ovl(solution, call.result(rcond)) : ovl(solution);
}

const Hooks matrix_operators = {
    {"mtimes", product},
    {"mldivide", quotient<false>},
    {"mrdivide", quotient<true>},
    {"mpower", matrix_power},
    {"transpose", transposition<false>},
    {"ctranspose", transposition<true>},
};

const FunctionsAndMethods triangular_functions = {{"gputrmm", gputrmm}, {"gputrsm", gputrsm}};

} // namespace
} // namespace gla::oct
