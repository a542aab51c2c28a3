// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's arguments as the core takes them. Each reader throws a Declined for anything else,
// which Octave's own function then accepts or refuses.
#pragma once

#include <vector>

#include "oct/type/table.hpp"

namespace gla::oct {

// The result of operation (call, &result, arguments...).
template <typename Result, typename... Parameters, typename... Values>
Answer answer(Call &call, gla_status (*operation)(gla_call *, Result *, Parameters...),
              Values... arguments) {
  Result result;
  return call.is_done(operation(call.core(), &result, arguments...)) ? Answer(call.result(result))
                                                                     : call.declined();
}

// The results of operation (call, &first, &second, arguments...), with null for an unwanted second.
template <typename... Parameters, typename... Values>
Answer answers(Call &call, int nargout,
               gla_status (*operation)(gla_call *, gla_array *, gla_array *, Parameters...),
               Values... arguments) {
  gla_array first, second;
  if (nargout > 2)
    return decline(bad_call);
  if (!call.is_done(operation(call.core(), &first, nargout == 2 ? &second : nullptr, arguments...)))
    return call.declined();
  return nargout == 2 ? ovl(call.result(first), call.result(second)) : ovl(call.result(first));
}

// The result of question (call, &result, arguments...), as a host logical.
template <typename... Parameters, typename... Values>
Answer truth(Call &call, gla_status (*question)(gla_call *, bool *, Parameters...),
             Values... arguments) {
  bool result = false;
  return call.is_done(question(call.core(), &result, arguments...)) ? Answer(ovl(result))
                                                                    : call.declined();
}

// The first `count` results of the core, and at least one.
template <typename Result>
octave_value_list outputs_of(Call &call, const Result *results, int count) {
  octave_value_list outputs;
  for (int i = 0; i < std::max(count, 1); ++i)
    outputs.append(call.result(results[i]));
  return outputs;
}

// These decline integers, so that an operation never sees one unless its handler asks for it.
gla_matrix matrix_operand(Call &call, const octave_value &value);  // folds an N-d array
gla_matrix two_dimensional(Call &call, const octave_value &value); // declines an N-d array
gla_array array_operand(Call &call, const octave_value &value);

gla_array index_operand(Call &call, const octave_value &value); // makes integers double
gla_array exact_operand(Call &call, const octave_value &value); // keeps their type
gla_term term_operand(Call &call,
                      const octave_value &value); // the same, and leaves a pending value so

using OperandReader = gla_array (*)(Call &, const octave_value &);
std::vector<gla_array> array_operands(Call &call, Arguments args,
                                      OperandReader read = array_operand);

// function (x, y), which may be pending. `y` is null for a function of one argument.
Answer mapped(Call &call, gla_function function, const octave_value &x, const octave_value *y);

int64_t integer_argument(const octave_value &value, int64_t least);
// Argument `at` as a dimension, counted from 0, or GLA_FIRST_LONG_DIM if it is not given.
int dim_argument(Arguments args, int at);
// The k of diag (A, k) and tril (A, k).
int64_t diagonal_argument(Arguments args);
// From "m, n, ...", "[m, n, ...]" or "n", which is n x n. In the first form [] is -1, if allowed.
gla_dims size_arguments(Arguments args, bool allow_unknown = false);
// A vector of whole numbers of either sign.
gla_dims integer_list(const octave_value &value);

} // namespace gla::oct
