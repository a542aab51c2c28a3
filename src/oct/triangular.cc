// SPDX-License-Identifier: GPL-3.0-or-later
// gputrmm and gputrsm, and the operators and functions of gpuArrays that use their kernels.

#include <cmath>
#include <string>
#include <vector>

#include <octave/oct.h>
#include <octave/utils.h>

#include "oct/array_args.hpp"
#include "oct/fallback.hpp"

namespace gla::oct::triangular {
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

gla_solve_options solve_options(const Call &call, const octave_value_list &args, int first) {
  std::vector<std::string> words;
  std::vector<const char *> texts;
  words.reserve(args.length());
  for (int i = first; i < args.length(); ++i)
    texts.push_back(words.emplace_back(word_argument(call, args(i), "each option")).c_str());
  gla_solve_options options;
  call.check(gla_parse_solve_options(&options, texts.data(), static_cast<int>(texts.size())));
  return options;
}

struct Operand {
  gla_matrix matrix;
  dim_vector dims;
};

// Scalings and sparse products are the operators' work, wherever the operands came from.
octave_value by_operator(Call &call, const char *name, const octave_value_list &args,
                         const Operand &left, const Operand &right) {
  call.keep_on_device();
  const octave_value result = apply(
      name, ovl(call.result(left.matrix, left.dims), call.result(right.matrix, right.dims)))(0);
  return has_gpu_array(args) ? result : gather(result);
}

bool is_dense_matrix(gla_matrix a) {
  return a.kind == GLA_KIND_DENSE && !gla_is_scalar(a);
}

octave_value_list gputrmm(Call &call, const octave_value_list &args, int /*nargout*/) {
  gla_matrix a = call.operand(args(0), "A");
  gla_matrix b = call.operand(args(1), "B");
  const bool named = args.length() == 4;
  const gla_part automatic = {GLA_FULL, false, true};
  const gla_part a_part = named ? part_argument(call, args(2), "SHAPEA") : automatic;
  const gla_part b_part = named ? part_argument(call, args(3), "SHAPEB") : automatic;
  call.check(
      gla_check_operands(a, b, a.cols, gla_is_scalar(a) || gla_is_scalar(b) ? a.cols : b.rows));
  if (is_dense_matrix(a) && is_dense_matrix(b)) {
    gla_matrix product;
    call.check(gla_dense_product(call.core(), &product, a, a_part, b, b_part));
    return call.result(product);
  }
  call.check(gla_take_part(call.core(), &a, a_part));
  call.check(gla_take_part(call.core(), &b, b_part));
  return by_operator(call, "mtimes", args, {a, args(0).dims()}, {b, args(1).dims()});
}

octave_value solution(Call &call, const gla_system &system, const octave_value_list &args) {
  if (system.for_operator) {
    const Operand divisor = {system.divisor, {system.divisor.rows, system.divisor.cols}};
    const Operand b = {system.b, args(1).dims()};
    return system.right ? by_operator(call, "mrdivide", args, b, divisor)
                        : by_operator(call, "mldivide", args, divisor, b);
  }
  gla_matrix x;
  call.check(gla_solve(call.core(), &x, &system));
  return call.result(x);
}

octave_value_list gputrsm(Call &call, const octave_value_list &args, int nargout) {
  const gla_matrix a = call.operand(args(0), "A");
  const gla_matrix b = call.operand(args(1), "B");
  gla_system system;
  double rcond = 0;
  call.check(gla_pose_system(call.core(), &system, nargout > 1 ? &rcond : nullptr, a, b,
                             solve_options(call, args, 2)));
  const octave_value x = solution(call, system, args);
  if (nargout < 2)
    return x;
  const octave_value r = gla_is_single(system.type) ? octave_value(rcond).as_single() : rcond;
  return ovl(x, has_gpu_array(args) ? to_device(r, call.name()) : r);
}

bool are_two_operands(const octave_value_list &args) {
  return args.length() == 2 && fits_gpu_array(args(0)) && fits_gpu_array(args(1));
}

Answer multiply(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_two_operands(args))
    return {};
  const gla_matrix a = call.operand(args(0), "A");
  const gla_matrix b = call.operand(args(1), "B");
  if (!is_dense_matrix(a) || !is_dense_matrix(b))
    return {};
  if (a.cols != b.rows)
    octave::err_nonconformant("operator *", a.rows, a.cols, b.rows, b.cols);
  gla_matrix product;
  call.check(gla_dense_product(call.core(), &product, a, {}, b, {}));
  return ovl(call.result(product));
}

