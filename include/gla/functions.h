// SPDX-License-Identifier: GPL-3.0-or-later
// The element-wise functions. A row here and its formulas in kernels/array/formulas.hpp make one.
// Those with GLA_BITWISE have theirs in integers.hpp.
#ifndef GLA_FUNCTIONS_H
#define GLA_FUNCTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum gla_trait {
  GLA_BINARY = 1 << 0,
  GLA_REAL_RESULT = 1 << 1,
  GLA_LOGICAL_RESULT = 1 << 2,
  GLA_KEEPS_LOGICAL = 1 << 3,  // of logical operands
  GLA_KEEPS_DIAGONAL = 1 << 4, // Octave leaves a diagonal matrix diagonal
  GLA_KEEPS_ZERO = 1 << 5,     // so only the stored entries of a sparse matrix need it
  GLA_NARROWS = 1 << 6,        // its result differs between x and complex (x, 0)
  GLA_TURNS_COMPLEX = 1 << 7,  // outside its real domain
  GLA_REFUSES_NAN = 1 << 8,    // as a truth value
  GLA_NO_LOGICAL = 1 << 9,
  GLA_NO_BROADCAST = 1 << 10,
  // Short enough to be done in line for a whole batch of entries.
  GLA_INLINE_IF_REAL = 1 << 11,
  GLA_INLINE_IF_COMPLEX = 1 << 12,
  // Where double precision is fast, single operands are computed in it: always with
  // GLA_SPECIAL, and if they are complex with GLA_DOUBLE_IF_COMPLEX.
  GLA_SPECIAL = 1 << 13,
  GLA_DOUBLE_IF_COMPLEX = 1 << 14,
  GLA_NO_COMPLEX = 1 << 15,
  GLA_KEEPS_INTEGER = 1 << 16, // any other function of integers takes them for doubles
  GLA_BITWISE = 1 << 17,       // takes floating operands for integers too

  GLA_REAL_OPERANDS = GLA_NO_LOGICAL | GLA_NO_COMPLEX,
  GLA_SPECIAL_REAL = GLA_SPECIAL | GLA_NARROWS | GLA_NO_COMPLEX,
  GLA_ALWAYS_INLINE = GLA_INLINE_IF_REAL | GLA_INLINE_IF_COMPLEX,
  GLA_LINEAR = GLA_ALWAYS_INLINE | GLA_KEEPS_DIAGONAL | GLA_KEEPS_ZERO | GLA_KEEPS_INTEGER,
  GLA_ROUNDING = GLA_INLINE_IF_REAL | GLA_KEEPS_ZERO | GLA_KEEPS_INTEGER,
  GLA_BRANCH_CUT = GLA_NARROWS | GLA_TURNS_COMPLEX,
  GLA_PREDICATE = GLA_INLINE_IF_REAL | GLA_LOGICAL_RESULT,
  GLA_ORDERING = GLA_BINARY | GLA_PREDICATE | GLA_NARROWS,
  GLA_CHOOSING = GLA_BINARY | GLA_NARROWS | GLA_KEEPS_LOGICAL | GLA_KEEPS_INTEGER,
  GLA_REMAINDER = GLA_BINARY | GLA_NARROWS | GLA_REAL_OPERANDS | GLA_KEEPS_INTEGER,
  GLA_ON_BITS = GLA_BITWISE | GLA_BINARY | GLA_NARROWS | GLA_NO_COMPLEX | GLA_NO_BROADCAST,
} gla_trait;

