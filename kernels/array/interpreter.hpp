// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a program on a batch of entries in each thread, so that they share the cost of decoding.
//
// Short functions are done in line. The others are called, or each entry of a batch would get its
// own copy of the maths library. Those need many registers, so a kernel is compiled without them
// too, which has enough threads to keep memory busy.
#pragma once

#include "array/code.hpp"
#include "array/formulas.hpp"
#include "array/integers.hpp"
#include "runtime/error_flag.hpp"

namespace gla::array {

// Calls `body` with the function as a constant.
template <typename Body>
GLA_DEVICE void with_function(gla_function function, Body body) {
  switch (function) {
#define GLA_CASE(enumerator, name, traits)                                                         \
  case enumerator:                                                                                 \
    return body(std::integral_constant<gla_function, enumerator>{},                                \
                std::integral_constant<unsigned, (traits)>{});
    GLA_FUNCTIONS(GLA_CASE)
#undef GLA_CASE
    default: __builtin_unreachable();
  }
}

GLA_DEVICE bool has_trait(gla_function function, unsigned wanted) {
  bool has = false;
  with_function(function,
                [&](auto, auto traits) { has = (decltype(traits)::value & wanted) != 0; });
  return has;
}

template <gla_function function, typename T>
GLA_DEVICE T formula(T x, T y, [[maybe_unused]] Realness real) {
  if constexpr (is_complex<T>)
    return ComplexFormula<function>::of(x, y, real);
  else
    return RealFormula<function>::of(x, y);
}

template <typename T>
GLA_CALLED T called_formula(gla_function function, T x, T y, Realness real) {
  T value = {};
  with_function(function, [&](auto constant, auto traits) {
    constexpr gla_function known = decltype(constant)::value;
    constexpr unsigned has = decltype(traits)::value;
    constexpr bool is_refused =
        (has & GLA_BITWISE) != 0 ||
        (is_complex<T> && (has & GLA_NO_COMPLEX) != 0 && known != GLA_MAKE_COMPLEX);
    if constexpr (!is_refused)
      value = formula<known>(x, y, real);
  });
  return value;
}

template <typename T>
GLA_CALLED bool called_leaves_domain(gla_function function, T x, T y) {
  return leaves_domain(function, x, y);
}

template <typename T>
constexpr int resident_interpreters(bool calls) {
  return resident_blocks((calls && is_complex<T>) || registers_are_scarce ? 2 : 3, block_size);
}

template <typename T, bool Calls>
class Interpreter {
public:
  static constexpr int batch = 64 / sizeof(T);
  static constexpr int slot_bytes = block_size * batch * sizeof(T);

  // Sets `values` to the program's results at the first batch of a place's positions.
  GLA_DEVICE void run(const Code<T> &code, const Place &place) {
    count_ = place.count;
#pragma unroll 1
    for (int k = 0; k < code.count; ++k) {
      const Instruction step = code.instructions[k];
      T y[batch];
      fetch(y, code, step, place);
      execute(step, y);
      if (step.digits != 0)
        round_within(values, step.digits, step.is_signed, step.is_whole);
      if (step.keeps)
        for_batch([&](int i) { slot(step.kept_slot, i) = values[i]; });
      if constexpr (is_complex<T>)
        if (step.assumes_complex && place.row == 0 && place.col == 0 && place.page == 0)
          check_complex();
    }
  }

  T values[batch] = {};
  bool has_failed = false; // one of the program's assumptions

private:
  using Instruction = typename Code<T>::Instruction;
  static constexpr bool is_double = sizeof(Real<T>) == sizeof(double);

  template <typename Visit>
  GLA_DEVICE static void for_batch(Visit visit) {
#pragma unroll
    for (int i = 0; i < batch; ++i)
      visit(i);
  }

  GLA_DEVICE static T &slot(int number, int i) {
    return dynamic_shared<T>()[(number * batch + i) * block_size + threadIdx.x];
  }

