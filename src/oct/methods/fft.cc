// SPDX-License-Identifier: GPL-3.0-or-later
// Discrete Fourier transforms.
#include "oct/methods/arguments.hpp"

namespace gla::oct {
namespace {

int64_t length_argument(Arguments args, int at) {
  return at < args.length() ? integer_argument(args(at), 0) : int64_t{GLA_OWN_LENGTH};
}

Handler transform_of_lines(gla_fft_direction direction) {
  return [direction](Call &call, Arguments args, int) -> Answer {
    if (!has_count(args, 1, 3))
      return decline(bad_call);
    const bool keeps_length = args.length() > 1 && args(1).isempty();
    return answer(call, gla_fft, direction, array_operand(call, args(0)),
                  keeps_length ? int64_t{GLA_OWN_LENGTH} : length_argument(args, 1),
                  dim_argument(args, 2));
  };
}

Handler transform_of_pages(gla_fft_direction direction) {
  return [direction](Call &call, Arguments args, int) {
    return has_count(args, 1, 3) ? answer(call, gla_fft2, direction, array_operand(call, args(0)),
                                          length_argument(args, 1), length_argument(args, 2))
                                 : decline(bad_call);
  };
}

Handler transform_of_array(gla_fft_direction direction) {
  return [direction](Call &call, Arguments args, int) -> Answer {
    if (args.length() != 1 && !(args.length() == 2 && args(1).numel() > 1))
      return decline(bad_call);
    const gla_array x = array_operand(call, args(0));
    return answer(call, gla_fftn, direction, x,
                  args.length() == 1 ? x.dims : size_arguments(arguments_from(args, 1)));
  };
}

constexpr const char *is_symmetric = "The transform of real data is exactly conjugate-symmetric.";
constexpr const char *is_real = "The inverse of conjugate-symmetric data is real.";

const Methods fft_methods = {
    {"fft", transform_of_lines(GLA_FFT_FORWARD), is_symmetric},
    {"fft2", transform_of_pages(GLA_FFT_FORWARD), is_symmetric},
    {"fftn", transform_of_array(GLA_FFT_FORWARD), is_symmetric},
    {"ifft", transform_of_lines(GLA_FFT_INVERSE), is_real},
    {"ifft2", transform_of_pages(GLA_FFT_INVERSE), is_real},
    {"ifftn", transform_of_array(GLA_FFT_INVERSE), is_real},
};

} // namespace
} // namespace gla::oct
