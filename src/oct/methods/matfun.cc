// SPDX-License-Identifier: GPL-3.0-or-later
// The matrix exponential and Sylvester's equation.
#include "oct/methods/arguments.hpp"

#include <octave/parse.h>

#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

Answer matrix_exponential(Call &call, Arguments args, int nargout) {
  return args.length() == 1 && args(0).ndims() == 2 && nargout < 2
             ? answer(call, gla_exponential, matrix_operand(call, args(0)))
             : decline(bad_call);
}

// No GPU library has the Schur form. For a real matrix, rsf2csf is faster than a complex schur.
void take_schur_form_from_host(Call &call, gla_schur_form &form) {
  octave_value_list factors =
      apply_on_host("schur", ovl(call.result(form.t)), 2, no_device_version, Results::on_host);
  if (factors(0).isreal() && factors(1).isreal())
    factors = octave::feval("rsf2csf", factors, 2);
  form = {call.operand(factors(0), "U"), call.operand(factors(1), "S"), false, false};
}

Answer sylvester_solution(Call &call, Arguments args, int) {
  gla_sylvester_equation equation;
  if (args.length() != 3 || args(0).ndims() > 2 || args(1).ndims() > 2 || args(2).ndims() > 2)
    return decline("an operand has more than two dimensions; reshape it");
  if (!call.is_done(gla_prepare_sylvester(call.core(), &equation, matrix_operand(call, args(0)),
                                          matrix_operand(call, args(1)),
                                          matrix_operand(call, args(2)))))
    return call.declined();
  if (equation.a.is_missing)
    take_schur_form_from_host(call, equation.a);
  if (equation.b.is_missing)
    take_schur_form_from_host(call, equation.b);
  return answer(call, gla_solve_sylvester, &equation);
}

const Methods matfun_methods = {
    {"expm", matrix_exponential},
    {"sylvester", sylvester_solution,
     "A coefficient that is neither Hermitian nor triangular needs schur, on the host."},
};

} // namespace
} // namespace gla::oct
