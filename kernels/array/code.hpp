// SPDX-License-Identifier: GPL-3.0-or-later
// A gla_program in the compact form that a kernel takes as its argument.
#pragma once

#include "array/batches.hpp"
#include "array/tiling.hpp"

namespace gla::array {

// T is the type of the accumulator, which holds every type that the program works in.
template <typename T>
struct Code {
  struct Instruction {
    T number;
    uint8_t function, working, result, source, index;
    uint8_t digits; // of a result that must be rounded to an integer type, and otherwise 0
    uint8_t mask_slot : 2, kept_slot : 2, first_realness : 2, second_realness : 2;
    bool swapped : 1, keeps : 1, assumes_domain : 1, assumes_complex : 1, is_signed : 1,
        is_whole : 1, is_widened : 1;
  };

  // A thread's entries lie `pace` apart.
  Code(const gla_program &program, gla_type type, Pace pace)
      : count(program.count), dims(program.dims) {
    for (int k = 0; k < count; ++k) {
      const gla_instruction &given = program.instructions[k];
      const auto byte = [](auto value) { return static_cast<uint8_t>(value); };
      const bool rounds = gla_is_integer(given.result) && !gla_is_wide(given.result) &&
                          !gla_is_integer(given.working);
      instructions[k] = {convert<T>(Complex<double>{given.number[0], given.number[1]}),
                         byte(given.function),
                         byte(given.working == GLA_LOGICAL ? neutral(given, type) : given.working),
                         byte(given.result),
                         byte(given.source),
                         byte(given.index),
                         byte(rounds ? gla_digits(given.result) : 0),
                         byte(given.mask_slot),
                         byte(given.kept_slot),
                         byte(given.realness[0]),
                         byte(given.realness[1]),
                         given.swapped,
                         given.keeps,
                         given.assumes_domain,
                         given.assumes_complex,
                         gla_kind_of_number(given.result) == GLA_SIGNED,
                         gives_whole_numbers(given),
                         is_widened(given)};
    }
    for (int k = 0; k < program.array_count; ++k)
      arrays[k] = add(program.arrays[k], pace);
  }

  Stored add(const gla_strided &a, Pace pace) {
    std::copy_n(a.stride, dims.rank, strides + stride_count);
    return {a.data,
            {a.stride[0], a.stride[1]},
            static_cast<int>(pace.of(a) * gla_type_size(a.type)),
            static_cast<uint8_t>(std::exchange(stride_count, stride_count + dims.rank)),
            static_cast<uint8_t>(a.type),
            static_cast<uint8_t>(gla_type_size(a.type)),
            gla_kind_of_number(a.type) == GLA_SIGNED,
            a.conjugate};
  }

  // Of the thread's first entry.
  GLA_DEVICE int64_t offset_in(const Stored &a, const Place &place) const {
    int64_t offset = place.row * a.stride[0] + place.col * a.stride[1];
    for_page(dims, place.page,
             [&](int d, int64_t position) { offset += position * strides[a.first_stride + d]; });
    return offset;
  }

  int count, stride_count = 0;
  Instruction instructions[GLA_MAX_INSTRUCTIONS];
  Stored arrays[GLA_MAX_ARRAYS];
  gla_dims dims;
  int64_t strides[GLA_MAX_STRIDES];

private:
  // With an integer result, any floating type serves only for short whole operands or a conversion.
  static bool gives_whole_numbers(const gla_instruction &given) {
    return given.working == GLA_LOGICAL && given.function != GLA_COPY &&
           given.function != GLA_DIVIDE;
  }

  // Whether single operands are taken to double, which rounds the result correctly. Octave
  // multiplies out a whole power in the operand's precision.
  static bool is_widened(const gla_instruction &given) {
    if (!tuning().has_fast_doubles)
      return false;
    if (given.function == GLA_POWER)
      return given.source != GLA_FROM_NUMBER || given.swapped || given.number[1] != 0 ||
             given.number[0] != std::rint(given.number[0]);
    return gla_has_trait(given.function, GLA_SPECIAL) ||
           (gla_is_complex(given.working) && gla_has_trait(given.function, GLA_DOUBLE_IF_COMPLEX));
  }

  // A load keeps an imaginary part, and logical operands have none.
  static gla_type neutral(const gla_instruction &given, gla_type type) {
    return given.function == GLA_COPY ? type : gla_real_type(type);
  }
};

// Addresses are cheaper with steps of 32 bits, so a thread takes a batch only with those.
inline bool is_short_step(const gla_strided &a, Pace pace) {
  return std::abs(pace.of(a)) * gla_type_size(a.type) <= INT32_MAX;
}

inline bool has_short_steps(const gla_program &program, Pace pace) {
  return std::all_of(program.arrays, program.arrays + program.array_count,
                     [&](const gla_strided &a) { return is_short_step(a, pace); });
}

// What a launch must know of a program.
struct Needs {
  explicit Needs(const gla_program &program)
      : type(program.has_wide_operand ? GLA_COMPLEX_DOUBLE : GLA_SINGLE) {
    const gla_instruction *const end = program.instructions + program.count;
    for (int k = 0; k < program.array_count; ++k)
      widen_for(gla_float_type(true, gla_is_complex(program.arrays[k].type)));
    for (const gla_instruction *step = program.instructions; step < end; ++step) {
      if (step->working != GLA_LOGICAL)
        widen_for(gla_is_integer(step->working) ? GLA_DOUBLE : step->working);
      if (gla_is_integer(step->result))
        widen_for(gla_holder(step->result));
      slots = std::max(slots, step->keeps ? step->kept_slot + 1 : 0);
      assumes |= step->assumes_domain || step->assumes_complex;
    }
    for (const gla_instruction *step = program.instructions; step < end; ++step)
      calls |= (gla_is_single(step->working) && !gla_is_single(type)) ||
               gla_is_integer(step->working) ||
               !gla_has_trait(step->function, gla_is_complex(step->working) ? GLA_INLINE_IF_COMPLEX
                                                                            : GLA_INLINE_IF_REAL);
  }

  void widen_for(gla_type other) {
    type = gla_float_type(gla_is_single(other) && gla_is_single(type),
                          gla_is_complex(other) || gla_is_complex(type));
  }

  gla_type type; // of the accumulator
  int slots = 0;
  bool calls = false; // it has an instruction that the interpreter does not do in line
  bool assumes = false;
};

} // namespace gla::array
