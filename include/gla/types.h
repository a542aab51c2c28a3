// SPDX-License-Identifier: GPL-3.0-or-later
// The types of an array's entries, and Octave's rules for mixing them.
#ifndef GLA_TYPES_H
#define GLA_TYPES_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus // kernels may call a constexpr function
#define GLA_EVERYWHERE constexpr
#else
#define GLA_EVERYWHERE static inline
#endif

typedef enum gla_number_kind {
  GLA_TRUTH_VALUES,
  GLA_REALS,
  GLA_COMPLEX_NUMBERS,
  GLA_SIGNED,
  GLA_UNSIGNED,
} gla_number_kind;

// ROW (enumerator, Octave's class, bytes, kind, holder). Kernels compute in floating types, and the
// holder is the least that has every value of the type. A complex double holds a 64-bit integer in
// two parts: the nearest double, and the rest. Only dense arrays have the integer types.
#define GLA_TYPES(ROW)                                                                             \
  ROW(GLA_LOGICAL, "logical", 1, GLA_TRUTH_VALUES, GLA_SINGLE)                                     \
  ROW(GLA_SINGLE, "single", 4, GLA_REALS, GLA_SINGLE)                                              \
  ROW(GLA_DOUBLE, "double", 8, GLA_REALS, GLA_DOUBLE)                                              \
  ROW(GLA_COMPLEX_SINGLE, "single", 8, GLA_COMPLEX_NUMBERS, GLA_COMPLEX_SINGLE)                    \
  ROW(GLA_COMPLEX_DOUBLE, "double", 16, GLA_COMPLEX_NUMBERS, GLA_COMPLEX_DOUBLE)                   \
  ROW(GLA_INT8, "int8", 1, GLA_SIGNED, GLA_SINGLE)                                                 \
  ROW(GLA_UINT8, "uint8", 1, GLA_UNSIGNED, GLA_SINGLE)                                             \
  ROW(GLA_INT16, "int16", 2, GLA_SIGNED, GLA_SINGLE)                                               \
  ROW(GLA_UINT16, "uint16", 2, GLA_UNSIGNED, GLA_SINGLE)                                           \
  ROW(GLA_INT32, "int32", 4, GLA_SIGNED, GLA_DOUBLE)                                               \
  ROW(GLA_UINT32, "uint32", 4, GLA_UNSIGNED, GLA_DOUBLE)                                           \
  ROW(GLA_INT64, "int64", 8, GLA_SIGNED, GLA_COMPLEX_DOUBLE)                                       \
  ROW(GLA_UINT64, "uint64", 8, GLA_UNSIGNED, GLA_COMPLEX_DOUBLE)

#define GLA_ENUMERATOR(enumerator, name, size, kind, holder) enumerator,
typedef enum gla_type { GLA_TYPES(GLA_ENUMERATOR) } gla_type;
#undef GLA_ENUMERATOR

#define GLA_NAME(enumerator, name, size, kind, holder) type == (enumerator) ? (name):
#define GLA_SIZE(enumerator, name, size, kind, holder) type == (enumerator) ? (size):
#define GLA_KIND(enumerator, name, size, kind, holder) type == (enumerator) ? (kind):
#define GLA_HOLDER(enumerator, name, size, kind, holder) type == (enumerator) ? (holder):

// NOLINTBEGIN(bugprone-branch-clone)
static inline const char *gla_class_name(gla_type type) {
  return GLA_TYPES(GLA_NAME) "";
}

GLA_EVERYWHERE int64_t gla_type_size(gla_type type) {
  return GLA_TYPES(GLA_SIZE) 1;
}

GLA_EVERYWHERE gla_number_kind gla_kind_of_number(gla_type type) {
  return GLA_TYPES(GLA_KIND) GLA_REALS;
}

GLA_EVERYWHERE gla_type gla_holder(gla_type type) {
  return GLA_TYPES(GLA_HOLDER) type;
}
// NOLINTEND(bugprone-branch-clone)

#undef GLA_NAME
#undef GLA_SIZE
#undef GLA_KIND
#undef GLA_HOLDER

GLA_EVERYWHERE bool gla_is_complex(gla_type type) {
  return type == GLA_COMPLEX_SINGLE || type == GLA_COMPLEX_DOUBLE;
}

GLA_EVERYWHERE bool gla_is_single(gla_type type) {
  return type == GLA_SINGLE || type == GLA_COMPLEX_SINGLE;
}

GLA_EVERYWHERE bool gla_is_integer(gla_type type) {
  return type >= GLA_INT8;
}

GLA_EVERYWHERE bool gla_is_floating(gla_type type) {
  return type != GLA_LOGICAL && !gla_is_integer(type);
}

GLA_EVERYWHERE bool gla_fits_sparse(gla_type type) {
  return !gla_is_single(type) && !gla_is_integer(type);
}

// Whether it has integers that no double is.
GLA_EVERYWHERE bool gla_is_wide(gla_type type) {
  return type == GLA_INT64 || type == GLA_UINT64;
}

static inline gla_type gla_float_type(bool is_single, bool is_complex) {
  if (is_complex)
    return is_single ? GLA_COMPLEX_SINGLE : GLA_COMPLEX_DOUBLE;
  return is_single ? GLA_SINGLE : GLA_DOUBLE;
}

static inline gla_type gla_real_type(gla_type type) {
  return gla_float_type(gla_is_single(type), false);
}

// The floating type of arithmetic: single wins over double and complex over real. Logical values
// and integers count as double.
static inline gla_type gla_common_type(gla_type a, gla_type b) {
  return gla_float_type(gla_is_single(a) || gla_is_single(b),
                        gla_is_complex(a) || gla_is_complex(b));
}

// The type of [a, b]: that of the first integer, and logical only if both are.
static inline gla_type gla_joint_type(gla_type a, gla_type b) {
  return a == b || gla_is_integer(a) ? a : gla_is_integer(b) ? b : gla_common_type(a, b);
}

// The bytes of a real or imaginary part, which is also the type's alignment on the host.
static inline int64_t gla_part_size(gla_type type) {
  return gla_type_size(type) / (gla_is_complex(type) ? 2 : 1);
}

// The binary digits of an integer type, without its sign.
GLA_EVERYWHERE int gla_digits(gla_type type) {
  return (int)(8 * gla_type_size(type)) - (gla_kind_of_number(type) == GLA_SIGNED);
}

#endif
