// SPDX-License-Identifier: GPL-3.0-or-later
// Triangles and Cholesky factors.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Handler triangle(gla_shape side) {
  return [side](Call &call, Arguments args, int) {
    return has_count(args, 1, 2) ? answer(call, gla_triangle, exact_operand(call, args(0)), side,
                                          diagonal_argument(args))
                                 : decline(R"(the option "pack" has no device version)");
  };
}

// Octave reads the upper triangle of a sparse matrix, whichever factor is asked for.
Answer sparse_cholesky(Call &call, Arguments args, int nargout) {
  bool lower = false, as_vector = false;
  for (int i = 1; i < args.length(); ++i) {
    if (is_word(args(i), "vector"))
      as_vector = true;
    else if (is_word(args(i), "lower") || is_word(args(i), "upper"))
      lower = is_word(args(i), "lower");
    else
      return decline(bad_call);
  }
  if (args.length() > 3 || nargout > 3)
    return decline(bad_call);
  gla_matrix l, p;
  if (!call.is_done(gla_sparse_cholesky(call.core(), &l, nargout == 3 ? &p : nullptr,
                                        matrix_operand(call, args(0)))))
    return call.declined();
  octave_value_list outputs = ovl(call.result(lower ? l : gla_transpose(l, true)), 0.0);
  if (nargout < 3)
    return outputs;
  gla_matrix q = gla_transposed(p);
  call.check(as_vector ? gla_format_permutation(call.core(), &q, p)
                       : gla_make_sparse(call.core(), &q));
  return outputs.append(call.result(q));
}

Answer cholesky(Call &call, Arguments args, int nargout) {
  if (args(0).issparse())
    return sparse_cholesky(call, args, nargout);
  const bool lower = args.length() == 2 && is_word(args(1), "lower");
  const bool upper = args.length() == 1 || (args.length() == 2 && is_word(args(1), "upper"));
  gla_matrix factor;
  int64_t failed_pivot = 0;
  if (!(lower || upper) || args(0).ndims() > 2 || nargout > 2)
    return decline(bad_call);
  if (!call.is_done(gla_cholesky(call.core(), &factor, &failed_pivot, matrix_operand(call, args(0)),
                                 lower ? GLA_LOWER : GLA_UPPER)))
    return call.declined();
  if (failed_pivot != 0 && nargout < 2)
    error("chol: input matrix must be positive definite");
  return ovl(call.result(factor), static_cast<double>(failed_pivot));
}

constexpr const char *keeps_shape = "The result remembers its triangle for products and solves.";

const Methods dense_methods = {
    {"chol", cholesky, "The factor remembers its triangle. P is an ordinary number."},
    {"tril", triangle(GLA_LOWER), keeps_shape},
    {"triu", triangle(GLA_UPPER), keeps_shape},
};

} // namespace
} // namespace gla::oct