// By repeated squaring. Octave takes the entries of a diagonal matrix to the power instead.
Answer matrix_power(Call & /*call*/, const octave_value_list &args, int /*nargout*/) {
  if (!are_two_operands(args) || !is_gpu_array(args(0)) || !args(1).is_double_type())
    return {};
  const octave_value &a = args(0);
  if (a.rows() < 2 || a.dims() != dim_vector(a.rows(), a.rows()) || a.is_diag_matrix())
    return {};
  const int64_t exponent = integer_argument(args(1), 2);
  octave_value power = a;
  for (int bit = std::ilogb(exponent) - 1; bit >= 0; --bit) {
    power = apply("mtimes", ovl(power, power))(0);
    if ((exponent >> bit) % 2 != 0)
      power = apply("mtimes", ovl(power, a))(0);
  }
  return ovl(power);
}

template <bool Right>
Answer divide(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_two_operands(args))
    return {};
  const gla_matrix a = call.operand(args(Right ? 1 : 0), "A");
  const gla_matrix b = call.operand(args(Right ? 0 : 1), "B");
  if (gla_is_scalar(a) || (a.kind != GLA_KIND_DENSE && a.kind != GLA_KIND_SPARSE))
    return {};
  gla_matrix x;
  call.check(gla_divide(call.core(), &x, a, b, Right));
  return ovl(call.result(x));
}

// The first of one or two arguments, if that is a matrix and not sparse.
std::optional<gla_matrix> full_operand(Call &call, const octave_value_list &args) {
  if (args.length() > 2 || !is_gpu_array(args(0)) || args(0).ndims() != 2 || args(0).issparse())
    return {};
  return call.operand(args(0), "A");
}

template <gla_shape Side>
Answer triangle(Call &call, const octave_value_list &args, int /*nargout*/) {
  const std::optional<gla_matrix> a = full_operand(call, args);
  if (!a)
    return {};
  const int64_t k = args.length() == 2 ? integer_argument(args(1), INT32_MIN) : 0;
  gla_matrix out;
  call.check(gla_dense_triangle(call.core(), &out, *a, Side, k));
  return ovl(call.result(out));
}

Answer cholesky(Call &call, const octave_value_list &args, int nargout) {
  std::optional<gla_matrix> a = full_operand(call, args);
  gla_part side = {GLA_UPPER, false, false};
  if (!a || a->rows != a->cols || nargout > 2)
    return {};
  if (args.length() == 2 &&
      (!args(1).is_string() ||
       gla_parse_part(&side, word_argument(call, args(1), "the option").c_str(), "") != GLA_OK ||
       side.shape == GLA_FULL || side.unit))
    return {};
  gla_matrix factor;
  int64_t failed_pivot = 0;
  call.check(gla_cholesky(call.core(), &factor, &failed_pivot, *a, side.shape));
  if (failed_pivot != 0 && nargout < 2)
    error("chol: input matrix must be positive definite");
  return ovl(call.result(factor), static_cast<double>(failed_pivot));
}

const Function functions[] = {{"gputrmm", gputrmm}, {"gputrsm", gputrsm}};

const Method methods[] = {
    {"mtimes", multiply},          {"mldivide", divide<false>},   {"mrdivide", divide<true>},
    {"tril", triangle<GLA_LOWER>}, {"triu", triangle<GLA_UPPER>}, {"chol", cholesky},
    {"mpower", matrix_power},
};

} // namespace
} // namespace gla::oct::triangular
