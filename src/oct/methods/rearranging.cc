// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting, shifting and repeating the entries of arrays.
#include "oct/methods/octave_files.hpp"

namespace gla::oct {
namespace {

Handler permuting(bool inverse) {
  return [inverse](Call &call, Arguments args, int) {
    return args.length() == 2 ? answer(call, gla_permute_dims, exact_operand(call, args(0)),
                                       integer_list(args(1)), inverse)
                              : decline(bad_call);
  };
}

Answer rotated(Call &call, Arguments args, int) {
  if (!has_count(args, 2, 3) || (args.length() == 3 && args(1).numel() != 1))
    return decline(left_to_file);
  gla_dims shifts = integer_list(args(1));
  if (shifts.rank == 1) {
    const int dim =
        args.length() == 3 ? dim_argument(args, 2) : args(0).dims().first_non_singleton();
    if (dim >= GLA_MAX_RANK)
      return decline(left_to_file);
    std::swap(shifts.size[0], shifts.size[dim]);
    shifts.rank = dim + 1;
  }
  return answer(call, gla_rotate, exact_operand(call, args(0)), shifts);
}

Handler shifting_spectrum(bool inverse) {
  return or_octaves_file([inverse](Call &call, Arguments args, int) {
    return has_count(args, 1, 2) ? answer(call, gla_shift_spectrum, exact_operand(call, args(0)),
                                          dim_argument(args, 1), inverse)
                                 : decline(left_to_file);
  });
}

Answer repeated_entries(Call &call, Arguments args, int) {
  std::vector<gla_array> times;
  for (int i = 1; i < args.length(); ++i)
    times.push_back(index_operand(call, args(i)));
  return answer(call, gla_repeat_entries, exact_operand(call, args(0)), times.data(),
                static_cast<int>(times.size()));
}

Answer toeplitz(Call &call, Arguments args, int) {
  const std::vector<gla_array> sides = array_operands(call, args, exact_operand);
  bool conflict = false;
  Answer matrix = has_count(args, 1, 2) ? answer(call, gla_toeplitz, &conflict, sides[0],
                                                 args.length() == 2 ? &sides[1] : nullptr)
                                        : decline(bad_call);
  if (conflict)
    warning("toeplitz: column wins diagonal conflict");
  return matrix;
}

const Methods rearranging = {
    {"circshift", or_octaves_file(rotated)},
    {"fftshift", shifting_spectrum(false)},
    {"ifftshift", shifting_spectrum(true)},
    {"ipermute", permuting(true)},
    {"meshgrid", run_with_uploaded(3)},
    {"ndgrid", run_with_uploaded(GLA_MAX_RANK)},
    {"permute", permuting(false)},
    {"repelem", or_octaves_file(repeated_entries)},
    {"toeplitz", toeplitz},
};

const OctaveFiles rearranging_files("postpad prepad rot90 rotdim shiftdim");

} // namespace
} // namespace gla::oct
