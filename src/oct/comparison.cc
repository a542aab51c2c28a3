// SPDX-License-Identifier: GPL-3.0-or-later
// isequal, from operations that run on the device.
#include "oct/dispatch.hpp"

namespace gla::oct {
namespace {

bool is_comparable(const octave_value &a, const octave_value &b) {
  const bool sparse_with_single =
      (a.issparse() || b.issparse()) && (a.is_single_type() || b.is_single_type());
  return fits_gpu_array(a) && fits_gpu_array(b) && !sparse_with_single;
}

bool have_equal_entries(const octave_value &a, const octave_value &b) {
  if (a.dims() != b.dims())
    return false;
  return a.isempty() || apply("nnz", apply("ne", ovl(a, b)))(0).double_value() == 0;
}

const Method isequal_method(
    "isequal",
    [](Call &, const octave_value_list &args, int) -> Answer {
      if (args.length() < 2)
        return {};
      for (octave_idx_type i = 1; i < args.length(); ++i) {
        if (!is_comparable(args(0), args(i)))
          return {};
        if (!have_equal_entries(args(0), args(i)))
          return ovl(false);
      }
      return ovl(true);
    },
    Results::on_host);

} // namespace
} // namespace gla::oct