  GLA_DEVICE static void fetch(T (&y)[batch], const Code<T> &code, const Instruction &step,
                               const Place &place) {
    if (step.source == GLA_FROM_ARRAY) {
      const Stored a = code.arrays[step.index];
      load_batch(y, a, code.offset_in(a, place), place.count);
    } else if (step.source == GLA_FROM_SLOT) {
      for_batch([&](int i) { y[i] = slot(step.index, i); });
    } else {
      for_batch([&](int i) { y[i] = step.number; });
    }
  }

  struct Pair {
    T first, second;
  };

  GLA_DEVICE Pair arguments(bool swapped, const T (&y)[batch], int i) const {
    return swapped ? Pair{y[i], values[i]} : Pair{values[i], y[i]};
  }

  // One thread looks, since any other would have to tell the host that it had found nothing.
  GLA_DEVICE void check_complex() {
    bool is_found = false;
    for_batch([&](int i) { is_found |= i < count_ && imag_part(values[i]) != 0; });
    has_failed |= !is_found;
  }

  // Whether a narrowable operand is real is not known without waiting for the device. It matters
  // only against Inf, NaN and a zero divisor, and there an entry is real if its imaginary part is
  // 0.
  template <typename W>
  GLA_DEVICE static Realness realness(gla_function function, const Instruction &step, W x, W y) {
    if constexpr (!is_complex<W>)
      return {};
    const bool matters = function != GLA_PLUS && function != GLA_MINUS &&
                         (!is_finite(x) || !is_finite(y) || (function == GLA_DIVIDE && is_zero(y)));
    const auto is_real = [&](int known, W z) {
      return known < GLA_MAY_BE_REAL || (known == GLA_MAY_BE_REAL && matters && imag_part(z) == 0);
    };
    return {is_real(step.first_realness, x), is_real(step.second_realness, y)};
  }

  template <typename W>
  GLA_DEVICE void check_domain(gla_function function, bool swapped, const T (&y)[batch]) {
    for_batch([&](int i) {
      const Pair x = arguments(swapped, y, i);
      has_failed |=
          i < count_ && leaves_domain(function, convert<W>(x.first), convert<W>(x.second));
    });
  }

  template <gla_function function, typename W>
  GLA_DEVICE void apply_in_line(const Instruction &step, bool swapped, const T (&y)[batch]) {
    for_batch([&](int i) {
      const Pair x = arguments(swapped, y, i);
      const W first = convert<W>(x.first), second = convert<W>(x.second);
      const T value =
          convert<T>(formula<function>(first, second, realness(function, step, first, second)));
      values[i] = function == GLA_MERGE && !is_zero(slot(step.mask_slot, i)) ? x.first : value;
    });
  }

  // In the accumulator's precision. False if the function is not one of those.
  template <typename W>
  GLA_DEVICE bool execute_in_line(const Instruction &step, const T (&y)[batch]) {
    bool is_done = false;
    with_function(static_cast<gla_function>(step.function), [&](auto constant, auto traits) {
      constexpr gla_function function = decltype(constant)::value;
      constexpr unsigned has = decltype(traits)::value;
      constexpr bool may_be_swapped =
          function == GLA_COPY ||
          ((has & GLA_BINARY) != 0 && function != GLA_PLUS && function != GLA_TIMES);
      if constexpr ((has & (is_complex<W> ? GLA_INLINE_IF_COMPLEX : GLA_INLINE_IF_REAL)) != 0) {
        if constexpr ((has & (GLA_TURNS_COMPLEX | GLA_REFUSES_NAN)) != 0 ||
                      function == GLA_SUBSCRIPT)
          if (step.assumes_domain)
            check_domain<W>(function, may_be_swapped && step.swapped, y);
        // For the shortest functions, a second copy of the code is cheaper than exchanging
        // registers.
        if (function == GLA_MINUS && step.swapped)
          apply_in_line<function, W>(step, true, y);
        else
          apply_in_line<function, W>(step, may_be_swapped && function != GLA_MINUS && step.swapped,
                                     y);
        is_done = true;
      } else if constexpr (!Calls) {
        __builtin_unreachable();
      }
    });
    return is_done;
  }

