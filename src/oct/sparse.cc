// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's functions and operators where an operand is sparse.
#include <octave/oct.h>

#include <octave/parse.h>

#include "oct/array_args.hpp"

namespace gla::oct::sparse {
namespace {

// On the CPU back end the fallback copies nothing, and Octave's own code is as fast as any.
bool on_a_gpu(Call &call) {
  return call.core()->backend != call.core()->host;
}

// Whether the first `count` arguments are matrices that Octave lets meet a sparse one, and one is.
bool is_sparse_case(Call &call, const octave_value_list &args, int count, int options = 0) {
  if (args.length() < count || args.length() > count + options || !on_a_gpu(call))
    return false;
  bool has_sparse = false;
  for (int k = 0; k < count; ++k) {
    if (!(args(k).is_double_type() || args(k).islogical()) || args(k).ndims() != 2)
      return false;
    has_sparse |= args(k).issparse();
  }
  return has_sparse;
}

// The result of operation (call, &result, operands..., options...).
template <typename Operation, typename... Arguments>
Answer answer(Call &call, Operation operation, Arguments... arguments) {
  gla_matrix result;
  call.check(operation(call.core(), &result, arguments...));
  return ovl(call.result(result));
}

template <gla_function function>
Answer map1(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1))
    return {};
  return answer(call, gla_sparse_map1, function, call.operand(args(0), "A"));
}

template <gla_function function>
Answer map2(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 2))
    return {};
  return answer(call, gla_sparse_map2, function, call.operand(args(0), "A"),
                call.operand(args(1), "B"));
}

Answer product(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 2))
    return {};
  const bool scales = args(0).is_scalar_type() || args(1).is_scalar_type();
  if (!scales && (args(0).is_perm_matrix() || args(1).is_perm_matrix()))
    return {};
  return answer(call, gla_sparse_product, call.operand(args(0), "A"), call.operand(args(1), "B"));
}

template <gla_scaling scaling>
Answer quotient(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 2))
    return {};
  const octave_value &divisor = args(scaling == GLA_LEFT_QUOTIENT ? 0 : 1);
  if (divisor.dims() != dim_vector(1, 1) && !divisor.is_diag_matrix())
    return {};
  return answer(call, gla_sparse_scale, scaling, call.operand(args(0), "A"),
                call.operand(args(1), "B"));
}

template <gla_status (*convert)(gla_call *, gla_matrix *)>
Answer converted(Call &call, const octave_value &value) {
  gla_matrix a = call.operand(value, "A");
  call.check(convert(call.core(), &a));
  return ovl(call.result(a));
}

Answer to_full(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1))
    return {};
  return converted<gla_make_dense>(call, args(0));
}

Answer to_sparse(Call &call, const octave_value_list &args, int) {
  if (args.length() != 1 || args(0).ndims() != 2)
    return {};
  return converted<gla_make_sparse>(call, args(0));
}

Answer count_nonzeros(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1))
    return {};
  const octave_value count(static_cast<double>(call.operand(args(0), "A").storage->count));
  return ovl(call.result(call.operand(count, "A")));
}

Answer trace(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1))
    return {};
  return answer(call, gla_sparse_trace, call.operand(args(0), "A"));
}

int64_t diagonal_argument(const octave_value_list &args) {
  return args.length() == 1 ? 0 : integer_argument(args(1), -INT64_MAX);
}

Answer diag(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1, 1))
    return {};
  const int64_t k = diagonal_argument(args);
  return answer(call, gla_sparse_diag, call.operand(args(0), "A"), k);
}

template <gla_shape part>
Answer triangle(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1, 1))
    return {};
  const int64_t k = diagonal_argument(args);
  const gla_band band = part == GLA_LOWER ? gla_band{-INT64_MAX, k} : gla_band{k, INT64_MAX};
  return answer(call, gla_sparse_band, call.operand(args(0), "A"), band);
}

Answer sum(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1, 1))
    return {};
  return answer(call, gla_sparse_sum, call.operand(args(0), "A"),
                args.length() == 1 ? GLA_FIRST_LONG_DIM : dim_argument(args(1)));
}

Answer norm(Call &call, const octave_value_list &args, int) {
  if (!is_sparse_case(call, args, 1, 1))
    return {};
  return answer(call, gla_sparse_norm, call.operand(args(0), "A"),
                args.length() == 1 ? GLA_NORM_2 : norm_kind_argument(args(1)));
}

// Building from columns is quick on the host, and the columns are small beside the result.
Answer from_diagonals(Call &call, const octave_value_list &args, int nargout) {
  if (args.length() != 4 || nargout > 1)
    return {};
  octave_value_list on_host = args;
  for (int k = 0; k < args.length(); ++k)
    on_host(k) = gather(args(k));
  return ovl(to_device(octave::feval("spdiags", on_host, 1)(0), call.name()));
}

const Method methods[] = {
    {"uplus", map1<GLA_COPY>},
    {"double", map1<GLA_COPY>},
    {"logical", map1<GLA_TRUTH>},
    {"uminus", map1<GLA_NEGATE>},
    {"real", map1<GLA_REAL>},
    {"imag", map1<GLA_IMAG>},
    {"conj", map1<GLA_CONJ>},
    {"abs", map1<GLA_ABS>},
    {"arg", map1<GLA_ARG>},
    {"angle", map1<GLA_ARG>},
    {"signum", map1<GLA_SIGN>},
    {"floor", map1<GLA_FLOOR>},
    {"ceil", map1<GLA_CEIL>},
    {"round", map1<GLA_ROUND>},
    {"fix", map1<GLA_FIX>},
    {"sqrt", map1<GLA_SQRT>},
    {"sin", map1<GLA_SIN>},
    {"tan", map1<GLA_TAN>},
    {"sinh", map1<GLA_SINH>},
    {"tanh", map1<GLA_TANH>},
    {"isnan", map1<GLA_IS_NAN>},
    {"isinf", map1<GLA_IS_INF>},
    {"plus", map2<GLA_PLUS>},
    {"minus", map2<GLA_MINUS>},
    {"times", map2<GLA_TIMES>},
    {"rdivide", map2<GLA_DIVIDE>},
    {"power", map2<GLA_POWER>},
    {"lt", map2<GLA_LESS>},
    {"le", map2<GLA_LESS_EQUAL>},
    {"gt", map2<GLA_GREATER>},
    {"ge", map2<GLA_GREATER_EQUAL>},
    {"eq", map2<GLA_EQUAL>},
    {"ne", map2<GLA_NOT_EQUAL>},
    {"mtimes", product},
    {"mldivide", quotient<GLA_LEFT_QUOTIENT>},
    {"mrdivide", quotient<GLA_RIGHT_QUOTIENT>},
    {"full", to_full},
    {"sparse", to_sparse},
    {"spdiags", from_diagonals},
    {"nnz", count_nonzeros},
    {"trace", trace},
    {"diag", diag},
    {"tril", triangle<GLA_LOWER>},
    {"triu", triangle<GLA_UPPER>},
    {"sum", sum},
    {"norm", norm},
};

} // namespace
} // namespace gla::oct::sparse
