// SPDX-License-Identifier: GPL-3.0-or-later
#include "dense/matrix_cores.hpp"

#include "dense/entries.hpp"
#include "runtime/launch_and_read.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

enum Finding : unsigned { has_run = 1, was_wrong = 2 };

// Whether this thread's entries of C + A * B are right after one step.
template <typename Micro>
GLA_DEVICE bool step_is_right(int thread) {
  // Integers that are exact in single precision, and differ in every place, so that an operand or a
  // result in the wrong lane shows.
  const auto known_a = [](int row, int k) { return 1 + row + 37 * k; };
  const auto known_b = [](int k, int col) { return 200 - col - 19 * k; };
  const auto known_c = [](int row, int col) { return 16 * row + col; };

  using Number = typename Micro::Number;
  const int top = Micro::my_top(thread);
  const int left = Micro::my_left(thread);
  Number a[2];
  Number b[Micro::b_columns];
  Number sum[2][4];
  for (int row = 0; row < 2; ++row) {
    a[row] = known_a(top + row, Micro::my_k(thread));
    for (int col = 0; col < 4; ++col)
      sum[row][col] = known_c(top + row, left + col);
  }
  for (int col = 0; col < Micro::b_columns; ++col)
    b[col] = known_b(Micro::my_k(thread), Micro::first_b_column(thread) + col);
  Micro::step(sum, a, b);

  bool right = true;
  for (int row = 0; row < 2; ++row)
    for (int col = 0; col < 4; ++col) {
      int expected = known_c(top + row, left + col);
      for (int k = 0; k < Micro::depth; ++k)
        expected += known_a(top + row, k) * known_b(k, left + col);
      right &= sum[row][col] == static_cast<Number>(expected);
    }
  return right;
}

template <typename Single, typename Double>
__global__ void trial_kernel(unsigned *findings) {
  if constexpr (Double::is_compiled) {
    const int thread = static_cast<int>(threadIdx.x);
    const bool single_is_right = step_is_right<Single>(thread);
    const bool double_is_right = step_is_right<Double>(thread);
    set_bits(findings, single_is_right && double_is_right ? has_run : has_run | was_wrong);
  }
}

gla_status try_matrix_cores(bool *usable) {
  using Single = MatrixMicroKernel<float>;
  using Double = MatrixMicroKernel<double>;
  unsigned findings = 0;
  if (tuning().has_fast_doubles && matrix_cores_may_pay(current_card()))
    GLA_TRY(launch_and_read(&findings, trial_kernel<Single, Double>, {1, Double::width}));
  if (findings & was_wrong)
    gla_leave_warning("gpulinalg:matrix-cores",
                      "the card's matrix cores got a known product wrong, so slower code is used "
                      "in their place; please report this");
  *usable = findings == has_run;
  return GLA_OK;
}

} // namespace

gla_status can_use_matrix_cores(bool *usable) {
  static uint64_t tried_in_generation = 0;
  static bool were_usable = false;
  if (tried_in_generation != device_generation()) {
    GLA_TRY(try_matrix_cores(&were_usable));
    tried_in_generation = device_generation();
  }
  *usable = were_usable;
  return GLA_OK;
}

gla_status is_summed_in_double(bool *widened, gla_type type) {
  *widened = false;
  return gla_is_single(type) && sizeof(MatrixMicroKernel<float>::Number) > sizeof(float)
             ? can_use_matrix_cores(widened)
             : GLA_OK;
}

} // namespace gla
