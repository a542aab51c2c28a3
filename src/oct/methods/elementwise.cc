// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions and operators, and conversions.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

Handler mapping(gla_function function) {
  return [function](Call &call, Arguments args, int nargout) -> Answer {
    const int count = gla_has_trait(function, GLA_BINARY) ? 2 : 1;
    if (args.length() != count || nargout > 1)
      return {};
    const gla_array x = array_operand(call, args(0));
    return count == 1 ? answer(call, gla_map1, function, x)
                      : answer(call, gla_map2, function, x, array_operand(call, args(1)));
  };
}

Handler converting(gla_conversion conversion) {
  return [conversion](Call &call, Arguments args, int) {
    return args.length() == 1
               ? answer(call, gla_convert_to, conversion, array_operand(call, args(0)))
               : Answer();
  };
}

Answer left_quotients(Call &call, Arguments args, int nargout) {
  return mapping(GLA_DIVIDE)(call, ovl(args(1), args(0)), nargout);
}

Answer make_complex(Call &call, Arguments args, int nargout) {
  return (args.length() == 1 ? converting(GLA_TO_COMPLEX) : mapping(GLA_MAKE_COMPLEX))(call, args,
                                                                                       nargout);
}

// Those that gla/functions.h names.
const struct NamedFunctions {
  NamedFunctions() {
    for (int i = 0; i < GLA_FUNCTION_COUNT; ++i) {
      if (const char *name = gla_function_name(static_cast<gla_function>(i)))
        enter_row(Role::method, {name, mapping(static_cast<gla_function>(i))});
    }
  }
} named_functions;

const Methods conversions = {
    {"angle", mapping(GLA_ARG)},
    {"complex", make_complex, "The result stays complex even with a zero imaginary part."},
    {"double", converting(GLA_TO_DOUBLE), "The result is still a gpuArray: see gather."},
    {"full", converting(GLA_TO_FULL)},
    {"single", converting(GLA_TO_SINGLE)},
    {"sparse", converting(GLA_TO_SPARSE), "The forms with more than one argument use the host."},
};

const Hooks elementwise_operators = {
    {"uplus", mapping(GLA_COPY)},
    {"uminus", mapping(GLA_NEGATE)},
    {"not", mapping(GLA_NOT)},
    {"plus", mapping(GLA_PLUS)},
    {"minus", mapping(GLA_MINUS)},
    {"times", mapping(GLA_TIMES)},
    {"rdivide", mapping(GLA_DIVIDE)},
    {"ldivide", left_quotients},
    {"power", mapping(GLA_POWER)},
    {"lt", mapping(GLA_LESS)},
    {"le", mapping(GLA_LESS_EQUAL)},
    {"gt", mapping(GLA_GREATER)},
    {"ge", mapping(GLA_GREATER_EQUAL)},
    {"eq", mapping(GLA_EQUAL)},
    {"ne", mapping(GLA_NOT_EQUAL)},
    {"and", mapping(GLA_AND)},
    {"or", mapping(GLA_OR)},
};

} // namespace
} // namespace gla::oct