  // With the operands and the result rounded to W, and the formula computed in Exact.
  template <typename W, typename Exact>
  GLA_DEVICE void call(gla_function function, const Instruction &step, const T (&y)[batch]) {
    for_batch([&](int i) {
      if (i >= count_)
        return;
      const Pair x = arguments(step.swapped, y, i);
      const Exact first = convert<Exact>(convert<W>(x.first)),
                  second = convert<Exact>(convert<W>(x.second));
      const Realness real = realness(function, step, first, second);
      if constexpr (is_complex<Exact>) {
        // A special function of a real number keeps its real formula wherever that holds.
        if (has_trait(function, GLA_SPECIAL) && real.x && real.y) {
          const bool is_outside = called_leaves_domain(function, first, second);
          if (function == GLA_LOG_GAMMA || !is_outside) {
            values[i] =
                convert<T>(convert<W>(Exact{called_formula(function, first.re, second.re, real),
                                            is_outside ? pi<Real<Exact>> : 0}));
            return;
          }
        }
      }
      values[i] = convert<T>(convert<W>(called_formula(function, first, second, real)));
    });
  }

  // Single and Double are both real, or both complex.
  template <typename Single, typename Double>
  GLA_DEVICE void execute_as(const Instruction &step, const T (&y)[batch]) {
    const auto function = static_cast<gla_function>(step.function);
    const bool in_single = step.working == GLA_SINGLE || step.working == GLA_COMPLEX_SINGLE;
    if ((!Calls || in_single != is_double || function == GLA_MERGE) &&
        execute_in_line<std::conditional_t<is_double, Double, Single>>(step, y))
      return;
    if constexpr (Calls) {
      if (step.assumes_domain && function == GLA_POWER && in_single != is_double)
        check_domain<T>(GLA_POWER, step.swapped, y);
      else if (step.assumes_domain)
        for_batch([&](int i) {
          const auto rounded = [&](T z) { return in_single ? convert<T>(convert<Single>(z)) : z; };
          const Pair x = arguments(step.swapped, y, i);
          has_failed |=
              i < count_ && called_leaves_domain(function, rounded(x.first), rounded(x.second));
        });
      if (is_double && !in_single)
        call<Double, Double>(function, step, y);
      else if (step.is_widened)
        call<Single, Double>(function, step, y);
      else
        call<Single, Single>(function, step, y);
    }
  }

  GLA_DEVICE void execute_exactly(const Instruction &step, const T (&y)[batch]) {
    const IntegerStep exact = {
        static_cast<gla_function>(step.function),
        static_cast<gla_type>(step.working),
        static_cast<gla_type>(step.result),
        {step.first_realness == GLA_IS_INTEGER, step.second_realness == GLA_IS_INTEGER}};
    for_batch([&](int i) {
      if (i >= count_)
        return;
      const Pair x = arguments(step.swapped, y, i);
      has_failed |=
          step.assumes_domain && leaves_integers(exact, real_part(x.first), real_part(x.second));
      values[i] = convert<T>(integer_formula(exact, convert<Z>(x.first), convert<Z>(x.second)));
    });
  }

  GLA_DEVICE void execute(const Instruction &step, const T (&y)[batch]) {
    if constexpr (Calls && is_double)
      if (gla_is_integer(static_cast<gla_type>(step.working)))
        return execute_exactly(step, y);
    if constexpr (is_complex<T>)
      if (step.working == GLA_COMPLEX_SINGLE || step.working == GLA_COMPLEX_DOUBLE)
        return execute_as<Complex<float>, Z>(step, y);
    execute_as<float, double>(step, y);
  }

  int count_ = 0;
};

// Calls start (flag) with one that is armed if the program assumes anything, and then waits for it.
template <typename Start>
gla_status checking_assumptions(const Needs &needs, bool *has_failed, Start start) {
  ErrorFlag flag;
  *has_failed = false;
  if (!needs.assumes)
    return start(flag);
  GLA_TRY(flag.arm());
  GLA_TRY(start(flag));
  return flag.wait(has_failed);
}

} // namespace gla::array