// ROW (enumerator, name, traits). A name makes the function a method of gpuArray. Those without
// are operators, one of several forms of a method, or the core's own.
#define GLA_FUNCTIONS(ROW)                                                                         \
  ROW(GLA_COPY, NULL, GLA_LINEAR)                                                                  \
  ROW(GLA_NEGATE, NULL, GLA_LINEAR)                                                                \
  ROW(GLA_SQUARE, NULL, GLA_ALWAYS_INLINE)                                                         \
  ROW(GLA_REAL, "real", GLA_LINEAR | GLA_REAL_RESULT)                                              \
  ROW(GLA_IMAG, "imag", GLA_LINEAR | GLA_REAL_RESULT)                                              \
  ROW(GLA_CONJ, "conj", GLA_LINEAR)                                                                \
  ROW(GLA_ABS, "abs", GLA_ROUNDING | GLA_KEEPS_DIAGONAL | GLA_REAL_RESULT)                         \
  ROW(GLA_ARG, "arg",                                                                              \
      GLA_INLINE_IF_REAL | GLA_KEEPS_ZERO | GLA_NARROWS | GLA_REAL_RESULT | GLA_DOUBLE_IF_COMPLEX) \
  ROW(GLA_SIGN, "sign", GLA_ROUNDING | GLA_NARROWS)                                                \
  ROW(GLA_FLOOR, "floor", GLA_ROUNDING)                                                            \
  ROW(GLA_CEIL, "ceil", GLA_ROUNDING)                                                              \
  ROW(GLA_ROUND, "round", GLA_ROUNDING)                                                            \
  ROW(GLA_FIX, "fix", GLA_ROUNDING)                                                                \
  ROW(GLA_ROUND_TO_EVEN, "roundb", GLA_INLINE_IF_REAL | GLA_KEEPS_ZERO)                            \
  ROW(GLA_SPACING, "eps", GLA_NARROWS | GLA_REAL_OPERANDS)                                         \
  ROW(GLA_SQRT, "sqrt",                                                                            \
      GLA_BRANCH_CUT | GLA_KEEPS_DIAGONAL | GLA_KEEPS_ZERO | GLA_INLINE_IF_REAL |                  \
          GLA_DOUBLE_IF_COMPLEX)                                                                   \
  ROW(GLA_LOG, "log", GLA_BRANCH_CUT | GLA_INLINE_IF_REAL | GLA_DOUBLE_IF_COMPLEX)                 \
  ROW(GLA_LOG2, "log2", GLA_BRANCH_CUT | GLA_DOUBLE_IF_COMPLEX)                                    \
  ROW(GLA_LOG10, "log10", GLA_BRANCH_CUT | GLA_DOUBLE_IF_COMPLEX)                                  \
  ROW(GLA_EXP, "exp", GLA_INLINE_IF_REAL | GLA_DOUBLE_IF_COMPLEX)                                  \
  ROW(GLA_SIN, "sin", GLA_KEEPS_ZERO | GLA_DOUBLE_IF_COMPLEX)                                      \
  ROW(GLA_COS, "cos", GLA_DOUBLE_IF_COMPLEX)                                                       \
  ROW(GLA_TAN, "tan", GLA_KEEPS_ZERO | GLA_DOUBLE_IF_COMPLEX)                                      \
  ROW(GLA_SINH, "sinh", GLA_KEEPS_ZERO | GLA_DOUBLE_IF_COMPLEX)                                    \
  ROW(GLA_COSH, "cosh", GLA_DOUBLE_IF_COMPLEX)                                                     \
  ROW(GLA_TANH, "tanh", GLA_KEEPS_ZERO | GLA_DOUBLE_IF_COMPLEX)                                    \
  ROW(GLA_ASIN, "asin", GLA_SPECIAL | GLA_BRANCH_CUT | GLA_KEEPS_ZERO)                             \
  ROW(GLA_ACOS, "acos", GLA_SPECIAL | GLA_BRANCH_CUT)                                              \
  ROW(GLA_ATAN, "atan", GLA_SPECIAL | GLA_KEEPS_ZERO)                                              \
  ROW(GLA_ASINH, "asinh", GLA_SPECIAL | GLA_KEEPS_ZERO)                                            \
  ROW(GLA_ACOSH, "acosh", GLA_SPECIAL | GLA_BRANCH_CUT)                                            \
  ROW(GLA_ATANH, "atanh", GLA_SPECIAL | GLA_BRANCH_CUT | GLA_KEEPS_ZERO)                           \
  ROW(GLA_LOG1P, "log1p", GLA_SPECIAL | GLA_BRANCH_CUT | GLA_KEEPS_ZERO)                           \
  ROW(GLA_EXPM1, "expm1", GLA_SPECIAL | GLA_KEEPS_ZERO)                                            \
  ROW(GLA_ERF, "erf", GLA_SPECIAL | GLA_KEEPS_ZERO)                                                \
  ROW(GLA_ERFC, "erfc", GLA_SPECIAL)                                                               \
  ROW(GLA_ERFCX, "erfcx", GLA_SPECIAL_REAL)                                                        \
  ROW(GLA_ERFINV, "erfinv", GLA_SPECIAL_REAL | GLA_KEEPS_ZERO)                                     \
  ROW(GLA_ERFCINV, "erfcinv", GLA_SPECIAL_REAL)                                                    \
  ROW(GLA_CBRT, "cbrt", GLA_SPECIAL_REAL | GLA_KEEPS_ZERO)                                         \
  ROW(GLA_GAMMA, "gamma", GLA_SPECIAL_REAL)                                                        \
  ROW(GLA_LOG_GAMMA, "lgamma", GLA_SPECIAL_REAL | GLA_TURNS_COMPLEX)                               \
  ROW(GLA_ATAN2, "atan2", GLA_SPECIAL_REAL | GLA_BINARY | GLA_NO_LOGICAL)                          \
  ROW(GLA_HYPOT, NULL, GLA_SPECIAL | GLA_BINARY | GLA_NO_LOGICAL | GLA_REAL_RESULT)                \
  ROW(GLA_PLUS, NULL, GLA_BINARY | GLA_LINEAR)                                                     \
  ROW(GLA_MINUS, NULL, GLA_BINARY | GLA_LINEAR)                                                    \
  ROW(GLA_TIMES, NULL, GLA_BINARY | GLA_ALWAYS_INLINE | GLA_KEEPS_INTEGER)                         \
  ROW(GLA_DIVIDE, NULL, GLA_BINARY | GLA_INLINE_IF_REAL | GLA_KEEPS_INTEGER)                       \
  /* 0 where the divisor is, as for a diagonal matrix */                                           \
  ROW(GLA_DIVIDE_OR_ZERO, NULL, GLA_BINARY | GLA_INLINE_IF_REAL)                                   \
  ROW(GLA_POWER, NULL, GLA_BINARY | GLA_BRANCH_CUT | GLA_KEEPS_INTEGER)                            \
  ROW(GLA_MOD, "mod", GLA_REMAINDER)                                                               \
  ROW(GLA_REM, "rem", GLA_REMAINDER)                                                               \
  ROW(GLA_BIT_AND, "bitand", GLA_ON_BITS)                                                          \
  ROW(GLA_BIT_OR, "bitor", GLA_ON_BITS)                                                            \
  ROW(GLA_BIT_XOR, "bitxor", GLA_ON_BITS)                                                          \
  ROW(GLA_BIT_SHIFT, "bitshift", GLA_ON_BITS)                                                      \
  ROW(GLA_LARGER, NULL, GLA_CHOOSING | GLA_INLINE_IF_REAL)                                         \
  ROW(GLA_SMALLER, NULL, GLA_CHOOSING | GLA_INLINE_IF_REAL)                                        \
  /* of complex numbers, where ties in modulus go by angle and NaN is passed over */               \
  ROW(GLA_LARGER_BY_ANGLE, NULL, GLA_CHOOSING)                                                     \
  ROW(GLA_SMALLER_BY_ANGLE, NULL, GLA_CHOOSING)                                                    \
  ROW(GLA_MAKE_COMPLEX, NULL, GLA_BINARY | GLA_NARROWS | GLA_REAL_OPERANDS | GLA_NO_BROADCAST)     \
  /* x, whose domain is the integers from 1 to y */                                                \
  ROW(GLA_SUBSCRIPT, NULL, GLA_BINARY | GLA_INLINE_IF_REAL)                                        \
  /* x where a mask is true, and else y */                                                         \
  ROW(GLA_MERGE, NULL, GLA_BINARY | GLA_ALWAYS_INLINE | GLA_NO_LOGICAL)                            \
  ROW(GLA_IS_NAN, "isnan", GLA_PREDICATE | GLA_KEEPS_ZERO)                                         \
  ROW(GLA_IS_NA, "isna", GLA_LOGICAL_RESULT | GLA_KEEPS_ZERO)                                      \
  ROW(GLA_IS_INF, "isinf", GLA_PREDICATE | GLA_KEEPS_ZERO)                                         \
  ROW(GLA_IS_FINITE, "isfinite", GLA_PREDICATE)                                                    \
  ROW(GLA_TRUTH, "logical", GLA_PREDICATE | GLA_REFUSES_NAN | GLA_KEEPS_ZERO)                      \
  ROW(GLA_NOT, NULL, GLA_PREDICATE | GLA_REFUSES_NAN)                                              \
  ROW(GLA_LESS, NULL, GLA_ORDERING)                                                                \
  ROW(GLA_LESS_EQUAL, NULL, GLA_ORDERING)                                                          \
  ROW(GLA_GREATER, NULL, GLA_ORDERING)                                                             \
  ROW(GLA_GREATER_EQUAL, NULL, GLA_ORDERING)                                                       \
  ROW(GLA_EQUAL, NULL, GLA_BINARY | GLA_PREDICATE)                                                 \
  ROW(GLA_NOT_EQUAL, NULL, GLA_BINARY | GLA_PREDICATE)                                             \
  ROW(GLA_AND, NULL, GLA_BINARY | GLA_PREDICATE | GLA_REFUSES_NAN)                                 \
  ROW(GLA_XOR, NULL, GLA_BINARY | GLA_PREDICATE | GLA_REFUSES_NAN)                                 \
  ROW(GLA_OR, NULL, GLA_BINARY | GLA_PREDICATE | GLA_REFUSES_NAN)

#define GLA_ENUMERATOR(enumerator, name, traits) enumerator,
typedef enum gla_function { GLA_FUNCTIONS(GLA_ENUMERATOR) GLA_FUNCTION_COUNT } gla_function;
#undef GLA_ENUMERATOR

#ifdef __cplusplus
extern "C" {
#endif

bool gla_has_trait(gla_function function, gla_trait trait);
const char *gla_function_name(gla_function function);

#ifdef __cplusplus
}
#endif
#endif
