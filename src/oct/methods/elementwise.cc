// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise functions and operators, and conversions.
#include "oct/methods/octave_files.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

Handler mapping(gla_function function) {
  return [function](Call &call, Arguments args, int nargout) -> Answer {
    const int count = gla_has_trait(function, GLA_BINARY) ? 2 : 1;
    if (args.length() != count || nargout > 1)
      return decline(args.length() != count ? "this number of arguments has no device version"
                                            : "only its first output has a device version");
    return mapped(call, function, args(0), count == 2 ? &args(1) : nullptr);
  };
}

Handler changing_class(gla_type type) {
  return [type](Call &call, Arguments args, int) -> Answer {
    if (args.length() != 1)
      return decline(bad_call);
    const gla_term x = term_operand(call, args(0));
    return answer(call, gla_defer_change_class, type, &x);
  };
}

Handler converting(gla_conversion conversion, OperandReader read) {
  return [=](Call &call, Arguments args, int) -> Answer {
    return args.length() == 1 ? answer(call, gla_convert_to, conversion, read(call, args(0)))
                              : decline(bad_call);
  };
}

Answer reinterpreted(Call &call, Arguments args, int) {
  for (int k = GLA_SINGLE; k <= GLA_UINT64 && args.length() == 2; ++k) {
    const auto type = static_cast<gla_type>(k);
    const std::string name =
        gla_class_name(type) + std::string(gla_is_complex(type) ? " complex" : "");
    if (is_exactly(args(1), name.c_str()))
      return answer(call, gla_typecast, exact_operand(call, args(0)), type);
  }
  return decline("only numeric classes have a device version");
}

Answer left_quotients(Call &call, Arguments args, int nargout) {
  return mapping(GLA_DIVIDE)(call, ovl(args(1), args(0)), nargout);
}

Answer make_complex(Call &call, Arguments args, int nargout) {
  call.keep_complex();
  return (args.length() == 1 ? converting(GLA_TO_COMPLEX, array_operand)
                             : mapping(GLA_MAKE_COMPLEX))(call, args, nargout);
}

// f (f (x, y), z), and so on.
Handler folding(gla_function function) {
  return [function](Call &call, Arguments args, int nargout) {
    Answer so_far = args.length() > 1 ? Answer(ovl(args(0))) : decline(bad_call);
    for (int i = 1; i < args.length() && so_far; ++i)
      so_far = mapping(function)(call, so_far->append(args(i)), nargout);
    return so_far;
  };
}

// Newer versions of Octave have no file for pow2. Their pow2 (x, e) takes the whole part of e, and
// overflows only if the result does, so the power is applied in three parts.
Answer scaled_by_two(Call &call, Arguments args, int nargout) {
  if (Answer by_file = run_octaves_file(call, args, nargout);
      by_file || !has_count(args, 1, 2) || call.core()->backend->array == nullptr)
    return by_file;
  for (int i = 0; i < args.length(); ++i) {
    if (!args(i).isfloat() || args(i).issparse() || (args.length() == 2 && args(i).iscomplex()))
      return decline("an operand is sparse, complex or not floating-point");
  }
  if (args.length() == 1)
    return mapped(call, GLA_POWER, 2.0, &args(0));
  const auto of = [](const char *name, const auto &...operands) {
    return apply(name, ovl(operands...))(0);
  };
  const double far = args(0).is_single_type() || args(1).is_single_type() ? 300 : 2200;
  const octave_value e =
      of("fix", of("max", of("min", to_device(args(1), call.name()), far), -far));
  const octave_value third = of("fix", of("rdivide", e, 3.0)), factor = of("power", 2.0, third);
  return ovl(of("times", of("times", of("times", args(0), factor), factor),
                of("power", 2.0, of("minus", e, of("times", third, 2.0)))));
}

// Without `is_checked` it broadcasts, and takes logical values.
template <bool is_checked>
Answer merged(Call &call, Arguments args, int) {
  if (args.length() != 3 || !fits_gpu_array(args(0)))
    return decline(args.length() != 3 ? bad_call : other_class);
  if (is_checked && args(0).is_scalar_type())
    return put_back(call.name(), ovl(args(args(0).is_true() ? 1 : 2)));
  const gla_term mask = term_operand(call, args(0));
  const gla_term x = term_operand(call, args(1)), y = term_operand(call, args(2));
  if (is_checked)
    call.check(gla_check_merge(call.core(), &mask.array, &x.array, &y.array));
  return answer(call, gla_defer_merge, &mask, &x, &y);
}

constexpr const char *stays_on_device = "The result is still a gpuArray: see gather.";

// Those that gla/functions.h names, and the integer classes.
const struct NamedFunctions {
  NamedFunctions() {
    for (int i = 0; i < GLA_FUNCTION_COUNT; ++i) {
      if (const char *name = gla_function_name(static_cast<gla_function>(i)))
        enter_row(Role::method, {name, mapping(static_cast<gla_function>(i))});
    }
    for (int i = GLA_INT8; i <= GLA_UINT64; ++i) {
      const auto type = static_cast<gla_type>(i);
      enter_row(Role::method, {gla_class_name(type), changing_class(type), stays_on_device});
    }
  }
} named_functions;

const Methods elementwise_functions = {
    {"gammaln", mapping(GLA_LOG_GAMMA)},
    {"hypot", folding(GLA_HYPOT)},
    {"ifelse", merged<true>},
    {"merge", merged<true>},
    {"pow2", scaled_by_two},
    {"xor", or_octaves_file(folding(GLA_XOR))},
};

const OctaveFiles elementwise_files(
    "acosd acot acotd acoth acsc acscd acsch asec asecd asech asind atan2d atand cosd sind tand "
    "cart2pol cart2sph pol2cart sph2cart reallog realpow realsqrt bitcmp bitget bitset idivide "
    "nthroot sinc");

const Methods conversions = {
    {"angle", mapping(GLA_ARG)},
    {"complex", make_complex, "The result stays complex even with a zero imaginary part."},
    {"double", changing_class(GLA_DOUBLE), stays_on_device},
    {"full", converting(GLA_TO_FULL, exact_operand)},
    {"single", changing_class(GLA_SINGLE)},
    {"typecast", reinterpreted},
};

const Hooks elementwise_operators = {
    {"select", merged<false>},       {"uplus", mapping(GLA_COPY)},
    {"uminus", mapping(GLA_NEGATE)}, {"not", mapping(GLA_NOT)},
    {"plus", mapping(GLA_PLUS)},     {"minus", mapping(GLA_MINUS)},
    {"times", mapping(GLA_TIMES)},   {"rdivide", mapping(GLA_DIVIDE)},
    {"ldivide", left_quotients},     {"power", mapping(GLA_POWER)},
    {"lt", mapping(GLA_LESS)},       {"le", mapping(GLA_LESS_EQUAL)},
    {"gt", mapping(GLA_GREATER)},    {"ge", mapping(GLA_GREATER_EQUAL)},
    {"eq", mapping(GLA_EQUAL)},      {"ne", mapping(GLA_NOT_EQUAL)},
    {"and", mapping(GLA_AND)},       {"or", mapping(GLA_OR)},
};

} // namespace
} // namespace gla::oct
