// SPDX-License-Identifier: GPL-3.0-or-later
// Decompositions, inverses, and the functions built on them.
#include "oct/methods/octave_files.hpp"

#include <octave/interpreter.h>

#include "oct/methods/declared.hpp"

namespace gla::oct {
namespace {

bool is_zero(const octave_value &value) {
  return value.isnumeric() && value.is_real_scalar() && gather(value).double_value() == 0;
}

// The tolerance in rank (A, tol) and pinv (A, tol).
std::optional<double> tolerance_argument(Arguments args) {
  if (args.length() == 1)
    return {};
  if (args.length() != 2 || !args(1).isfloat() || !args(1).is_real_scalar())
    throw decline("the tolerance is not a real floating-point scalar");
  return gather(args(1)).double_value();
}

// Users choose Jacobi's method for its accuracy on graded matrices.
void require_ordinary_svd_driver() {
  if (is_word(octave::interpreter::the_interpreter()->feval("svd_driver", ovl(), 1)(0), "gejsv"))
    throw decline(R"(no GPU library is as accurate as "gejsv"; set another svd_driver)");
}

Answer lu_factors(Call &call, Arguments args, int nargout) {
  const bool as_vector = args.length() == 2 && is_exactly(args(1), "vector");
  const gla_lu_form form = nargout < 2    ? GLA_LU_PACKED
                           : nargout == 2 ? GLA_LU_PERMUTED
                           : as_vector    ? GLA_LU_VECTOR
                                          : GLA_LU_MATRIX;
  gla_matrix factors[3];
  if (args.length() != (as_vector ? 2 : 1) || nargout > 3)
    return decline("thresholds and column pivoting are in no GPU library; ask for three outputs");
  if (!call.is_done(gla_lu(call.core(), factors, two_dimensional(call, args(0)), form)))
    return call.declined();
  return outputs_of(call, factors, nargout);
}

// qr (A), qr (A, B), and either with an option.
Answer qr_factors(Call &call, Arguments args, int nargout) {
  const octave_value &last = args(args.length() - 1);
  const bool economy =
      args.length() > 1 &&
      (is_zero(last) || (is_exactly(last, "econ") && call.core()->dialect.qr_takes_econ));
  const bool has_option = economy || is_exactly(last, "vector") || is_exactly(last, "matrix");
  const int operands = static_cast<int>(args.length()) - (has_option ? 1 : 0);
  const gla_matrix a = two_dimensional(call, args(0));
  if (operands == 1 && nargout < 2)
    return answer(call, gla_lone_qr, a);
  if (nargout != 2 || operands > 2 ||
      (operands == 2 && (args(1).rows() != a.rows || args(1).numel() < 2 || args(1).issparse() ||
                         args(1).is_single_type() != args(0).is_single_type())))
    return decline(nargout > 2 ? "column pivoting is in no GPU library; ask for two outputs"
                               : "qr (A, B) needs two outputs, and a full B of A's precision");
  gla_matrix factors[2];
  call.check(gla_qr(call.core(), &factors[0], &factors[1], a, economy));
  if (operands == 2)
    call.check(gla_multiply(call.core(), &factors[0], gla_transpose(factors[0], true),
                            two_dimensional(call, args(1))));
  return outputs_of(call, factors, 2);
}

// Whether the options of eig, from argument `first` on, ask for a matrix of the values.
bool wants_matrix(Arguments args, int first, int nargout) {
  const bool is_pair = first == 2;
  int layouts = 0;
  int methods = 0;
  bool as_matrix = nargout > 1;
  for (int i = first; i < args.length(); ++i) {
    if (is_exactly(args(i), "vector") || is_exactly(args(i), "matrix")) {
      as_matrix = is_exactly(args(i), "matrix");
      ++layouts;
    } else if (is_pair ? is_exactly(args(i), "chol")
                       : is_exactly(args(i), "balance") || is_exactly(args(i), "nobalance")) {
      ++methods;
    } else {
      throw decline(R"(the QZ algorithm is in no GPU library; omit "qz")");
    }
  }
  return layouts > 1 || methods > 1 ? throw decline("two options are of one kind") : as_matrix;
}

Answer eigensystem(Call &call, Arguments args, int nargout) {
  const bool is_pair = args.length() > 1 && !args(1).is_string();
  const bool as_matrix = wants_matrix(args, is_pair ? 2 : 1, nargout);
  const gla_matrix a = two_dimensional(call, args(0));
  gla_matrix values, vectors;
  gla_matrix *const wanted = nargout > 1 ? &vectors : nullptr;
  if (nargout > 3)
    return decline(bad_call);
  if (!call.is_done(is_pair ? gla_definite_eigen(call.core(), &values, wanted, a,
                                                 two_dimensional(call, args(1)))
                            : gla_hermitian_eigen(call.core(), &values, wanted, a)))
    return call.declined();
  const octave_value spectrum =
      call.result(as_matrix ? gla_on_diagonal(values, a.rows, a.rows) : values);
  if (nargout < 2)
    return ovl(spectrum);
  const octave_value both_sides = call.result(vectors);
  return ovl(both_sides, spectrum, both_sides);
}

// svd (A, 0) is economical only for a tall matrix, and any other option for all.
Answer singular_system(Call &call, Arguments args, int nargout) {
  if (args.length() > 2 || nargout > 3)
    return decline(bad_call);
  require_ordinary_svd_driver();
  const gla_matrix a = two_dimensional(call, args(0));
  if (nargout < 2)
    return answer(call, gla_singular_values, a);
  const bool economy = args.length() == 2 && (!args(1).is_real_scalar() || a.rows > a.cols);
  gla_svd_factors f;
  if (!call.is_done(gla_svd(call.core(), &f, a, economy)))
    return call.declined();
  const gla_matrix factors[] = {f.u, gla_on_diagonal(f.values, f.u.cols, f.v.cols), f.v};
  return outputs_of(call, factors, nargout);
}

Answer numerical_rank(Call &call, Arguments args, int) {
  const std::optional<double> tolerance = tolerance_argument(args);
  int64_t rank = 0;
  require_ordinary_svd_driver();
  return call.is_done(gla_rank(call.core(), &rank, two_dimensional(call, args(0)),
                               tolerance ? &*tolerance : nullptr))
             ? Answer(ovl(static_cast<double>(rank)))
             : call.declined();
}

Answer pseudo_inverse(Call &call, Arguments args, int) {
  const std::optional<double> tolerance = tolerance_argument(args);
  return answer(call, gla_pseudo_inverse, two_dimensional(call, args(0)),
                tolerance ? &*tolerance : nullptr);
}

// inv and det, whose second output is the reciprocal condition number.
Handler with_rcond(gla_status (*operation)(gla_call *, gla_matrix *, gla_matrix *, gla_matrix,
                                           gla_shape)) {
  return [operation](Call &call, Arguments args, int nargout) -> Answer {
    gla_matrix outputs[2];
    if (args.length() != 1 || nargout > 2)
      return decline(bad_call);
    const gla_shape declared = declared_shape(args(0));
    if (!call.is_done(operation(call.core(), &outputs[0], nargout == 2 ? &outputs[1] : nullptr,
                                two_dimensional(call, args(0)), declared)))
      return on_host_with_triangle(call, call.declined(), args, 0, declared, nargout);
    return outputs_of(call, outputs, nargout);
  };
}

gla_status determinant(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                       gla_shape declared) {
  if (gla_is_sparse(a) && rcond == nullptr) {
    GLA_TRY(gla_direct_pivots(call, &a, a));
    GLA_TRY(gla_make_plain(call, &a));
    a = gla_on_diagonal(a, a.rows, a.rows);
  }
  return gla_determinant(call, out, rcond, a, declared);
}

Answer reciprocal_condition(Call &call, Arguments args, int) {
  return args.length() == 1
             ? answer(call, gla_rcond, two_dimensional(call, args(0)), declared_shape(args(0)))
             : decline(bad_call);
}

Handler of_matrix(gla_status (*operation)(gla_call *, gla_matrix *, gla_matrix)) {
  return [operation](Call &call, Arguments args, int) {
    return args.length() == 1 ? answer(call, operation, two_dimensional(call, args(0)))
                              : decline(bad_call);
  };
}

gla_status solve_with_options(Call &call, gla_matrix *x, gla_matrix *rcond, Arguments args,
                              gla_shape declared, bool adjoint) {
  gla_matrix a = two_dimensional(call, args(0));
  if (declared != GLA_FULL)
    GLA_TRY(gla_make_dense(call.core(), &a));
  GLA_TRY(gla_divide(call.core(), x, adjoint ? gla_transpose(a, true) : a,
                     adjoint ? gla_shape_transposed(declared) : declared,
                     call.operand(args(1), "B"), false));
  if (rcond == nullptr)
    return GLA_OK;
  return a.rows == a.cols ? gla_rcond(call.core(), rcond, a, declared)
                          : gla_new_number(call.core(), rcond, GLA_DOUBLE, 0);
}

Answer linear_solve(Call &call, Arguments args, int nargout) {
  if (!has_count(args, 2, 3) || nargout > 2 || !args(0).isfloat() || !args(1).isfloat() ||
      (args.length() == 3 && !(args(2).isstruct() && args(2).numel() == 1)))
    return decline("A or B is not double or single; convert it");
  const octave_scalar_map options =
      args.length() == 3 ? args(2).scalar_map_value() : octave_scalar_map();
  const auto is_set = [&](const char *name) {
    return options.isfield(name) && options.getfield(name).is_true();
  };
  const gla_shape declared = is_set("LT")   ? GLA_LOWER
                             : is_set("UT") ? GLA_UPPER
                                            : declared_shape(args(0));
  gla_matrix outputs[2];
  const bool is_sparse_triangle = declared != GLA_FULL && args(0).issparse();
  if (!is_sparse_triangle &&
      call.is_done(solve_with_options(call, &outputs[0], nargout == 2 ? &outputs[1] : nullptr, args,
                                      declared, is_set("TRANSA"))))
    return outputs_of(call, outputs, nargout);
  const Declined declined =
      is_sparse_triangle ? decline("LT and UT need a full matrix; use gputrsm") : call.declined();
  octave_scalar_map undeclared;
  undeclared.assign("TRANSA", is_set("TRANSA"));
  return on_host_with_triangle(call, declined, ovl(args(0), args(1), undeclared), 0, declared,
                               nargout);
}

// Octave's file takes A(:), which would fall back for a diagonal or permutation matrix.
Answer condition_number(Call &call, Arguments args, int nargout) {
  if (call.core()->backend == call.core()->host)
    return decline(faster_in_octave);
  gla_matrix a = two_dimensional(call, args(0));
  octave_value_list operands = args;
  if (!gla_is_sparse(a)) {
    call.check(gla_make_dense(call.core(), &a));
    operands(0) = call.result(a);
  }
  return run_octaves_file(call, operands, nargout);
}

constexpr const char *keeps_factors = "The factors are kept with A, for solves and the like.";

const Methods solver_methods = {
    {"chol2inv", of_matrix(gla_invert_from_cholesky)},
    {"cholinv", of_matrix(gla_invert_definite)},
    {"cond", condition_number},
    {"det", with_rcond(determinant), keeps_factors},
    {"eig", eigensystem, "Only a Hermitian matrix or a definite pair stays on the device."},
    {"inv", with_rcond(gla_invert), keeps_factors},
    {"inverse", with_rcond(gla_invert), keeps_factors},
    {"linsolve", linear_solve, keeps_factors},
    {"lu", lu_factors, "L and U remember their triangles."},
    {"pinv", pseudo_inverse},
    {"qr", qr_factors, "R remembers its triangle. With a third output the host does the work."},
    {"rank", numerical_rank, "The answer is a host value.", Results::on_host},
    {"rcond", reciprocal_condition, keeps_factors},
    {"svd", singular_system},
};

const OctaveFiles solver_files("null orth");

} // namespace
} // namespace gla::oct
