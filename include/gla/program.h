// SPDX-License-Identifier: GPL-3.0-or-later
// Element-wise work, as a short program that a back end runs at every position of an array.
//
// The machine has one accumulator and a few slots. Each instruction replaces the accumulator by a
// function of it and, for a binary function, of one more operand.
#ifndef GLA_PROGRAM_H
#define GLA_PROGRAM_H

#include <string.h>

#include "gla/functions.h"
#include "gla/views.h"

enum {
  GLA_MAX_RANK = 32,
  // The limits of a program, which keep it within a kernel's arguments and shared memory.
  GLA_MAX_INSTRUCTIONS = 40,
  GLA_MAX_ARRAYS = 15,
  GLA_MAX_STRIDES = 4 * GLA_MAX_RANK, // of all its arrays and its result together
  GLA_MAX_SLOTS = 3,
};

// Sizes past the rank count as 1.
typedef struct gla_dims {
  int rank;
  int64_t size[GLA_MAX_RANK];
} gla_dims;

// The entry at (i0, i1, ...) is data[i0 * stride[0] + i1 * stride[1] + ...].
typedef struct gla_strided {
  void *data; // null for an operand whose every entry is `constant`
  int64_t stride[GLA_MAX_RANK];
  double constant[2]; // real and imaginary part, or the two parts of a 64-bit integer
  gla_type type;
  bool conjugate;
  bool narrowable; // may be real in truth, so an imaginary part of 0 times Inf is not NaN
} gla_strided;

typedef enum gla_source {
  GLA_NO_OPERAND,
  GLA_FROM_ARRAY,
  GLA_FROM_NUMBER,
  GLA_FROM_SLOT
} gla_source;

// Real numbers take part in complex arithmetic as such: 2 * (Inf + 1i) has no NaN.
typedef enum gla_realness {
  GLA_IS_REAL,
  GLA_IS_INTEGER,
  GLA_MAY_BE_REAL,
  GLA_IS_COMPLEX
} gla_realness;

typedef struct gla_instruction {
  gla_function function;
  // The operands are converted to it. Logical means that any floating type would serve, and an
  // integer type that the arithmetic is exact.
  gla_type working;
  gla_type result; // read if it is an integer type, or `working` is: the result is rounded to it
  gla_source source;
  int index; // of the array or the slot
  double number[2];
  bool swapped;             // the operand comes first, so that GLA_COPY loads it; never for + and *
  gla_realness realness[2]; // of the first and the second argument
  int mask_slot;            // of GLA_MERGE
  bool keeps;               // the result also goes to a slot
  int kept_slot;
  // What was assumed in writing the program, and so must be checked.
  bool assumes_domain;  // no argument is outside the function's, as -1 is for a real square root
  bool assumes_complex; // some result has an imaginary part; this check may fail though it holds
} gla_instruction;

typedef struct gla_program {
  gla_dims dims;
  int count, array_count;
  bool has_wide_operand;
  gla_instruction instructions[GLA_MAX_INSTRUCTIONS];
  gla_strided arrays[GLA_MAX_ARRAYS];
} gla_program;

static inline void gla_begin_program(gla_program *program, const gla_dims *dims) {
  program->dims = *dims;
  program->count = program->array_count = 0;
  program->has_wide_operand = false;
}

// Appends an instruction, with an array or a constant as its operand unless that is null.
static inline gla_instruction *gla_append(gla_program *program, gla_function function,
                                          gla_type working, const gla_strided *operand) {
  gla_instruction *const made = &program->instructions[program->count++];
  memset(made, 0, sizeof *made);
  made->function = function;
  made->working = working;
  program->has_wide_operand |= operand && gla_is_wide(operand->type);
  if (operand && operand->data) {
    made->source = GLA_FROM_ARRAY;
    made->index = program->array_count++;
    program->arrays[made->index] = *operand;
  } else if (operand) {
    made->source = GLA_FROM_NUMBER;
    memcpy(made->number, operand->constant, sizeof made->number);
  }
  return made;
}

static inline gla_instruction *gla_append_load(gla_program *program, const gla_strided *operand) {
  gla_instruction *const made = gla_append(program, GLA_COPY, GLA_LOGICAL, operand);
  made->swapped = true;
  return made;
}

#endif
